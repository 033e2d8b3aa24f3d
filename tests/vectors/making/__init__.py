"""The makers of `spec/vectors/`: `python -m tests.vectors.making` adds what is missing."""
