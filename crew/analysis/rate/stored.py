"""Ratings that are kept in a file, and the logbook's as a scale on which to place a mission."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files as shipped
from typing import Final, NamedTuple, TypeAlias

from crew.analysis.rate.trial import HIDDEN_HANDS, SET_UPS, SetUpKind, Share
from crew.model.table import Table
from crew.players.occasions import RATING_EFFORT

WITH_HIDDEN_HANDS: Final = "ratings.json"
"""Among the shipped data."""

Key: TypeAlias = tuple[int | str, int]
"""A mission's number or library name, and the number of players."""


class Stored(NamedTuple):
    """One mission's shares for one crew, on the same deals. `rules` is their `fingerprint`."""

    rules: str
    seed: int
    shares: Mapping[SetUpKind, Share]


def ratings_in(text: str) -> dict[Key, Stored]:
    return {
        (entry["mission"], entry["players"]): Stored(
            entry["rules"],
            entry["seed"],
            {
                kind: Share(counts["deals"], counts["won"])
                if kind in HIDDEN_HANDS
                else Share(counts["deals"], counts["winnable"], counts["unknown"])
                for kind in (*SET_UPS, *HIDDEN_HANDS)
                if (counts := entry.get(kind))
            },
        )
        for entry in json.loads(text)["ratings"]
    }


@cache
def with_hidden_hands() -> dict[Key, Stored]:
    return ratings_in((shipped("crew.spec") / WITH_HIDDEN_HANDS).read_text(encoding="utf-8"))


class Place(NamedTuple):
    """The logbook mission whose chance is nearest."""

    mission: int
    side: int
    """-1 if the mission that is placed is clearly harder than that one, 1 if easier, and else 0."""


def place_of(table: Table, share: Share, effort: int) -> Place | None:
    """None if the logbook has no stored ratings that were made in the same way."""
    scale = {
        number: stored.shares["hidden"].share
        for (number, players), stored in with_hidden_hands().items()
        if isinstance(number, int) and players == table.players and number != table.mission.number
    }
    if not scale or effort != RATING_EFFORT or table.is_challenge:
        return None
    nearest, (low, high) = min(scale, key=lambda n: abs(scale[n] - share.share)), share.interval
    return Place(nearest, (low > scale[nearest]) - (high < scale[nearest]))
