"""The public calculations. Each turns a user's arguments into a problem, and solves it."""
