"""What experiments are made of. Each game keeps its own in an `experiments` package."""
