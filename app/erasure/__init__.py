"""Erasing personal data at the end of a course."""
