"""Which tasks lost an attempt. A verdict cites one clause, and its trick may break several."""

from crew.engine import State, tallies
from crew.model.goals import CardsWon, Tally, TaskCards, Tricks, WonWith
from crew.model.phrases import found_in
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task
from crew.render.breaches import Breach, breaches
from crew.render.figures import as_decided, counts


def is_at_fault(state: State, task: Task) -> bool:
    """Whether a task was won amiss in the trick that lost the attempt, or is left over."""
    if state.verdict.result != "lost":
        return False
    state = as_decided(state)
    trick = state.tricks[-1]
    if task.card not in trick.cards:
        return not state.tricks_to_come and task.card not in state.gone
    broken = (breach for goal in state.table.goals for breach in breaches(state, goal))
    return (
        task.owner != trick.winner
        or _breaks_a_token(state, task)
        or any(_breaks(state, task, breach) for breach in broken)
    )


def _breaks_a_token(state: State, task: Task) -> bool:
    """Whether a task of the last trick is out of its place, or has taken another's."""
    done = {each.token for each in state.tasks if each.card in state.tricks[-1].cards}
    waiting = {each.token for each in state.open_tasks()}
    last = len(state.tasks) - len(state.open_tasks())
    first = last - sum(each.card in state.tricks[-1].cards for each in state.tasks) + 1
    places, placed = {str(place) for place in range(first, last + 1)}, {*NUMBERS, OMEGA}
    is_strict = state.table.rulings.same_trick_tasks == "strict"
    if is_strict and None in done and done & placed and task.token not in ARROWS:
        return True
    if task.token in NUMBERS:
        return task.token not in places
    if task.token == OMEGA:
        return bool(waiting) or str(last) in done
    fewer_arrows = ARROWS[: ARROWS.index(task.token)] if task.token else ()
    return not waiting.isdisjoint([*places, *fewer_arrows])


def _breaks(state: State, task: Task, breach: Breach) -> bool:
    """A task breaks a goal that it ends too soon, or that counts it, or needed to and cannot."""
    high, low = breach.sides
    if breach.is_cut_short(state):
        return True
    if high and counts(state, high) and (_is_about(high, task) or _is_counted(state, high, task)):
        return True
    if not low or not _is_about(low, task):
        return False
    together = tallies.cards_in(state, TaskCards()).intersection(state.tricks[-1].cards)
    shares_a_trick = isinstance(low, Tricks) and TaskCards() in found_in(low, TaskCards)
    return not counts(state, low) or (shares_a_trick and len(together) > 1)


def _is_about(tally: Tally, task: Task) -> bool:
    return any(cards.token in (None, task.token) for cards in found_in(tally, TaskCards))


def _is_counted(state: State, tally: Tally, task: Task) -> bool:
    """Whether it is the task's own card that adds to a tally, by winning or by being won."""
    if isinstance(tally, CardsWon):
        return task.card in tallies.cards_in(state, tally.cards)
    return bool(found_in(tally, WonWith)) and task.card == state.tricks[-1].won_with
