"""The students' commands. Each imports what it needs when it runs, to start quickly."""
