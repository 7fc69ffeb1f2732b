"""What a student runs on their own machine. It imports nothing of the server."""
