"""The share of random deals that can be won with open hands.

`trial` decides deals, `sweep` shares them out and adds them up, `checkpoint` lets a sweep resume,
`cluster` runs one on Dask, `report` and `plot` show it, and `stored` keeps the logbook's figures.
"""

from crew.workbench.rate.stored import Stored, load_ratings, stale_ratings
from crew.workbench.rate.sweep import Plan, Rating, rate
from crew.workbench.rate.trial import Share, Terms

__all__ = ["Plan", "Rating", "Share", "Stored", "Terms", "load_ratings", "rate", "stale_ratings"]
