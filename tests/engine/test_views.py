"""A view holds what its seat may know, and nothing else."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from crew import Game, engine
from crew.api.game import record_of
from crew.engine.view import view
from crew.model.moves import Assign, Draw, Pass
from crew.model.record import Column, Record
from tests.scripted import scripted

CREWS = [(2, None), (3, None), (3, "challenge"), (4, None), (5, None), (2, "jarvis-challenge")]
MISSIONS = [5, 6, 11, 12, 12, 12, 16, 20, 23, 24, 29, 36, 37, 46, 50]


def test_a_view_in_full():
    tricks = "P9 P1 P2 P3", "B1 B9 B2 B3", "G1 G2"
    game = scripted(*tricks, tasks=["P1 0 1", "Y1 2"], holding={3: "G3 G4"})
    seen = game.view(3)
    assert (seen.seat, seen.hand, seen.commander, seen.jarvis) == (3, game.hands[3], 0, None)
    assert (seen.leader, seen.trick, seen.turn) == (1, ("G1", "G2"), 3)
    assert seen.last_trick == (0, ("B1", "B9", "B2", "B3"), 1, "B9")
    assert [(seat.cards, seat.tricks) for seat in seen.seats] == [(8, 1), (7, 1), (7, 0), (8, 0)]
    assert seen.tasks == (("P1", 0, "1", True), ("Y1", 2, None, False))
    assert seen.legal_moves == game.legal_cards
    assert game.view(0).legal_moves == ()
    assert "P9" not in repr(seen)


def test_tasks_are_revealed_in_their_turn():
    def cards(game):
        return [task.card for task in game.view(0).tasks]

    decision = scripted(mission=20, tasks=["Y1", "Y2"])
    assert cards(decision) == [None, None]
    assert cards(decision.play("0 assign all 1")) == ["Y1", "Y2"]
    distribution = scripted(mission=24, tasks=[f"Y{rank}" for rank in range(1, 7)])
    assert cards(distribution) == ["Y1", *[None] * 5]
    later = distribution.play("2 answer yes", "0 assign Y1 1", "2 answer no")
    assert cards(later) == ["Y1", "Y2", *[None] * 4]
    assert later.view(1).answers == ((2, "yes", 0), (2, "no", 1))


def test_a_seat_knows_only_the_cards_that_it_gave_and_got():
    holding = {seat: f"B{seat + 1} G{seat + 1}" for seat in range(4)}
    passes = ["crew distress right", *(f"{seat} pass B{seat + 1}" for seat in range(4))]
    keys = {"mission": 12, "tasks": ["Y1 0", "Y2 0", "Y3 0", "Y4 0"], "holding": holding}
    early = scripted(before=passes[:-1], **keys).view(1)
    assert (early.distress, early.passed, early.received) == ("right", "B2", None)
    game = scripted("P9 P1 P2 P3", before=passes, **keys).play(
        "0 draw G4", "1 draw G1", "2 draw G2"
    )
    assert (game.view(1).drew, game.view(3).legal_moves) == (None, ())
    seen = game.play("3 draw G3").view(1)
    assert (seen.passed, seen.received, seen.drew, seen.drawn_away) == ("B2", "B3", "G1", "G2")


def some_game(chance):
    """A game stopped anywhere, with every kind of move as likely as any other."""
    players, variant = chance.choice(CREWS)
    rulings = {"exchange-radio-card": chance.choice(["spared", "drawable"])}
    seed = chance.randrange(10**6)
    game = Game.deal(chance.choice(MISSIONS), players, seed=seed, variant=variant, rulings=rulings)
    for _ in range(chance.randrange(40)):
        by_verb = {}
        for move in game.legal_moves:
            by_verb.setdefault(move.split()[1] if " " in move else "play", []).append(move)
        if by_verb:
            game = game.play(chance.choice(chance.choice(list(by_verb.values()))))
    return game


def out_of_sight(state, record, seat):
    """The unplayed cards that a seat has never seen, worked out without the view."""
    start, neighbours = record.start, (seat, (seat + 1) % state.table.seats)
    seen = {*state.gone, *state.trick, *state.hands[seat], *start.hands[seat], "R4"}
    seen |= {signal.card for signal in state.signals}
    seen |= {m.card for m in record.moves if isinstance(m, Pass) and m.seat == seat}
    if len(state.draws) == state.table.seats:
        seen |= {draw.card for draw in state.draws if draw.seat in neighbours}
    if start.jarvis is not None:
        seen |= {column.face_up for column in start.columns} | state.hands[start.jarvis]
    return [card for card in state.table.deck if card not in seen]


def with_cards_exchanged(record, one, other):
    def swap(card):
        return {one: other, other: one}.get(card, card)

    start = replace(
        record.start,
        hands=tuple(frozenset(map(swap, hand)) for hand in record.start.hands),
        columns=tuple(Column(*map(swap, column)) for column in record.start.columns),
    )
    moves = (
        replace(m, card=swap(m.card)) if isinstance(m, Pass | Draw) else m for m in record.moves
    )
    return Record(start, tuple(moves))


def with_hidden_tasks_redrawn(record, chance):
    table, tasks = record.start.table, record.start.tasks
    given_out = [move for move in record.moves if isinstance(move, Assign)]
    hidden_from = {"decision": len(tasks) if given_out else 0, "distribution": len(given_out) + 1}
    known = tasks[: hidden_from.get(table.mission.tasks.assign, len(tasks))]
    pile = [card for card in table.task_pile if card not in [task.card for task in known]]
    fresh = zip(tasks[len(known) :], chance.sample(pile, len(pile)), strict=False)
    tasks = (*known, *(task._replace(card=card) for task, card in fresh))
    return Record(replace(record.start, tasks=tasks), record.moves)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 2**32))
def test_nothing_leaks(seed):
    chance = Random(seed)
    record = record_of(some_game(chance))
    state = engine.replay(record).state
    seat = chance.choice([seat for seat in state.seats if seat != record.start.jarvis])
    other = with_hidden_tasks_redrawn(record, chance)
    for _ in range(12):
        hidden = out_of_sight(engine.replay(other).state, other, seat)
        if len(hidden) > 1:
            tried = with_cards_exchanged(other, *chance.sample(hidden, 2))
            then, _, illegal = engine.replay(tried)
            fits_public_history = not illegal and then.roles == state.roles
            other = tried if fits_public_history else other
    assert view(engine.replay(other).state, seat) == view(state, seat)


def test_the_leak_test_really_moves_hidden_cards():
    record = record_of(Game.deal(16, 4, seed=1))
    state = engine.replay(record).state
    hidden = out_of_sight(state, record, 0)
    assert len(hidden) == 30 - ("R4" not in state.hands[0])
    one, other = (min(state.hands[seat] & set(hidden)) for seat in (1, 2))
    changed = engine.replay(with_cards_exchanged(record, one, other)).state
    assert view(changed, 0) == view(state, 0)
    assert view(changed, 1) != view(state, 1)
