"""The lab pages: the lecture's experiments with sliders."""
