"""Games shown round by round: those that strategies played, and those played by hand."""
