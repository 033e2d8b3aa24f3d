"""The argument that `check` gives for a conflict."""

import pytest

import crew
from crew.analysis.check.argument import argument
from crew.logic import Impossible, TimeLimit
from crew.model.table import Table
from crew.shortcuts.counting import grouping
from crew.shortcuts.demands import demands_of
from crew.shortcuts.grounds import COUNTED, LOOSE, rests_on
from crew.shortcuts.loose_totals import LooseTotals
from tests.analysis.test_check import cards, mission_of, tricks

ROLES = 'roles = {pilot = "crew-picks", cook = "crew-picks"}\n'
PICKED = "The pilot and the cook are picked, and so are different players."
HOLDS_4 = "A trick holds 4 cards, one from each player."
ROCKET_4 = "The commander holds rocket 4, which always wins."
CHALLENGE = "This game is played without the green cards and rocket 1."


def drawn(*names):
    return f"include = {[f'deep-sea/{name}' for name in names]}"


def drafted(one, other, roles=2, players=4):
    return (
        f"In a draft of {roles} roles among {players} players nobody takes two, "
        f'so the owner of "{one}" and the owner of "{other}" are different players.'
    )


def told(text, *crew):
    table = Table.of(mission_of(text), *(crew or [4]))
    return argument(table, demands_of(table), TimeLimit(300))


def case(name, text, sentences, *crew):
    return pytest.param(text, crew, sentences, id=name)


