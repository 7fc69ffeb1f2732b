"""Official runs: every entry on the hidden maps."""
