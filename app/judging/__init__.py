"""Finds what remains to be judged, hands it to judges, and stores what they return."""
