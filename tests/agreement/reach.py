"""What a run has reached: agreement on a rule that never came into play would mean nothing."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from crew.engine import radio, replay, tricks
from crew.engine.view import view
from crew.model.cards import ROCKET
from crew.model.clauses import clauses
from crew.model.goals import UntilTasksDone
from crew.model.mission import LeftOf
from crew.model.record import Record
from crew.model.rulings import READINGS
from tests.agreement.pair import KINDS
from tests.agreement.profile import SEED
from tests.agreement.tables import CREWS

HELD_ELSEWHERE = {"deal": "tests/agreement/test_starts.py", "logbook": "tests/terminal"}
"""The kinds of clause that have no step in an attempt, and the tests that hold them."""


def _crew(players, variant):
    return f"{players} players" + ("" if variant == "standard" else f" ({variant})")


REQUIRED = {
    "Clauses": [clause.id for clause in clauses().values() if clause.kind not in HELD_ELSEWHERE],
    "Moves made": [kind.__name__ for kind in KINDS],
    "Verdicts": [
        f"{_crew(*crew)}: {result} {when}"
        for crew in CREWS
        for result in ("won", "lost")
        for when in ("early", "in the last trick")
    ],
    "Goals in combination": [
        *(f"{count} goals at once" for count in (2, 3, 4)),
        "the tasks done while a goal is open",
        "one goal safe while another is open",
        "a goal lapsed while another is open",
        "a lapsed goal broken, and the attempt won",
        "a lapsed goal broken, and the attempt lost",
    ],
    "Readings": [f"{name} = {value}" for name, values in READINGS.items() for value in values],
    "Totals": [
        "attempts",
        "positions",
        "states compared",
        "moves offered",
        "lines found by a solver",
        "audited by Z3, the deal known",
        "audited by Z3, the deal open",
    ],
}


class Script(NamedTuple):
    """All that the machine is told for one attempt. None of it depends on how the game goes."""

    name: str
    seed: int
    wanted: tuple[str, ...]
    steps: list
    """The machine's methods that Hypothesis called, each with its arguments."""


class Attempt(NamedTuple):
    """What came of a script: the game, the moves offered in each state, and the clauses reached."""

    script: Script
    record: Record
    offers: list
    clauses: set[str]


class Reach:
    """Counts under the headings of `REQUIRED`, and the attempts that were played."""

    def __init__(self, seed=SEED):
        self.seed = seed
        self.counts = defaultdict(Counter)
        self.results = defaultdict(Counter)
        self.attempts = []

    def count(self, total):
        self.counts["Totals"][total] += 1

    def played(self, script, pair, refusals):
        """Take in an attempt that has been compared to its verdict, and its offers by clause."""
        start, verdict, table = pair.start, pair.state.verdict, pair.start.table
        reached = Counter({verdict.rule, *_effects(pair)}) + refusals
        self.attempts.append(Attempt(script, pair.record, pair.offers, set(reached)))
        self.results[script.name][verdict.result] += 1
        self.count("attempts")
        if start.roles or any(task.owner is not None for task in start.tasks):
            self.count("positions")
        self.counts["Totals"]["states compared"] += len(pair.states)
        self.counts["Clauses"].update(reached)
        self.counts["Totals"]["moves offered"] += refusals.total()
        self.counts["Moves made"].update(type(move).__name__ for move in pair.moves)
        self.counts["Readings"].update(f"{name} = {table.rulings[name]}" for name in READINGS)
        self.counts["Goals in combination"].update(set(_combinations(pair)))
        when = "in the last trick" if verdict.trick == table.tricks else "early"
        crew = _crew(table.players, table.variant)
        self.counts["Verdicts"][f"{crew}: {verdict.result} {when}"] += 1

    def missed(self):
        """Whatever is required and was never reached."""
        return [
            row for head, rows in REQUIRED.items() for row in rows if not self.counts[head][row]
        ]

    def report(self):
        lines = []
        for head, rows in REQUIRED.items():
            lines += [head, *(f"{self.counts[head][row]:>9,}  {row}" for row in rows), ""]
        lines.append("Attempts won and lost")
        lines += [f"{n['won']:>5}{n['lost']:>6}  {name}" for name, n in self.results.items()]
        lines += ["", "Clauses with no step in an attempt"]
        for kind, tests in HELD_ELSEWHERE.items():
            lines += [f"  {c.id}: see {tests}" for c in clauses().values() if c.kind == kind]
        return "\n".join(lines) + "\n"


def _combinations(pair):
    """How the goals and the tasks outlived each other while the attempt was open."""
    table, verdict = pair.start.table, pair.state.verdict
    yield f"{len(table.goals)} goals at once"
    for state in pair.states:
        if state.verdict.result != "open" or state.trick or not state.goals:
            continue
        standings = [goal.standing for goal in state.goals]
        if "safe" in standings and "open" in standings:
            yield "one goal safe while another is open"
        if state.tasks and not state.open_tasks():
            yield "the tasks done while a goal is open"
            for goal in table.goals:
                if isinstance(goal.claim, UntilTasksDone):
                    yield "a goal lapsed while another is open"
                    if _would_have_lost(pair, goal):
                        yield f"a lapsed goal broken, and the attempt {verdict.result}"


def _would_have_lost(pair, goal):
    """Whether a goal, if it did not lapse, would be lost in the tricks up to the verdict."""
    table = pair.start.table
    mission = replace(table.mission, goals=(replace(goal, claim=goal.claim.claim),))
    start = replace(pair.start, table=replace(table, mission=mission))
    lasting = replay(Record(start, tuple(pair.moves))).state.verdict
    return lasting.result == "lost" and lasting.trick <= pair.state.verdict.trick


def _effects(pair):
    """The clauses that neither refuse a move nor lose, where they made a difference."""
    start, first, last = pair.start, pair.states[0], pair.state
    mission = start.table.mission
    yield from ("deal.commander", "view.hands")
    for trick in last.tricks:
        yield "trick.trump" if trick.won_with.suit == ROCKET else "trick.highest"
    if len(last.tricks) > 1:
        yield "view.last-trick"
    if any(task.card is None for task in view(first, 0).tasks):
        yield "view.tasks"
    if any(bid is None for seat in last.seats for _, bid in view(last, seat).bids):
        yield "view.bid"
    if tricks.played_out(last) and any(last.hands):
        yield "deal.leftover"
    if first.tasks != start.tasks:
        yield "task.random"
    if any(
        isinstance(r.filled_by, LeftOf) and r.name not in dict(start.roles) for r in mission.roles
    ):
        yield "role.left-of"
    if len(last.columns) < len(first.columns):
        yield "jarvis.uncover"
    for before, after in pairwise(pair.states):
        for signal in before.signals:
            hand = after.hands[signal.seat]
            if signal.card not in hand:
                yield "radio.reminder"
            elif signal.mark not in (
                None,
                *radio.true_marks(hand, signal.card, start.table.rulings),
            ):
                yield "radio.stale"