COUNTING = [
    case(
        "too many each",
        tricks("x", 'winner = "each", at_least = 3'),
        ["The 4 players need 12 tricks between them, and there are 10."],
    ),
    case(
        "too few each",
        tricks("x", 'winner = "each", at_most = 2'),
        ["The 4 players may win only 8 tricks between them, and all 10 are won by someone."],
    ),
    case(
        "idle commander",
        tricks("x", 'winner = "commander", exactly = 0'),
        [ROCKET_4, "Every card is played."],
    ),
    case(
        "trick 9", tricks("x", "at = 9, at_least = 1"), ["With 5 players trick 8 is the last."], 5
    ),
    case(
        "a trick beyond the deal that is not to blame",
        tricks("x", 'at = "1-11", won_with = "1s", at_least = 5') + cards("y", "at_least = 41"),
        ["The crew needs 41 cards, and there are 40."],
    ),
    case(
        "nine of a colour",
        cards("x", 'winner = "each", of = "pink", at_least = 3'),
        ["The crew needs 12 of the pink cards, and there are 9."],
    ),
    case(
        "five 1s",
        tricks("x", 'won_with = "1s", at_least = 5'),
        ["The crew needs 5 of the colour 1s, and there are 4."],
    ),
    case(
        "five cards in a trick",
        tricks("x", 'containing = {of = "pink", at_least = 5}, at_least = 1'),
        [HOLDS_4],
    ),
    case(
        "two last tricks",
        ROLES
        + tricks("x", 'winner = "pilot", at = "last", exactly = 1')
        + tricks("y", 'winner = "cook", at = 10, exactly = 1'),
        [PICKED, "Trick 10, the last, would need 2 winners, and it has one."],
    ),
    case(
        "the leftover card",
        cards("x", 'of = "pink", exactly = 0'),
        ["The crew may win none of the pink cards, and only one of the 9 can be left over."],
        3,
    ),
    case(
        "the challenge",
        cards("x", 'of = "9s", at_least = 4'),
        [CHALLENGE, "The crew needs 4 of the 9s, and there are 3."],
        3,
        "challenge",
    ),
    case(
        "crossed bounds",
        tricks("x", "at_least = 5, at_most = 3"),
        ['The count in the goal "x" must come to 5 tricks, and it allows 3.'],
    ),
    case(
        "36 cards in 8 tricks",
        ROLES
        + cards("x", 'winner = "cook", of = "colours", exactly = "all"')
        + tricks("y", 'winner = "cook", at_most = 8'),
        [
            HOLDS_4,
            "To meet the other goal, the cook must win at least 9 tricks, "
            'and the goal "y" allows 8.',
        ],
    ),
    case(
        "a task for everyone",
        "tasks.count = 4\n" + ROLES + cards("x", 'winner = "cook", exactly = 0'),
        [
            "The tasks go round the table, so each player gets 1.",
            "A task is done only when its owner wins its card.",
            'To do the tasks, the cook must win at least 1 card, and the goal "x" allows none.',
        ],
    ),
    case(
        "two owners of the 9s",
        drawn("all-9s", "at-least-three-9s"),
        [drafted("all-9s", "at-least-three-9s"), "The crew needs 7 of the 9s, and there are 4."],
    ),
    case(
        "only what both want",
        drawn("first-three-tricks", "first-and-last-trick"),
        [
            drafted("first-three-tricks", "first-and-last-trick"),
            "Trick 1 would need 2 winners, and it has one.",
        ],
    ),
    case(
        "any colour has a 3",
        drawn("all-3s", "whole-colour"),
        [drafted("all-3s", "whole-colour"), "The crew needs 5 of the colour 3s, and there are 4."],
    ),
    case(
        "two who win the most",
        drawn("most-tricks", "more-than-others-together"),
        [
            drafted("most-tricks", "more-than-others-together"),
            "The goals then contradict each other.",
        ],
    ),
    case(
        "the draft is not to blame",
        drawn("exactly-three-rockets", "exactly-two-rockets"),
        ["The crew needs 5 of the rockets, and there are 4."],
    ),
    case(
        "one too many to go round",
        drawn("all-9s", "at-least-three-9s", "pink-9-yellow-8", "green-9-with-rocket"),
        [
            "In a draft of 4 roles among 3 players each takes at least 1 and at most 2.",
            "Pink 9 and green 9 would have to be won 4 times in all, and each is played only once.",
        ],
        3,
    ),
    case(
        "no trick but the first eight",
        tricks("x", 'winner = "commander", not_at = "1-8", at_least = 1'),
        ["With 5 players trick 8 is the last."],
        5,
    ),
    case(
        "an odd last trick",
        tricks("x", 'at = "last", not_at = "even", at_least = 1'),
        ["With 4 players trick 10 is the last."],
    ),
    case(
        "an early trick 6",
        tricks("x", 'at = 6, not_at = "second-half", at_least = 1'),
        ["With 4 players trick 10 is the last."],
    ),
    case(
        "a contradiction that another crew does not have",
        tricks(
            "x",
            'winner = "commander", all_of = [{at = "last", exactly = 1}, {at = 10, exactly = 0}]',
        ),
        ["With 4 players and 10 tricks, what is asked contradicts itself."],
    ),
    case(
        "too many for one",
        tricks("x", 'winner = "commander", at_least = 11'),
        ["The goal needs 11 tricks, and there are 10."],
    ),
    case(
        "too many for two",
        ROLES
        + tricks("x", 'winner = "pilot", at_least = 6')
        + tricks("y", 'winner = "cook", at_least = 6'),
        [PICKED, "The goals need 12 tricks, and there are 10."],
    ),
    case(
        "even shares of ten",
        "goals.x.max_lead = 0",
        [
            "The goal needs the crew to win either at most 8 or at least 12 tricks, "
            "and it wins exactly 10."
        ],
    ),
    case(
        "whichever colour",
        drawn("whole-colour", "every-colour"),
        [
            drafted("whole-colour", "every-colour"),
            "Of the pink cards, the blue cards, the green cards or the yellow cards, "
            "whichever it is, the crew needs 10, and there are 9.",
        ],
    ),
    case(
        "whichever trick",
        ROLES
        + tricks(
            "x",
            "any_of = ["
            '{at = 1, all_of = [{winner = "pilot", exactly = 1}, {winner = "cook", exactly = 1}]},'
            '{at = 2, all_of = [{winner = "pilot", exactly = 1}, {winner = "cook", exactly = 1}]}]',
        ),
        [PICKED, "Trick 1 or trick 2, whichever it is, would have to be won twice."],
    ),
    case(
        "three tasks for two players",
        drawn("more-than-commander", "fewer-than-commander", "as-many-as-commander"),
        [
            'The commander cannot be the owner of "more-than-commander", the owner of '
            '"fewer-than-commander" or the owner of "as-many-as-commander".',
            "So one of the other 2 players has two or more of these roles.",
            "The goals then contradict each other.",
        ],
        3,
    ),
    case(
        "fewer than none",
        drawn("no-tricks", "fewest-tricks"),
        [
            drafted("no-tricks", "fewest-tricks"),
            'To meet the other goal, the owner of "no-tricks" must win at least 1 trick, '
            'and "deep-sea/no-tricks" allows none.',
        ],
    ),
]
RULES = [
    case("a token too many", 'tasks = {count = 2, tokens = ["3"]}', ["The mission draws 2 tasks."]),
    case(
        "a token too many, and a pile",
        'tasks = {count = 2, tokens = ["3"], from = "pink"}',
        ["The mission draws 2 tasks from the pink cards."],
    ),
    case(
        "a high sum",
        tricks("x", "sum.at_least = 40, at_least = 1"),
        ["The numbers in a trick add up to at most 36."],
    ),
    case(
        "a low sum",
        tricks("x", 'every_card = "colours", sum.at_most = 2, at_least = 1'),
        [
            "A trick holds 3 cards, one from each player.",
            "The numbers in a trick with the cards that are asked for add up to at least 3.",
        ],
        3,
    ),
    case(
        "the first lead",
        tricks("x", 'led_by = "not commander", at = 1, exactly = 1'),
        ["The commander leads trick 1."],
    ),
    case(
        "the next lead",
        ROLES
        + tricks("x", 'winner = "pilot", at = 1, exactly = 1')
        + tricks("y", 'led_by = "cook", at = 2, exactly = 1'),
        [PICKED, "Whoever wins a trick leads the next."],
    ),
    case(
        "a rocket",
        tricks("x", 'won_with = "pink", containing = "rockets", at_least = 1'),
        ["A rocket beats every colour card."],
    ),
    case(
        "a 1 over a 2",
        tricks("x", 'won_with = "P1", containing = "P2", at_least = 1'),
        ["A card never beats a higher one of its own suit."],
    ),
    case(
        "JARVIS's leftover card",
        tricks("x", 'winner = "commander", exactly = 0'),
        [ROCKET_4, "Rocket 4 is always played, since only JARVIS has a card left over."],
        2,
    ),
    case(
        "a redeal",
        'redeal = ["R3 R4"]\n' + tricks("x", 'winner = "commander", won_with = "R3", exactly = 1'),
        [
            "The seat that is dealt rocket 4 is the commander for the whole attempt.",
            "The cards are dealt again if a hand has rocket 3 and rocket 4.",
            "A player plays a card from their own hand, and it leaves that hand for good.",
        ],
    ),
]


