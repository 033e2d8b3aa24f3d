"""The `[goals]` of a mission file, read and written."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Final

from crew.files.claims import EACH, claim_of
from crew.files.node import Faults, Node, every, find_word, folded, hint, quoted, words_in
from crew.files.rulings import readings_from
from crew.files.spelling import card_words, find_card, read_card, read_token
from crew.model.cards import SET_WORDS, Card
from crew.model.goals import COMMANDER, Goal, NamedCards, TrickNumber
from crew.model.mission import TaskRules
from crew.model.wording import listed

_BOUNDS: Final = ("exactly", "at_least", "at_most")
_TRICK_SETS: Final = ("won_with", "led_with", "containing")
_RUNS: Final = ("in_every", "in_some")
_KEYS: Final = {
    "tricks": ("count", "winner", *_TRICK_SETS, "at", "not_at", *_RUNS, *_BOUNDS, "until", "when"),
    "cards": ("count", "winner", "of", *_BOUNDS, "until", "when"),
    "win_in_order": ("win_in_order", "when"),
    "max_lead": ("max_lead", "when"),
}
"""The keys of each kind of goal, in the order in which they are written."""
_ALL_KEYS: Final = tuple(dict.fromkeys(key for keys in _KEYS.values() for key in keys))
_GROUPS: Final = tuple(word for word in SET_WORDS if not find_card(word))


@dataclass(frozen=True, slots=True)
class Context:
    """What the rest of the mission gives a goal to refer to. `tasks` is None if it is at fault."""

    roles: Collection[str]
    tasks: TaskRules | None
    bids: bool


def _set_word(node: Node) -> str:
    text = node.text()
    if word := find_card(text) or find_word(text, _GROUPS):
        return str(word)
    if folded(text).startswith("task"):
        raise node.fault(f"{quoted(text)} cannot be mixed with other cards, or used here.")
    if folded(text)[-1:].isdigit() and not folded(text).isdigit():
        read_card(node)
    raise node.fault(f"unknown set of cards {quoted(text)}.{hint(text, _GROUPS)}")


def named_cards_from(node: Node) -> NamedCards:
    if not (words := every(node.items(card_words), _set_word)):
        raise node.fault("a set needs at least one card.")
    return NamedCards(tuple(dict.fromkeys(words)))


def _card_set(node: Node, tasks: TaskRules | None) -> str | tuple[str, ...]:
    single = node.value[0] if isinstance(node.value, list) and len(node.value) == 1 else node.value
    words = words_in(single) if isinstance(single, str) else []
    if words != ["tasks"] and not (len(words) == 2 and words[0] == "task"):
        named = named_cards_from(node).words
        return named[0] if len(named) == 1 else named
    token = read_token(node._replace(value=words[1])) if words[1:] else None
    _need_tasks(node, tasks)
    if tasks and token and token not in tasks.tokens:
        raise node.fault(f'no task of this mission has the token "{token}".')
    return f"task {token}" if token else "tasks"


def _need_tasks(node: Node, tasks: TaskRules | None) -> None:
    if tasks and not tasks.count:
        raise node.fault("this is about tasks, and the mission has none.")


def _winner(node: Node, context: Context) -> str:
    seats = [*context.roles, COMMANDER]
    winner = node.word([*seats, *EACH, *(f"not {role}" for role in seats)], "winner")
    if winner == "each-owner":
        _need_tasks(node, context.tasks)
    return winner


def _bound(node: Node) -> int | str:
    if isinstance(node.value, str) and folded(node.value).isalpha():
        if word := find_word(node.value, ("all", "bid")):
            return word
        raise node.unwanted('a number, "all" or "bid"')
    return node.number()


def _trick_numbers(node: Node) -> tuple[TrickNumber, ...]:
    def read(item: Node) -> TrickNumber:
        if isinstance(item.value, str) and folded(item.value).isalpha():
            item.word(["last"], "trick")
            return "last"
        return item.number(1)

    return tuple(dict.fromkeys(every(node.items(words_in), read)))


def _ordered_cards(node: Node) -> tuple[Card, ...]:
    cards = every(node.items(card_words), read_card)
    if not cards:
        raise node.fault("the list needs at least one card.")
    for index, card in enumerate(cards):
        if card in cards[:index]:
            raise node.fault(f"{card} is listed twice, and a card is played only once.")
    return tuple(cards)


def _count(node: Node, keys: dict[str, Node], context: Context, faults: Faults) -> dict[str, Any]:
    """The values of a goal that counts."""
    readers: dict[str, Callable[[Node], Any]] = {
        "winner": lambda value: _winner(value, context),
        "until": lambda value: value.word(["tasks-done"], "end"),
        **dict.fromkeys(_BOUNDS, _bound),
        **dict.fromkeys((*_TRICK_SETS, "of"), lambda value: _card_set(value, context.tasks)),
        **dict.fromkeys(("at", "not_at"), _trick_numbers),
        **dict.fromkeys(_RUNS, lambda value: value.number(1)),
    }
    fields = {
        key: value
        for key in keys
        if key in readers
        for value in faults.each([keys[key]], readers[key])
    }
    bounds = [key for key in _BOUNDS if key in keys]
    if not bounds:
        faults.add(node.fault('a count needs "exactly", "at_least" or "at_most".'))
    for pair in ("exactly", "at_least"), ("exactly", "at_most"), _RUNS, ("in_some", "until"):
        if all(key in keys for key in pair):
            faults.add(keys[pair[1]].fault(f'this cannot be used together with "{pair[0]}".'))
    for key in bounds:
        if cause := _lacking(fields.get(key), keys, fields, context):
            faults.add(keys[key].fault(cause))
    if "until" in fields:
        faults.each([keys["until"]], lambda until: _need_tasks(until, context.tasks))
        if fields.get("exactly", fields.get("at_least", 0)) != 0:
            faults.add(keys["until"].fault("only a goal without a lower bound can lapse."))
    return fields


def _lacking(
    bound: object, keys: dict[str, Node], fields: dict[str, Any], context: Context
) -> str | None:
    """What a bound that is a word needs, and does not have."""
    if bound == "all" and keys["count"].is_word("tricks") and "won_with" not in keys:
        return '"all" is one trick for each card in "won_with", which is missing.'
    if bound == "bid" and not context.bids:
        return 'the mission has no bids. Add bids = "own" or "left-neighbour".'
    if bound == "bid" and ("winner" not in keys or fields.get("winner", "").startswith("not ")):
        return 'a bid binds one seat, so "winner" must be a role or "each".'
    return None


def goal_from(goal_id: str, node: Node, context: Context) -> Goal:
    """One goal, or an error with all its faults."""
    node, faults = node.called(f"goal {quoted(goal_id)}"), Faults()
    keys = node.table(_ALL_KEYS, faults)
    kinds = [key for key in ("count", "win_in_order", "max_lead") if key in keys]
    if len(kinds) != 1:
        found = f"not {listed(map(quoted, kinds))} together" if kinds else "and has none"
        faults.add(
            node.fault(f'a goal has one of "count", "win_in_order" and "max_lead", {found}.')
        )
        faults.check()
    kind: str = kinds[0]
    if kind == "count":
        kind = faults.read(keys["count"], lambda v: v.word(["tricks", "cards"], "count"), "")
    for key in keys:
        if kind and key not in _KEYS[kind]:
            what = f"a count of {kind}" if "count" in keys else f'"{kind}"'
            faults.add(keys[key].fault(f"this does not go with {what}."))
    when = tuple(sorted(faults.read(keys.get("when"), readings_from, dict[str, str]()).items()))
    values: dict[str, Any]
    if kind == "win_in_order":
        values = {kind: faults.read(keys[kind], _ordered_cards, None)}
    elif kind == "max_lead":
        values = {kind: faults.read(keys[kind], Node.number, 0)}
    else:
        values = {"count": kind} | _count(node, keys, context, faults)
    faults.check()
    return _goal(goal_id, values, when)


def _goal(goal_id: str, values: dict[str, Any], when: tuple[tuple[str, str], ...]) -> Goal:
    """The goal of these checked values. Spellings that say the same become one."""
    if "count" in values and "exactly" not in values:
        least, most = values.pop("at_least", 0), values.pop("at_most", None)
        values |= {"exactly": least} if least == most else {"at_least": least, "at_most": most}
        if least == 0 and most is not None:
            values.pop("at_least", None)
    kind = values.get("count") or next(iter(values))
    keys = {key: values[key] for key in _KEYS[kind] if values.get(key) is not None}
    if keys.get("not_at") == ():
        del keys["not_at"]
    return Goal(goal_id, claim_of(keys), tuple(keys.items()), when)


def bounds_of(goal: Goal) -> dict[str, Any]:
    """The keys of a goal that are bounds, as its file has them."""
    return {key: value for key, value in goal.keys if key in (*_BOUNDS, "max_lead")}


def with_bounds(goal: Goal, bounds: Mapping[str, int | None]) -> Goal:
    """The goal as it would be read with these bounds in the place of its own."""
    kept = {key: value for key, value in goal.keys if key not in bounds_of(goal)}
    return _goal(goal.id, {**kept, **bounds}, goal.when)


def set_data(cards: NamedCards | None) -> str | list[str] | None:
    words = list(cards.words) if cards else []
    return words[0] if len(words) == 1 else words or None


def goal_data(goal: Goal) -> dict[str, Any]:
    """A goal as its table in a mission file."""

    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(plain, value))
        return str(value) if isinstance(value, Card) else value

    data = {key: plain(value) for key, value in goal.keys}
    return data | ({"when": dict(goal.when)} if goal.when else {})
