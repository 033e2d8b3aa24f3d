"""The one-word answers that players may give before a role or a task is given out."""

from collections.abc import Iterator
from typing import NamedTuple

from crew.engine import assignment, jarvis, roles
from crew.engine.state import Said, State, Step
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.moves import Answer
from crew.model.wording import listed


class Question(NamedTuple):
    """What is being asked: as in `Said`, `about` is a task's place or None for the roles."""

    step: Step
    about: int | None
    words: tuple[str, ...]
    asks_commander: bool


def question(state: State) -> Question | None:
    """The mission's own question comes before the first pick; yes or no before an assignment."""
    mission = state.table.mission
    if waiting := roles.unfilled(state):
        picked = roles.picked_roles(state.table)
        given = dict(state.start.roles)
        if not mission.answers or waiting != [role for role in picked if role.name not in given]:
            return None
        everyone = any(role.filled_by == "crew-picks" for role in picked)
        return Question(Step.ROLES, None, mission.answers, everyone)
    if assignment.free_tasks(state) and mission.tasks.assign in ("decision", "distribution"):
        return Question(Step.ASSIGN, assignment.assigned(state), ("yes", "no"), False)
    return None


@states("setup.answer")
def answer(state: State, move: Answer, asked: Question) -> State:
    """Each player who is asked may say one of the question's words, once."""
    jarvis.refuse_voice(state, move.seat)
    if move.seat == state.commander and not asked.asks_commander:
        raise IllegalMove("setup.answer", "the commander asks, and the others answer.")
    if any(said.seat == move.seat and said.about == asked.about for said in state.answers):
        raise IllegalMove("setup.answer", "they have already answered.")
    if move.word not in asked.words:
        raise IllegalMove("setup.answer", f"the answer is {listed(asked.words, 'or')}.")
    said = Said(move.seat, move.word, asked.about)
    return state._replace(step=asked.step, answers=(*state.answers, said))


def answers(state: State) -> Iterator[Answer]:
    """The answers worth trying: each word from each seat."""
    if asked := question(state):
        yield from (Answer(seat, word) for seat in state.seats for word in asked.words)
