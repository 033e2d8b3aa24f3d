"""The `[goals]` of a mission file, read and written."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import prod
from typing import Any, Final

from crew.files import limits
from crew.files.claims import (
    BOUNDS,
    EACH,
    EACH_OTHER,
    FILTERS,
    IN_A_ROW,
    PARTS,
    SIDES,
    THAT_PLAYER,
    ByCrew,
    Keys,
    OwnBid,
    claim_of,
    for_crews,
    taken_over,
    tally_of,
)
from crew.files.goal_values import Context, clashes, kinds_from, need_tasks, readers_of
from crew.files.node import Faults, Node, every, find_word, quoted
from crew.files.rulings import readings_from
from crew.files.sets import set_data
from crew.model.cards import Card
from crew.model.goals import CREW, Goal, NamedCards, TaskCards
from crew.model.wording import listed

KEYS: Final = (*readers_of(Context({}, None, False)), *PARTS, "when")
"""Every key of a goal, in the order in which they are written."""

_RUNS: Final = ("in_every", "in_some")
_CHOICES: Final = {"player": 5, "colour": 4, "number": 9}
_ANY_KIND: Final = ("for_each", "for_some", "when")
_KEYS_OF: Final = {
    "a count of cards": {*KEYS} - {"win_in_order", "max_lead"},
    "a count of tricks": {*KEYS} - {"win_in_order", "max_lead", "of"},
    "a count of tricks in a row": {*KEYS} - {"win_in_order", "max_lead", "of", "always", *_RUNS},
    '"win_in_order"': {"win_in_order", "winner", *_ANY_KIND},
    '"max_lead"': {"max_lead", "of", *FILTERS, "until", *_ANY_KIND} - {"winner"},
}


def goal_from(goal_id: str, node: Node, context: Context) -> Goal:
    """One goal, or an error with all its faults."""
    node = node.called(f"goal {quoted(goal_id)}")
    values = _part(node, context, {}, {})
    when = values.pop("when", ())
    if (size := _size(values)) > limits.COMPARISONS:
        cause = f"this goal stands for {size:,} comparisons, and the limit is"
        raise node.fault(f"{cause} {limits.COMPARISONS:,}.")
    return _goal(goal_id, values, when)


def _part(
    node: Node, context: Context, outer: dict[str, Any], outer_nodes: dict[str, Node]
) -> dict[str, Any]:
    """The values of a goal, or of a part of one, given those that stand around it."""
    faults = Faults()
    own = node.table(KEYS, faults)
    context = _with_choices(own, context, faults)
    readers = readers_of(context) | {"when": lambda v: tuple(sorted(readings_from(v).items()))}
    values = {
        key: value
        for key in KEYS
        if key in own and key in readers
        for value in faults.each([own[key]], readers[key])
    }
    for key in ("until", "when"):
        if key in own and outer_nodes:
            faults.add(own[key].fault("this is for the whole goal, and not for one of its parts."))
    if "until" in values:
        faults.each([own["until"]], lambda until: need_tasks(until, context.tasks))
    for pair in _RUNS, PARTS, ("in_some", "until"):
        if pair[0] in own and pair[1] in {*own, *outer_nodes}:
            where = own.get(pair[1], own[pair[0]])
            faults.add(
                where.fault(f'this cannot be used together with "{pair[pair[1] not in own]}".')
            )
    for key in (key for key in _RUNS if key in own and {*_RUNS} & {*outer_nodes}):
        faults.add(own[key].fault("a run cannot lie within another run."))
    around = {key: value for key, value in outer_nodes.items() if key not in PARTS}
    keys, nodes = taken_over(outer) | values, around | own
    if parts := next((key for key in PARTS if key in own), None):
        faults.check()
        values[parts] = tuple(map(Keys, _parts(own[parts], context, keys, nodes)))
        for key in (key for key in taken_over(values) if not _is_used(key, values)):
            faults.add(own[key].fault("every part replaces this. Leave it out, or make it a goal."))
    else:
        for where, cause in _misfits(node, keys, nodes, context):
            faults.add(where.fault(cause))
        clashes(nodes, [key for key in BOUNDS if isinstance(keys.get(key), Keys)], faults)
    faults.check()
    if context.role_bids:
        values |= {key: OwnBid() for key in BOUNDS if values.get(key) == "bid"}
    return values


def _parts(node: Node, context: Context, keys: dict[str, Any], nodes: dict[str, Node]) -> list[Any]:
    if not isinstance(node.value, list | tuple) or len(node.value) < 2:
        raise node.fault("list two or more parts, as in [{ exactly = 0 }, { at_least = 5 }].")
    items = node.items(most=limits.GOALS)
    named = (item.called(f"part {n} of {node.label}") for n, item in enumerate(items, 1))
    return every(named, lambda item: _part(item, context, keys, nodes).items())


def _is_used(key: str, values: Mapping[str, Any]) -> bool:
    """Whether a key reaches some part that has no parts itself."""
    parts = [dict(part) for name in PARTS for part in values.get(name, ())]
    is_a_choice = key == "winner" and values.get(key) in EACH
    return (
        is_a_choice or not parts or any(key not in part and _is_used(key, part) for part in parts)
    )


def _with_choices(own: Mapping[str, Node], context: Context, faults: Faults) -> Context:
    """The context within a part's `for_each`, `for_some` and `winner = "each"`."""
    bound = set(context.bound)
    for key in (key for key in ("winner", "for_each", "for_some") if key in own):
        if key != "winner":
            kinds = Faults().read(own[key], kinds_from, tuple[str, ...]())
        else:
            word = own[key].value
            kinds = ("player",) if isinstance(word, str) and find_word(word, EACH) else ()
        for kind in kinds:
            if f"that {kind}" in bound:
                faults.add(own[key].fault(f'"that {kind}" already stands for another {kind} here.'))
            bound.add(f"that {kind}")
    return replace(context, bound=frozenset(bound))


