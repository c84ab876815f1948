"""Statistics worked out by hand: exact, step by step, and checked."""