@pytest.mark.parametrize(("text", "crew", "sentences"), COUNTING)
def test_counting_gives_what_is_needed_and_what_there_is(text, crew, sentences):
    assert told(text, *crew) == (tuple(sentences), COUNTED)


@pytest.mark.parametrize(("text", "crew", "sentences"), RULES)
def test_the_rules_of_the_play_are_named_where_counting_is_not_enough(text, crew, sentences):
    assert told(text, *crew) == (tuple(sentences), LOOSE)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (tricks("x", 'winner = "commander", exactly = 0'), 3),
        (tricks("x", 'winner = "commander", exactly = 0') + "exchange.after_trick = 1", 4),
        ('redeal = ["P1 P2"]\n' + tricks("x", 'played.commander = "P1 P2", exactly = 2'), 4),
    ],
)
def test_a_mission_that_can_just_be_won_has_no_argument(text, players):
    assert told(text, players).sentences == ()


def test_what_goes_without_saying_follows_from_the_facts():
    table = Table.of(
        mission_of("tasks.count = 2\n" + cards("x", 'of = "9s", at = 1, at_most = 1')), 4
    )
    totals = LooseTotals(table, [], *grouping(table, table.goals))
    broken = {None: totals.solver.not_(totals.alone_within_supply())}
    assert isinstance(totals.solver.check(totals.facts | broken), Impossible)
    assert not isinstance(totals.solver.check(broken), Impossible)


def test_a_seat_owns_two_tasks_only_when_the_draft_goes_round_again():
    both = ["first-trick", "only-first-trick"]
    verdicts = [
        crew.check({"include": [f"deep-sea/{name}" for name in names]}, 3, findings=False).verdict
        for names in ([*both, "no-5s"], [*both, "no-5s", "blue-4"])
    ]
    assert verdicts == ["impossible", "consistent"]


def test_the_argument_is_in_the_text_and_in_the_data():
    goal = {"count": "tricks", "led_by": "not commander", "at": 1, "exactly": 1}
    result = crew.check({"goals": {"x": goal}}, 4)
    (conflict,) = result.to_dict()["findings"]
    assert conflict["argument"] == ["The commander leads trick 1."]
    assert str(result).endswith("\n    Why: The commander leads trick 1.")
    assert set(conflict["rests_on"]) >= set(rests_on(LOOSE))
