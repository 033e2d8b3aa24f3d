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
    "draft of roles",
    "leftover card",
    "leftover card of JARVIS",
    "demands",
    "any deal",
    "counting",
    "loose rules",
    "copied tricks",
    "copied tricks are legal",
    "suit lengths",
    "task cards",
]
Grounds: TypeAlias = frozenset[Ground]

_EARLY_VERDICTS: Final = (
    "a_tally_stays_within_its_room",
    "a_comparison_ends_as_it_was_judged",
    "a_combination_ends_as_it_was_judged",
    "seats_that_share_a_room_are_not_lost_too_soon",
)
_FIRST_VERDICT: Final = (
    *_EARLY_VERDICTS,
    "tasks_and_tokens_end_as_they_were_judged",
    "the_first_verdict_is_the_one_that_playing_on_gives",
)

THEOREMS: Final[dict[Ground, tuple[str, ...]]] = {
    # The constraints are the reference's game.
    "constraints": (
        "the_reference_accepts_the_same_deals",
        "the_reference_calls_for_the_same_redeals",
        "the_reference_accepts_the_same_tasks",
        "the_reference_begins_the_same_way",
        "the_reference_keeps_the_same_order",
        "the_reference_fills_the_same_roles",
        "the_reference_lets_the_same_roles_be_drafted",
        "the_reference_takes_the_same_bids",
        "the_reference_binds_roles_to_the_same_bids",
        "the_reference_moves_the_same_tokens",
        "the_reference_drafts_the_same_way",
        "the_reference_decides_the_same_way",
        "the_reference_distributes_the_same_way",
        "the_reference_hands_over_the_same_tasks",
        "the_reference_passes_the_same_cards",
        "the_reference_moves_the_same_roles_after_a_distress",
        "the_reference_plays_the_same_tricks",
        "the_reference_exchanges_the_same_cards",
        "the_reference_turns_up_the_same_card_after_the_draws",
        "the_reference_names_the_same_cards_and_seats",
        "the_reference_tests_a_trick_in_the_same_way",
        "the_reference_counts_the_same_cards_in_a_trick",
        "the_reference_adds_up_a_trick_in_the_same_way",
        "the_reference_counts_the_same_tallies",
        "the_reference_leaves_the_same_room",
        "the_reference_holds_a_tally_to_the_same_bounds",
        "the_reference_keeps_the_same_balance",
        "the_reference_shares_out_the_same_room",
        "the_reference_judges_goals_in_the_same_way",
        "the_reference_gives_the_same_verdict",
        "the_reference_allows_the_same_signals",
        "the_reference_opens_the_radio_to_the_same_seats",
        "the_reference_takes_the_same_answers",
        # What those take for granted.
        "cards_are_conserved",
        "there_is_always_one_leader",
        "jarvis_keeps_its_cards_in_columns",
        "each_place_of_a_column_has_its_own_card",
        "a_rocket_is_never_on_show",
        "a_signal_has_one_mark_at_most",
        "the_reminder_is_held_exactly_while_the_shown_card_is",
        *_EARLY_VERDICTS,
    ),
    # A search plays on past the verdict, and is told some facts that its constraints imply.
    "playing on": ("a_legal_card_always_exists", *_FIRST_VERDICT),
    "one winner": ("every_trick_has_exactly_one_winner",),
    "one owner": (
        "the_set_up_settles_every_task_and_role",
        "a_drafted_role_goes_to_one_seat_that_may_have_it",
        "the_draft_cannot_get_stuck",
        "random_tasks_are_dealt_evenly",
    ),
    "draft of roles": (
        "a_drafted_role_goes_to_one_seat_that_may_have_it",
        "the_draft_of_roles_ends_within_the_turns_that_are_searched",
    ),
    "leftover card": ("only_the_odd_card_is_left_over",),
    "leftover card of JARVIS": ("jarvis_is_dealt_the_odd_card",),
    # The shortcuts of `check` and `compare`.
    "demands": _FIRST_VERDICT,
    "any deal": ("turning_the_table_changes_nothing", "a_distress_signal_gives_just_another_deal"),
    "counting": (
        "only_the_commander_holds_rocket_4",
        "every_trick_keeps_an_account_true",
        "the_accounts_bound_every_tally",
        "sorts_of_cards_add_up_to_every_set",
        "the_accounts_of_a_deal_balance",
        "roles_share_a_seat_only_as_stated",
        "the_totals_allow_every_set_up",
        "the_totals_judge_a_goal_as_the_rules_do",
        "counting_refutes_only_what_no_totals_do",
    ),
    "loose rules": (
        "a_trick_is_won_with_one_of_its_own_cards",
        "only_the_odd_card_is_left_over",
        "jarvis_is_dealt_the_odd_card",
        "roles_share_a_seat_only_as_stated",
        "every_game_has_the_facts_of_an_argument",
    ),
    # The shortcuts of `solve`.
    "copied tricks": (
        "copied_clauses_allow_every_legal_trick",
        "hands_shrink_together",
        "each_hand_ends_with_what_it_was_dealt_less_the_tricks",
    ),
    "copied tricks are legal": (
        "copied_clauses_allow_every_legal_trick",
        "copied_clauses_allow_only_legal_tricks",
    ),
    "suit lengths": ("the_counts_of_suits_rule_out_no_line",),
    "task cards": ("tasks_are_done_when_their_cards_are_played",),
}

CONSTRAINTS: Final[Grounds] = frozenset(["constraints"])
COUNTED: Final[Grounds] = CONSTRAINTS.union(
    ["playing on", "one winner", "one owner", "demands", "any deal", "counting"]
)
"""The totals too seat the commander first, and read each demand at the end of the deal."""
LOOSE: Final[Grounds] = COUNTED - {"counting"} | {"loose rules"}
"""Those of an argument from the rules of the play."""


def among(used: dict[Ground, bool]) -> Grounds:
    """Those of the steps that were taken."""
    return frozenset(ground for ground, is_used in used.items() if is_used)


def of_search(search: Search) -> Grounds:
    """The grounds for a game that a search does not find."""
    table = search.table
    to_the_end = len(search.tricks) == table.tricks
    owners = (seat for task in search.setup.tasks for seat in task.owner)
    return among(
        {
            "constraints": True,
            "playing on": True,
            "one winner": True,
            "one owner": any(isinstance(seat, Node) for seat in owners),
            "draft of roles": search.setup.draft_turns > 0,
            "leftover card": to_the_end,
            "leftover card of JARVIS": to_the_end and table.has_jarvis and not table.is_challenge,
        }
    )


def joined(several: Iterable[Grounds]) -> Grounds:
    """The grounds of an answer that holds several others."""
    return frozenset[Ground]().union(*several)


def rests_on(grounds: Grounds) -> list[str]:
    """The names of the theorems, each once and always in the same order."""
    return list(dict.fromkeys(name for key in THEOREMS if key in grounds for name in THEOREMS[key]))
