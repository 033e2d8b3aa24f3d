"""The count of the faults that a fresh run catches says no more than the machine sees."""

from dataclasses import replace

import pytest
from hypothesis import strategies as st

from crew.constraints import tricks
from crew.constraints.rules import as_written
from crew.model.table import Table
from proofs.fault import alter
from tests.agreement import fresh
from tests.agreement.hunt import IN_PLAY, caught, replayed
from tests.agreement.machine import again, play
from tests.agreement.reach import Reach
from tests.agreement.tables import LOGBOOK
from tests.agreement.watching import watching


@pytest.fixture(scope="module")
def attempts():
    play("example", st.just(Table.of(LOGBOOK["mission-1"], 4)), 1, reach := Reach(seed=0))
    return reach.attempts


def test_a_script_gives_the_same_game_and_the_same_offers_again(attempts):
    pair = again(attempts[-1].script)
    assert (pair.record, pair.offers) == (attempts[-1].record, attempts[-1].offers)


def test_a_fault_escapes_unless_the_machine_meets_a_disagreement(attempts):
    met = ["engine follow-optional", "engine shows-rocket", "constraints trick.follow-dropped"]
    not_met = ["engine omega-unchecked", "constraints jarvis-never-uncovers"]
    faults = {name: IN_PLAY[name] for name in met + not_met}
    assert list(fresh.escaping(attempts, faults)) == not_met


def test_another_answer_is_not_yet_a_catch(attempts):
    def with_a_suit_that_never_wins(cards, led):
        return {"no suit": False} | tricks.winning_suit.written(cards, led)

    harmless = {"harmless": alter(tricks.winning_suit, "", with_a_suit_that_never_wins)}
    with watching(harmless) as differing:
        replayed(attempts[0])
    assert differing == {"harmless"}
    assert fresh.escaping(attempts[:1], harmless) == harmless


def test_watching_misses_no_fault_that_shows_and_leaves_none_behind(attempts):
    first = attempts[0]
    short = first._replace(record=replace(first.record, moves=first.record.moves[:1]), offers=[])
    with watching(IN_PLAY) as differing:
        replayed(short)
    assert as_written()
    unwatched = IN_PLAY.keys() - differing
    assert "engine omega-unchecked" in unwatched and "constraints task.draft-dropped" in differing
    assert not any(caught(IN_PLAY[name], replayed, short) for name in sorted(unwatched)[::5])


def test_nine_in_ten_must_be_caught():
    most = len(IN_PLAY) // 10
    escaped = dict(list(IN_PLAY.items())[: most + 1])
    assert not fresh.are_few(escaped) and fresh.are_few(list(escaped)[:most])
    assert all(f"ESCAPED {name}: " in fresh.report(escaped) for name in escaped)
