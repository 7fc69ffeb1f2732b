"""Regenerates the fitted numbers in the farm's house strategies."""
