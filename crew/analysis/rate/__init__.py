"""The share of random deals that can be won with open hands, or that the computer wins without.

`trial` decides or plays deals, `sweep` shares them out and adds them up, `checkpoint` lets a sweep
resume, and `cluster` runs one on Dask. `difficulty` reads a rating with hidden hands beside those
that are `stored`, and `report` and `plot` show it.
"""

from crew.analysis.rate.sweep import Plan, Rating, rate
from crew.analysis.rate.trial import RatingTerms, Share

__all__ = ["Plan", "Rating", "RatingTerms", "Share", "rate"]
