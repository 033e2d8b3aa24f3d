"""Which clauses could be behind one wrong reply. `evidence` chooses among them."""

from collections.abc import Collection, Iterable
from types import UnionType
from typing import NamedTuple

from crew import engine
from crew.conform import situations
from crew.conform.situations import Situation
from crew.engine import History, State, jarvis
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.generate.offers import broken_by
from crew.model.cards import Card, Seat
from crew.model.clauses import clauses
from crew.model.moves import Bid, Draw, HandOver, Move, Pass, Play, Radio, Shift, Swap

_SEEN_BY = {
    "tasks": "view.tasks",
    "last_trick": "view.last-trick",
    **dict.fromkeys(("bid", "bids"), "view.bid"),
    "mark": "radio.stale",
    **dict.fromkeys(("shown", "reminder", "token"), "radio.reminder"),
}
IN_A_VIEW = frozenset(map(Situation, ("view.hands", *_SEEN_BY.values())))
_OF_THE_LEAD = ("deal.commander", "trick.lead", "trick.highest", "trick.trump")


class Suspects(NamedTuple):
    """What a failure points to, the likeliest first, and what may have caused it unseen."""

    likely: tuple[Situation, ...]
    possible: tuple[Situation, ...] = ()

    @classmethod
    def of(cls, likely: Iterable[Situation], *possible: Iterable[Situation]) -> "Suspects":
        first = tuple(dict.fromkeys(likely))
        others = dict.fromkeys(each for some in possible for each in some if each not in first)
        return cls(first, tuple(others))

    @property
    def every(self) -> tuple[Situation, ...]:
        return self.likely + self.possible


def only(clause: str) -> Suspects:
    return Suspects((Situation(clause),))


def _leads(state: State, seat: Seat | None) -> list[Situation]:
    """The mistakes that would give this seat the lead, or any other than the right one."""
    fitting = situations.of_lead(state).items()
    return [
        why for why, to in fitting if seat != state.leader and (None in (seat, to) or to == seat)
    ]


def _made(game: History, kind: type | UnionType) -> list[Situation]:
    made = zip(game.states, game.moves, strict=False)
    return [situations.of_move(state, move)[0] for state, move in made if isinstance(move, kind)]


def _behind_the_cards(game: History, move: Move | None = None) -> list[Situation]:
    """What moves cards, or settles who begins the set-up, and so goes wrong before it shows."""
    if move is None or isinstance(move, Play | Radio | Pass | Draw):
        return _made(game, Pass | Draw)
    return [why for why in situations.of_lead(game.states[0]) if why.clause == "deal.commander"]


def _behind_the_mission(game: History) -> list[Situation]:
    """The same for what settles who must do what."""
    return [*situations.of_start(game.states[0]), *_made(game, Swap | Shift | HandOver | Bid)]


def holder_of(state: State, cards: Collection[Card]) -> Seat | None:
    """The seat that holds all these cards."""
    held = (seat for seat in state.seats if jarvis.cards_of(state, seat).issuperset(cards))
    return next(held, None) if cards else None


def for_turn(game: History, seat: Seat | None) -> Suspects:
    """Another seat is to play in the engine than in the reference."""
    state = game.state
    likely = ([] if state.trick else _leads(state, seat)) or [Situation("trick.turn")]
    return Suspects.of(likely, _behind_the_cards(game))


def for_cards(game: History, legal: Collection[Card], turn: Seat | None) -> Suspects:
    """The engine lists the wrong legal cards."""
    state, right = game.state, engine.legal_cards(game.state)
    seat = next_player(state)
    if not (right and legal):
        exchanges = state.table.mission.exchange_after and state.tricks
        return Suspects.of([Situation("exchange.draw" if exchanges else "setup.order")])
    if (playing := holder_of(state, legal)) is None:
        playing = turn
    if playing not in (None, seat):
        return for_turn(game, playing)
    disputed = set(legal).symmetric_difference(right)
    covered = disputed & jarvis.face_down(state, seat)
    cases = {
        "jarvis.face-up": covered,
        "exchange.draw": disputed & {move.card for move in state.draws},
        "distress.pass": disputed & {move.card for move in state.passes},
        "radio.held": disputed <= {move.card for move in state.signals},
        "jarvis.uncover": state.tricks and disputed & {c.face_down for c in state.start.columns},
    }
    special = [Situation(clause) for clause, holds in cases.items() if holds]
    if state.trick and set(legal) <= state.hands[seat]:
        return Suspects.of([Situation("trick.follow")], special, _behind_the_cards(game))
    return Suspects.of(special or [Situation("trick.held")], _behind_the_cards(game))


def for_refusal(game: History, move: Move, turn: Seat | None = None) -> Suspects:
    """The engine refuses a legal move, which would follow these. It has said whose `turn` it is."""
    state = game.state
    allowing = situations.of_move(state, move)
    if not isinstance(move, Play):
        return Suspects.of(allowing, _behind_the_cards(game, move))
    if turn not in (None, next_player(state)):
        return for_turn(game, turn)
    if state.step is Step.EXCHANGE:
        return only("exchange.draw")
    if turn is None and not state.trick:
        leads = _leads(state, None)
        likely = [
            *allowing[:-1],
            *(lead for lead in leads if situations.of_lead(state)[lead] is None),
        ]
        return Suspects.of(likely, leads, allowing, _behind_the_cards(game))
    return Suspects.of(allowing, _behind_the_cards(game))


