"""The lecture's problems. The labs use them too, so they are defined below both."""

from engine.bandit_problems import lai_robbins, means_of

__all__ = ["lai_robbins", "means_of"]
