"""A model-written class and copies, to measure how copies are found by play."""
