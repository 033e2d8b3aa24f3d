"""Unfinished games, cut from the won ones: what is legal now, and moves that must be refused."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import TypeAlias

from crew import engine, files
from crew.conform.vectors import Vector
from crew.engine import radio
from crew.generate.offers import every_move
from crew.model.mission import Mission
from crew.model.moves import HandOver, Move, Play, Radio
from crew.model.record import Record
from crew.model.table import deck_of
from tests.vectors.making.finding import CREWS
from tests.vectors.making.judging import Unfit, cited, vector_of
from tests.vectors.making.probes import Moment, Probe, must_follow, probes

Maker: TypeAlias = Callable[[str], Vector]
"""It makes a vector, given its id."""


def makers(vectors: Mapping[str, Vector]) -> Iterator[tuple[str, Maker]]:
    """The id of each vector of this kind, and how to cut it from the won games among these."""
    positions = {
        name: vector
        for name, vector in vectors.items()
        if vector["accept"] == ["won"]
        and {*vector["features"]} <= {"jarvis", "challenge"}
        and "rulings" not in vector["game"]
    }

    @cache
    def shortest_first(label: str) -> list[Moment]:
        found = (now for name in positions if label in name for now in _moments(positions[name]))
        return sorted(found, key=lambda now: len(now.record.moves))

    def probed(label: str, probe: Probe, name: str) -> Vector:
        return _probed(probe, shortest_first(label), name)

    for crew, (_, variant) in CREWS.items():
        for probe in probes(list(dict.fromkeys(card.suit for card in deck_of(variant)))):
            yield f"tricks-{crew}-{probe.name}", partial(probed, f"-{crew}-", probe)
    for number in files.LOGBOOK:
        mission, four, five = (
            files.logbook_mission(number),
            f"m{number:02}-4p-",
            f"m{number:02}-5p-",
        )
        if mission.exchange_after is None:
            for probe in must_follow("suit", "After trick 1", lambda now: now.state.tricks):
                yield four + probe.name, partial(probed, four, probe)
        if won := vectors.get(f"{five}won"):
            yield from ((five + name, make) for name, make in _signals(mission, won))
        if set_up := vectors.get(f"{five}set-up-won"):
            yield from ((five + name, make) for name, make in _set_up(mission, set_up))


def _moments(vector: Vector) -> Iterator[Moment]:
    history = engine.History.of(files.record_from(files.Node(vector["game"]))).to_verdict()
    for made, move in enumerate(history.moves):
        if isinstance(move, Play):
            yield Moment(history.up_to(made), history.states[made])


def _before_trick(vector: Vector, trick: int) -> Moment:
    return next(now for now in _moments(vector) if len(now.state.tricks) + 1 == trick)


def _then(now: Moment, move: Move) -> Record:
    return Record(now.record.start, (*now.record.moves, move))


def _first_fit(name: str, point: str, clause: str, legal: bool, games: Iterable[Record]) -> Vector:
    """The first game that is open, or ends in an illegal move, and has no certain verdict."""
    head = cited(name, point, [clause], [] if legal else [clause])
    for record in games:
        with suppress(Unfit):
            return vector_of(head, record, "open" if legal else "illegal")
    raise Unfit("no won game has such a moment")


def _probed(probe: Probe, moments: Sequence[Moment], name: str) -> Vector:
    suitable = filter(probe.suits, moments)
    if not probe.offers:
        return _first_fit(name, probe.point, probe.clause, True, (now.record for now in suitable))
    games = (_then(now, move) for now in suitable for move in probe.refused(now)[:1])
    return _first_fit(name, probe.point, probe.clause, False, games)


def _signals(mission: Mission, won: Vector) -> Iterator[tuple[str, Maker]]:
    """The mission's radio opens when it should, and takes marks or not."""
    opens, dead_zone = mission.radio.from_trick, mission.radio.dead_zone

    def signal(trick: int, marked: bool, clause: str, legal: bool, name: str) -> Vector:
        now = _before_trick(won, trick)
        signals = (
            Radio(move.seat, move.card, mark if marked else None)
            for move in radio.signals(now.state)
            for mark in radio.true_marks(
                now.state.hands[move.seat], move.card, now.state.table.rulings
            )
        )
        point = f"A card is shown {'with' if marked else 'without'} a mark before trick {trick}."
        return _first_fit(name, point, clause, legal, (_then(now, move) for move in signals))

    clause = "radio.dead-zone" if dead_zone else "radio.disruption" if opens > 1 else "radio.timing"
    yield "radio-used", partial(signal, opens, not dead_zone, clause, True)
    if dead_zone:
        yield "radio-marked", partial(signal, opens, True, clause, False)
    if opens > 1:
        yield "radio-too-soon", partial(signal, opens - 1, not dead_zone, "radio.disruption", False)


def _set_up(mission: Mission, won: Vector) -> Iterator[tuple[str, Maker]]:
    """The mission has its own steps, and no others."""

    def listed(when: str, made: int | None, name: str) -> Vector:
        record = _before_trick(won, 1).record
        head = cited(name, f"Every legal move {when} the set-up.", ["setup.order"], [])
        return vector_of(head, replace(record, moves=record.moves[:made]), "open", list_moves=True)

    def handed_over(legal: bool, name: str) -> Vector:
        now = _before_trick(won, 1)
        games = (
            _then(now, move)
            for move in every_move(now.state, HandOver)
            if move.seat != move.owner
            and (move.card, move.seat) in [(task.card, task.owner) for task in now.state.tasks]
        )
        clause = "task.hand-over" if legal else "setup.order"
        return _first_fit(name, "One of five players hands over a task.", clause, legal, games)

    yield "moves-before-set-up", partial(listed, "before", 0)
    yield "moves-after-set-up", partial(listed, "after", None)
    if mission.tasks.count:
        yield "hand-over", partial(handed_over, mission.tasks.hand_over)
