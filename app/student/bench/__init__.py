"""The bench at the terminal: tables, charts and the report."""
