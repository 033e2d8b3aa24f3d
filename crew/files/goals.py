"""The `[goals]` of a mission file, read and written."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Final, Literal, assert_never

from crew.files.node import Faults, Node, every, find_word, folded, hint, quoted, words_in
from crew.files.rulings import readings_from
from crew.files.spelling import card_words, find_card, read_card, read_token
from crew.model.cards import Card
from crew.model.goals import (
    COMMANDER,
    SET_WORDS,
    AllBut,
    Bound,
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Goal,
    MaxLead,
    Member,
    NamedCards,
    TaskCards,
    TrickNumber,
    WinInOrder,
    Winner,
)
from crew.model.mission import TaskRules
from crew.model.wording import listed

_BOUNDS: Final = ("exactly", "at_least", "at_most")
_TRICK_SETS: Final = ("won_with", "led_with", "containing")
_RUNS: Final = ("in_every", "in_some")
_COUNT_KEYS: Final = ("count", "when", "winner", "until", *_BOUNDS)
_KEYS: Final = {
    "tricks": (*_COUNT_KEYS, *_TRICK_SETS, "at", "not_at", *_RUNS),
    "cards": (*_COUNT_KEYS, "of"),
    "win_in_order": ("win_in_order", "when"),
    "max_lead": ("max_lead", "when"),
}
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


def _card_set(node: Node, tasks: TaskRules | None) -> CardSet:
    single = node.value[0] if isinstance(node.value, list) and len(node.value) == 1 else node.value
    words = words_in(single) if isinstance(single, str) else []
    if words != ["tasks"] and not (len(words) == 2 and words[0] == "task"):
        return named_cards_from(node)
    token = read_token(node._replace(value=words[1])) if words[1:] else None
    _need_tasks(node, tasks)
    if tasks and token and token not in tasks.tokens:
        raise node.fault(f'no task of this mission has the token "{token}".')
    return TaskCards(token)


def _need_tasks(node: Node, tasks: TaskRules | None) -> None:
    if tasks and not tasks.count:
        raise node.fault("this is about tasks, and the mission has none.")


def _winner(node: Node, context: Context) -> Winner:
    seats = [*context.roles, COMMANDER]
    winners: dict[str, Winner] = {
        **{role: Member(role) for role in seats},
        "each": Each(),
        "each-owner": Each(owners_only=True),
        **{f"not {role}": AllBut(role) for role in seats},
    }
    winner = winners[node.word(winners, "winner")]
    if winner == Each(owners_only=True):
        _need_tasks(node, context.tasks)
    return winner


def _bound(node: Node) -> Bound:
    words: tuple[Literal["all", "bid"], ...] = ("all", "bid")
    if isinstance(node.value, str) and folded(node.value).isalpha():
        if word := find_word(node.value, words):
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
    """The fields of a goal that counts."""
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
        faults.each([keys[key]], lambda bound: _check_bound(bound, keys, fields, context))
    if "exactly" in fields:
        fields["at_least"] = fields["at_most"] = fields.pop("exactly")
    if fields.pop("until", None):
        fields["until_tasks_done"] = True
        faults.each([keys["until"]], lambda until: _need_tasks(until, context.tasks))
        if fields.get("at_least", 0) != 0:
            faults.add(keys["until"].fault("only a goal without a lower bound can lapse."))
    return fields


def _check_bound(
    bound: Node, keys: dict[str, Node], fields: dict[str, Any], context: Context
) -> None:
    if bound.is_word("all") and keys["count"].is_word("tricks") and "won_with" not in keys:
        raise bound.fault('"all" is one trick for each card in "won_with", which is missing.')
    if bound.is_word("bid") and not context.bids:
        raise bound.fault('the mission has no bids. Add bids = "own" or "left-neighbour".')
    if bound.is_word("bid") and ("winner" not in keys or isinstance(fields.get("winner"), AllBut)):
        raise bound.fault('a bid binds one seat, so "winner" must be a role or "each".')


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
    goal: Goal
    if kind == "win_in_order":
        goal = WinInOrder(id=goal_id, when=when, cards=faults.read(keys[kind], _ordered_cards, ()))
    elif kind == "max_lead":
        goal = MaxLead(id=goal_id, when=when, gap=faults.read(keys[kind], Node.number, 0))
    else:
        fields = _count(node, keys, context, faults)
        faults.check()
        goal = (CountTricks if kind == "tricks" else CountCards)(id=goal_id, when=when, **fields)
    faults.check()
    return goal


def set_data(cards: CardSet | None) -> str | list[str] | None:
    match cards:
        case None:
            return None
        case NamedCards(words):
            return words[0] if len(words) == 1 else list(words)
        case TaskCards(token):
            return f"task {token}" if token else "tasks"
        case _:
            assert_never(cards)


def _winner_data(winner: Winner) -> str | None:
    match winner:
        case None:
            return None
        case Member(role):
            return role
        case AllBut(role):
            return f"not {role}"
        case Each(owners_only):
            return "each-owner" if owners_only else "each"
        case _:
            assert_never(winner)


def _count_data(goal: Count, kind: str, filters: dict[str, Any]) -> dict[str, Any]:
    bounds: dict[str, Bound | None] = {"at_least": goal.at_least, "at_most": goal.at_most}
    if goal.at_least == goal.at_most:
        bounds = {"exactly": goal.at_least}
    elif goal.at_least == 0 and goal.at_most is not None:
        del bounds["at_least"]
    until = "tasks-done" if goal.until_tasks_done else None
    return {"count": kind, "winner": _winner_data(goal.winner), **filters, **bounds, "until": until}


def goal_data(goal: Goal) -> dict[str, Any]:
    """A goal as its table in a mission file."""
    match goal:
        case CountTricks():
            filters = {
                **{key: set_data(getattr(goal, key)) for key in _TRICK_SETS},
                "at": None if goal.at is None else list(goal.at),
                "not_at": list(goal.not_at) or None,
                **{key: getattr(goal, key) for key in _RUNS},
            }
            data = _count_data(goal, "tricks", filters)
        case CountCards():
            data = _count_data(goal, "cards", {"of": set_data(goal.of)})
        case WinInOrder():
            data = {"win_in_order": list(map(str, goal.cards))}
        case MaxLead():
            data = {"max_lead": goal.gap}
        case _:
            assert_never(goal)
    data["when"] = dict(goal.when) or None
    return {key: value for key, value in data.items() if value is not None}
