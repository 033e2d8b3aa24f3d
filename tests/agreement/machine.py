"""The Hypothesis state machine in which the reference and the constraints play side by side."""

import sys
from collections import Counter
from functools import wraps
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from crew import files
from crew.generate.offers import every_move
from crew.model.moves import Answer, Distress, Draw, HandOver, Play, Radio, Shift, Swap
from tests.agreement import profile, tables
from tests.agreement.formula import audit
from tests.agreement.pair import KINDS, Disagreement, Pair
from tests.agreement.reach import REQUIRED, Reach, Script
from tests.agreement.steering import ENDINGS, MANNERS, Aim, course

_AIMS = st.builds(
    Aim, st.sampled_from(ENDINGS), st.sampled_from(MANNERS), st.sampled_from(["cadical", "z3"])
)
_RARELY = st.sampled_from([False, False, False, True])
_TALK = Radio | Answer
"""Moves that a solver's line never has, and that can be made in between."""
_SKIPPED_BY_TALK = Swap | Shift | HandOver | Distress
_MOST_ROUNDS = 20
_AT_A_CORNER = 10 if profile.LONG else 4
PARTS = range(4 if profile.LONG else 1)
_CORNER_FOR = {"task.leftover": "leftover-task", "token.same-trick": "strict"} | {
    row: "last-trick" for row in REQUIRED["Verdicts"] if row.endswith("in the last trick")
}
"""Where to go on looking for what is most often missed. For the rest, every corner is tried."""
_SHARE_AUDITED, _SHARE_WITH_OPEN_DEAL = (1, 0.1) if profile.LONG else (0.2, 0.015)


def _scripted(method):
    """A step goes into the attempt's script, from which `again` can take it once more."""

    @wraps(method)
    def step(self, **arguments):
        self.script.steps.append((method.__name__, arguments))
        method(self, **arguments)

    return step


class SideBySide(RuleBasedStateMachine):
    """One attempt. `Pair` compares the two sides after every move that a rule makes.

    When Hypothesis has taken its steps, the attempt is played to its verdict. Z3 audits some.
    """

    def __init__(self, name, at, reach, wanted):
        super().__init__()
        self.tables, self.reach, self.pair = at, reach, None
        self.script = Script(name, reach.seed, tuple(wanted), [])

    @initialize(data=st.data(), luck=st.integers(0, 2**16), aim=_AIMS, position=_RARELY)
    def sit_down(self, data, luck, aim, position):
        self.deal(table=data.draw(self.tables), luck=luck, aim=aim, position=position)

    @_scripted
    def deal(self, table, luck, aim, position):
        self.chance = Random(f"{self.script.seed} {self.script.name} {luck} {aim} {table}")
        self.aim, self.audited = aim, self.chance.random()
        self.course, self.unwinnable, self.refusals = None, False, Counter()
        self.pair = Pair(tables.start_at(table, self.chance, position))
        self._offer(self.pair.probes(self.chance))

    @rule(moves=st.integers(1, 12))
    @_scripted
    def follow_a_solver(self, moves):
        """Make some moves of a line that leads to the aim, with signals and answers between."""
        for _ in range(moves):
            if self.pair.is_open:
                self._follow()

    @rule(kind=st.integers(0, 5), which=st.integers(0, 60))
    @_scripted
    def make_any_legal_move(self, kind, which):
        """Each kind of move is as likely as another. A log may also run on past the verdict."""
        if moves := self.pair.legal or self.pair.moves_past_the_verdict():
            kinds = list(dict.fromkeys(map(type, moves)))
            moves = [move for move in moves if type(move) is kinds[kind % len(kinds)]]
            self._make(moves[which % len(moves)])

    @rule()
    @_scripted
    def set_up_by_chance(self):
        """Go on to the next trick by any choices, the optional ones included."""
        while moves := [move for move in self.pair.legal if not isinstance(move, Play | Radio)]:
            if self.pair.legal[-1] not in moves and self.chance.random() < 0.4:
                break
            self._make(self.chance.choice(moves))

    @rule(kind=st.sampled_from(KINDS))
    @_scripted
    def offer_every_move_of_a_kind(self, kind):
        self._offer(every_move(self.pair.state, kind))

    def teardown(self):
        if self.pair is None or sys.exception():
            return
        pair = self.pair
        while pair.is_open:
            self._follow()
        while (moves := pair.moves_past_the_verdict()) and self.chance.random() < 0.8:
            self._make(self.chance.choice(moves))
        verdict = pair.state.verdict
        if self.course and self.course.promise:
            pair.expect(
                "the solver's line ends", (verdict.result, verdict.rule), self.course.promise
            )
        if self.unwinnable:
            pair.expect("the attempt ends", verdict.result, "lost")
        if self.audited < _SHARE_AUDITED:
            open_deal = self.audited < _SHARE_WITH_OPEN_DEAL
            audit(pair, self.chance, open_deal)
            self.reach.count(f"audited by Z3, the deal {'open' if open_deal else 'known'}")
        self.reach.played(self.script, pair, self.refusals)

    def _follow(self):
        pair, chance = self.pair, self.chance
        if self.course is None:
            self.course = course(pair.record, self.aim, chance, self.script.wanted)
            self.unwinnable |= self.course.unwinnable
            if self.course.moves:
                self.reach.count("lines found by a solver")
        talk = [move for move in pair.legal if isinstance(move, _TALK)]
        line = self.course.moves or [chance.choice(pair.legal)]
        if talk and not isinstance(line[0], _SKIPPED_BY_TALK) and chance.random() < 0.4:
            line = [chance.choice(talk)]
        if isinstance(line[0], Draw) and pair.offer(line[0]) == "exchange.shown":
            line = [chance.choice(pair.legal)]
        pair.expect(f"{line[0]} breaks", pair.offer(line[0]), None, line[0])
        self._make(line[0])

    def _make(self, move):
        was_open = self.pair.is_open
        self.pair.make(move)
        self._offer(self.pair.probes(self.chance))
        if isinstance(move, Distress):
            self.unwinnable = False
        if was_open and self.course and (line := self.course.moves):
            if move == line[0]:
                self.course = self.course._replace(moves=line[1:])
            elif not isinstance(move, _TALK) or isinstance(line[0], _SKIPPED_BY_TALK):
                self.course = None

    def _offer(self, moves):
        for move in moves:
            self.refusals[self.pair.offer(move)] += 1


