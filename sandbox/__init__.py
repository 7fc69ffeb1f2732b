"""Turns a source, a game and seeds into results, safely."""
