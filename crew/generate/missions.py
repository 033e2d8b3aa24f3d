"""A Hypothesis strategy for the data of mission files, in the whole language."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias, get_args

from hypothesis import strategies as st

from crew.files.missions import LAST_EXCHANGE
from crew.model.cards import COLOURS, DECK, SET_WORDS
from crew.model.goals import COMMANDER
from crew.model.mission import Assignment, Bidding, Picker, TokenMove
from crew.model.rulings import READINGS
from crew.model.tasks import TOKENS

Data: TypeAlias = dict[str, Any]

_CARDS: Final = [str(card) for card in DECK]
_GROUPS: Final = [word for word in SET_WORDS if word not in _CARDS]
_SET_WORD: Final = st.sampled_from(_GROUPS) | st.sampled_from(_CARDS)
_NAMED_SET: Final = _SET_WORD | st.lists(_SET_WORD, min_size=2, max_size=3, unique=True)
_TRICKS: Final = st.lists(
    st.sampled_from([1, "last", *range(2, 14)]), min_size=1, max_size=4, unique=True
)
_FILLED_BY: Final = st.sampled_from(get_args(Picker)) | st.sampled_from(_CARDS).map(
    "left-of {}".format
)
_READING: Final = st.sampled_from(
    [(ruling, reading) for ruling, readings in READINGS.items() for reading in readings]
).map(lambda pair: dict([pair]))
_PILES: Final = st.sampled_from([*COLOURS, "colours"]) | st.lists(
    st.sampled_from([word for word in _GROUPS if word != "rockets"]),
    min_size=2,
    max_size=4,
    unique=True,
)


def _some(draw: st.DrawFn, options: Mapping[str, st.SearchStrategy[Any]], one_in: int = 4) -> Data:
    """A few of these keys, each with a value."""
    rarely = st.sampled_from([False] * (one_in - 1) + [True])
    return {key: draw(values) for key, values in options.items() if draw(rarely)}


def _tasks(draw: st.DrawFn) -> Data:
    key = draw(st.sampled_from(["count", "count", "count", "per_player"]))
    count = draw(st.integers(1, 10 if key == "count" else 2))
    fewest = count if key == "count" else 3 * count
    tasks = {key: count} | _some(
        draw,
        {"from": _PILES, "one_colour": st.just(True), "hand_over": st.just(True)},
        one_in=6,
    )
    tokens = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=min(fewest, 5), unique=True)
    tasks |= _some(draw, {"tokens": tokens, "assign": st.sampled_from(get_args(Assignment))}, 2)
    if tasks.get("assign", "draft") == "draft":
        tasks |= _some(draw, {"move_tokens": st.sampled_from(get_args(TokenMove))})
    return tasks


def _count(draw: st.DrawFn, kind: str, mission: Data) -> Data:
    tasks, seats = mission.get("tasks"), [COMMANDER, *mission.get("roles", ())]
    sets, winners = _NAMED_SET, [*seats, "each", *(f"not {seat}" for seat in seats)]
    if tasks:
        sets |= st.sampled_from(["tasks", *(f"task {token}" for token in tasks.get("tokens", ()))])
        winners.append("each-owner")
    goal: Data = {"count": kind} | _some(draw, {"winner": st.sampled_from(winners)}, 2)
    if kind == "cards":
        goal |= _some(draw, {"of": sets}, 2)
    else:
        goal |= _some(draw, dict.fromkeys(("won_with", "led_with", "containing"), sets))
        goal |= _some(draw, {"at": _TRICKS, "not_at": _TRICKS})
        goal |= _some(draw, {draw(st.sampled_from(["in_every", "in_some"])): st.integers(1, 5)})
    bounds: list[int | str] = [0, 1, 2, 3, 4]
    if kind == "cards" or "won_with" in goal:
        bounds.append("all")
    if "bids" in mission and goal.get("winner") in [*seats, "each", "each-owner"]:
        bounds += ["bid", "bid"]
    keys = [("exactly",), ("at_least",), ("at_most",), ("at_least", "at_most")]
    goal |= {key: draw(st.sampled_from(bounds)) for key in draw(st.sampled_from(keys))}
    if tasks and "in_some" not in goal and goal.get("at_least", goal.get("exactly", 0)) == 0:
        goal |= _some(draw, {"until": st.just("tasks-done")}, 2)
    return goal


def _goal(draw: st.DrawFn, mission: Data) -> Data:
    kind = draw(st.sampled_from(["tricks", "tricks", "cards", "win_in_order", "max_lead"]))
    if kind == "win_in_order":
        high_first = st.sampled_from(_CARDS[::-1])
        goal: Data = {kind: draw(st.lists(high_first, min_size=1, max_size=3, unique=True))}
    elif kind == "max_lead":
        goal = {kind: draw(st.integers(0, 4))}
    else:
        goal = _count(draw, kind, mission)
    return goal | _some(draw, {"when": _READING}, 8)


@st.composite
def mission_files(draw: st.DrawFn) -> Data:
    """The data of a mission file that reads. It need not be winnable, or fit every crew."""
    words = st.sampled_from(["yes", "no", "good", "bad", "maybe"])
    names = st.sampled_from(["chosen", "opener", "closer"])
    mission = _some(draw, {"roles": st.dictionaries(names, _FILLED_BY, min_size=1)}, 3)
    mission |= _some(
        draw,
        {
            "title": st.sampled_from(["Ceres", "One quiet trick", "第9惑星"]),
            "players": st.lists(st.integers(2, 5), min_size=1, unique=True).map(sorted),
            "answers": st.lists(words, min_size=1, max_size=3, unique=True),
            "bids": st.sampled_from(get_args(Bidding)),
            "exchange": st.fixed_dictionaries({"after_trick": st.integers(1, LAST_EXCHANGE)}),
        },
        one_in=6,
    )
    if draw(st.sampled_from([False, True, True])):
        mission["tasks"] = _tasks(draw)
    silent = st.sampled_from([COMMANDER, *mission.get("roles", ())])
    hindrances = {"dead_zone": st.just(True), "from_trick": st.integers(2, 4), "silent": silent}
    if radio := _some(draw, hindrances, 6):
        mission["radio"] = radio
    if count := draw(st.integers(0 if "tasks" in mission else 1, 3)):
        mission["goals"] = {f"goal-{number + 1}": _goal(draw, mission) for number in range(count)}
    return mission
