"""Game files, read and written."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Final

from crew.engine import begin, roles
from crew.engine.deal import misdeals
from crew.files import limits
from crew.files.decoding import Source
from crew.files.documents import read_document, read_documents
from crew.files.formats import FIRST_FORMAT, FORMAT, format_under
from crew.files.missions import mission_data, mission_from, shipped_as, shipped_mission, tokens_from
from crew.files.node import Faults, Node, every
from crew.files.rulings import rulings_from
from crew.files.shipped import is_campaign, shipped_key_from
from crew.files.spelling import card_words, find_card, read_card, read_move, read_seat, read_token
from crew.model.cards import Card, Seat, in_order
from crew.model.errors import InputError
from crew.model.mission import Mission, TaskRules
from crew.model.moves import Move
from crew.model.record import Column, Record, Start
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Table, Variant, deck_of
from crew.model.tasks import Task

LABELS: Final[tuple[str, ...]] = ("id", "note", "source", "tags", "expect")
_KEYS: Final = (
    *("format", "mission", "variant", "rulings", "hands", "tasks", "roles", "moves"),
    *LABELS,
)


def _mission(node: Node) -> Mission | None:
    if isinstance(node.value, Mapping):
        return mission_from(node.called(""))
    wanted = "a logbook number from 1 to 50, a name from the library, or a mission as a table"
    return shipped_mission(shipped_key_from(node, wanted))


def implied_mission(tasks: Sequence[Task]) -> Mission:
    """The mission of a file that names none: its tasks, and nothing else."""
    tokens = tuple(task.token for task in tasks if task.token)
    return Mission(tasks=TaskRules(count=len(tasks), tokens=tokens))


def _column(node: Node) -> Column:
    cards = every(node.items(card_words), read_card)
    if len(cards) != 2:
        raise node.fault("each of JARVIS's columns is a pair: [face_up, face_down].")
    return Column(*cards)


def _hand(node: Node) -> tuple[list[Card], list[Column]]:
    """A seat's cards, and if they are given in pairs, those columns."""
    items, columns = node.items(card_words), []
    if any(isinstance(item.value, list | tuple) for item in items):
        columns = every(items, _column)
        cards = [card for column in columns for card in column]
    else:
        cards = every(items, read_card)
    if len(set(cards)) < len(cards):
        twice = Counter(cards).most_common(1)[0][0]
        raise node.fault(f"{twice} is in this hand twice. [deal.hands]")
    return cards, columns


def _task(node: Node, seats: int) -> Task:
    if not isinstance(node.value, Mapping):
        return Task(read_card(node))
    faults = Faults()
    keys = node.table(("card", "owner", "token"), faults)
    if "card" not in keys:
        faults.add(node.fault('a task needs a "card".'))
    card = faults.each([keys["card"]] if "card" in keys else [], read_card)
    owner: Seat | None = faults.read(keys.get("owner"), partial(read_seat, seats=seats), None)
    token = faults.read(keys.get("token"), read_token, None)
    faults.check()
    return Task(card[0], owner, token)


def _tasks(node: Node, seats: int) -> tuple[Task, ...]:
    items = [item.called(f"task {n}") for n, item in enumerate(node.items(card_words), 1)]
    tasks = every(items, partial(_task, seats=seats))
    owned = [task.owner is not None for task in tasks]
    if any(owned) and not all(owned):
        cause = 'give every task an owner, or none. A draft in progress goes in "moves".'
        raise items[owned.index(False)].fault(cause)
    tokens_from(node._replace(value=[task.token for task in tasks if task.token]))
    return tuple(tasks)


def _with_tokens(tasks: tuple[Task, ...], mission: Mission) -> tuple[Task, ...]:
    """If no task has a token, the mission's are laid in drawing order."""
    if any(task.token for task in tasks):
        return tasks
    laid = zip(tasks, mission.tasks.tokens, strict=False)
    return (
        *(task._replace(token=token) for task, token in laid),
        *tasks[len(mission.tasks.tokens) :],
    )


def _roles(node: Node, mission: Mission, seats: int) -> tuple[tuple[str, Seat], ...]:
    names = [role.name for role in mission.roles]
    if not names and node.entries():
        raise node.fault("the mission has no roles.")
    faults = Faults()
    given = node.table(names, faults)
    seat = partial(read_seat, seats=seats)
    filled = sorted((name, faults.read(value, seat, 0)) for name, value in given.items())
    faults.check()
    return tuple(filled)


def move_nodes(document: Node) -> list[Node]:
    """The moves of a game's data, each called by its number from 1."""
    moves = document.find("moves")
    items = moves.items(_split_moves, limits.MOVES) if moves else []
    return [item.called(f"move {number}") for number, item in enumerate(items, 1)]


def _split_moves(text: str) -> list[str]:
    """Moves in one text stand apart by commas or line ends, and bare cards by spaces too."""
    parts = [part for line in text.splitlines() for part in line.split(",") if part.strip()]
    return [
        move
        for part in parts
        for move in (card_words(part) if all(map(find_card, card_words(part))) else [part])
    ]


def _jarvis_seat(hands: Node, table: Table, paired: list[Seat]) -> Seat | None:
    if paired and not table.has_jarvis:
        variant = "jarvis-challenge" if table.is_challenge else "jarvis"
        cause = f'seat {paired[0]} has pairs of cards, which needs "variant": "{variant}".'
        raise hands.fault(f"{cause} [jarvis.deal]")
    if table.has_jarvis and (len(paired) != 1 or table.seats != 3):
        pairs = f"{table.jarvis_columns} [face_up, face_down] pairs"
        cause = f"two players have three hands, one of them {pairs}."
        raise hands.fault(f"{cause} [jarvis.deal]")
    return paired[0] if paired else None


