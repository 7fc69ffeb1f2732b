"""Strategy files: receiving them, and what is shown of them and their verdicts."""
