"""Game files, read and written."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from crew.engine import begin, replay, roles
from crew.engine.deal import commander, misdeals
from crew.files.card_names import card_words, find_card, read_card
from crew.files.decoding import Source
from crew.files.documents import read_document, read_documents
from crew.files.endgames import endgame
from crew.files.formats import FIRST_FORMAT, FORMAT, GAME_KEYS, LABELS, format_under
from crew.files.missions import mission_data, mission_from, shipped_as, shipped_mission, tokens_from
from crew.files.move_lists import move_nodes
from crew.files.node import Faults, Node, every, words_in
from crew.files.rulings import rulings_from
from crew.files.seats import Seats, seated
from crew.files.shipped import is_campaign, shipped_key_from
from crew.files.spelling import read_move, read_token
from crew.model.cards import Card, Seat, in_order
from crew.model.errors import IllegalMove, InputError
from crew.model.mission import Mission, TaskRules
from crew.model.moves import Move
from crew.model.record import Column, Record, Start
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Table, Variant, deck_of
from crew.model.tasks import Task
from crew.model.wording import counted, listed, with_names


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


def _cards(node: Node) -> list[Card]:
    """One card, or those of a text such as `P 1 6 7`."""
    is_several = isinstance(node.value, str) and not find_card(node.value)
    several = node.items(card_words) if is_several else []
    has_a_card = any(find_card(each.text()) for each in several)
    return every(several, read_card) if has_a_card else [read_card(node)]


def _hand(node: Node) -> tuple[list[Card], list[Column]]:
    """A seat's cards, and if they are given in pairs, those columns."""
    if isinstance(node.value, Mapping):
        by_suit = (
            (suit, r) for suit, ranks in node.entries().items() for r in ranks.items(words_in)
        )
        items = [rank._replace(value=f"{suit} {rank.text()}") for suit, rank in by_suit]
    else:
        items = node.items(card_words)
    is_paired = any(isinstance(item.value, list | tuple) for item in items)
    columns = every(items, _column) if is_paired else []
    cards = [*chain(*columns)] if is_paired else [*chain(*every(items, _cards))]
    if len(set(cards)) < len(cards):
        twice = Counter(cards).most_common(1)[0][0]
        raise node.fault(f"{twice} is in this hand twice. [deal.hands]")
    return cards, columns


def _task(node: Node, seats: Seats) -> Task:
    if not isinstance(node.value, Mapping):
        return Task(read_card(node))
    faults = Faults()
    keys = node.table(("card", "owner", "token"), faults)
    if "card" not in keys:
        faults.add(node.fault('a task needs a "card".'))
    card = faults.each([keys["card"]] if "card" in keys else [], read_card)
    owner: Seat | None = faults.read(keys.get("owner"), seats.read, None)
    token = faults.read(keys.get("token"), read_token, None)
    faults.check()
    return Task(card[0], owner, token)


def _tasks(node: Node, seats: Seats) -> tuple[Task, ...]:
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


def _roles(node: Node, mission: Mission, seats: Seats) -> tuple[tuple[str, Seat], ...]:
    names = [role.name for role in mission.roles]
    if not names and node.entries():
        raise node.fault("the mission has no roles.")
    faults = Faults()
    given = node.table(names, faults)
    filled = sorted((name, faults.read(value, seats.read, 0)) for name, value in given.items())
    faults.check()
    return tuple(filled)


def refusal(document: Node, record: Record, made: int, illegal: IllegalMove) -> IllegalMove:
    """An illegal move with its place. Seats that count from 1 are a common cause."""
    reason = f"{move_nodes(document)[made].place}: {illegal.reason}"
    owners = [task.owner for task in record.start.tasks]
    if 0 not in (*owners, *(move.seat for move in record.moves)) and not record.start.names:
        lowered = [replace(m, seat=m.seat - 1) if m.seat else m for m in record.moves[: made + 1]]
        if not replay(Record(record.start, tuple(lowered))).illegal:
            reason += " Seats count from 0, and these seem to count from 1."
    return IllegalMove(illegal.rule, with_names(reason, record.start.names))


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


