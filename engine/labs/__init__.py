"""The lecture's experiments, as small computations for the lab pages and the report."""
