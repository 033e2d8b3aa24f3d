"""The reference, read from its source, is the same game as the constraints."""
