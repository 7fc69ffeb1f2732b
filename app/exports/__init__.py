"""A finished run as files for the teacher: grades, results by map, and the entries."""
