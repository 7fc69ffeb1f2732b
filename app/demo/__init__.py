"""A made-up class, for trying the site, for screenshots and for benchmarks."""

from app.demo.made_up import entrants

__all__ = ["entrants"]
