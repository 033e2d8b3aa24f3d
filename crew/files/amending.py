"""A goal with one thing changed in its file: a key or a word left out, or other bounds."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, Final, NamedTuple, TypeAlias

from crew.files.claims import BOUNDS, PARTS, ByCrew, Keys, for_crews
from crew.files.goal_values import Context
from crew.files.goals import goal_from, value_data
from crew.files.node import Node, quoted
from crew.model.errors import InputError
from crew.model.goals import Goal, NamedCards
from crew.model.table import Table

Place: TypeAlias = tuple[str | int, ...]
"""The keys that lead into a goal, and the numbers, from 1, of the tables in a list."""

_BOUNDS: Final = (*BOUNDS, "max_lead")


class Omission(NamedTuple):
    """A goal's keys without what is at a place, or without one word of it."""

    place: Place
    word: str | int | None
    keys: Keys


def omissions(goal: Goal, seats: int) -> Iterator[Omission]:
    """Each thing that could be left out, before those within it. The rest need not make sense."""
    return map(Omission._make, _less(Keys(goal.keys), seats))


def _less(value: Any, seats: int) -> Iterator[tuple[Place, Any, Any]]:
    match value:
        case ByCrew():
            for place, word, less in _less(value[seats - 3], seats):
                yield place, word, for_crew(value, seats, less)
        case NamedCards(words, but):
            for word in words if len(words) > 1 else ():
                yield (), str(word), NamedCards(_without(words, word), but)
            yield from (((), str(word), NamedCards(words, _without(but, word))) for word in but)
        case Keys():
            for key, inner in (entry for entry in value if entry[0] != "win_in_order"):
                yield (key,), None, Keys(_without(value, (key, inner)))
                for place, word, less in _less(inner, seats):
                    yield (
                        (key, *place),
                        word,
                        _with(value, key, _parts(less) if key in PARTS else less),
                    )
        case tuple():
            for index, item in enumerate(value):
                before, after, is_table = value[:index], value[index + 1 :], isinstance(item, Keys)
                number = (index + 1,) if is_table and len(value) > 1 else ()
                if len(value) > 1:
                    yield number, None if is_table else item, before + after
                for place, word, less in _less(item, seats):
                    yield (*number, *place), word, (*before, less, *after)


def _without(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return tuple(each for each in items if each != item)


def _with(keys: Keys, key: str, value: object) -> Keys:
    return Keys({**dict(keys), key: value}.items())


def _parts(parts: tuple[Keys, ...]) -> tuple[Keys, ...]:
    """A file lists two parts or more, and one part says the same twice over."""
    return parts * 2 if len(parts) == 1 else parts


def for_crew(written: object, seats: int, value: object) -> Any:
    """A value in the place of one that is written. Of a table by crew size, only this crew's."""
    if not isinstance(written, ByCrew):
        return value
    return written._replace(**{written._fields[seats - 3]: value})


def bounds_of(keys: Keys, place: Place = ()) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The bounds of a goal and of each of its parts, where it has any."""
    if bounds := {key: value for key, value in keys if key in _BOUNDS}:
        yield place, bounds
    for key, parts in keys:
        for number, part in enumerate(parts if key in PARTS else (), 1):
            yield from bounds_of(part, (*place, key, number))


def number_in(bound: object, seats: int) -> object:
    """What a bound says for this crew. Of another count, that is how many are added to it."""
    return for_crews(dict(bound).get("plus", 0) if isinstance(bound, Keys) else bound)[seats - 3]


def with_number(bound: object, seats: int, number: int) -> Any:
    """A bound whose `number_in` is this."""
    if not isinstance(bound, Keys):
        return for_crew(bound, seats, number)
    plus = for_crew(dict(bound).get("plus"), seats, number)
    return Keys(_without(_with(bound, "plus", plus), ("plus", 0)))


def with_bounds(keys: Keys, place: Place, bounds: Mapping[str, Any], alone: bool = False) -> Keys:
    """The keys with these bounds in the place of a part's own. If `alone`, with no other part."""
    if not place:
        return Keys((*(entry for entry in keys if entry[0] not in _BOUNDS), *bounds.items()))
    key, index = str(place[0]), int(place[1]) - 1
    parts = list(dict(keys)[key])
    parts[index] = with_bounds(parts[index], place[2:], bounds, alone)
    return _with(keys, key, _parts((parts[index],) if alone else tuple(parts)))


def rereader(table: Table, goal: Goal) -> Callable[[Keys], Goal | None]:
    """Gives the goal as it would be read with other keys, or None if its file would be refused."""
    mission = table.mission
    names, bidders = {r.name: r.name for r in mission.roles}, [b.role for b in mission.role_bids]
    context = Context(names, mission.tasks, bool(mission.bids), bidders)

    def reread(keys: Keys) -> Goal | None:
        when = {"when": dict(goal.when)} if goal.when else {}
        try:
            return goal_from(goal.id, Node(value_data(keys) | when), context)
        except InputError:
            return None

    return reread


def place_name(place: Place) -> str:
    """`"sum.at_most"`, `"won_with" in part 2 of "any_of"`."""
    name = ""
    for is_part, steps in groupby(place, lambda step: isinstance(step, int)):
        text = ".".join(map(str, steps))
        name = f"part {text} of {name}" if is_part else quoted(text) + f" in {name}" * bool(name)
    return name


def spelt(data: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Keys as lines of a mission file."""
    for key, value in data.items():
        if isinstance(value, dict) and "3" not in value:
            yield from spelt(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
