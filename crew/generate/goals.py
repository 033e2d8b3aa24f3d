"""The data of a random goal in the whole language."""

from collections.abc import Callable
from random import Random
from typing import Final, get_args

from crew.files.claims import BOUNDS, EACH_OTHER, IN_A_ROW, THAT_PLAYER
from crew.generate.drawing import Data, Drawer
from crew.model.cards import COLOURS, THAT
from crew.model.goals import CREW, TrickWord

_WORDS: Final = [*COLOURS, "rockets", "colours", "1s", "5s", "9s", "odd", "even", "1-3", "7-9"]
_CARDS: Final = ["P9", "B1", "G5", "R1", "R4"]
_TRICKS: Final = [1, *get_args(TrickWord), 2, 5, 8, 10, "1-4", "6-9"]


class GoalWriter(Drawer):
    """Writes one goal for a mission's data, in which these `seats` can be named."""

    def __init__(self, chance: Random, mission: Data, seats: list[str]) -> None:
        super().__init__(chance)
        self._seats, self._words = list(seats), list(_WORDS)
        self._tasks, self._bids = "tasks" in mission, mission.get("bids", {})

    def goal(self) -> Data:
        if self.one_in(30):
            return {"win_in_order": self.several(_CARDS, 2), "winner": self._seat()}
        kind = self.pick(["tricks", "cards", "tricks", "cards", IN_A_ROW, "always", "max_lead"])
        numbers = ["number"] * (kind != IN_A_ROW)
        goal = self._choices(["colour", *numbers, *["player"] * (kind != "max_lead")])
        plain = not goal
        lapse = {"until": "tasks-done"} if self._tasks and self.one_in(3) else {}
        if kind == "max_lead":
            goal |= {kind: self._numbers([2, 1, 3, 0])} | self.some(2, {"of": self._cards})
            return goal | self._filters(8) | lapse
        winners = [*self._seats, *["each"] * (THAT_PLAYER not in self._seats)]
        goal |= {"winner": self._seat() if self.one_in(6) else self.pick(winners)}
        if kind == "always":
            goal |= self._count(self.pick(["tricks", "cards"]))
            return goal | {self.pick(BOUNDS): self._rival(goal), "always": True} | lapse
        goal |= self._count(kind)
        if plain and kind != IN_A_ROW:
            runs = [self.pick(["in_every", "in_some"])]
            goal |= self.some(6, dict.fromkeys(runs, lambda: self._numbers([2, 3, 4])))
        if kind == IN_A_ROW or not self.one_in(5):
            return goal | self._bounds(goal)
        parts = [self._filters(10) for _ in range(self.number(2, 3))]
        parts = [{key: part[key] for key in part if key not in goal} for part in parts]
        parts = [part | self._bounds(goal | part) for part in parts]
        return goal | {self.pick(["any_of", "any_of", "all_of"]): parts}

    def _choices(self, kinds: list[str]) -> Data:
        """`for_each` and `for_some`. What they choose is then named more often than not."""
        keys = self.sample(["for_some", "for_each"], self.pick([0, 0, 0, 0, 1, 1, 1, 2]))
        chosen = dict(zip(keys, self.sample(kinds, len(keys)), strict=True))
        if len(chosen) > 1 and "number" in chosen.values():
            chosen.popitem()  # Nine numbers within another choice make a goal too large.
        for word in (f"that {kind}" for kind in chosen.values()):
            named = self._words if word in THAT else self._seats
            named += [word] * 2 * len(named)
        return chosen

    def _numbers(self, among: list[int]) -> object:
        return {size: self.pick(among) for size in "345"} if self.one_in(8) else self.pick(among)

    def _seat(self) -> str:
        seat = self.pick(self._seats)
        return self.pick([seat, seat, f"not {seat}"])

    def _cards(self) -> object:
        word = self.pick(self._words)
        if not self.one_in(3):
            return word
        other = self.pick(_CARDS)
        tasks = ["tasks"] * self._tasks
        return self.pick([[word, other], f"not {word}", f"{word} but not {other}", other, *tasks])

    def _in_a_trick(self) -> Data:
        key = self.pick(BOUNDS)
        is_set = key not in ("more_than", "fewer_than") and self.one_in(3)
        return {"of": self._cards(), key: self._cards() if is_set else self._numbers([2, 1, 3])}

    def _filters(self, one_in: int) -> Data:
        pick = self.pick
        filters: dict[str, Callable[[], object]] = {
            **dict.fromkeys(("won_with", "led_with", "ended_with"), self._cards),
            "led_by": self._seat,
            "played": lambda: {self._seat(): self._cards()},
            "containing": lambda: pick([self._cards, self._in_a_trick, self._in_a_trick])(),
            "every_card": lambda: pick(["colours", "1-6", "odd", "not 9s", "not pink"]),
            "sum": lambda: {pick(BOUNDS[:3] + BOUNDS[4:]): self._numbers([20, 12, 16, 25])},
            **dict.fromkeys(("at", "not_at"), lambda: self.several(_TRICKS, 2)),
        }
        return {key: filters[key]() for key in self.sample([*filters], 2) if self.one_in(one_in)}

    def _count(self, kind: str) -> Data:
        of = {"of": self._cards()} if kind == "cards" and not self.one_in(8) else {}
        return {"count": kind, **of, **self._filters(4 if of else 2)}

    def _rival(self, goal: Data) -> Data:
        rivals = [self._seat(), CREW, *[EACH_OTHER] * 3 * (not goal["winner"].startswith("not "))]
        changes: list[Data] = [{"winner": self.pick(rivals)}] * 2 + [{"at": self.pick(_TRICKS)}]
        changes += [{"of": self._cards()}] * 2 if goal["count"] == "cards" else []
        changes += [{"count": "cards", "of": self._cards()}]
        changes += [{"led_by": "not commander"}]
        other = (change for change in self.sample(changes, len(changes)) if _differs(change, goal))
        return next(other) | self.some(4, {"plus": lambda: self.pick([1, -1, 2, -2])})

    def _bounds(self, goal: Data) -> Data:
        if goal["count"] != IN_A_ROW:
            winner = goal["winner"]
            every_seat = isinstance(self._bids, str) and not winner.startswith("not ")
            if (every_seat or winner in [*self._bids]) and self.one_in(2):
                return {self.pick(BOUNDS[:3]): "bid"}
            if self.one_in(3) and not {"in_every", "in_some"} & {*goal}:
                return {self.pick(BOUNDS): self._rival(goal)}
            if "of" in goal and self.one_in(8):
                return {"exactly": "all"}
        keys = self.pick([[key] for key in BOUNDS] + [["at_least"], ["at_least", "at_most"]])
        return {key: self._numbers([1, 2, 3] if key != "exactly" else [1, 0, 2]) for key in keys}


def _differs(change: Data, goal: Data) -> bool:
    """Whether a rival is surely another count than the goal's own."""
    key = next(reversed(change))
    if key == "winner":
        return bool(change[key] != goal[key].replace("each", THAT_PLAYER))
    own = goal.get(key, "any")
    return str(change[key]) not in str(own) and not (key == "at" and "at" in goal)