def _misfits(
    node: Node, keys: dict[str, Any], nodes: dict[str, Node], context: Context
) -> Iterator[tuple[Node, str]]:
    """What is wrong between the keys of a goal that has no parts. `keys` has those that read."""
    kinds = [key for key in ("count", "win_in_order", "max_lead") if key in nodes]
    if len(kinds) != 1:
        found = f"not {listed(map(quoted, kinds))} together" if kinds else "and has none"
        yield node, f'a goal has one of "count", "win_in_order" and "max_lead", {found}.'
        return
    counted = str(keys.get("count", "cards")).replace("-", " ")
    what = f"a count of {counted}" if "count" in nodes else quoted(kinds[0])
    for key in (key for key in nodes if key not in _KEYS_OF[what]):
        yield nodes[key], f"this does not go with {what}."
    if "max_lead" in nodes and THAT_PLAYER in context.bound:
        yield nodes["max_lead"], "this is about all the players at once, and not about one."
    if "count" not in nodes:
        return
    if not (bounds := [key for key in BOUNDS if key in nodes]):
        yield node, 'a count needs "exactly", "at_least" or "at_most".'
    for key in bounds:
        if key in keys and (cause := _lacking(keys[key], keys, nodes, context)):
            yield nodes[key], cause
    if keys.get("always") and (run := next((key for key in _RUNS if key in nodes), None)):
        yield nodes["always"], f'this cannot be used together with "{run}".'
    lower = any(SIDES[key].at_least and (keys.get(key) or SIDES[key].plus) for key in bounds)
    rivals = any(isinstance(keys.get(key), Keys) for key in bounds)
    if "until" in nodes and (lower or rivals) and not keys.get("always"):
        yield nodes["until"], "only a goal without a lower bound can lapse."


