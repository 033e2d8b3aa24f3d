"""The data of random mission files, with every key that a file can have."""

from collections.abc import Sequence
from random import Random
from typing import Final, get_args

from crew.files.formats import FIRST_FORMAT, readings_in
from crew.files.missions import LAST_EXCHANGE
from crew.generate.drawing import Data, Drawer
from crew.generate.goals import GoalWriter
from crew.model.cards import COLOURS, DECK, ROCKET, SET_WORDS
from crew.model.goals import COMMANDER, CREW
from crew.model.mission import Assignment, Bidding, BidWay, Drafting, Picker, TokenMove
from crew.model.tasks import NUMBERS, TOKENS

_CARDS: Final = [str(card) for card in DECK]
_HIGH_CARDS: Final = [str(c) for c in DECK[::-1] if c.rank > 6 or c.suit == ROCKET]
_GROUPS: Final = [word for word in SET_WORDS if word not in _CARDS]
_PILES: Final = [word for word in _GROUPS if word != "rockets"]
_TRICKS: Final = [1, "last", *range(2, 14)]
_READINGS: Final = [
    (ruling, way) for ruling, ways in readings_in(FIRST_FORMAT).items() for way in ways
]


def random_mission(
    chance: Random, goals: Sequence[int] = (0, 1, 2, 2, 3, 4), format: int = FIRST_FORMAT
) -> Data:
    """A mission file that reads, with one of these numbers of goals, and the keys of this format.

    It need not be winnable, or fit every crew.
    """
    writer = _Writer(chance) if format == FIRST_FORMAT else _SecondWriter(chance)
    return writer.mission(chance.choice(goals))


def token_mission(chance: Random) -> Data:
    """A mission of tasks alone, with tokens in combinations that the logbook never has."""
    tasks = chance.randint(3, 7)
    tokens = [token for token in TOKENS if token not in NUMBERS[tasks:]]
    return {"tasks": {"count": tasks, "tokens": chance.sample(tokens, chance.randint(1, 3))}}


class _Writer(Drawer):
    def mission(self, goals: int) -> Data:
        pick = self.pick
        mission = self.some(3, {"roles": self.roles})
        seats = [COMMANDER, *mission.get("roles", ())]
        rare = {
            "title": lambda: pick(["Ceres", "One quiet trick", "第9惑星"]),
            "players": lambda: sorted(self.several(range(2, 6), 4)),
            "answers": lambda: self.several(["yes", "no", "good", "bad", "maybe"], 3),
            "bids": lambda: pick(get_args(Bidding)),
            "exchange": lambda: {"after_trick": self.number(1, LAST_EXCHANGE)},
        }
        mission |= self.some(6, rare)
        if not goals or pick([False, True, True, True]):
            mission["tasks"] = self.tasks(pick([2, 2, 4, 10]) if goals else 10)
        hindrances = {
            "dead_zone": lambda: True,
            "from_trick": lambda: self.number(2, 4),
            "silent": lambda: pick(seats),
        }
        if radio := self.some(6, hindrances):
            mission["radio"] = radio
        if goals:
            mission["goals"] = {f"goal-{n + 1}": self.goal(mission, seats) for n in range(goals)}
        return mission

    def roles(self) -> Data:
        return {
            name: self.pick(get_args(Picker) if self.one_in(2) else [f"left-of {c}" for c in DECK])
            for name in self.several(["chosen", "opener", "closer"], 3)
        }

    def tasks(self, most: int) -> Data:
        pick, key = self.pick, "per_player" if most > 2 and self.one_in(4) else "count"
        count = self.number(1, most if key == "count" else 2)
        fewest = count if key == "count" else 3 * count
        rare = {
            "from": lambda: pick([pick([*COLOURS, "colours"]), self.several(_PILES, 4, 2)]),
            "one_colour": lambda: True,
            "hand_over": lambda: True,
        }
        common = {
            "tokens": lambda: self.several(TOKENS, min(fewest, 5)),
            "assign": lambda: pick(get_args(Assignment)),
        }
        tasks: Data = {key: count} | self.some(6, rare) | self.some(2, common)
        if tasks.get("assign", "draft") == "draft":
            tasks |= self.some(4, {"move_tokens": lambda: pick(get_args(TokenMove))})
        return tasks

    def goal(self, mission: Data, seats: list[str]) -> Data:
        kind = self.pick(["tricks", "tricks", "tricks", "cards", "win_in_order", "max_lead"])
        if kind == "win_in_order":
            goal: Data = {kind: self.several(self.pick([_HIGH_CARDS, _HIGH_CARDS, _CARDS]), 3)}
        elif kind == "max_lead":
            goal = {kind: self.pick([2, 1, 2, 3, 3, 4, 4, 0])}
        else:
            goal = self.count(kind, mission, seats)
        return goal | self.some(8, {"when": lambda: dict([self.pick(_READINGS)])})

    def count(self, kind: str, mission: Data, seats: list[str]) -> Data:
        pick, tasks = self.pick, mission.get("tasks")
        winners = [
            *seats,
            "each",
            *(f"not {seat}" for seat in seats),
            *["each-owner"] * bool(tasks),
        ]

        def cards() -> object:
            if tasks and self.one_in(6):
                return pick(["tasks", *(f"task {token}" for token in tasks.get("tokens", ()))])
            words = _GROUPS + _CARDS if self.one_in(3) else _GROUPS
            return self.several(words, 3, 2) if self.one_in(3) else pick(words)

        # A count of everything, by anyone, is seldom within any small bound.
        goal: Data = {"count": kind}
        if kind == "cards":
            goal |= {} if self.one_in(8) else {"winner": pick(winners)}
            goal |= {} if self.one_in(8) else {"of": cards()}
        else:
            tests = self.sample(["won_with", "led_with", "containing"], pick([*[1] * 6, 0, 2, 3]))
            goal |= self.some(2, {"winner": lambda: pick(winners)}) | {t: cards() for t in tests}
            goal |= self.some(6, dict.fromkeys(("at", "not_at"), lambda: self.several(_TRICKS, 4)))
            goal |= self.some(4, {pick(["in_every", "in_some"]): lambda: self.number(1, 5)})
        bounds: list[int | str] = [0, 1, 1, 1, 2, 2, 3, 4]
        if kind == "cards" or "won_with" in goal:
            bounds.append("all")
        if "bids" in mission and goal.get("winner") in [*seats, "each", "each-owner"]:
            bounds += ["bid", "bid"]
        if tasks and "in_some" not in goal and self.one_in(3):
            return goal | {"at_most": pick([0, 0, 1, pick(bounds)]), "until": "tasks-done"}
        keys = pick([["at_least"], ["at_most"], ["exactly"], ["at_least", "at_most"]])
        goal |= zip(keys, sorted((pick(bounds) for _ in keys), key=bounds.index), strict=True)
        if tasks and "in_some" not in goal and goal.get("at_least", goal.get("exactly")) == 0:
            goal |= self.some(2, {"until": lambda: "tasks-done"})
        return goal