def _check_start(start: Start, document: Node, keys: dict[str, Node], hands: list[Node]) -> None:
    faults, table = Faults(), start.table
    for seat, hand in enumerate(start.hands):
        same = [other for other, cards in enumerate(start.hands) if cards == hand]
        if hand and same[0] == seat and same[1:]:
            cause = f"seats {listed(same)} have the same hand. [deal.hands]"
            raise hands[same[1]].called("hands").fault(cause)
    held = sum(map(len, start.hands))
    if 0 < held <= len(table.deck) - table.seats and max(map(len, start.hands)) < table.tricks:
        cause = f"the hands have {counted(held, 'card')}, and a deal has {len(table.deck)}."
        advice = 'For an endgame, add the seat that leads, as in "leader": 0.'
        raise keys["hands"].fault(f"{cause} {advice} [deal.hands]")
    for misdeal in misdeals(start):
        node = keys.get(misdeal.part) or (keys["hands"] if misdeal.part == "variant" else document)
        if misdeal.item is not None:
            node = (hands if misdeal.part == "hands" else node.items(card_words))[misdeal.item]
        faults.add(
            node.called(keys.get(misdeal.part, node).label).fault(
                f"{misdeal.reason}. [{misdeal.rule}]"
            )
        )
    faults.check()
    if start.roles:
        state = begin(start)
        waiting, taken = roles.unfilled(state), roles.taken_seats(state)
        if not roles.can_fill(start.table, waiting, taken, state.commander, start.jarvis):
            raise keys["roles"].fault("this leaves nobody for another role. [role.different]")


def _lists_names(document: Node) -> bool:
    """Other programs' files often call the names `players`."""
    return bool((players := document.find("players")) and isinstance(players.value, list))


def record_from(document: Node, readings: Mapping[str, str] | None = None) -> Record:
    """A game from its data, or an error with its faults. `readings` override its rulings."""
    document.check_format()
    if is_campaign(document):
        raise document.fault("this is a campaign, and a game is wanted here. Try: crew play")
    if not document.find("hands") and (document.find("goals") or document.find("title")):
        raise document.fault("this is a mission, and a game is wanted here. Try: crew deal")
    faults = Faults()
    keys = document.table(GAME_KEYS, faults, {"players": "names"} if _lists_names(document) else {})
    if "hands" not in keys:
        faults.add(document.fault('a game needs "hands".'))
        faults.check()
    nobody: tuple[list[Node], tuple[str, ...]] = [], ()
    hand_nodes, names = faults.read(keys["hands"], lambda _: seated(keys), nobody)
    if not hand_nodes:
        faults.check()
    hand_nodes = [hand.called(f"hand of seat {seat}") for seat, hand in enumerate(hand_nodes)]
    seats = Seats(len(hand_nodes) if len(hand_nodes) >= 3 else 5, names)
    leader = faults.read(keys.get("leader"), seats.read, None)
    hands = faults.each(hand_nodes, _hand)
    mission = faults.read(keys.get("mission"), _mission, None)
    variant: Variant = faults.read(
        keys.get("variant"), lambda node: node.word(CREW_SIZES, "variant"), "standard"
    )
    rulings = faults.read(keys.get("rulings"), rulings_from, Rulings())
    tasks = faults.read(keys.get("tasks"), partial(_tasks, seats=seats), tuple[Task, ...]())
    moves: list[Move] = faults.each(
        faults.read(document, partial(move_nodes, seats=0 if "leader" in keys else seats.size), []),
        lambda node: read_move(node, seats),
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
        tasks=_with_tokens(tasks, mission)
        if len(tasks) >= table.task_count or leader is None
        else tasks,
        roles=_roles(keys["roles"], mission, seats) if "roles" in keys else (),
        jarvis=jarvis,
        columns=() if jarvis is None else tuple(hands[jarvis][1]),
        names=names,
    )
    is_endgame = (
        sum(map(len, start.hands)) < len(table.deck) and table.players in CREW_SIZES[variant]
    )
    if leader is not None and is_endgame:
        start = endgame(start, leader, keys)
    _check_start(start, document, keys, hand_nodes)
    if leader not in (None, commander(start)):
        cause = f"no card is played yet, so seat {commander(start)} leads, who has R4."
        raise keys["leader"].fault(f"{cause} [trick.lead]")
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
    if start.names or start.leader is not None:
        data["format"] = FORMAT
    hands = [
        [list(map(str, column)) for column in start.columns]
        if seat == start.jarvis
        else list(map(str, in_order(hand)))
        for seat, hand in enumerate(start.hands)
    ]
    parts = {
        "variant": table.variant != "standard" and table.variant,
        "rulings": table.rulings.departures(),
        "names": list(start.names),
        "hands": hands,
        "tasks": list(map(_task_data, start.tasks)),
        "roles": dict(start.roles),
        "moves": list(map(str, record.moves)),
    }
    data |= {key: value for key, value in parts.items() if value}
    return data | ({} if start.leader is None else {"leader": start.leader}) | record.labels
