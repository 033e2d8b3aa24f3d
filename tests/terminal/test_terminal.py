"""`crew play` in a pseudo-terminal, read back through a terminal emulator with scrollback."""

import os
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from crew import Game
from crew.cli import main

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

ROWS, COLUMNS = 2, 80
"""So few rows that every hand runs into the scrollback."""

ENDLESS_THOUGHT = """
import sys, time, crew.analysis.solve
from crew.cli import main
def solve(*_, **__):
    print("solving", flush=True)
    time.sleep(600)
crew.analysis.solve.solve = solve
main(sys.argv[1:])
"""


class Console:
    def __init__(self, arguments, program=("-m", "crew")):
        self.screen = pyte.HistoryScreen(COLUMNS, ROWS, history=10_000)
        self.write = pyte.Stream(self.screen).feed
        self.child = pexpect.spawn(
            sys.executable,
            [*program, "play", *shlex.split(arguments)],
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
            timeout=120,
            env=os.environ | {"COLUMNS": str(COLUMNS)},
            preexec_fn=lambda: [signal.signal(s, signal.SIG_DFL) for s in (1, 2)],
        )
        self.child.delaybeforesend = None

    def wait(self, pattern=r"\n(seat \d)?> $"):
        self.child.expect(pattern)
        self.write(self.child.before + (self.child.after if pattern is not pexpect.EOF else ""))
        return self.text

    def type(self, line=""):
        self.child.sendline(line)
        return self.wait()

    def end(self):
        self.wait(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus

    @property
    def text(self):
        """All that can be seen, also by scrolling back."""
        above = ["".join(row[x].data for x in range(COLUMNS)) for row in self.screen.history.top]
        return "\n".join(line.rstrip() for line in [*above, *self.screen.display]).strip()

    @property
    def cards(self):
        return set(re.findall(r"\b[PBGYR][1-9]\b", self.text))


@pytest.fixture
def console():
    started = []

    def start(*arguments):
        started.append(Console(*arguments))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


def on_the_table(game):
    view = game.view(0)
    shown = [card for seat in view.seats for card in (seat.shown, *seat.face_up)]
    last = view.last_trick.cards if view.last_trick else ()
    return {*(task.card for task in view.tasks), *shown, *view.trick, *last} - {None}


class Evening:
    """People at a console, beside a game that says what each of them may see."""

    def __init__(self, console, game):
        self.console, self.game = console, game
        console.wait()

    def check(self, seat=None):
        own = set()
        if seat is not None:
            view = self.game.view(seat)
            own = {*view.hand, *([view.passed] if view.passed and not self.game.tricks else [])}
            assert self.console.text.endswith(f"seat {seat}>")
        assert self.console.cards == on_the_table(self.game) | own

    def move(self, seat, typed, move, take=""):
        if not self.console.text.endswith(f"seat {seat}>"):
            self.check()
            self.console.type(take)
        self.check(seat)
        self.say(typed, move)

    def say(self, typed, move):
        self.game = self.game.play(move)
        self.console.child.sendline(typed)
        if self.game.verdict.result == "open":
            self.console.wait()


def test_five_people_see_only_their_own_views_from_the_distribution_to_the_verdict(console):
    game = Game.deal(32, 5, seed=1)
    table = Evening(console("32 --players 5 --seed 1 --output evening.json"), game)
    for task in game.tasks:
        for seat in ((game.commander + places) % 5 for places in range(1, 5)):
            table.move(seat, "No", f"{seat} answer no")
        assignment = table.game.legal_moves[0]
        assert task.card in assignment
        table.move(game.commander, assignment[-1], assignment)
    assert "hand-over TASK SEAT, distress left|right, radio CARD" in table.console.text
    hand_over = table.game.legal_moves[0]
    table.say(f"hand over {hand_over[-4:-2]} to seat {hand_over[-1]}", hand_over)
    table.say("distress right", "crew distress right")
    for seat in range(5):
        card = table.game.view(seat).hand[0]
        table.move(seat, card.lower(), f"{seat} pass {card}")
    other = (game.commander + 2) % 5
    signal_ = table.game.view(other).legal_moves[0]
    table.move(other, f"radio {signal_.split()[2]}", signal_, take=f"seat {other}")
    while table.game.verdict.result == "open":
        card = table.game.legal_cards[-1]
        table.move(table.game.turn, f"{card.suit} {card.rank}", card)
    assert table.console.end() == 0
    assert f"[{table.game.verdict.rule}]" in table.console.text
    assert Game.load("evening.json").moves == table.game.moves


def test_nobody_can_look_at_or_try_another_hand(console):
    game = Game.deal(16, 3, seed=1)
    leader, other = game.commander, (game.commander + 1) % 3
    people = console("16 --players 3 --seed 1")
    people.wait()
    for card in game.hands[leader], game.hands[other]:
        assert people.type(min(card).lower()).endswith("and a number.\n>")
    people.type(str(other))
    assert people.cards == set(game.hands[other])
    assert f"That is for seat {leader}" in people.type(f"{leader} radio p1")
    assert f"seat {leader} leads this trick. [trick.lead]" in people.type("p1")
    people.type(f"seat {leader}")
    assert people.cards == set()
    people.type()
    assert people.cards == set(game.hands[leader])


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_stopping_hides_the_hand_and_saves_a_game_that_resumes(console, key, status):
    Path("crew-game-1.json").write_text("somebody's file")
    game = Game.deal(1, 2, seed=1)
    people = console("1 --players 2 --seed 1")
    people.wait()
    people.type()
    people.type(game.tasks[0].card)
    assert people.cards >= set(game.hands[game.commander])
    people.child.sendcontrol(key)
    assert (people.end(), people.cards) == (status, set())
    assert Path("crew-game-1.json").read_text() == "somebody's file"
    assert "takes task" in CliRunner().invoke(main, ["replay", "crew-game-2.json"]).output

    resumed = console(people.text.partition("crew play")[2])
    resumed.wait()
    assert "Play: " in resumed.type()
    resumed.type("r4")
    resumed.child.sendline("quit")
    assert resumed.end() == 0
    assert Game.load("crew-game-3.json") == game.play(game.legal_moves[0], "R4")
    assert len(Game.load("crew-game-2.json").moves) == 1


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_the_game_is_saved_while_the_computer_thinks(console, stop):
    game = Game.deal(2, 3, seed=1)
    arguments = f"2 --players 3 --seed 1 --open-hands --computer {(game.commander + 1) % 3}"
    people = console(arguments, ("-c", ENDLESS_THOUGHT))
    assert "It sees all hands." in people.wait()
    people.type()
    people.child.sendline(game.tasks[0].card)
    people.wait("solving")
    assert people.cards == set()
    people.child.kill(getattr(signal, stop))
    assert people.end() == 130
    assert Game.load("crew-game-1.json") == game.play(game.legal_moves[0])


def test_a_lone_person_is_given_time_for_the_radio_before_the_computer_leads(console):
    game = Game.deal(16, 3, seed=1)
    seat = (game.commander + 1) % 3
    others = " ".join(f"--computer {other}" for other in range(3) if other != seat)
    person = console(f"16 --players 3 --seed 1 --open-hands {others}")
    assert "Press Enter to let the computer move." in person.wait()
    assert "[radio.no-rocket]" in person.type("radio r1")
    assert "This trick" in person.type()
    assert "[radio.timing]" in person.type(f"radio {min(game.hands[seat])}")
