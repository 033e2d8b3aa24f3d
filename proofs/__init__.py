"""Theorems about the constraints in `crew.smt`."""
