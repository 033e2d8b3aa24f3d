"""One attempt at the terminal: whose view is up, what is asked, and what a typed line does.

With several people, the screen between two seats shows only what lies on the table. From there
the next person takes the terminal, or somebody else does, to move out of turn.
"""

import re
from collections.abc import Iterator
from typing import Final

import click

from crew.files.node import folded
from crew.model.cards import Seat
from crew.model.errors import CrewError, InputError
from crew.model.moves import Answer, Distress, Draw, HandOver, Move, Play, Radio, Shift, Swap
from crew.terminal import screen
from crew.terminal.attempt import Attempt, is_the_crews
from crew.terminal.shorthand import HELP, is_answer, read_typed
from crew.terminal.terminal import Terminal

QUIT: Final = ("quit", "q", "exit", "save")

_TAKE_IT: Final = 'take the terminal first: press Enter, or type "seat" and a number.'
_OPTIONS: Final[dict[type[Move], str]] = {
    Swap: "swap CARD CARD",
    Shift: "shift FROM TO",
    HandOver: "hand-over TASK SEAT",
    Distress: "distress left|right",
    Radio: "radio CARD",
}


class Dialogue:
    """Runs an attempt to its verdict. `quit` and the end of input raise `EOFError`."""

    def __init__(self, attempt: Attempt, terminal: Terminal) -> None:
        self._attempt, self._terminal = attempt, terminal
        self.secret = terminal.live and len(attempt.people) > 1
        """Whether hands are hidden between seats."""
        self._holder: Seat | None = None
        """Who has taken the terminal."""
        self._briefed: set[Seat | None] = set()

    def run(self) -> None:
        attempt = self._attempt
        while attempt.is_open:
            if attempt.draw_by_chance():
                continue
            if self._called() is None and not attempt.closing():
                self._computer_moves(agreed=False)
            else:
                self._converse()

    def _called(self) -> Seat | None:
        """The person who is waited for. None if it is the computer's move."""
        if self._attempt.computer_may_speak:
            return None
        asked = self._attempt.asked()
        return self._attempt.person_for(self._attempt.turn) if asked is None else asked

    def _viewer(self) -> Seat | None:
        """Whose hand is on the screen."""
        if self.secret or self._holder is not None:
            return self._holder
        called = self._called()
        return self._attempt.people[0] if called is None else called

    def _computer_moves(self, *, agreed: bool) -> None:
        attempt, self._holder = self._attempt, None
        if self._terminal.live:
            if self.secret:
                self._terminal.new_page(secret=True)
            self._terminal.say(["The computer is thinking..."])
        attempt.let_computer_move(agreed=agreed)
        if self.secret:
            self._terminal.forget_typing()

    def _converse(self) -> None:
        """Show one screen, and take lines until one of them changes it."""
        viewer = self._viewer()
        is_shown = False
        while self._terminal.live or not self._script_goes_on():
            if not is_shown:
                self._terminal.new_page(secret=self.secret)
                self._terminal.say(self._page(viewer))
                self._briefed.add(viewer)
                is_shown = True
            try:
                if self._obey(self._terminal.ask("> " if viewer is None else f"seat {viewer}> ")):
                    return
            except CrewError as error:
                text = str(error)
                self._terminal.say([click.style(text[:1].upper() + text[1:], fg="red")])
        self._go_on()

    def _page(self, viewer: Seat | None) -> Iterator[str]:
        attempt, called = self._attempt, self._called()
        view = attempt.view(attempt.people[0] if viewer is None else viewer)
        first_look = viewer not in self._briefed and (viewer is None or not self.secret)
        yield from screen.public_lines(attempt.table, view, attempt.computer, in_full=first_look)
        if attempt.names:
            yield "Players     " + ", ".join(f"{s}: {name}" for s, name in enumerate(attempt.names))
        if viewer is not None:
            yield from screen.private_lines(attempt.table, view)
        yield ""
        options = attempt.options()
        if spelt := [text for kind, text in _OPTIONS.items() if kind in options]:
            yield f"Optional now: {', '.join(spelt)}."
        if viewer is None:
            yield 'To look at your hand or to move out of turn, type "seat" and your number.'
        elif viewer not in self._briefed:
            yield 'Type "help" for help.'
        yield self._request(viewer, called)

    def _request(self, viewer: Seat | None, called: Seat | None) -> str:
        attempt = self._attempt
        if viewer is not None and viewer == called:
            return screen.request(attempt.table, attempt.view(viewer), attempt.turn)
        if self._holder is not None:
            return "It is not your turn. Press Enter when you are done."
        if called is None:
            return "Press Enter to let the computer move."
        if attempt.turn is None and attempt.asked() is None:
            return screen.request(attempt.table, attempt.view(called), None)
        return click.style(f"Pass the terminal to seat {called}, who presses Enter.", bold=True)

    def _obey(self, line: str) -> bool:
        """Act on a line. The result says whether the screen must be drawn again."""
        attempt, viewer, word = self._attempt, self._viewer(), folded(line)
        if not word:
            return self._go_on()
        if viewer is not None and is_answer(line, attempt.view(viewer)):
            self._make(self._move(line))
        elif word in QUIT:
            raise EOFError
        elif word in ("help", "h", "?"):
            self._terminal.say(f"  {typed:15} {does}" for typed, does in HELP.items())
            return False
        elif word in ("rules", "mission"):
            self._terminal.say(screen.rules(attempt.table))
            return False
        elif word == "hint":
            if viewer is None:
                raise InputError(_TAKE_IT)
            self._terminal.say(attempt.hint(viewer))
            return False
        elif word == "undo":
            attempt.undo()
            self._holder = None
        elif word in ("table", "hide"):
            self._holder = None
        elif named := re.fullmatch(r"seat\s*([0-9])", word):
            self._hand_to(int(named[1]))
        elif viewer is None and attempt.turn is not None and word.isdecimal():
            self._hand_to(int(word))
        else:
            self._make(self._move(line))
        return True

    def _hand_to(self, seat: Seat) -> None:
        people, viewer = self._attempt.people, self._viewer()
        if seat not in people:
            raise InputError(f"no person has seat {seat}. To pick a seat, type only its number.")
        if self.secret and viewer not in (None, seat):
            self._terminal.new_page(secret=True)
            self._terminal.say([f"Pass the terminal to seat {seat}, who presses Enter."])
            if folded(self._terminal.ask("> ")) in QUIT:
                raise EOFError
        self._holder = seat

    def _go_on(self) -> bool:
        """Enter alone: take the terminal, give it back, decline to answer, or wait no longer."""
        attempt, viewer, called = self._attempt, self._viewer(), self._called()
        if viewer is not None and viewer == attempt.asked():
            attempt.decline(viewer)
            self._holder = None
        elif viewer is not None and viewer == called:
            self._terminal.say([self._request(viewer, called)])
            return False
        elif self._holder is not None:
            self._holder = None
        elif called is None:
            self._computer_moves(agreed=True)
        else:
            self._holder = called
        return True

    def _move(self, line: str) -> Move:
        """The move that a line means, if the person at the terminal may make it.

        Nobody may try another's move, since the reason for refusing it could show a card.
        """
        attempt, viewer, turn = self._attempt, self._viewer(), self._attempt.turn
        seat = attempt.people[0] if viewer is None else viewer
        acting = turn if turn is not None and attempt.person_for(turn) == seat else seat
        move = read_typed(line, attempt.view(seat), acting)
        if is_the_crews(move):
            return move
        if viewer is None:
            raise InputError(_TAKE_IT)
        person = attempt.person_for(move.seat)
        if isinstance(move, Draw):
            raise InputError("chance makes the draws.")
        if person is None:
            raise InputError(f"the computer plays seat {move.seat}.")
        if person != viewer and self._terminal.live:
            raise InputError(f'that is for seat {person}. Type "seat {person}" to let them move.')
        return move if person == viewer else read_typed(line, attempt.view(person), person)

    def _make(self, move: Move) -> None:
        """After their move a person keeps the terminal only if they are wanted again at once."""
        attempt, viewer = self._attempt, self._viewer()
        attempt.make(move)
        ends_trick = isinstance(move, Play) and not attempt.view(attempt.people[0]).trick
        stays = attempt.is_open and self._called() == viewer and not ends_trick
        self._holder = viewer if stays else None

    def _script_goes_on(self) -> bool:
        """A script need not decline what is optional: its next move shows that it does."""
        attempt, line = self._attempt, self._terminal.peek()
        asked = attempt.asked() is not None
        if self._holder is not None or not (asked or self._called() is None):
            return False
        seat = self._viewer() or 0
        try:
            move = read_typed(line, attempt.view(seat), seat)
        except InputError:
            if folded(line) == "hint":
                return not asked
            return re.match(r"[0-9]+$|assign|appoint|give|pick", folded(line)) is not None
        return not isinstance(move, Answer) and type(move) not in attempt.options()
