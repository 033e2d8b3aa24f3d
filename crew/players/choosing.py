"""What a computer seat does: at each kind of occasion, its options and the one that it takes."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp, log
from random import Random
from typing import Final, NamedTuple, TypeAlias, cast

import numpy as np

from crew import files
from crew.model.bits import PLACE
from crew.model.cards import Seat
from crew.model.moves import Answer, Appoint, Assign, Distress, Move, Pass, Play, Radio, Take
from crew.players.kernel.position import PASS, PLAY, QUIET, SIGNAL, TAKE
from crew.players.memory import Memory
from crew.players.occasions import DUE, OPTIONAL, Occasion, Style, occasion_of
from crew.players.search import Line, Option, Search
from crew.players.supposing import supposing

_PLAY_OUTS: Final = 80
"""For one choice, and each unit of effort."""
_GUESSES: Final = 6
"""How many ways to fill in an unfinished set-up are tried."""
_PHASES: Final = {Play: PLAY, Radio: SIGNAL, Take: TAKE, Pass: PASS}
_DOUBT: Final = {PLAY: 5, SIGNAL: 0, TAKE: 6, PASS: 3}
"""A move is tried if habit likes it no more than this much less than its favourite."""
_THOROUGH: Final = 50
"""From this effort on, every card is tried. So it is with goals, some of which habit never met."""
_HABIT: Final = 0.01
"""The head start for each unit of liking, as far as the doubt goes."""
_LEAVE_IT: Final = 0.03
"""What an optional change to the set-up must gain."""
_WISH: Final = 0.25
"""What a wish for a role or a task adds to the logarithm of a seat's chance with it."""

_parsed: Final = lru_cache(maxsize=4096)(files.parse_move)

Chances: TypeAlias = dict[Move | None, float]
_Options: TypeAlias = Mapping[Move | None, Option]


class Choice(NamedTuple):
    """A move, or None to wait. `chances` has the move, and then the others from the best down."""

    move: Move | None
    chances: Chances


def choose(memory: Memory, occasion: Occasion, style: Style, *, explained: bool = False) -> Choice:
    """The same memory and style always give the same move. If `explained`, it tries them all."""
    now = memory.view
    legal = map(_parsed, now.legal_moves)
    moves = [move for move in legal if occasion_of(move) == occasion and style.allows(move)]
    moves = [move for move in moves if type(move) is not Pass or move.seat == moves[0].seat]
    if not moves or (len(moves) == 1 and occasion == DUE and not explained):
        return Choice(moves[0] if moves else None, {})
    text = f"{style.seed} {now.seat} {len(memory.events)} {moves[0]} {now.hand}"
    seed = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
    thoughts = _Thoughts(memory, style._replace(seed=seed), explained)
    if isinstance(moves[0], Play | Radio | Take | Pass):
        return thoughts.on_cards(cast(list[Play | Radio | Take | Pass], moves))
    if isinstance(moves[0], Answer):
        return thoughts.on_answers(cast(list[Answer], moves))
    return thoughts.on_the_set_up([*[None] * (occasion != DUE), *moves])


def advise(memory: Memory, style: Style) -> Choice:
    """The seat's next move of any kind, explained. Its optional moves come first."""
    waiting = Choice(None, {})
    for occasion in *OPTIONAL, DUE:
        choice = choose(memory, occasion, style, explained=True)
        if choice.move:
            return choice
        waiting = choice if choice.chances else waiting
    return waiting