def _check_start(start: Start, document: Node, keys: dict[str, Node]) -> None:
    faults = Faults()
    for misdeal in misdeals(start):
        node = keys.get(misdeal.part) or (keys["hands"] if misdeal.part == "variant" else document)
        if misdeal.item is not None:
            node = node.items(card_words)[misdeal.item]
        faults.add(node.fault(f"{misdeal.reason}. [{misdeal.rule}]"))
    faults.check()
    if start.roles:
        state = begin(start)
        waiting, taken = roles.unfilled(state), roles.taken_seats(state)
        if not roles.can_fill(start.table, waiting, taken, state.commander, start.jarvis):
            raise keys["roles"].fault("this leaves nobody for another role. [role.different]")


def record_from(document: Node, readings: Mapping[str, str] | None = None) -> Record:
    """A game from its data, or an error with its faults. `readings` override its rulings."""
    document.check_format()
    if is_campaign(document):
        raise document.fault("this is a campaign, and a game is wanted here. Try: crew play")
    if not document.find("hands") and (document.find("goals") or document.find("title")):
        raise document.fault("this is a mission, and a game is wanted here. Try: crew deal")
    faults = Faults()
    keys = document.table(_KEYS, faults)
    if "hands" not in keys:
        faults.add(document.fault('a game needs "hands".'))
        faults.check()
    hand_nodes = faults.read(keys["hands"], Node.items, list[Node]())
    hand_nodes = [hand.called(f"hand of seat {seat}") for seat, hand in enumerate(hand_nodes)]
    seats = len(hand_nodes) if len(hand_nodes) >= 3 else 5
    hands = faults.each(hand_nodes, _hand)
    mission = faults.read(keys.get("mission"), _mission, None)
    variant: Variant = faults.read(
        keys.get("variant"), lambda node: node.word(CREW_SIZES, "variant"), "standard"
    )
    rulings = faults.read(keys.get("rulings"), rulings_from, Rulings())
    tasks = faults.read(keys.get("tasks"), partial(_tasks, seats=seats), tuple[Task, ...]())
    moves: list[Move] = faults.each(
        faults.read(document, move_nodes, []), lambda node: read_move(node, seats)
    )
    labels = {key: faults.read(keys[key], Node.data, None) for key in LABELS if key in keys}
    faults.check()

    mission = mission or implied_mission(tasks)
    rulings = rulings.updated(readings) if readings else rulings
    table = Table(mission, len(hands), variant, rulings, deck_of(variant))
    jarvis = _jarvis_seat(keys["hands"], table, [s for s, hand in enumerate(hands) if hand[1]])
    start = Start(
        table=table,
        hands=tuple(frozenset(cards) for cards, _ in hands),
        tasks=_with_tokens(tasks, mission),
        roles=_roles(keys["roles"], mission, seats) if "roles" in keys else (),
        jarvis=jarvis,
        columns=() if jarvis is None else tuple(hands[jarvis][1]),
    )
    _check_start(start, document, keys)
    return Record(start, tuple(moves), labels)


def read_record(source: Source, readings: Mapping[str, str] | None = None) -> Record:
    """The one game in a file."""
    return record_from(read_document(source), readings)


def read_records(
    source: Source, readings: Mapping[str, str] | None = None
) -> Iterator[tuple[Node, Record] | InputError]:
    """Each game in a file with the data that it came from, or else what is wrong with it."""
    try:
        for document in read_documents(source):
            yield document if isinstance(document, InputError) else _game(document, readings)
    except InputError as unreadable:
        yield unreadable


def _game(document: Node, readings: Mapping[str, str] | None) -> tuple[Node, Record] | InputError:
    try:
        return document, record_from(document, readings)
    except InputError as error:
        return error


def _task_data(task: Task) -> str | dict[str, Any]:
    if task.owner is None and task.token is None:
        return str(task.card)
    data = {"card": str(task.card), "owner": task.owner, "token": task.token}
    return {key: value for key, value in data.items() if value is not None}


def record_data(record: Record) -> dict[str, Any]:
    """A game as the data of its file, without absent keys."""
    start, table = record.start, record.start.table
    data: dict[str, Any] = {"format": FIRST_FORMAT}
    if "id" in record.labels:
        data["id"] = record.labels["id"]
    if key := shipped_as(table.mission):
        data |= {"mission": key, "format": FIRST_FORMAT if isinstance(key, int) else FORMAT}
    elif table.mission != implied_mission(start.tasks):
        mission = mission_data(table.mission)
        data |= {"mission": mission, "format": mission.get("format", FIRST_FORMAT)}
    data["format"] = max(data["format"], format_under(table.variant, table.rulings))
    hands = [
        [list(map(str, column)) for column in start.columns]
        if seat == start.jarvis
        else list(map(str, in_order(hand)))
        for seat, hand in enumerate(start.hands)
    ]
    parts = {
        "variant": table.variant != "standard" and table.variant,
        "rulings": table.rulings.departures(),
        "hands": hands,
        "tasks": list(map(_task_data, start.tasks)),
        "roles": dict(start.roles),
        "moves": list(map(str, record.moves)),
    }
    return data | {key: value for key, value in parts.items() if value} | record.labels
