"""Contests: their settings, whose entry stands, and the public board."""
