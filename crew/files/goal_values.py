"""The value of each key of a goal, read on its own. `goals` sees that the keys fit together."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final, TypeAlias

from crew.files.card_names import card_words, read_card
from crew.files.claims import (
    BOUNDS,
    EACH,
    EACH_OTHER,
    FILTERS,
    IN_A_ROW,
    SIDES,
    THAT_PLAYER,
    ByCrew,
    Keys,
)
from crew.files.node import Faults, Node, every, find_word, folded, quoted, words_in
from crew.files.sets import alone, named_cards_from, trick_numbers_from
from crew.files.spelling import read_token
from crew.model.cards import Card
from crew.model.goals import COMMANDER, CREW, CardSet, TaskCards
from crew.model.mission import TaskRules

Reader: TypeAlias = Callable[[Node], Any]

_MOST_PLUS: Final = 40
_MOST_COUNTS_IN_A_TRICK: Final = 20


@dataclass(frozen=True, slots=True)
class Context:
    """What the rest of the mission gives a goal to refer to. `tasks` is None if it is at fault."""

    roles: Mapping[str, str]
    """Each role as this file calls it, and as the mission that includes the file does."""
    tasks: TaskRules | None
    bids: bool
    """Whether every seat bids."""
    role_bids: Collection[str] = ()
    bound: frozenset[str] = field(default_factory=frozenset)
    """Which of `that player`, `that colour` and `that number` stand for something here."""


def by_crew(reader: Reader) -> Reader:
    """Let a value be given for each crew size instead, as in `{ 3 = 7, 4 = 11, 5 = 15 }`."""

    def read(node: Node) -> Any:
        if not is_by_crew(node):
            return reader(node)
        sizes = {folded(size): value for size, value in node.entries().items()}
        if sorted(sizes) != ["3", "4", "5"]:
            cause = "give a value for each of 3, 4 and 5 players. With JARVIS, that for 3 holds."
            raise node.fault(cause)
        values = ByCrew(*every((sizes[size] for size in "345"), reader))
        return values.three if len(set(values)) == 1 else values

    return read


def is_by_crew(node: Node) -> bool:
    return isinstance(node.value, Mapping) and any(str(k).strip().isdigit() for k in node.value)


def need_tasks(node: Node, tasks: TaskRules | None) -> None:
    if tasks and not tasks.count:
        raise node.fault("this is about tasks, and the mission has none.")


def clashes(nodes: Mapping[str, Node], rivals: Collection[str], faults: Faults) -> None:
    """Two bounds on the same side contradict or repeat each other, unless one is a rival."""
    for kind in [*rivals], [key for key in BOUNDS if key not in rivals]:
        given = [key for key in BOUNDS if key in nodes and key in kind]
        sides = (
            [key for key in given if SIDES[key].at_least],
            [key for key in given if SIDES[key].at_most],
        )
        for first, second in dict.fromkeys((*keys[:2],) for keys in sides if len(keys) > 1):
            faults.add(nodes[second].fault(f'this cannot be used together with "{first}".'))


def _table(node: Node, readers: Mapping[str, Reader]) -> tuple[Keys, dict[str, Node]]:
    faults = Faults()
    nodes = node.table(readers, faults)
    values = Keys((k, faults.read(nodes[k], readers[k], None)) for k in readers if k in nodes)
    faults.check()
    return values, nodes


def _card_set(node: Node, context: Context) -> CardSet:
    words = words_in(text) if isinstance(text := alone(node), str) else []
    if words != ["tasks"] and not (len(words) == 2 and words[0] == "task"):
        return named_cards_from(node, context.bound)
    token = read_token(node._replace(value=words[1])) if words[1:] else None
    need_tasks(node, context.tasks)
    if context.tasks and token and token not in context.tasks.tokens:
        raise node.fault(f'no task of this mission has the token "{token}".')
    return TaskCards(token)


def _seats(node: Node, context: Context, more: Collection[str] = (), what: str = "player") -> str:
    ones = {**context.roles, COMMANDER: COMMANDER}
    ones |= {THAT_PLAYER: THAT_PLAYER} if THAT_PLAYER in context.bound else {}
    words = ones | {word: word for word in more} | {f"not {a}": f"not {b}" for a, b in ones.items()}
    if isinstance(node.value, str) and not find_word(node.value, words):
        if find_word(node.value, [THAT_PLAYER, f"not {THAT_PLAYER}"]):
            raise node.fault('"that player" needs for_some = "player" or for_each = "player".')
        if find_word(node.value, EACH):
            raise node.fault('here, write for_each = "player" in the goal, and "that player".')
        if meant := [role for role in context.roles if role.endswith(f"-{folded(node.value)}")]:
            raise node.fault(f"an included role has its mission's name: {quoted(meant[0])}.")
    word = words[node.word(words, what)]
    if word == "each-owner":
        need_tasks(node, context.tasks)
    return word


def _played(node: Node, context: Context) -> Keys:
    if not isinstance(node.value, Mapping) or not node.value:
        raise node.unwanted('who plays what, as in played.commander = "pink"')

    def play(entry: tuple[str, Node]) -> tuple[str, CardSet]:
        who, cards = entry
        return _seats(cards._replace(value=who), context), _card_set(cards, context)

    return Keys(map(play, node.entries().items()))


def _number(key: str) -> Reader:
    return by_crew(partial(Node.number, lowest=max(0, -SIDES[key].plus)))


def _in_a_trick(node: Node, context: Context) -> Keys:
    """So many cards of a set in one trick: a number, or as many as it has of another set."""

    def bound(key: str, value: Node) -> Any:
        is_number = isinstance(value.value, str) and folded(value.value).isdigit()
        if SIDES[key].plus or is_number:
            return _number(key)(value)
        is_set = isinstance(value.value, str | list)
        return _card_set(value, context) if is_set else _number(key)(value)

    readers = {key: partial(bound, key) for key in BOUNDS}
    values, nodes = _table(node, {"of": partial(_card_set, context=context), **readers})
    faults = Faults()
    if "of" not in nodes:
        faults.add(node.fault('say which cards are counted, as in containing.of = "9s".'))
    clashes(nodes, [k for k, v in values if k != "of" and isinstance(v, CardSet)], faults)
    faults.check()
    return values


def _containing(node: Node, context: Context) -> CardSet | tuple[Keys, ...]:
    items = node.value if isinstance(node.value, list | tuple) else [node.value]
    if not any(isinstance(item, Mapping) for item in items):
        return _card_set(node, context)
    parts = [node] if isinstance(node.value, Mapping) else node.items(most=_MOST_COUNTS_IN_A_TRICK)
    return tuple(every(parts, partial(_in_a_trick, context=context)))


def _sum(node: Node) -> Keys:
    if not isinstance(node.value, Mapping) or is_by_crew(node):
        if isinstance(node.value, str | list) and not folded(str(node.value)).isdigit():
            advice = "For a range, use sum.at_least and sum.at_most; for several sums, any_of."
            raise node.fault(f"expected a number. {advice}")
        return Keys([("exactly", _number("exactly")(node))])
    values, nodes = _table(node, {key: _number(key) for key in BOUNDS if key != "as_many_as"})
    faults = Faults()
    if not nodes:
        faults.add(node.fault('a sum needs "exactly", "at_least" or "at_most".'))
    clashes(nodes, (), faults)
    faults.check()
    return values


def _ordered_cards(node: Node) -> tuple[Card, ...]:
    cards = every(node.items(card_words), read_card)
    if not cards:
        raise node.fault("the list needs at least one card.")
    for index, card in enumerate(cards):
        if card in cards[:index]:
            raise node.fault(f"{card} is listed twice, and a card is played only once.")
    return tuple(cards)


def kinds_from(node: Node) -> tuple[str, ...]:
    """What `for_each` or `for_some` ranges over."""
    kinds = ("player", "colour", "number")
    if not (found := every(node.items(words_in), lambda item: item.word(kinds, "choice"))):
        raise node.unwanted('"player", "colour" or "number"')
    return tuple(found)


def _counting(context: Context, winners: Collection[str]) -> dict[str, Reader]:
    """The keys that say what is counted, in the order in which they are written."""
    cards = partial(_card_set, context=context)
    readers: dict[str, Reader] = {
        "winner": partial(_seats, context=context, more=[*winners, CREW], what="winner"),
        "led_by": partial(_seats, context=context, more=[CREW]),
        "played": partial(_played, context=context),
        "containing": partial(_containing, context=context),
        "sum": _sum,
        **dict.fromkeys(("at", "not_at"), by_crew(trick_numbers_from)),
    }
    return {key: readers.get(key, cards) for key in (FILTERS[0], "of", *FILTERS[1:])}


def _rival(node: Node, context: Context) -> Keys:
    values, _ = _table(
        node,
        {
            "count": lambda value: value.word(["tricks", "cards"], "count"),
            **_counting(context, [EACH_OTHER]),
            "plus": by_crew(lambda value: value.number(-_MOST_PLUS, _MOST_PLUS)),
        },
    )
    if not dict(values).keys() - {"plus"}:
        raise node.fault('say what the other count changes, such as its "winner" or "of".')
    return values


def _bound(key: str, node: Node, context: Context) -> Any:
    if isinstance(node.value, Mapping) and not is_by_crew(node):
        return _rival(node, context)
    if not (isinstance(node.value, str) and folded(node.value)[:1].isalpha()):
        return _number(key)(node)
    plain = key in BOUNDS[:3]
    if plain and (word := find_word(node.value, ("all", "bid"))):
        return word
    is_seat = find_word(node.value.removeprefix("not "), [*context.roles, COMMANDER, EACH_OTHER])
    rival = f"{key}.{'winner' if is_seat else 'of'} = {quoted(node.value)}"
    wanted = 'a number, "all" or "bid"' if plain else "a number"
    raise node.fault(
        f"expected {wanted}, not {quoted(node.value)}. To compare two counts, write {rival}."
    )


def readers_of(context: Context) -> dict[str, Reader]:
    """A reader for each key that holds no goals itself, in the order in which they are written."""
    return {
        "for_each": kinds_from,
        "for_some": kinds_from,
        "win_in_order": _ordered_cards,
        "max_lead": by_crew(Node.number),
        "count": lambda value: value.word(["tricks", "cards", IN_A_ROW], "count"),
        **_counting(context, EACH),
        **dict.fromkeys(("in_every", "in_some"), by_crew(lambda value: value.number(1))),
        **{key: partial(_bound, key, context=context) for key in BOUNDS},
        "always": Node.flag,
        "until": lambda value: value.word(["tasks-done"], "end"),
    }
