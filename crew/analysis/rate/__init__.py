"""The share of random deals that can be won with open hands.

`trial` decides deals, `sweep` shares them out and adds them up, `checkpoint` lets a sweep resume,
`cluster` runs one on Dask, and `report` and `plot` show it.
"""

from crew.analysis.rate.sweep import Plan, Rating, rate
from crew.analysis.rate.trial import RatingTerms, Share

__all__ = ["Plan", "Rating", "RatingTerms", "Share", "rate"]
