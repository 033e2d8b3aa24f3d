"""Playing a deal to its last trick, steered by the reference's verdict after each one."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from random import Random
from typing import Final

from crew.engine import History, State, passing, radio, tricks
from crew.engine.state import OPEN, Step
from crew.model.cards import Card, Seat, in_order
from crew.model.moves import Move, Play

_TRIES_A_TRICK: Final = 12
_SIGNAL_RATE: Final = 0.3


def at_random(
    game: History, options: Callable[[State], Iterable[Move]], chance: Random, rate: float = 1
) -> History:
    """Make legal moves from among the options while there are any, each with this probability."""
    while chance.random() < rate:
        moves = list(options(game.state))
        chance.shuffle(moves)
        after = next((each for each in map(game.then, moves) if not each.illegal), None)
        if not after:
            break
        game = after
    return game


@dataclass
class Player:
    """Plays all the hands at random, and takes back tricks that lose while its patience lasts."""

    chance: Random
    patience: int = 0
    signals: bool = False
    held_back: Card | None = None
    """Played only when nothing else can be, so that it may be left over."""
    owed: Collection[Seat] = ()
    """The seats that should each win some trick."""

    def play_out(self, game: History) -> History:
        """The same game at the end of its deal."""
        kept, reach = [game], 2
        while not tricks.played_out((game := kept[-1]).state):
            after = self._best_trick(game)
            if self._regrets(game, after) and len(kept) > 1:
                del kept[-min(self.chance.randint(1, reach), len(kept) - 1) :]
                reach += 1
            else:
                kept.append(after)
        return game

    def _regrets(self, before: History, after: History) -> bool:
        lost = before.state.verdict is OPEN and after.state.verdict.result == "lost"
        return lost and self.patience > 0

    def _best_trick(self, game: History) -> History:
        if game.state.step is Step.EXCHANGE:
            game = at_random(game, passing.draws, self.chance)
        if self.signals:
            rate = _SIGNAL_RATE * (1 if game.state.tricks else 2)
            game = at_random(game, radio.signals, self.chance, rate)
        waiting = set(self.owed).difference(trick.winner for trick in game.state.tricks)
        for attempt in range(_TRIES_A_TRICK):
            after = self._trick(game)
            if self._regrets(game, after):
                self.patience -= 1
            elif not waiting or after.state.leader in waiting or attempt >= 2:
                break
        return after

    def _trick(self, game: History) -> History:
        state = game.state
        trick = state.trick
        for place in range(len(trick), state.table.seats):
            cards = tricks.playable(state.hands[state.left_of(state.leader, place)], trick)
            trick += (self.chance.choice(in_order(cards - {self.held_back} or cards)),)
        after = game.then(*map(Play, trick[len(state.trick) :]))
        if after.illegal:
            raise after.illegal
        return after
