"""Which rulings change the outcome of a mission's games."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from crew import engine
from crew.analysis.check.report import Finding
from crew.analysis.inquiry import Example, Inquiry
from crew.constraints import Search, SetUp, Unknown
from crew.constraints.roles import setup_after_passes
from crew.constraints.sets import same
from crew.engine.deal import misfits
from crew.generate.witness import confirmed
from crew.logic import Term, any_of
from crew.model.record import Record
from crew.model.rulings import READINGS
from crew.model.table import Table
from crew.render.missions import rulings_of
from crew.shortcuts.demands import demands_of

_ON_MOVES: Final = ("exchange-radio-card", "hand-over-timing", "jarvis-exchange")


def rulings_at_stake(table: Table) -> list[str]:
    """The rulings that could decide a game. The rest only say which moves are legal."""
    raised = rulings_of(table.mission)
    return [r for r in raised if r not in _ON_MOVES or _goals_under(table, r)]


def ruling_matters(inquiry: Inquiry, ruling: str) -> Iterator[Finding | Unknown]:
    """A game that one reading of a ruling wins and the other does not."""
    table = inquiry.table
    readings = [table.rulings.updated({ruling: reading}) for reading in READINGS[ruling]]
    tables = [replace(table, rulings=rulings) for rulings in readings]
    answers = [] if ruling != "self-pick" else list(_won_by_a_self_pick(tables[1], inquiry))
    if (ruling != "self-pick" or _goals_under(table, ruling)) and not any(misfits(tables[0])):
        answers += _judged_apart(tables, ruling, inquiry)
    yield from sorted(answers, key=lambda answer: isinstance(answer, Unknown))[:1]


def _won_by_a_self_pick(table: Table, asking: Inquiry) -> Iterator[Finding | Unknown]:
    def picks_themself(search: Search) -> Term:
        picked = (role for role in table.mission.roles if role.filled_by == "commander-picks")
        return any_of(same(search.setup.holder(r.name), search.setup.commander) for r in picked)

    answer = asking.about(table).ask(demands_of(table), provided=picks_themself)
    if isinstance(answer, Example):
        game = answer.game(table, "won")
        yield _finding("self-pick", game, "is illegal, as the commander picks themself")
    elif isinstance(answer, Unknown):
        yield answer


def _judged_apart(
    tables: Sequence[Table], ruling: str, asking: Inquiry
) -> Iterator[Finding | Unknown]:
    def judges(search: Search) -> list[SetUp]:
        hands = search.states[0].hands
        return [setup_after_passes(replace(search.setup, table=t), hands) for t in tables]

    inquiry = asking.about(tables[0], judges)
    for wins, loses in (0, 1), (1, 0):
        answer = inquiry.ask(demands_of(tables[wins], wins), demands_of(tables[loses], loses))
        if isinstance(answer, Example):
            won, lost = answer.game(tables[wins], "won"), answer.game(tables[loses], "lost")
            game = replace(won, moves=max(won.moves, lost.moves, key=len))
            confirmed(game, "won", answer.model.solver)
            trick = engine.replay(lost).state.verdict.trick
            yield _finding(ruling, game, f"is lost in trick {trick}")
            return
        if isinstance(answer, Unknown):
            yield answer


def _goals_under(table: Table, ruling: str) -> tuple[str, ...]:
    return tuple(goal.id for goal in table.mission.goals if ruling in dict(goal.when))


def _finding(ruling: str, won: Record, otherwise: str) -> Finding:
    table = won.start.table
    winning = table.rulings[ruling]
    (other,) = set(READINGS[ruling]) - {winning}
    sentence = (
        f"The ruling {ruling} changes the outcome. "
        f'There is a game that is won under "{winning}", and under "{other}" {otherwise}.'
    )
    details = {"ruling": ruling, "won_under": winning}
    return Finding("ruling", sentence, _goals_under(table, ruling), game=won, details=details)
