"""The walk over a record."""

import pytest

from crew.api.game import record_of
from crew.constraints import KnownGame
from crew.engine import History, radio
from crew.model.cards import Card
from crew.model.errors import IllegalMove
from crew.model.moves import Play
from crew.model.record import Record
from tests.scripted import scripted

TRICKS = "P9 G9 P1 P2", "B1 B8 B2 B3", "G1 Y1 Y2 Y3"
LOST_IN_TRICK_2 = {"goals": {"it": {"count": "tricks", "won_with": "B8", "exactly": 0}}}


def walked(*cards):
    start = record_of(scripted(*TRICKS, mission=LOST_IN_TRICK_2)).start
    return History.of(Record(start, tuple(Play(Card(c)) for c in " ".join(cards).split())))


def test_an_illegal_move_is_refused_only_before_the_verdict():
    early, late = walked("P9 P9"), walked("P9 G9 P1 P2 B1 B8 B2 B3", "P9")
    assert (early.illegal.rule, early.refused, len(early.moves)) == ("trick.held", Play("P9"), 1)
    assert (late.illegal.rule, late.refused, len(late.moves)) == ("trick.held", None, 8)


def test_a_signal_after_the_verdict_is_judged_as_if_the_attempt_were_open():
    lost = walked("P9 G9 P1 P2 B1 B8 B2 B3")
    signal = next(radio.signals(lost.state))
    logged = lost.then(signal, signal)
    assert (logged.moves[8:], logged.illegal.rule) == ((signal,), "radio.once")
    assert logged.state.verdict == lost.state.verdict
    known = KnownGame.of(lost.state.start, lost.moves)
    assert known.play_on(signal).verdict == known.verdict
    with pytest.raises(IllegalMove, match=r"radio\.once"):
        known.play_on(signal).play_on(signal)
    for strict in lost.after, known.after:
        with pytest.raises(IllegalMove, match=r"verdict\.final"):
            strict(signal)


def test_what_follows_the_verdict_can_be_cut_off():
    whole, unfinished = walked("P9 G9 P1 P2 B1 B8 B2 B3 G1 Y1"), walked("P9 G9")
    assert whole.to_verdict() == History(whole.states[:9], whole.moves[:8])
    assert unfinished.to_verdict() is unfinished


def test_a_part_of_a_record_can_go_on_in_another_way():
    game = walked("P9 G9 P1")
    assert game.up_to(1, Play("R4")) == Record(game.state.start, (Play("P9"), Play("R4")))


def test_one_more_move_is_made_or_refused_at_once():
    assert walked("P9").after(Play(Card("G9"))) == walked("P9 G9")
    with pytest.raises(IllegalMove):
        walked("P9").after(Play(Card("P9")))
