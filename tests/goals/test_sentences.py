"""What goals are told as, and where a reader could go wrong."""

import pytest

from crew import Mission

COMMANDER = {"winner": "commander"}


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (COMMANDER | {"at": [1], "at_least": 1}, "The commander must win the first trick."),
        (
            COMMANDER | {"at": [1], "containing": "P9", "at_least": 1},
            "The commander must win the first trick, and it must hold pink 9.",
        ),
        (
            COMMANDER | {"not_at": ["last"], "won_with": "rockets", "exactly": 0},
            "Not counting the last trick, the commander must win no trick with a rocket.",
        ),
        (
            {"at": [3], "won_with": "rockets", "exactly": 0},
            "Counting only trick 3, no trick may be won with a rocket.",
        ),
        ({"at": [3], "won_with": "R1", "exactly": 1}, "Trick 3 must be won with rocket 1."),
    ],
)
def test_the_tricks_that_count_are_told_apart_from_what_they_hold(keys, sentence):
    assert Mission.load({"goals": {"g": {"count": "tricks", **keys}}}).sentences(4)[-1] == sentence


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("more-pink-than-green", "win more pink cards than green cards."),
        ("fewer-than-commander", "win fewer tricks than the commander."),
        ("most-tricks", "win more tricks than every other player."),
        ("more-than-others-together", "win more tricks than all the other players together."),
        ("three-in-a-row", "win 3 tricks in a row."),
        ("never-two-in-a-row", "not win 2 tricks in a row."),
        ("never-lead-pink-green", "not lead a trick with a pink or a green card."),
        ("capture-8-with-4", "use a colour 4 to win a trick containing an 8."),
        ("every-colour", "win at least 1 card of each colour."),
        ("none-of-first-four", "win none of the first 4 tricks."),
        ("only-rocket-1", "win none of the rockets other than rocket 1."),
        ("open-bid", "win exactly as many tricks as they bid."),
        ("sum-under-8-12-16", "win a trick that holds no rocket and adds up to at most 11."),
        (
            "trick-all-odd",
            "win a trick in which every card is odd. A rocket is neither odd nor even.",
        ),
    ],
)
def test_the_sequels_tasks_read_like_their_cards(name, sentence):
    assert Mission.load(f"deep-sea/{name}").sentences(4)[-1] == f"The owner must {sentence}"


TRICKS, PINK = {"count": "tricks"}, COMMANDER | {"count": "cards", "of": "pink"}
NONE_OR_MANY = [{"exactly": 0}, {"at_least": 3}]


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            TRICKS | {"winner": "each", "any_of": NONE_OR_MANY},
            "Each player must either win no trick, or win at least 3 tricks.",
        ),
        (
            TRICKS | {"any_of": [part | {"winner": "each"} for part in NONE_OR_MANY]},
            "Either each player must win no trick, or each player must win at least 3 tricks.",
        ),
        (
            PINK
            | {
                "any_of": [{"exactly": 9}, {"all_of": [{"exactly": 0}, {"of": "9s", "exactly": 4}]}]
            },
            "At least one of these must be met: (1) the commander must win exactly 9 pink cards; "
            "(2) the commander must win none of the pink cards, and must win exactly 4 of the 9s.",
        ),
        (
            PINK | {"winner": "each", "for_some": "colour", "of": "that colour", "at_least": 4},
            "For at least one colour, which may be a different colour for each player, each player "
            "must win at least 4 cards of that colour.",
        ),
        (
            PINK | {"led_with": "9s", "exactly": "all"},
            "The commander must win all of the pink cards, and do so in tricks led with a 9.",
        ),
        (
            PINK | {"at": "odd", "more_than": {"of": "green"}},
            "Counting only the odd-numbered tricks, the commander must win more pink cards than "
            "green cards.",
        ),
        (
            PINK | {"more_than": {"of": "green", "led_with": "9s"}},
            "The commander must win more pink cards in all than green cards in tricks led with "
            "a 9.",
        ),
        (
            PINK | {"of": "pink or blue but not 1-2", "exactly": 2},
            "The commander must win exactly 2 of the pink and blue cards (other than the colour 1s "
            "and 2s).",
        ),
        (
            TRICKS | COMMANDER | {"sum": {"at_most": 12}, "at_least": 2},
            "The commander must win at least 2 tricks that each add up to at most 12. "
            "A rocket adds nothing.",
        ),
        (
            PINK | {"of": "9s or P1", "at_least": 2},
            "The commander must win at least 2 of the 9s and pink 1, taken together.",
        ),
        (
            TRICKS | COMMANDER | {"led_by": "commander", "led_with": "1s", "at_least": 1},
            "The commander must win a trick which they lead with a colour 1.",
        ),
        (
            TRICKS
            | COMMANDER
            | {"containing": [{"of": f"{n}s", "at_most": 1} for n in (7, 8, 9)]}
            | {"any_of": NONE_OR_MANY},
            "Counting only tricks that each hold at most 1 each of the 7s, 8s and 9s, the "
            "commander must either win no trick, or win at least 3 tricks.",
        ),
        (TRICKS | {"every_card": "not pink", "exactly": 0}, "Every trick must hold a pink card."),
        (
            TRICKS | COMMANDER | {"exactly": {"3": 6, "4": 5, "5": 5}},
            "The commander must win exactly X tricks. "
            "X is 6 with 3 players and 5 with 4 or 5 players.",
        ),
        (
            TRICKS | COMMANDER | {"at": {"3": 13, "4": "last", "5": "last"}, "exactly": 1},
            "With 3 players, the commander must win trick 13. "
            "With 4 or 5 players, the commander must win the last trick.",
        ),
    ],
)
def test_a_sentence_shows_how_far_each_word_reaches(keys, sentence):
    assert Mission.load({"goals": {"g": keys}}).sentences() == [sentence]
