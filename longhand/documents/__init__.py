"""The neutral document, and one writer for each format."""
