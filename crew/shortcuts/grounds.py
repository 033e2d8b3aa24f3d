"""What a "no" rests on: each step on the way to it, and the theorems in `proofs/` about that step.

A "yes" is a game that the reference replays, and so has no grounds here. Nor has a "no" that the
reference gives itself.
"""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias

from crew.constraints import Search
from crew.logic.terms import Node

Ground: TypeAlias = Literal[
    "constraints",
    "playing on",
    "one winner",
    "one owner",
    "leftover card",
    "leftover card of JARVIS",
    "demands",
    "any deal",
    "counting",
    "copied tricks",
    "copied tricks are legal",
    "suit lengths",
]
Grounds: TypeAlias = frozenset[Ground]

THEOREMS: Final[dict[Ground, tuple[str, ...]]] = {
    # The constraints are the reference's game.
    "constraints": ("cards_are_conserved",),
    # A search plays on past the verdict, and is told some facts that its constraints imply.
    "playing on": ("a_legal_card_always_exists", "an_early_verdict_equals_the_late_one"),
    "one winner": ("every_trick_has_exactly_one_winner",),
    "one owner": (
        "the_set_up_settles_every_task_and_role",
        "the_draft_cannot_get_stuck",
        "random_tasks_are_dealt_evenly",
    ),
    "leftover card": ("only_the_odd_card_is_left_over",),
    "leftover card of JARVIS": ("jarvis_is_dealt_the_odd_card",),
    # The shortcuts of `check` and `compare`.
    "demands": ("an_early_verdict_equals_the_late_one",),
    "any deal": ("rocket_4_makes_the_commander_who_leads",),
    "counting": ("a_trick_is_won_with_one_of_its_own_cards",),
    # The shortcuts of `solve`.
    "copied tricks": (
        "copied_clauses_allow_every_legal_trick",
        "hands_shrink_together",
        "each_hand_ends_with_what_it_was_dealt_less_the_tricks",
    ),
    "copied tricks are legal": ("copied_clauses_allow_only_legal_tricks",),
    "suit lengths": ("the_counts_of_suits_rule_out_no_line",),
}

CONSTRAINTS: Final[Grounds] = frozenset(["constraints"])


def among(used: dict[Ground, bool]) -> Grounds:
    """Those of the steps that were taken."""
    return frozenset(ground for ground, is_used in used.items() if is_used)


def of_search(search: Search) -> Grounds:
    """The grounds for a game that a search does not find."""
    to_the_end = len(search.tricks) == search.table.tricks
    owners = (seat for task in search.setup.tasks for seat in task.owner)
    return among(
        {
            "constraints": True,
            "playing on": True,
            "one winner": True,
            "one owner": any(isinstance(seat, Node) for seat in owners),
            "leftover card": to_the_end,
            "leftover card of JARVIS": to_the_end and search.table.variant == "jarvis",
        }
    )


def joined(several: Iterable[Grounds]) -> Grounds:
    """The grounds of an answer that holds several others."""
    return frozenset[Ground]().union(*several)


def rests_on(grounds: Grounds) -> list[str]:
    """The names of the theorems, each once and always in the same order."""
    return list(dict.fromkeys(name for key in THEOREMS if key in grounds for name in THEOREMS[key]))
