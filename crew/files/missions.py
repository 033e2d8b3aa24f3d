"""Mission files, read and written. The logbook's missions take the same path as a designer's."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, Final, NamedTuple, cast, get_args

from crew.files import limits
from crew.files.card_names import looks_like_a_card, read_card
from crew.files.claims import ByCrew
from crew.files.decoding import Source
from crew.files.documents import read_document
from crew.files.formats import FIRST_FORMAT, MISSION_KEYS, format_of
from crew.files.goal_values import Context, by_crew
from crew.files.goals import goal_data, goal_from, value_data
from crew.files.including import added, joined, prefix_of
from crew.files.node import Faults, Node, every, find_word, folded, quoted, words_in
from crew.files.sets import named_cards_from, set_data
from crew.files.shipped import (
    LOGBOOK,
    is_campaign,
    library_campaigns,
    library_names,
    shipped_document,
    shipped_key,
    shipped_key_from,
)
from crew.files.spelling import VERB_SYNONYMS, read_name, read_token
from crew.model.cards import COLOUR_CARDS
from crew.model.errors import InputError
from crew.model.goals import COMMANDER, CREW, Included, NamedCards
from crew.model.mission import (
    Assignment,
    Bidding,
    BidWay,
    Drafting,
    LeftOf,
    Mission,
    Picker,
    RadioRules,
    Role,
    RoleBid,
    TaskRules,
    TokenMove,
)
from crew.model.tasks import Token
from crew.model.wording import counted

LAST_EXCHANGE: Final = 6
"""After this trick JARVIS still has a face-down card, and each of five players two cards."""

_TIED: Final = re.compile(r"(left|holder)[\s_-]*of\b(.*)", re.DOTALL)
_RESERVED: Final = (COMMANDER, CREW, "each", "each-owner")


@cache
def shipped_mission(key: int | str) -> Mission:
    """The mission of a logbook number or a library name, with that label."""
    mission = mission_from(shipped_document(key))
    return replace(mission, number=key) if isinstance(key, int) else replace(mission, name=key)


def logbook_mission(number: int) -> Mission:
    return shipped_mission(number)


def library_missions() -> list[Mission]:
    """Every mission of the library, without its campaigns."""
    campaigns = library_campaigns()
    return [shipped_mission(name) for name in library_names() if name not in campaigns]


def shipped_as(mission: Mission) -> int | str | None:
    """The number or name that stands for a mission, if it is still as it shipped."""
    key = mission.number or mission.name
    return key if key and mission == shipped_mission(key) else None


def mission_document(mission: Source | int) -> Node:
    """The data of a logbook number, a library name or a mission file."""
    key = shipped_key(mission)
    return read_document(str(mission)) if key is None else shipped_document(key)


def read_mission(mission: Source | int) -> Mission:
    """A logbook number, a library name, or the path of a mission file."""
    return read_mission_file(mission).mission


class MissionFile(NamedTuple):
    """A mission, the number, name or path that it was asked for by, and the data it came from."""

    mission: Mission
    label: int | str
    document: Node | None = None

    def line(self, key: str) -> int | None:
        """The line of a goal, by its id, or of a section such as `[tasks]`; or of its `include`."""
        sections = self.document.entries() if self.document else {}
        nodes = {f"[{folded(name)}]": node for name, node in sections.items()}
        nodes |= nodes["[goals]"].entries() if "[goals]" in nodes else {}
        node = nodes.get(key, nodes.get("[include]"))
        return node.line if node else None

    def place(self, key: str) -> str:
        """`mine.toml:4`. Data that came from no file has no place."""
        name = self.document.origin.name if self.document else ""
        return f"{name}:{line}" if (line := self.line(key)) else name


def read_mission_file(source: Source | int) -> MissionFile:
    """Like `read_mission`, for reports that point at lines."""
    return mission_file_from(mission_document(source), source)


def mission_file_from(document: Node, source: Source | int) -> MissionFile:
    """The same, for a source whose data has been read."""
    key = shipped_key(source)
    return shipped_file(key) if key else MissionFile(mission_from(document), str(source), document)


def shipped_file(key: int | str) -> MissionFile:
    return MissionFile(shipped_mission(key), key, shipped_document(key))


def _role(name: str, node: Node) -> Role:
    node = node.called(f"role {quoted(name)}")
    name = read_name(node._replace(value=name))
    if name.replace("_", "-") in _RESERVED or re.match("not[-_]", name):
        raise node.fault(f"{quoted(name)} already has a meaning. Give the role another name.")
    if isinstance(node.value, str) and (tied := _TIED.fullmatch(folded(node.value))):
        return Role(
            name, LeftOf(read_card(node._replace(value=tied[2].strip())), int(tied[1] == "left"))
        )
    ways = (*get_args(Picker), *get_args(Drafting), "left-of P9", "holder-of P9")
    role = Role(name, cast(Picker, node.word(ways, "way to fill it")))
    if role.is_drafted and looks_like_a_card(name):
        raise node.fault(f'"take {name}" would take a card. Give the role another name.')
    return role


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


def _task_rules(node: Node, included: TaskRules) -> TaskRules:
    amount = by_crew(partial(Node.number, highest=len(COLOUR_CARDS)))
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
        values |= {"count": values["per_player"], "per_player": values["per_player"] != 0}
        keys["count"] = keys["per_player"]
    elif "count" in values:
        values["per_player"], keys["per_player"] = False, keys["count"]
    if "from" in values:
        values["drawn_from"], keys["drawn_from"] = values.pop("from"), keys["from"]
    rules = added(included, values, keys)
    fewest = min(map(rules.drawn_for, (3, 4, 5)))
    if not isinstance(rules.count, int) and not fewest:
        faults.add(node.fault("every crew size needs at least one task."))
    if len(rules.tokens) > fewest:
        cause = f"there are {counted(len(rules.tokens), 'token')} for {counted(fewest, 'task')}."
        faults.add(keys.get("tokens", node).fault(cause))
    elif not rules.count and rules != TaskRules():
        faults.add(node.fault('say how many tasks there are, with "count" or "per_player".'))
    if rules.move_tokens and rules.assign != "draft":
        faults.add(keys.get("move_tokens", node).fault("tokens can be moved only before a draft."))
    faults.check()
    return rules


def _radio_rules(node: Node, roles: dict[str, str], included: RadioRules) -> RadioRules:
    silent = roles | {COMMANDER: COMMANDER, CREW: CREW}
    if node.value is False or node.is_word("none"):
        raise node.fault(f'for a mission without radio, write radio.silent = "{CREW}".')
    readers: dict[str, Callable[[Node], Any]] = {
        "dead_zone": Node.flag,
        "from_trick": lambda value: value.number(1),
        "silent": lambda value: silent[value.word(silent, "role")],
    }
    return added(included, *_section(node, readers))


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


def _redeal(node: Node) -> tuple[NamedCards, ...]:
    def hand(item: Node) -> NamedCards:
        if len((named := named_cards_from(item)).cards) == 1:
            cause = "some hand always has this card. Put the cards of one hand in one text"
            raise item.fault(f'{cause}, as in redeal = ["R1 R4", "R1 R2 R3"].')
        return named

    return tuple(dict.fromkeys(every(node.items(lambda text: [text], limits.GOALS), hand)))


def _bids(node: Node, roles: dict[str, str]) -> tuple[Bidding | None, tuple[RoleBid, ...]]:
    """Every seat's bids, or those of some roles."""
    if not isinstance(node.value, Mapping):
        if any(map(node.is_word, get_args(BidWay))):
            raise node.fault(
                f"say whose bid this is, as in bids.commander = {quoted(node.text())}."
            )
        return node.word(get_args(Bidding), "bids"), ()
    seats = roles | {COMMANDER: COMMANDER}
    ways = _section(node, dict.fromkeys(seats, lambda way: way.word(get_args(BidWay), "bid")))[0]
    return None, tuple(RoleBid(seats[role], way) for role, way in ways.items())