def _lacking(
    bound: object, keys: dict[str, Any], nodes: dict[str, Node], context: Context
) -> str | None:
    """What a bound needs, and does not have."""
    winner = keys.get("winner", "" if "winner" in nodes else CREW)
    one_seat = winner != CREW and not winner.startswith("not ")
    if keys.get("count") == IN_A_ROW and not all(type(n) is int for n in for_crews(bound)):
        return "the longest run of tricks is held to a number."
    if isinstance(bound, Keys):
        changes = dict(bound)
        if "of" in changes and changes.get("count", keys.get("count")) == "tricks":
            return '"of" is for a count of cards. For tricks, use "won_with" or "containing".'
        crews = for_crews(Keys((*taken_over(keys).items(), ("rival", bound))))
        if all(tally_of(own := dict(each)) == tally_of(own | dict(own["rival"])) for each in crews):
            return "this compares the count with itself. Name what the other count changes."
        if changes.get("winner") == EACH_OTHER and not one_seat:
            return '"each other" needs a "winner" who is one player.'
    elif keys.get("always"):
        return '"always" compares two counts, as in at_least.winner = "commander".'
    if bound == "all" and keys.get("count") == "tricks" and "won_with" not in nodes:
        return '"all" is one trick for each card in "won_with", which is missing.'
    if bound not in ("bid", OwnBid()):
        return None
    if not (context.bids or context.role_bids):
        return 'the mission has no bids. Add bids = "own", or for one role bids.ROLE = "open".'
    if not one_seat:
        return 'a bid binds one seat, so "winner" must be a role or "each".'
    if context.role_bids and winner and winner not in context.role_bids:
        return f'nothing is bid for {quoted(winner)}, so "winner" must be a role in [bids].'
    return None


def _size(values: Mapping[str, Any]) -> int:
    """At most how many comparisons a goal becomes, once it is spelt out for a table."""
    kinds = [*values.get("for_each", ()), *values.get("for_some", ())]
    kinds += ["player"] * (values.get("winner") in EACH) + ["player"] * 2 * ("max_lead" in values)
    rivals = (dict(values[key]) for key in BOUNDS if isinstance(values.get(key), Keys))
    kinds += ["player"] * any(rival.get("winner") == EACH_OTHER for rival in rivals)
    runs = 13 if values.get("count") == IN_A_ROW or {*_RUNS} & {*values} else 1
    parts = sum(_size(dict(part)) for key in PARTS for part in values.get(key, ()))
    return prod(_CHOICES[kind] for kind in kinds) * runs * (parts or 1)


def _goal(goal_id: str, values: dict[str, Any], when: tuple[tuple[str, str], ...]) -> Goal:
    """The goal of these checked values. Spellings that say the same become one."""
    bounds = {key: values[key] for key in BOUNDS if values.get(key) is not None}
    plain = not any(isinstance(bound, Keys) for bound in bounds.values())
    if bounds and plain and {*bounds} <= {"at_least", "at_most"} and not {*PARTS} & {*values}:
        least, most = values.pop("at_least", 0), values.pop("at_most", None)
        values |= {"exactly": least} if least == most else {"at_least": least, "at_most": most}
        if least == 0 and most is not None:
            values.pop("at_least", None)
    keys = {key: values[key] for key in KEYS if values.get(key) is not None}
    if keys.get("not_at") == ():
        del keys["not_at"]
    return Goal(goal_id, claim_of(keys), tuple(keys.items()), when)


def value_data(value: object) -> Any:
    """A value that was read, as a file spells it."""
    match value:
        case NamedCards():
            return set_data(value)
        case TaskCards(token):
            return f"task {token}" if token else "tasks"
        case OwnBid():
            return "bid"
        case ByCrew():
            return dict(zip("345", map(value_data, value), strict=True))
        case Keys():
            return {key: value_data(each) for key, each in value}
        case tuple():
            return list(map(value_data, value))
    return str(value) if isinstance(value, Card) else value


def goal_data(goal: Goal) -> dict[str, Any]:
    """A goal as its table in a mission file."""
    return dict(value_data(Keys(goal.keys))) | ({"when": dict(goal.when)} if goal.when else {})
