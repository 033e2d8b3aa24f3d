"""Comparing win conditions on `common_plays`: of a `pair` of missions, or of many as a `graph`."""
