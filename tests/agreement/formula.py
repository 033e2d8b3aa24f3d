"""Z3's answers about the unrolled formula, held against a game that the reference has played.

The search is built without the game's moves, which reach it only as conditions on its variables.
"""

from dataclasses import replace

from crew import engine
from crew.constraints import Deal, Part, Search
from crew.engine import bids
from crew.engine.state import OPEN
from crew.engine.tricks import next_player
from crew.logic import Model, all_of, and_, any_of, iff, not_
from crew.model.errors import IllegalMove
from crew.model.moves import DIRECTIONS, Draw, Pass, Play
from crew.model.record import Record


def satisfiable(search, *conditions):
    return isinstance(search.solver.check(dict(enumerate(conditions))), Model)


def just(terms, *members):
    """A set of terms holds these members and no others."""
    return all_of(
        [*(m in terms for m in members), *(iff(t, m in members) for m, t in terms.items())]
    )


def is_start(search, start):
    """A search with an open deal is dealt these hands, and draws these tasks."""
    dealt, columns = search.dealt, zip(search.dealt.columns, start.columns, strict=True)
    tasks = zip(search.setup.tasks, start.tasks, strict=True)
    return all_of(
        [
            *(just(ours, *hand) for ours, hand in zip(dealt.hands, start.hands, strict=True)),
            *(just(*each) for column in columns for each in zip(*column, strict=True)),
            *(just(ours.card, task.card) for ours, task in tasks),
        ]
    )


def audit(pair, chance, open_deal=False):
    """The formula allows this game, allows no illegal card along it, and gives it this verdict.

    The formula is of a whole deal, so the reference first plays on by chance to the last trick.
    """
    start, end = pair.start, next(state for state in pair.states if state.verdict.result != "open")
    search = _search(start, end, open_deal)
    search.require(is_start(search, start), _is_set_up(search, end))
    so_far, strays = True, []
    for state, move in _whole_deal(pair, pair.states.index(end), chance):
        if isinstance(move, Play | Pass | Draw):
            terms = _terms_for(search, state, move)
            illegal = [
                t for card, t in terms.items() if _is_illegal(state, replace(move, card=card))
            ]
            strays.append(and_(so_far, any_of(illegal)))
            so_far = and_(so_far, terms.get(move.card, False))
    pair.expect("the unrolled game is legal", True, satisfiable(search, so_far))
    pair.expect("an illegal card fits the formula", False, satisfiable(search, any_of(strays)))
    otherwise = satisfiable(search, so_far, not_(_ends_as(search, end)))
    pair.expect("the formula has other winners or another verdict", False, otherwise)


def _whole_deal(pair, decided, chance):
    """Each state with the move made in it: the pair's up to the verdict, and then any."""
    yield from zip(pair.states[:decided], pair.moves, strict=False)
    state = pair.states[decided]._replace(verdict=OPEN)
    while state.tricks_to_come:
        move = chance.choice([m for m in engine.legal_moves(state) if isinstance(m, Play | Draw)])
        yield state, move
        state = engine.apply(state, move)._replace(verdict=OPEN)


def _search(start, end, open_deal):
    distress = bool(end.distress)
    if not open_deal:
        return Search.of(Record(start), distress=distress)
    tokens = start.table.mission.tasks.tokens
    as_drawn = tuple(task.token for task in start.tasks[: len(tokens)]) == tokens
    unowned = all(task.owner is None for task in start.tasks)
    tasks = None if as_drawn and unowned else start.tasks
    return Search(start.table, Deal(jarvis=start.jarvis), tasks, start.roles, distress=distress)


def _is_set_up(search, end):
    """The choices before the first trick are those of this game."""
    setup, mission = search.setup, end.table.mission
    picked = [role.name for role in mission.roles if role.is_picked or role.is_drafted]
    terms = [iff(search.direction.get(way, False), way == end.distress) for way in DIRECTIONS]
    terms += [setup.roles[name][end.seat_of(name)] for name in picked]
    for ours, task in zip(setup.tasks, end.tasks, strict=True):
        terms += [ours.owner[task.owner], just(ours.token, *filter(None, [task.token]))]
    made = bids.bids_for(end) if mission.bids else bids.bids_of(end)
    for whose, tricks in made.items():
        steps = (setup.bids if mission.bids else setup.role_bids)[whose]
        terms += [iff(step, tricks > above) for above, step in enumerate(steps)]
    return all_of(terms)


def _terms_for(search, state, move):
    """The formula's term for each card that could stand in this move."""
    if isinstance(move, Play):
        return search.tricks[len(state.tricks)].plays[next_player(state)]
    return (search.passes if isinstance(move, Pass) else search.draws)[move.seat]


def _is_illegal(state, move):
    """A search gives no signals, so it has no shown card to spare from a draw."""
    try:
        engine.apply(state, move)
    except IllegalMove as refusal:
        return refusal.rule != "exchange.shown"
    return False


def _ends_as(search, end):
    outcome, verdict, won = search.outcome, end.verdict, end.verdict.result == "won"
    tricks = zip(search.tricks, end.tricks, strict=False)
    return all_of(
        [
            *(just(dict(enumerate(ours.winner)), trick.winner) for ours, trick in tricks),
            *(search.setup.roles[name][seat] for name, seat in end.roles),
            (outcome.won_in if won else outcome.lost_in)(verdict.trick),
            won
            or outcome.breaks(verdict.rule, Part("goal", verdict.goal) if verdict.goal else None),
            iff(outcome.won, won),
            iff(outcome.lost, not won),
        ]
    )
