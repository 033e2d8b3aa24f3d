"""The reference's state that stands for a state of the constraints.

Every theorem here starts from a state of variables, gives the reference its own picture of that
state, and makes one move on both sides. What a move has no need of is `Unread`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Final, cast

from crew import engine
from crew.constraints import SetUp, State, Trick
from crew.constraints.sets import Cards, Choice, left_of, only_if, selected, union, without
from crew.constraints.state import BySeat
from crew.engine.state import OPEN, Step
from crew.logic import Term, Var, all_of, any_of, exactly, none_of, not_
from crew.model import moves, record, tasks
from crew.model.table import Table
from proofs.evaluator import values
from proofs.evaluator.values import Unread, Value, choose, collection, tuple_of

Parts = dict[str, Value]
"""Some fields of the reference's state."""

STEP_AFTER: Final[Mapping[type, Step]] = {
    **dict.fromkeys([moves.Swap, moves.Shift, moves.Appoint], Step.ROLES),
    moves.Draft: Step.DRAFT,
    moves.Bid: Step.BIDS,
    **dict.fromkeys([moves.Take, moves.Assign], Step.ASSIGN),
    moves.HandOver: Step.DISTRESS,
    **dict.fromkeys([moves.Distress, moves.Pass], Step.PASS),
    **dict.fromkeys([moves.Play, moves.Radio], Step.TRICKS),
    moves.Draw: Step.EXCHANGE,
}
"""The reference's step after a move, but for an answer, a late hand-over or a round's end."""


def any_of_these(name: str, options: Iterable[Any]) -> tuple[dict[Any, Term], Term]:
    """A variable for each option, and the premise that just one is taken."""
    taken: dict[Any, Term] = {option: Var(f"{name}({option})") for option in options}
    return taken, exactly(taken.values(), 1)


def the_one(options: Mapping[Any, Term] | Choice) -> Value:
    """The card, seat or word whose term holds. One does."""
    pairs = options.items() if isinstance(options, Mapping) else enumerate(options)
    return choose((term, option) for option, term in pairs)


def one_or_none(options: Mapping[Any, Term] | Choice) -> Value:
    named = dict(options.items() if isinstance(options, Mapping) else enumerate(options))
    return the_one({**named, None: none_of(named.values())})


def any_seat(name: str, table: Table, *more: int | None) -> tuple[Value, Choice, Term]:
    """Any seat, or one of `more`: for the reference, for the constraints, and the premise."""
    taken, just_one = any_of_these(name, [*range(table.seats), *more])
    return the_one(taken), tuple(taken[seat] for seat in range(table.seats)), just_one


def the_set(members: Mapping[Any, Term]) -> Value:
    return collection(frozenset, ((term, member) for member, term in members.items()))


def so_many(lengths: Choice, items: Sequence[Value]) -> Value:
    """The first few of the items: none, one, and so on."""
    return collection(tuple, ((any_of(lengths[n:]), item) for n, item in enumerate(items, 1)))


def made(kind: type, *parts: Value, **named: Value) -> Value:
    """An object of the reference, with `Unread` in any field that is not given."""
    names = values.field_names(kind)
    given = dict(zip(names, parts, strict=False)) | named
    return values.record(kind, {name: given.get(name, _UNREAD) for name in names})


_UNREAD = Unread()


def changed(state: Value, **parts: Value) -> Value:
    return made(engine.State, **{**values.fields_of(state), **parts})


def reading_only(table: Table, *names: str, **settings: Value) -> Table:
    """The table with only these parts of its mission and rulings, such as `tasks.assign`.

    To read another is an error on both sides, so a proof holds whatever the others are. The
    `settings` are parts with values of their own, which may depend on variables.
    """
    whole = SimpleNamespace(mission=SimpleNamespace(), rulings=SimpleNamespace())
    for name, value in settings.items():
        setattr(whole.rulings if hasattr(table.rulings, name) else whole.mission, name, value)
    for name in names:
        *path, last = ["rulings" if hasattr(table.rulings, name) else "mission", *name.split(".")]
        real, narrow = cast(Any, table), whole
        for part in path:
            real, narrow = getattr(real, part), vars(narrow).setdefault(part, SimpleNamespace())
        setattr(narrow, last, getattr(real, last))
    return replace(table, **vars(whole))


def with_goals(table: Table, goals: Value) -> Table:
    """The table with these goals in force, which may depend on variables."""
    twin = replace(table)
    vars(twin)["goals"] = goals
    return twin


def reference_state(table: Table, *parts: Parts, jarvis: Value = _UNREAD, **more: Value) -> Value:
    """An attempt that is still open."""
    fields: Parts = {"table": table, "start": made(record.Start, jarvis=jarvis), "verdict": OPEN}
    for each in (*parts, more):
        fields |= each
    return made(engine.State, **fields)


def by_seat(leader: Choice, trick: Sequence[Cards]) -> BySeat:
    """Who has played which of a trick's cards, which go clockwise from the leader."""
    turns = [left_of(leader, place) for place in range(len(trick))]
    return tuple(selected(tuple(t[seat] for t in turns), trick) for seat in range(len(leader)))


def cards_of(state: State, trick: Sequence[Cards] = (), on_top: Cards | None = None) -> Parts:
    """The constraints change hands when a trick is over, and the reference card by card.

    While draws come before the uncovering, the reference keeps JARVIS's played card `on_top`.
    """
    down = union(column.face_down for column in state.columns)
    hands = [without(h, down) if seat == state.jarvis else h for seat, h in enumerate(state.hands)]

    def top(up: Cards) -> Value:
        return the_one(union([up, only_if(none_of(up.values()), on_top)]) if on_top else up)

    columns = (
        (any_of(down.values()), made(record.Column, top(up), the_one(down)))
        for up, down in state.columns
    )
    return {
        "hands": tuple_of(map(the_set, map(without, hands, by_seat(state.leader, trick)))),
        "columns": collection(tuple, columns),
        "leader": the_one(state.leader),
        "trick": tuple_of(map(the_one, trick)),
    }


def trick_of(trick: Trick, cards: Sequence[Cards]) -> Value:
    leader, winner, best = the_one(trick.leader), the_one(trick.winner), the_one(trick.best)
    return made(engine.Trick, leader, tuple_of(map(the_one, cards)), winner, best)


def ending_with(earlier: Value, trick: Value) -> Value:
    return collection(tuple, [*values.items_of(earlier), (True, trick)])


def signals_of(state: State) -> Parts:
    given = (
        (r.used, made(moves.Radio, seat, the_one(r.signal.card), one_or_none(r.signal.mark)))
        for seat, r in enumerate(state.radios)
    )
    return {"signals": collection(frozenset, given)}


def tasks_of(setup: SetUp) -> Parts:
    each = (
        made(tasks.Task, the_one(card), one_or_none(owner), one_or_none(token))
        for card, owner, token in setup.tasks
    )
    return {"tasks": tuple_of(each)}


def roles_of(setup: SetUp) -> Parts:
    filled = (tuple_of([name, the_one(setup.roles[name])]) for name in sorted(setup.roles))
    return {"commander": the_one(setup.commander), "roles": tuple_of(filled)}


def number_of(steps: Sequence[Term]) -> Value:
    """A number that is given in steps: at least 1, at least 2, and so on."""
    pairs = enumerate(zip([True, *steps], [*steps, False], strict=True))
    return choose((all_of([reached, not_(passed)]), n) for n, (reached, passed) in pairs)