def for_moves(game: History, disputed: Move) -> Suspects:
    """The engine's list of legal moves has this one wrongly, or lacks it."""
    rule = broken_by(game.state, disputed)
    return for_acceptance(game, disputed, rule) if rule else for_refusal(game, disputed)


def for_acceptance(game: History, move: Move, rule: str) -> Suspects:
    """The engine accepts a move that breaks a rule."""
    state, other = game.state, Suspects(())
    if isinstance(move, Play):
        seat = holder_of(state, [move.card]) if move.seat is None else move.seat
        if seat not in (None, next_player(state)):
            other = for_turn(game, seat)
    likely = [Situation(rule)]
    if rule == "setup.order" and isinstance(move, Swap | Shift | HandOver):
        likely.insert(0, situations.of_move(state, move)[0])
    elif isinstance(move, Radio) and rule == "radio.mark" and state.table.mission.radio.dead_zone:
        likely.insert(0, Situation("radio.dead-zone"))
    return Suspects.of(likely, other.likely, _behind_the_cards(game, move))


def for_verdict(game: History, said: str, other_end: str | None = None) -> Suspects:
    """The engine's result is wrong. If it is too early, `other_end` is how the game can end."""
    decided = game.to_verdict()
    state = decided.state
    latest, goals = situations.of_judging(state), situations.of_goals(state.table)
    unseen = [
        *goals,
        *situations.of_length(state),
        *(_leads(state, None) if state.tricks and not state.trick else ()),
    ]
    if said == "lost":
        before = reversed(situations.after_tricks(decided))
        sooner = [situation for each in before for situation in situations.of_judging(each)]
        bounds = [goal for goal in goals if goal.clause.startswith("goal.")]
        when = sooner if len(decided.moves) < len(game.moves) else latest
        likely = [*when, *bounds] or sooner or [Situation("verdict.won")]
        return Suspects.of(likely, sooner, unseen, _behind_the_mission(decided))
    if state.verdict.rule:
        return Suspects.of(
            [Situation(state.verdict.rule)], latest, unseen, _behind_the_mission(decided)
        )
    cause = Situation(other_end or "verdict.won")
    if latest or any(goal.standing == "safe" for goal in state.goals):
        cause = Situation("verdict.won", "the mission is partly done")
    return Suspects.of([cause], unseen, _behind_the_mission(decided))


def for_view(game: History, path: list[str], is_hidden: bool) -> Suspects:
    """The part of a view that these keys lead to is wrong, or shown although it `is_hidden`."""
    state, keys = game.state, set(path)
    seen = next(([Situation(_SEEN_BY[key])] for key in path if key in _SEEN_BY), [])
    if seen and is_hidden:
        return Suspects.of(seen)
    if keys & {"commander", "leader", "turn", "winner", "won_with"}:
        return Suspects.of(
            [*seen, *_leads(game.states[0] if "commander" in keys else state, None)],
            _behind_the_cards(game),
        )
    if "roles" in keys:
        seen.append(Situation("role.left-of"))
    if {"seats", "token"} <= keys and state.table.mission.radio.dead_zone:
        seen.append(Situation("radio.dead-zone"))
    if keys & {"tasks", "roles", "bid", "bids"}:
        return Suspects.of(seen, _behind_the_mission(game))
    shown = [Situation("radio.held")] * bool(state.signals)
    return Suspects.of(seen or [Situation("view.hands")], _behind_the_cards(game), shown)


def heeding(suspects: Suspects, game: History, said: dict[str, object]) -> Suspects:
    """The same in the light of any `winners` that the engine gives, and any `rule`."""
    winners, rule = said.get("winners"), said.get("rule")
    if isinstance(winners, list) and all(type(seat) is int for seat in winners):
        for state, winner in zip(situations.after_tricks(game), winners, strict=False):
            if winner != state.leader:
                return Suspects.of(w for w in _leads(state, winner) if w.clause != "trick.lead")
        if len(winners) >= len(game.to_verdict().state.tricks):
            suspects = _without(suspects, "trick.highest", "trick.trump")
    cited = clauses().get(rule) if isinstance(rule, str) else None
    if cited and cited.kind == {"lost": "loss", "illegal": "move"}.get(str(said.get("result"))):
        causes = [cited.id, *_OF_THE_LEAD]
        causes += ["token.same-trick"] if cited.id.startswith("token.") else []
        fitting = [each for each in suspects.likely if each.clause in causes]
        return Suspects.of(fitting or [Situation(cited.id)], suspects.every)
    return suspects


def _without(suspects: Suspects, *cleared: str) -> Suspects:
    likely, possible = ([s for s in some if s.clause not in cleared] for some in suspects)
    return Suspects.of(likely, possible) if likely else suspects
