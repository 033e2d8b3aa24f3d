"""What the screen shows. It is given a seat's view and never the state, so it cannot leak."""

from collections.abc import Iterator, Sequence
from typing import Final

import click

from crew.engine.view import SeenTask, View
from crew.files import parse_move
from crew.model.cards import Card, Seat
from crew.model.goals import CREW
from crew.model.moves import Answer, Appoint, Assign, Bid, Draft, Move, Pass, Play, Take
from crew.model.table import Table
from crew.model.wording import listed, plain
from crew.render.cards import painted, painted_hand
from crew.render.missions import mission_name, titled_goal, told
from crew.render.names import crew_name, role_name, ruling_lines
from crew.render.paragraphs import aligned, story_lines
from crew.terminal.attempt import Computer

_BIDDING: Final = {"open": "as", "secret": "in secret as", "by-the-others": "together for"}


def offered(view: View) -> list[Move]:
    """The moves in which a seat has a say now."""
    return [parse_move(text, len(view.seats)) for text in view.legal_moves]


def seat_name(view: View, seat: Seat) -> str:
    """`seat 1`, `JARVIS`."""
    return "JARVIS" if seat == view.jarvis else f"seat {seat}"


def computer_label(computer: Computer) -> str:
    """What goes wherever the computer plays."""
    seats = f"seat{'s' * (len(computer.seats) > 1)} {listed(sorted(computer.seats))}"
    sight = "It sees all hands" if computer.open_hands else "It does not see your cards"
    return f"The computer plays {seats}. {sight}."


def rules(table: Table) -> list[str]:
    """The whole mission with its story, and the rulings that differ from the defaults."""
    sentences, goals = told(table.mission, table.players, table.variant, table.rulings)
    story = story_lines(table.mission.story)
    return [*story, *map(plain, [" ".join(sentences), *goals]), *ruling_lines(table.rulings)]


def public_lines(table: Table, view: View, computer: Computer, *, in_full: bool) -> Iterator[str]:
    """What lies on the table: the same from every seat's view."""
    trick = sum(seat.tricks for seat in view.seats) + 1
    title = f"{plain(mission_name(table.mission))}, {crew_name(table.players, table.variant)}"
    yield click.style(f"{title}: trick {trick} of {table.tricks}", bold=True)
    goals = (plain(titled_goal(goal, table)) for goal in table.goals)
    yield from rules(table) if in_full else goals
    if computer.seats:
        yield computer_label(computer)
    yield ""
    yield from aligned(
        [("Seat", "Cards", "Tricks", "Radio", "Tasks" * bool(view.tasks))]
        + [_row(table, view, seat, seat in computer.seats) for seat in range(table.seats)]
    )
    yield ""
    if free := [_task(task) for task in view.tasks if task.owner is None]:
        yield f"Free tasks  {'  '.join(free)}"
    taken = dict(view.roles)
    if roles := [r.name for r in table.mission.roles if r.is_drafted and r.name not in taken]:
        yield f"Free roles  {'  '.join(roles)}"
    if view.bids:
        secret = {role for role, way in table.mission.role_bids if way == "secret"}
        made = (f"{role}: {'secret' if role in secret else bid}" for role, bid in view.bids)
        yield f"Bids        {', '.join(made)}"
    if said := [said for said in view.answers if said.about == view.answers[-1].about]:
        owned = sum(task.owner is not None for task in view.tasks)
        if not view.last_trick and said[0].about in (None, owned):
            yield "Answers     " + ", ".join(f"seat {seat}: {word}" for seat, word, _ in said)
    if view.distress and not view.last_trick:
        yield f"Distress    everyone passes a card to the {view.distress}"
    if view.jarvis is not None:
        jarvis = view.seats[view.jarvis]
        cards = " ".join(painted(card) + "*" * (card in jarvis.covering) for card in jarvis.face_up)
        yield f"JARVIS has  {cards}" + "   (* covers a card)" * bool(jarvis.covering)
    if last := view.last_trick:
        won = f"{seat_name(view, last.winner)} won"
        yield f"Last trick  {_plays(table, last.leader, last.cards)}   {won}"
    if view.trick:
        yield f"This trick  {_plays(table, view.leader, view.trick)}"


