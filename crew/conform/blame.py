"""Which clause a wrong reply offends, and whether another ruling would excuse it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from crew import engine
from crew.conform.findings import Data, Finding
from crew.engine import State, jarvis, passing
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.model.cards import ROCKET, Card
from crew.model.clauses import clauses
from crew.model.goals import AfterEveryTrick, AtTheEnd, InOrder
from crew.model.mission import RadioRules
from crew.model.moves import (
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)
from crew.model.phrases import found_in
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.tasks import ARROWS, OMEGA

_ALLOWED_BY: Final[dict[type, str]] = {
    Play: "trick.follow",
    Radio: "radio.mark",
    Swap: "token.swap",
    Shift: "token.shift",
    Answer: "setup.answer",
    Appoint: "role.pick",
    Draft: "role.draft",
    Bid: "setup.bid",
    Take: "task.draft",
    Assign: "task.distribution",
    HandOver: "task.hand-over",
    Distress: "distress.pass",
    Pass: "distress.pass",
    Draw: "exchange.draw",
}
_SEEN_BY: Final = {
    "tasks": "view.tasks",
    "last_trick": "view.last-trick",
    "bids": "view.bid",
    "mark": "radio.stale",
    **dict.fromkeys(("shown", "reminder", "token"), "radio.reminder"),
}


def _cited(reply: Data, kind: str) -> str | None:
    rule = reply.get("rule")
    clause = clauses().get(rule) if isinstance(rule, str) else None
    return clause.id if clause and clause.kind == kind else None


def for_cards(state: State, legal: Collection[Card]) -> str:
    """The clause behind a wrong list of legal cards, judged by whose cards they are."""
    seat, cards = next_player(state), set(legal)
    if not engine.legal_cards(state):
        return "setup.order"
    if cards and cards <= state.hands[seat] and state.trick:
        return "trick.follow"
    if cards and any(cards <= state.hands[other] for other in state.seats if other != seat):
        return _for_turn(state)
    disputed = cards.symmetric_difference(engine.legal_cards(state))
    if disputed & {move.card for move in state.draws}:
        return "exchange.draw"
    if disputed & {move.card for move in state.passes}:
        return "distress.pass"
    if disputed & {column.face_down for column in state.start.columns}:
        return "jarvis.face-up" if disputed & jarvis.face_down(state, seat) else "jarvis.uncover"
    return "trick.follow" if state.trick and cards <= state.hands[seat] else "trick.held"


def _for_turn(state: State) -> str:
    if state.trick:
        return "trick.turn"
    if not state.tricks:
        return "trick.lead"
    return "trick.trump" if state.tricks[-1].won_with.suit == ROCKET else "trick.highest"


def for_refusal(state: State, move: Move, reply: Data) -> str:
    """The clause that allows a move which the engine refuses."""
    if isinstance(move, Play) and move.seat is not None and not state.trick:
        return _for_turn(state)
    if isinstance(move, Radio) and (radio := state.table.mission.radio) != RadioRules():
        if radio.from_trick > 1:
            return "radio.disruption"
        return "radio.dead-zone" if radio.dead_zone else "radio.silent"
    if isinstance(move, Assign) and move.card is None:
        return "task.decision"
    if isinstance(move, Draft) and move.role is None:
        return "role.pass"
    if isinstance(move, Bid) and state.table.mission.role_bids:
        return "role.bid"
    if state.step is Step.EXCHANGE and not passing.exchange_under_way(state):
        return "exchange.draw"
    return _cited(reply, "move") or _ALLOWED_BY[type(move)]


def for_verdict(state: State, reply: Data) -> str:
    """The clause that the engine overlooks, or for a false loss the one that it misapplies."""
    if reply["result"] != "lost":
        return state.verdict.rule or "verdict.won"
    if cited := _cited(reply, "loss"):
        return cited
    judged = state.tricks[: state.verdict.trick][-1:]
    done = [task for trick in judged for task in state.tasks if task.card in trick.cards]
    tokens = [task.token for task in done if task.token]
    if tokens and len(done) > 1:
        return "token.same-trick"
    if tokens:
        arrow = tokens[0] in ARROWS
        return "token.arrow" if arrow else "token.omega" if tokens[0] == OMEGA else "token.number"
    for claim in found_in(state.table.claims, AtTheEnd | AfterEveryTrick)[:1]:
        if isinstance(claim, AfterEveryTrick):
            return "goal.balance"
        if isinstance(claim.tally, InOrder):
            return "goal.order"
        return "goal.too-few" if claim.at_least else "goal.too-many"
    return "task.owner"


def for_view(path: list[str]) -> str:
    """The clause behind the part of a view that these keys lead to."""
    return next((_SEEN_BY[key] for key in path if key in _SEEN_BY), "view.hands")


def under(record: Record, rulings: Rulings) -> Record:
    """The same deal and moves under other rulings."""
    table = replace(record.start.table, rulings=rulings)
    return replace(record, start=replace(record.start, table=table))


def excusing_ruling(finding: Finding) -> str | None:
    """A single other reading under which the reference gives the engine's result."""
    if not (finding.record and finding.got and finding.kind == "verdict"):
        return None
    rulings = finding.record.start.table.rulings
    for name, readings in READINGS.items():
        for reading in (reading for reading in readings if reading != rulings[name]):
            state, _, illegal = engine.replay(
                under(finding.record, rulings.updated({name: reading}))
            )
            if finding.got["result"] == ("illegal" if illegal else state.verdict.result):
                return f"{name}={reading}"
    return None