def play(name, at, attempts, reach, folder=profile.OUTPUT, wanted=()):
    """Play some attempts at the tables of a strategy. A disagreement is saved as a game file."""
    limits = settings(
        max_examples=attempts,
        stateful_step_count=8,
        phases=[Phase.generate, Phase.shrink],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        machine = seed(f"{reach.seed} {name}")(lambda: SideBySide(name, at, reach, wanted))
        run_state_machine_as_test(machine, settings=limits)
    except Disagreement as disagreement:
        folder.mkdir(parents=True, exist_ok=True)
        files.save_record(path := folder / f"{name}.json", disagreement.record, overwrite=True)
        disagreement.add_note(f"Seed {profile.SEED}. To see the game: crew replay {path}")
        raise


def again(script):
    """Run the machine through a script, with its solver and its audit, under the code in force."""
    machine = SideBySide(script.name, None, Reach(script.seed), script.wanted)
    for step, arguments in script.steps:
        getattr(machine, step)(**arguments)
    machine.teardown()
    return machine.pair


def play_everything(part=0):
    """Run the machine on every mission and corner, and give what it reached.

    Each `part` of a long run plays other attempts.
    """
    reach = Reach(profile.SEED + part)
    lapsing = tables.LAPSING if profile.LONG else tables.LAPSING[:8]
    for name in *tables.MISSIONS, *tables.GENERATED, *lapsing:
        attempts = 3 if profile.LONG and name in tables.MISSIONS else 2
        play(name, tables.named(name, reach.seed), attempts, reach)
    for name in tables.CORNERS:
        play(name, tables.named(name), _AT_A_CORNER, reach, wanted=tables.WANTED.get(name, ()))
    return reach


def play_for_the_missed(reach):
    """Which attempts a seed gives depends on the libraries' versions, so the corners get more
    rounds while anything is missed."""
    for number in range(2, _MOST_ROUNDS + 1):
        for name in tables.CORNERS:
            if any(_CORNER_FOR.get(row, name) == name for row in reach.missed()):
                wanted = [row for row in reach.missed() if _CORNER_FOR.get(row) == name]
                wanted += tables.WANTED.get(name, ())
                play(f"{name}-{number}", tables.named(name), _AT_A_CORNER, reach, wanted=wanted)
