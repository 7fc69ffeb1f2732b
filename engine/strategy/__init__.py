"""Running a strategy file, the same way in the sandbox and at home."""
