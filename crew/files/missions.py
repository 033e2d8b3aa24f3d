"""Mission files, read and written. The logbook's missions take the same path as a designer's."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from typing import Any, Final, NamedTuple, cast, get_args

from crew.files import limits
from crew.files.decoding import Source
from crew.files.documents import parse, read_document
from crew.files.goals import Context, goal_data, goal_from, named_cards_from, set_data
from crew.files.node import Faults, Node, Origin, every, folded, quoted, words_in
from crew.files.spelling import read_card, read_name, read_token
from crew.model.cards import COLOUR_CARDS
from crew.model.errors import InputError
from crew.model.goals import COMMANDER
from crew.model.mission import (
    Assignment,
    Bidding,
    LeftOf,
    Mission,
    Picker,
    RadioRules,
    Role,
    TaskRules,
    TokenMove,
)
from crew.model.tasks import Token
from crew.model.wording import counted

LOGBOOK: Final = range(1, 51)
LAST_EXCHANGE: Final = 6
"""After this trick JARVIS still has a face-down card, and each of five players two cards."""

_KEYS: Final = (
    *("format", "title", "players", "answers", "bids"),
    *("roles", "tasks", "radio", "exchange", "goals"),
)
_RESERVED: Final = (COMMANDER, "crew", "each", "each-owner")


@cache
def logbook_text(number: int) -> str:
    """The TOML file of one of the logbook's missions."""
    if number not in LOGBOOK:
        raise InputError(f"there is no mission {number}: the logbook has missions 1 to 50.")
    return files("crew.spec").joinpath(f"missions/{number:02}.toml").read_text(encoding="utf-8")


@cache
def _logbook_document(number: int) -> Node:
    return parse(Origin(f"spec/missions/{number:02}.toml", logbook_text(number), is_json=False))


@cache
def logbook_mission(number: int) -> Mission:
    return replace(mission_from(_logbook_document(number)), number=number)


