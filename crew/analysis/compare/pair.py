"""Two missions: does every play that wins one win the other?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, TypeAlias

from crew.analysis.compare.common_plays import CommonPlays
from crew.analysis.inquiry import Example, grounds_of
from crew.constraints import Impossible, Unknown
from crew.generate.witness import decided
from crew.logic import TimeLimit
from crew.model.mission import Mission, TaskRules
from crew.model.moves import Bid
from crew.model.record import Record
from crew.model.table import Table
from crew.render.missions import describe
from crew.shortcuts.grounds import Grounds, joined

Relation: TypeAlias = Literal["equivalent", "harder", "easier", "incomparable", "unknown"]

_BY_DIFFERENCES: Final[dict[tuple[int, ...], Relation]] = {
    (): "equivalent",
    (0,): "easier",
    (1,): "harder",
    (0, 1): "incomparable",
}


class Difference(NamedTuple):
    """One play, as a game of the mission that it wins and as a game of the one that it loses."""

    won: Record
    lost: Record

    @property
    def play(self) -> Record:
        """The play up to the later verdict, as a game of the mission with more tasks."""
        shown = max(self, key=lambda game: len(game.start.tasks))
        plays = ([move for move in game.moves if not isinstance(move, Bid)] for game in self)
        bids = [move for move in shown.moves if isinstance(move, Bid)]
        return replace(shown, moves=(*bids, *max(plays, key=len)))


class OtherRule(NamedTuple):
    """A rule of one side's set-up or radio that the other side does not have."""

    side: int
    sentence: str


@dataclass(frozen=True)
class Comparison:
    """How the first mission, side 0, stands to the second. It covers every deal."""

    tables: tuple[Table, Table]
    relation: Relation
    only_wins: dict[int, Difference]
    """For a side, a play that wins it alone."""
    impossible: tuple[int, ...]
    """The sides that no play wins, which makes them harder than any other."""
    other_rules: tuple[OtherRule, ...]
    grounds: Grounds


def compare(first: Table, second: Table, seconds: float = 30) -> Comparison:
    """Compare the win conditions of two missions for the same crew, which can set both up."""
    plays, answers, only_wins = CommonPlays([first, second], TimeLimit(seconds)), [], {}
    for side in 0, 1:
        with plays.inquiry(side).in_a_hurry():
            answers.append(plays.wins(side, 1 - side))
    answers = [plays.wins(s, 1 - s) if a == Unknown() else a for s, a in enumerate(answers)]
    for side, answer in enumerate(answers):
        if isinstance(answer, Example):
            won, lost = plays.played_out(answer, side), plays.played_out(answer, 1 - side)
            solver = answer.model.solver
            only_wins[side] = Difference(decided(won, "won", solver), decided(lost, "lost", solver))
    differs = [
        plays.alone_can_be_won(side, 1 - side) if isinstance(answer, Impossible) else answer
        for side, answer in enumerate(answers)
    ]
    differing = tuple(side for side in (0, 1) if differs[side] is not False)
    relation = "unknown" if Unknown() in differs else _BY_DIFFERENCES[differing]
    impossible = tuple(side for side in (0, 1) if _is_shown_impossible(plays, side))
    other_rules = tuple(_other_rules(first, second))
    implying = (answers[side] for side in (0, 1) if relation != "unknown" and side not in differing)
    grounds = grounds_of(implying) | joined(map(plays.why_impossible, impossible))
    return Comparison((first, second), relation, only_wins, impossible, other_rules, grounds)


def _is_shown_impossible(plays: CommonPlays, side: int) -> bool:
    """Whether a short search shows that no game of this mission is won."""
    with plays.inquiry(side).in_a_hurry():
        return isinstance(plays.some_win(side), Impossible)


def _other_rules(*tables: Table) -> Iterator[OtherRule]:
    sentences = [_besides_winning(table) for table in tables]
    for side, own in enumerate(sentences):
        yield from (OtherRule(side, each) for each in own if each not in sentences[1 - side])


def _besides_winning(table: Table) -> list[str]:
    """A mission's sentences, but for those on the number of tasks, their tokens and the goals."""

    def told(mission: Mission) -> list[str]:
        return describe(mission, table.players, table.variant, table.rulings)

    mission, rules = table.mission, table.mission.tasks
    bare = TaskRules(count=rules.count, per_player=rules.per_player, tokens=rules.tokens)
    winning = Mission(tasks=bare, goals=mission.goals)
    not_these = told(winning)
    return [each for each in told(replace(mission, players=None)) if each not in not_these]
