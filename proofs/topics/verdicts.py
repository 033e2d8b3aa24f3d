"""The verdict."""

from dataclasses import replace

from crew.constraints import verdict
from crew.constraints.free import free_setup
from crew.constraints.goals import meets
from crew.constraints.sets import some, some_cards
from crew.files import LOGBOOK, logbook_mission
from crew.logic import Term, all_of, and_, any_of, exactly, implies, not_, or_
from crew.model.goals import AtTheEnd, CardsWon
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs.free import free_trick
from proofs.scoring import Game, any_game, any_tokens, any_tricks, won_by_owner
from proofs.tables import FOUR, PEOPLE, playing, under_each, with_tasks
from proofs.theorem import Case, Cases, theorem

_WITH_GOALS = [mission for mission in map(logbook_mission, LOGBOOK) if mission.goals]


def _under_their_rulings(tables: tuple[Table, ...]) -> list[Table]:
    """Each table, under each value of the ruling on which its goals depend, if they do."""
    found: list[Table] = []
    for table in tables:
        rulings = sorted({ruling for goal in table.mission.goals for ruling, _ in goal.when})
        found += [each for ruling in rulings for each in under_each(ruling, [table])] or [table]
    return found


_GOALS = _under_their_rulings(playing(*_WITH_GOALS, crews=PEOPLE))
"""Every logbook mission that has a goal. The verdict cannot tell JARVIS's table from three's."""
_TASKS = playing(1, 7, 10, crews=PEOPLE)


@theorem("goal.too-few", "goal.order", "task.leftover", "verdict.won", at=_GOALS)
def every_game_with_goals_ends_with_a_verdict(table: Table) -> Cases:
    """In every mission with a goal, whatever has happened, the last trick leaves the attempt won or
    lost: a card that is left over never stalls it."""
    last = verdict.Outcome(free_setup(table), any_tricks(table)).judgements[-1]
    yield Case([], or_(last.won, last.lost))


@theorem("task.leftover", at=[*playing(*with_tasks(), crews=[FOUR]), *playing(47, crews=PEOPLE)])
def every_game_with_tasks_ends_with_a_verdict(table: Table) -> Cases:
    """With any tasks under any tokens, the last trick leaves the attempt won or lost."""
    setup = free_setup(table)
    tasks, laid = any_tokens(setup.tasks)
    before = replace(
        verdict.first_score(setup),
        tricks_played=table.tricks - 1,
        played=some_cards("played", among=table.deck),
        done=some("done", size=table.task_count),
    )
    last = verdict.judge(replace(setup, tasks=tasks), before, free_trick(table, table.tricks))
    yield Case(laid, or_(last.won, last.lost), examples=[last.won, last.lost])


@theorem("verdict.final", "verdict.won", at=playing(3, 16, crews=PEOPLE))
def a_verdict_is_final(table: Table) -> Cases:
    """An attempt gets exactly one verdict, and playing on cannot overturn it: after a win every
    later trick is judged a win too, and after a loss no later one counts as a win.

    The second half needs the rule. A token is broken by one trick, so a later trick that was judged
    on its own could win an attempt that is lost. It is proved for missions 3 and 16, and
    `the_first_verdict_is_the_one_that_playing_on_gives` has the same for any mission.
    """
    game = any_game(table)
    outcome, numbers = game.outcome, range(1, table.tricks + 1)
    verdicts = [*map(outcome.won_in, numbers), *map(outcome.lost_in, numbers)]
    stays_won = (
        implies(outcome.won_in(n), later.won) for n in numbers for later in outcome.judgements[n:]
    )
    then = [
        exactly(verdicts, 1),
        *stays_won,
        not_(and_(outcome.won_by(table.tricks), outcome.lost)),
    ]
    examples = [outcome.won_in(table.tricks - 1), outcome.lost_in(table.tricks)]
    if table.mission.tasks.tokens:
        examples.append(and_(outcome.lost_in(1), outcome.judgements[-1].won))
    yield Case(game.given, all_of(then), examples=examples)


@theorem("verdict.won", "goal.too-many", "goal.too-few", at=[*_GOALS, *_TASKS])
def an_early_verdict_equals_the_late_one(table: Table) -> Cases:
    """The first verdict is a win exactly if playing on to the end, in any way, meets every task
    and goal.

    It is proved for every mission with a goal, and for missions 1, 7 and 10, which have only tasks.
    """
    game = any_game(table)
    outcome, late = game.outcome, _meets_everything(game)
    won, lost = outcome.won_by(table.tricks), outcome.lost_by(table.tricks)
    met, unmet = [*game.given, late], [*game.given, not_(late)]
    if any(isinstance(c.tally, CardsWon) and c.at_least for c in found_in(table.claims, AtTheEnd)):
        # Counting cards is slow, so each trick is proved apart and then taken as known.
        not_lost = [not_(judgement.lost) for judgement in outcome.judgements]
        yield from (Case(met, each, f"met, trick {n}") for n, each in enumerate(not_lost, 1))
        met = [*met, *not_lost]
    yield Case(met, all_of([won, outcome.won, not_(lost), not_(outcome.lost)]), "met")
    yield Case(unmet, all_of([lost, outcome.lost, not_(won), not_(outcome.won)]), "unmet")


def _meets_everything(game: Game) -> Term:
    """The late reading. Of the tokens, these missions have only omega."""
    setup, tricks = game.setup, game.tricks
    goals = (meets(goal, setup, tricks) for goal in setup.table.goals)
    does = [[won_by_owner(task, trick) for trick in tricks] for task in setup.tasks]
    omega_last = (
        implies(and_(task.token.get("omega", False), now), any_of(other[:number]))
        for task, own in zip(setup.tasks, does, strict=True)
        for number, now in enumerate(own, 1)
        for other in does
    )
    return all_of([*goals, *map(any_of, does), *omega_last])