def private_lines(table: Table, view: View) -> Iterator[str]:
    """What only this seat knows."""
    yield f"Your hand   {painted_hand(view.hand)}"
    tricks = sum(seat.tricks for seat in view.seats)
    for (role, way), (_, bid) in zip(table.mission.role_bids, view.bids, strict=False):
        if way == "secret" and bid is not None:
            yield f"Secret bid  {role}: {bid}"
    if view.passed and not tricks:
        received = f", and received {painted(view.received)}" if view.received else ""
        yield f"You passed {painted(view.passed)}{received}."
    if view.drew and view.drawn_away and tricks == table.mission.exchange_after:
        yield f"In the exchange you drew {painted(view.drew)}, and lost {painted(view.drawn_away)}."


def request(table: Table, view: View, seat: Seat | None) -> str:
    """What is wanted of a seat that this view's person acts for, or of the crew."""
    moves = offered(view)
    if words := [move.word for move in moves if isinstance(move, Answer)]:
        return f"Your answer: {listed(words, 'or')}. Enter alone says nothing."
    due = [m for m in moves if isinstance(m, Play) or m.seat == seat]
    whose = " for JARVIS" * (seat is not None and seat == view.jarvis)
    for verb, kind in ("Play", Play), ("Take a task", Take), ("Pass a card", Pass):
        cards = [m.card for m in due if isinstance(m, Play | Take | Pass) and type(m) is kind]
        if cards:
            return f"{verb}{whose}: {painted_hand(cards)}"
    if bids := [move.tricks for move in due if isinstance(move, Bid)]:
        role = table.mission.role_bids[len(view.bids) :][:1]
        whose += "".join(f", {_BIDDING[way]} {role_name(name)}" for name, way in role)
        return f"Bid a number of tricks{whose}, from 0 to {max(bids)}."
    if drafts := [move for move in due if isinstance(move, Draft)]:
        options = [f"take {move.role}" if move.role else "pass" for move in drafts]
        return f"Choose{whose}: {listed(options, 'or')}."
    if picks := [move for move in due if isinstance(move, Appoint)]:
        members = listed((move.member for move in picks if move.role == picks[0].role), "or")
        picker = "The crew picks" if seat is None else "Pick"
        return f"{picker} {role_name(picks[0].role)}. Which seat: {members}?"
    gifts = [move for move in due if isinstance(move, Assign)]
    gift = f"task {painted(gifts[0].card)}" if gifts[0].card else "all the tasks"
    return f"Give {gift} to which seat: {listed((move.owner for move in gifts), 'or')}?"


def _row(table: Table, view: View, seat: Seat, is_computer: bool) -> tuple[str, ...]:
    seen = view.seats[seat]
    roles = ["commander"] * (seat == view.commander) + [r for r, at in view.roles if at == seat]
    names = ["JARVIS"] * (seat == view.jarvis) + ["computer"] * is_computer + roles
    if seen.shown:
        radio = f"{painted(seen.shown)} {seen.mark or '(no mark)'}"
    elif table.mission.radio.silent in (*roles, CREW):
        radio = "silent"
    elif seen.token and sum(s.tricks for s in view.seats) + 1 < table.mission.radio.from_trick:
        radio = f"from trick {table.mission.radio.from_trick}"
    else:
        radio = {"green": "unused", "red": "used", None: "none"}[seen.token]
    return (
        f"{seat} {', '.join(names)}",
        str(seen.cards),
        str(seen.tricks) + f" (bid {seen.bid})" * (seen.bid is not None and not view.bids),
        radio,
        ", ".join(_task(task) for task in view.tasks if task.owner == seat),
    )


def _task(task: SeenTask) -> str:
    token = f" [{task.token}]" if task.token else ""
    return (painted(task.card) if task.card else "??") + token + " done" * task.done


def _plays(table: Table, leader: Seat, cards: Sequence[Card]) -> str:
    return "  ".join(f"{(leader + n) % table.seats}:{painted(c)}" for n, c in enumerate(cards))
