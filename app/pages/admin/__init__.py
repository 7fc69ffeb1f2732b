"""The pages on which the teacher keeps the class: contests, players, the roster and the log."""