@cache
def _as_included(key: int | str) -> Mission:
    """A mission whose roles and goals begin with its name, and whose goals are labelled with it."""
    mission = mission_from(shipped_document(key), prefix_of(key))
    goals = (replace(goal, included=Included(key, mission.title)) for goal in mission.goals)
    return replace(mission, goals=tuple(goals))


def relabelled(mission: Mission) -> Mission:
    """A mission that was saved in full, with the labels of the goals that it had included."""
    keys = [
        key
        for key in (*LOGBOOK, *library_names())
        if any(f"{goal.id}-".startswith(f"{prefix_of(key)}-") for goal in mission.goals)
        and not is_campaign(shipped_document(key))
    ]
    labelled = {goal: goal for key in keys for goal in _as_included(key).goals}
    return replace(mission, goals=tuple(labelled.get(goal, goal) for goal in mission.goals))


def _included(node: Node) -> list[tuple[Node, Mission]]:
    """The missions that are played with this one."""

    def read(item: Node) -> tuple[Node, Mission]:
        key = shipped_key_from(item, 'a name from the library, such as "deep-sea/no-pink"')
        try:
            return item, _as_included(key)
        except InputError as error:
            raise item.fault(error.faults[0]) from None

    return every(node.items(words_in, limits.ROLES), read)