class _SecondWriter(_Writer):
    """Adds what format 2 does."""

    def mission(self, goals: int) -> Data:
        pick, mission = self.pick, super().mission(0)
        if goals and not self.one_in(3):
            del mission["tasks"]
        if self.one_in(2):
            names = self.several(["owner", "second-owner", "third", "fourth"], pick([1, 2, 4]))
            drafted = {name: pick(["draft", *get_args(Drafting)]) for name in names}
            mission["roles"] = mission.get("roles", {}) | drafted
        seats = [COMMANDER, *mission.get("roles", ())]
        rare = {
            "story": lambda: pick(["The lights go out.", "Ice.\n\n<b>氷</b> & dust."]),
            "credit": lambda: "A friend of the crew",
            "redeal": lambda: self.several(["rockets", "R1 R4", "R2 R3 R4", "9s", "P1 P2"], 2),
            "radio": lambda: {"silent": pick([CREW, CREW, *seats])},
        }
        mission |= self.some(8, rare)
        if self.one_in(4):
            bidders = self.several(seats, min(len(seats), 2))
            mission["bids"] = {role: pick(get_args(BidWay)) for role in bidders}
        if goals:
            mission["goals"] = {f"goal-{n + 1}": self.goal(mission, seats) for n in range(goals)}
        return mission

    def tasks(self, most: int) -> Data:
        tasks = super().tasks(self.pick([2, 4, most]))
        key = "count" if "count" in tasks else "per_player"
        if self.one_in(4):
            tasks[key] = {size: tasks[key] + self.number(0, 1) for size in "345"}
        return tasks | self.some(8, {"from": lambda: self.pick(["odd", "1-6", "not pink"])})

    def goal(self, mission: Data, seats: list[str]) -> Data:
        if self.one_in(8):
            everyone_bids = isinstance(mission.get("bids"), str)
            return super().goal(mission if everyone_bids else _without_bids(mission), seats)
        return GoalWriter(self.chance, mission, seats).goal()


def _without_bids(mission: Data) -> Data:
    return {key: value for key, value in mission.items() if key != "bids"}