def logbook_number(text: Source | int) -> int | None:
    """The number that an argument spells, if it is a number rather than a file's name."""
    if isinstance(text, int):
        return text
    if isinstance(text, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", folded(text)):
        return int(folded(text))
    return None


def mission_document(mission: Source | int) -> Node:
    """The data of a logbook number or a mission file."""
    number = logbook_number(mission)
    return read_document(str(mission)) if number is None else _logbook_document(number)


def read_mission(mission: Source | int) -> Mission:
    """A logbook number, or the path of a mission file."""
    number = logbook_number(mission)
    return mission_from(mission_document(mission)) if number is None else logbook_mission(number)


class MissionFile(NamedTuple):
    """A mission, the number or path that it was asked for by, and the data that it came from."""

    mission: Mission
    label: int | str
    document: Node | None = None

    def line(self, key: str) -> int | None:
        """The line of a goal, by its id, or of a section such as `[tasks]`."""
        sections = self.document.entries() if self.document else {}
        nodes = {f"[{folded(name)}]": node for name, node in sections.items()}
        nodes |= nodes["[goals]"].entries() if "[goals]" in nodes else {}
        return nodes[key].line if key in nodes else None

    def place(self, key: str) -> str:
        """`mine.toml:4`. Data that came from no file has no place."""
        name = self.document.origin.name if self.document else ""
        return f"{name}:{line}" if (line := self.line(key)) else name


def read_mission_file(source: Source | int) -> MissionFile:
    """Like `read_mission`, for reports that point at lines."""
    number, document = logbook_number(source), mission_document(source)
    mission = mission_from(document) if number is None else logbook_mission(number)
    return MissionFile(mission, number or str(source), document)


def _role(name: str, node: Node) -> Role:
    node = node.called(f"role {quoted(name)}")
    name = read_name(node._replace(value=name))
    if name.replace("_", "-") in _RESERVED or re.match("not[-_]", name):
        raise node.fault(f"{quoted(name)} already has a meaning. Give the role another name.")
    if isinstance(node.value, str) and (tied := re.match(r"left[\s_-]*of\b", folded(node.value))):
        return Role(name, LeftOf(read_card(node._replace(value=folded(node.value)[tied.end() :]))))
    return Role(name, cast(Picker, node.word((*get_args(Picker), "left-of P9"), "way to fill it")))


def tokens_from(node: Node) -> tuple[Token, ...]:
    tokens = every(node.items(words_in), read_token)
    for index, token in enumerate(tokens):
        if token in tokens[:index]:
            raise node.fault(f'there is only one token "{token}".')
    return tuple(tokens)


def _section(
    node: Node, readers: dict[str, Callable[[Node], Any]]
) -> tuple[dict[str, Any], dict[str, Node]]:
    """A table's values, each read by the reader for its key, and the nodes that they came from."""
    faults = Faults()
    keys = node.called(f"[{node.label.split()[0]}]").table(readers, faults)
    values = {key: faults.read(value, readers[key], None) for key, value in keys.items()}
    faults.check()
    return values, keys


def _task_rules(node: Node) -> TaskRules:
    amount = partial(Node.number, highest=len(COLOUR_CARDS))
    values, keys = _section(
        node,
        {
            "count": amount,
            "per_player": amount,
            "tokens": tokens_from,
            "assign": lambda value: value.word(get_args(Assignment), "way to assign tasks"),
            "from": named_cards_from,
            "one_colour": Node.flag,
            "move_tokens": lambda value: value.word(get_args(TokenMove), "token move"),
            "hand_over": Node.flag,
        },
    )
    faults = Faults()
    if "per_player" in values:
        if "count" in values:
            faults.add(keys["per_player"].fault('this cannot be used together with "count".'))
        values |= {"count": values["per_player"], "per_player": values["per_player"] > 0}
    drawn_from = values.pop("from", None)
    rules = TaskRules(**values, drawn_from=drawn_from)
    fewest = rules.count * (3 if rules.per_player else 1)
    if len(rules.tokens) > fewest:
        cause = f"there are {counted(len(rules.tokens), 'token')} for {counted(fewest, 'task')}."
        faults.add(keys["tokens"].fault(cause))
    elif not rules.count and rules != TaskRules():
        faults.add(node.fault('say how many tasks there are, with "count" or "per_player".'))
    if rules.move_tokens and rules.assign != "draft":
        faults.add(keys["move_tokens"].fault("tokens can be moved only before a draft."))
    faults.check()
    return rules


def _radio_rules(node: Node, roles: list[str]) -> RadioRules:
    readers: dict[str, Callable[[Node], Any]] = {
        "dead_zone": Node.flag,
        "from_trick": lambda value: value.number(1),
        "silent": lambda value: value.word([*roles, COMMANDER], "role"),
    }
    return RadioRules(**_section(node, readers)[0])


def _exchange(node: Node) -> int | None:
    values, _ = _section(node, {"after_trick": lambda value: value.number(1, LAST_EXCHANGE)})
    if not values:
        raise node.fault('say when the cards are drawn, with "after_trick".')
    return int(values["after_trick"])


def _players(node: Node) -> tuple[int, ...] | None:
    if not (sizes := every(node.items(words_in), lambda item: item.number(2, 5))):
        raise node.fault("name at least one crew size, from 2 to 5.")
    return tuple(sorted(set(sizes)))


def _answers(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(every(node.items(words_in, limits.ANSWERS), read_name)))


def mission_from(node: Node) -> Mission:
    """A mission from its data, or an error with all its faults."""
    node.check_format()
    if node.find("hands"):
        raise node.fault("this is a game file, and a mission is wanted here.")
    faults = Faults()
    keys = node.table(_KEYS, faults)
    nothing: dict[str, Node] = {}
    role_nodes = faults.read(keys.get("roles"), partial(Node.entries, most=limits.ROLES), nothing)
    role_names = [folded(name) for name in role_nodes]
    roles = [
        role
        for name, value in role_nodes.items()
        for role in faults.each([value], partial(_role, name))
    ]
    tasks = faults.read(keys["tasks"], _task_rules, None) if "tasks" in keys else TaskRules()
    context = Context(role_names, tasks, "bids" in keys)
    goal_nodes = faults.read(keys.get("goals"), partial(Node.entries, most=limits.GOALS), nothing)
    mission = Mission(
        title=faults.read(keys.get("title"), Node.text, ""),
        players=faults.read(keys.get("players"), _players, None),
        answers=faults.read(keys.get("answers"), _answers, ()),
        bids=faults.read(keys.get("bids"), lambda v: v.word(get_args(Bidding), "bids"), None),
        roles=tuple(roles),
        tasks=tasks or TaskRules(),
        radio=faults.read(keys.get("radio"), lambda v: _radio_rules(v, role_names), RadioRules()),
        exchange_after=faults.read(keys.get("exchange"), _exchange, None),
        goals=tuple(
            goal
            for goal_id, value in goal_nodes.items()
            for goal in faults.each([value], partial(goal_from, goal_id, context=context))
        ),
    )
    faults.check()
    return mission


def _present(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}


def mission_data(mission: Mission) -> dict[str, Any]:
    """A mission as the data of its file, without the keys that are at their defaults."""
    tasks, radio = mission.tasks, mission.radio
    task_data = {
        "per_player" if tasks.per_player else "count": tasks.count,
        "tokens": list(tasks.tokens),
        "assign": tasks.assign != "draft" and tasks.assign,
        "from": set_data(tasks.drawn_from),
        "one_colour": tasks.one_colour,
        "move_tokens": tasks.move_tokens,
        "hand_over": tasks.hand_over,
    }
    radio_data = {
        "dead_zone": radio.dead_zone,
        "from_trick": radio.from_trick > 1 and radio.from_trick,
        "silent": radio.silent,
    }
    role_data = {
        role.name: f"left-of {how.card}" if isinstance(how := role.filled_by, LeftOf) else how
        for role in mission.roles
    }
    return _present(
        {
            "title": mission.title,
            "players": list(mission.players or ()),
            "answers": list(mission.answers),
            "bids": mission.bids,
            "roles": role_data,
            "tasks": _present(task_data),
            "radio": _present(radio_data),
            "exchange": _present({"after_trick": mission.exchange_after}),
            "goals": {goal.id: goal_data(goal) for goal in mission.goals},
        }
    )