def mission_from(node: Node, prefix: str = "") -> Mission:
    """A mission from its data, or an error with all its faults.

    One that another includes has a `prefix` for the names of its roles and goals.
    """
    node.check_format()
    if node.find("hands"):
        raise node.fault("this is a game file, and a mission is wanted here.")
    if is_campaign(node):
        raise node.fault("this is a campaign, and one mission is wanted here.")
    faults = Faults()
    keys = node.table(MISSION_KEYS, faults, VERB_SYNONYMS)
    nothing: dict[str, Node] = {}
    included = faults.read(keys.get("include"), _included, list[tuple[Node, Mission]]())
    role_nodes = faults.read(keys.get("roles"), partial(Node.entries, most=limits.ROLES), nothing)
    names = {name: f"{prefix}-{name}" if prefix else name for name in map(folded, role_nodes)}
    roles = [
        replace(role, name=names[role.name])
        for name, value in role_nodes.items()
        for role in faults.each([value], partial(_role, name))
    ]
    names |= {role.name: role.name for _, other in included for role in other.roles}
    bids: tuple[Bidding | None, tuple[RoleBid, ...]] = "own" if "bids" in keys else None, ()
    bids = faults.read(keys.get("bids"), partial(_bids, roles=names), bids)
    mission = Mission(
        title=faults.read(keys.get("title"), Node.text, ""),
        story=faults.read(keys.get("story"), Node.text, "").strip(),
        credit=faults.read(keys.get("credit"), Node.text, ""),
        players=faults.read(keys.get("players"), _players, None),
        redeal=faults.read(keys.get("redeal"), _redeal, ()),
        answers=faults.read(keys.get("answers"), _answers, ()),
        bids=bids[0],
        role_bids=bids[1],
        roles=tuple(roles),
        exchange_after=faults.read(keys.get("exchange"), _exchange, None),
    )
    for item, other in included:
        mission = faults.read(item, partial(joined, mission, other), mission)
    tasks: TaskRules | None = mission.tasks
    if "tasks" in keys:
        tasks = faults.read(keys["tasks"], partial(_task_rules, included=mission.tasks), None)
    radio = faults.read(keys.get("radio"), lambda v: _radio_rules(v, names, mission.radio), None)
    mission = replace(mission, tasks=tasks or mission.tasks, radio=radio or mission.radio)
    bidders = [bid.role for bid in mission.role_bids]
    context = Context(names, tasks, bool(mission.bids), bidders)
    goal_nodes = faults.read(keys.get("goals"), partial(Node.entries, most=limits.GOALS), nothing)
    goals = list(mission.goals)
    for name, value in goal_nodes.items():
        goal_id = (f"{prefix}-{name}" if len(goal_nodes) > 1 else prefix) if prefix else name
        if any(find_word(goal_id, [goal.id]) for goal in mission.goals):
            faults.add(value.fault(f"an included goal is already called {quoted(goal_id)}."))
        goals += faults.each([value], partial(goal_from, goal_id, context=context))
    if len(goals) > limits.GOALS:
        faults.add(node.fault(f"there are {len(goals)} goals, and the limit is {limits.GOALS}."))
    faults.check()
    return replace(mission, goals=tuple(goals))


def _present(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}


def mission_data(mission: Mission) -> dict[str, Any]:
    """A mission as the data of its file, without the keys that are at their defaults."""
    tasks, radio = mission.tasks, mission.radio
    task_data = {
        "per_player" if tasks.per_player else "count": value_data(
            tasks.count if isinstance(tasks.count, int) else ByCrew(*tasks.count)
        ),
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
    role_data = {role.name: str(role.filled_by) for role in mission.roles}
    data = _present(
        {
            "title": mission.title,
            "story": mission.story,
            "credit": mission.credit,
            "players": list(mission.players or ()),
            "redeal": [_one_text(cards) for cards in mission.redeal],
            "answers": list(mission.answers),
            "bids": mission.bids or dict(mission.role_bids),
            "roles": role_data,
            "tasks": _present(task_data),
            "radio": _present(radio_data),
            "exchange": _present({"after_trick": mission.exchange_after}),
            "goals": {goal.id: goal_data(goal) for goal in mission.goals},
        }
    )
    version = format_of(data)
    return data if version == FIRST_FORMAT else {"format": version} | data


def _one_text(cards: NamedCards) -> str:
    spelt = set_data(cards)
    return ", ".join(spelt) if isinstance(spelt, list) else str(spelt)
