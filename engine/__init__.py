"""Games, maps, scoring and house strategies. Pure, and runs on any OS."""

RULES_VERSION = 1
"""Raised when the same strategy on the same seed could score differently."""
