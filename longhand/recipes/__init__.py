"""The formula sheet: one textbook section a file."""