class _Thoughts:
    def __init__(self, memory: Memory, style: Style, explained: bool) -> None:
        self._memory, self._now, self._style = memory, memory.view, style
        self._explained, self._play_outs = explained, max(style.effort, 1) * _PLAY_OUTS
        self._lines, chance = self._supposed(None), np.random.default_rng(style.seed)
        self._search = Search(memory, self._lines[0].set_up, style.radio, chance)

    def on_cards(self, moves: Sequence[Play | Radio | Take | Pass]) -> Choice:
        """Habit names the moves that are worth a thought, and play-outs decide among them."""
        phase, seat = _PHASES[type(moves[0])], moves[0].seat
        seat = cast(Seat, self._now.turn) if seat is None else seat
        cards: dict[Move | None, int] = {move: PLACE[move.card] for move in moves}
        if phase == SIGNAL:
            cards = {None: QUIET} | {m: cards[m] for m in self._signals(cast(list[Radio], moves))}
        lines = {
            move: [line._replace(phase=phase, seat=seat, card=card) for line in self._lines]
            for move, card in cards.items()
        }
        likings = self._search.likings([each[0] for each in lines.values()])
        doubts = {move: max(likings) - liking for move, liking in zip(lines, likings, strict=True)}
        options = {m: Option(lines[m], -_HABIT * min(doubts[m], _DOUBT[phase])) for m in lines}
        by_habit = sorted(options, key=doubts.__getitem__)
        effort, has_goals = self._style.effort, bool(self._memory.table.goals)
        is_thorough = phase == PLAY and (has_goals or effort >= _THOROUGH)
        tried = [m for m in by_habit if effort and (is_thorough or doubts[m] < _DOUBT[phase])]
        return self._choice(self._winner(options, tried or by_habit[:1]), options)

    def _signals(self, moves: Sequence[Radio]) -> Iterable[Radio]:
        """Those of the colours that matter. Where a lone card may have any mark, it is `only`."""
        wanted = {task.card.suit for task in self._now.tasks if task.card and not task.done}
        marked = sorted(moves, key=lambda move: (move.card, move.mark == "only"))
        is_any = bool(self._memory.table.goals)
        return {move.card: move for move in marked if is_any or move.card.suit in wanted}.values()

    def on_the_set_up(self, moves: Sequence[Move | None]) -> Choice:
        """Answers are heeded, since each tells of a hand that this seat cannot see."""
        options = {move: Option(self._supposed(move), _LEAVE_IT * (move is None)) for move in moves}
        if not any(map(self._wish, moves)):
            return self._choice(self._winner(options, moves), options)
        chances = self._chances(options, self._play_outs)
        hoped = {move: min(1, chances[move] * exp(_WISH * self._wish(move))) for move in moves}
        best = max(moves, key=lambda move: (hoped[move], self._wish(move)))
        return Choice(best, _ranked(best, chances))

    def on_answers(self, moves: Sequence[Answer]) -> Choice:
        """The first word asks for the task, or for the first of the roles. The last word declines,
        or asks for the last role."""
        now, roles = self._now, self._picked_roles()
        seats = sorted(range(len(now.seats)), key=lambda seat: seat != now.seat)
        offers: list[list[Move]]
        if set(roles) - set(dict(now.roles)):
            ends = dict.fromkeys([roles[0], roles[-1]])
            offers = [[Appoint(None, role, seat) for seat in seats] for role in ends]
        else:
            card = next(task.card for task in now.tasks if task.owner is None)
            offers = [[Assign(now.commander, card, seat) for seat in seats]]
        options: _Options = {m: Option(self._supposed(m)) for offer in offers for m in offer}
        chances, gains = self._chances(options, self._play_outs), []
        for mine, *others in offers:
            theirs = sum(chances[move] for move in others) / len(others)
            gains.append(log((chances[mine] + 0.01) / (theirs + 0.01)))
        wish = gains[0] if len(gains) == 1 else max(gains[0], 0) - max(gains[1], 0)
        words = [move.word for move in moves]
        best = min(moves, key=lambda move: abs(_WISH * _leaning(move.word, words) - wish))
        return Choice(best, dict.fromkeys([best, *moves], max(chances.values())))

    def _picked_roles(self) -> list[str]:
        roles, given = self._memory.table.mission.roles, self._memory.given_roles
        return [role.name for role in roles if role.is_picked and role.name not in given]

    def _wish(self, move: Move | None) -> float:
        """From -1 to 1: how much the seat that would get a role or a task said that it wants it."""
        asked: tuple[Seat, int | None]
        if isinstance(move, Appoint):
            asked, words = (move.member, None), self._memory.table.mission.answers
            roles = self._picked_roles()
            side = 1 if move.role == roles[0] else -1 * (move.role == roles[-1])
        elif isinstance(move, Assign):
            assigned = sum(task.owner is not None for task in self._now.tasks)
            asked, words, side = (move.owner, assigned), ("yes", "no"), 1
        else:
            return 0
        said = (said.word for said in self._now.answers if (said.seat, said.about) == asked)
        return sum(side * _leaning(word, words) for word in said)

    def _supposed(self, move: Move | None) -> list[Line]:
        """Every move is tried with the same guesses."""
        now, mission = self._now, self._memory.table.mission
        way = move.direction if isinstance(move, Distress) else now.distress
        places = 0 if now.received or not way else 1 if way == "left" else len(now.seats) - 1
        is_settled = (
            len(now.roles) == len(mission.roles)
            and all(tricks is not None for _, tricks in now.bids)
            and not (isinstance(move, Assign) and move.card is None)
        )
        chances = (Random(self._style.seed + n) for n in range(1 if is_settled else _GUESSES))
        return [Line(supposing(self._memory, move, chance), places) for chance in chances]

    def _winner(self, options: _Options, tried: Sequence[Move | None]) -> Move | None:
        if len(tried) == 1:
            return tried[0]
        return tried[self._search.race([options[move] for move in tried], self._play_outs)]

    def _choice(self, move: Move | None, options: _Options) -> Choice:
        if not self._explained:
            return Choice(move, {})
        return Choice(move, _ranked(move, self._chances(options, self._play_outs * len(options))))

    def _chances(self, options: _Options, play_outs: int) -> Chances:
        chances = self._search.chances(list(options.values()), play_outs)
        return dict(zip(options, chances, strict=True))


def _ranked(best: Move | None, chances: Chances) -> Chances:
    return {move: chances[move] for move in sorted(chances, key=lambda m: (m != best, -chances[m]))}


def _leaning(word: str, words: Sequence[str]) -> float:
    """From 1 for the first word to -1 for the last."""
    return 1 - 2 * words.index(word) / (len(words) - 1) if words[1:] else 0
