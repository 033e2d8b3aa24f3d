"""One whole game for a table, steered towards an aim."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from random import Random
from typing import Final, Literal, TypeAlias, get_args

from crew.engine import History, State, answers, bids, passing, roles
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.generate import dealing, fitting
from crew.generate.guides import about_tasks, guide, just_missed, lapsing_after, without_card
from crew.generate.play import Player, at_random
from crew.model.cards import Card, Seat, in_order
from crew.model.goals import UntilTasksDone
from crew.model.moves import DIRECTIONS, Appoint, Assign, Bid, Distress, Move, Play, Radio
from crew.model.phrases import cards_named, found_in
from crew.model.record import Record, Start
from crew.model.table import Table

Aim: TypeAlias = Literal["win", "near miss", "shared win", "shared miss", "leftover", "random"]
AIMS: Final[tuple[Aim, ...]] = get_args(Aim)

_PATIENCE: Final = 100
_DEALS: Final = 3
_DRAWINGS: Final = 3
_REDEALS: Final = 12


def steered_game(table: Table, aim: Aim, features: Collection[str], chance: Random) -> History:
    """A legal game, played to its last trick, that uses only the moves of these features.

    The exception is a mission's own bids and draws. The aim is a leaning, and may be missed.
    """
    for _ in range(_DEALS):
        attempt = _Attempt(table, aim, features, chance)
        for _ in range(_DRAWINGS if table.task_count and attempt.on_course else 1):
            game = attempt.with_tasks()
            won = game.state.verdict.result == "won"
            if aim in ("random", "leftover") or won == aim.endswith("win"):
                if attempt.on_course:
                    return game
                break
    return game


class _Attempt:
    """A deal played to its end under the mission's goals alone, to which tasks can be added."""

    def __init__(self, table: Table, aim: Aim, features: Collection[str], chance: Random) -> None:
        self.table, self.aim, self.features, self.chance = table, aim, features, chance
        self.tasks_done_by = table.tricks
        if found_in(table.claims, UntilTasksDone) and chance.random() < 0.7:
            self.tasks_done_by = chance.randint(2, table.tricks // 2 + 1)
        goals = [lapsing_after(g, self.tasks_done_by) for g in table.goals if not about_tasks(g)]
        self.flaw = self._flaw()
        if aim.endswith("miss") and not self.flaw and goals:
            missed = goals.pop(chance.randrange(len(goals)))
            goals.append(just_missed(missed, table, chance))
        if held_back := self._deal():
            goals = [without_card(goal, held_back) for goal in goals]
        game = History.of(Record(guide(self.start, [] if aim == "random" else goals)))
        self.owners = fitting.shares(table, game.state.commander, chance)
        if aim.startswith("shared") and "setup" not in features and chance.random() < 0.5:
            self.owners = chance.choices(self.owners[:2], k=len(self.owners))  # As in no draft.
        self.hand_over = self._hand_over()
        game = at_random(game, _roles_and_bids, chance)
        self.picks, self.roles = game.moves, game.state.roles
        player = Player(chance, _PATIENCE, "radio" in features, held_back, self.owners)
        game = player.play_out(self._distress(game))
        self.moves, self.end = game.moves[len(self.picks) :], game.state
        self.on_course = self.end.verdict.result == "won" and held_back not in self.end.gone

    def _flaw(self) -> fitting.Flaw | None:
        """What is to go wrong with the tasks. A near miss without a flaw misses a goal."""
        table = self.table
        if not table.task_count or self.aim.endswith("win"):
            return None
        if self.aim == "leftover":
            return None if table.goals and self.chance.random() < 0.7 else "leftover"
        flaws: list[fitting.Flaw | None] = ["owner"]
        flaws += ["order", "order", "order"] if table.mission.tasks.tokens else []
        flaws += [None, None] if table.goals else []
        return self.chance.choice(flaws)

    def _deal(self) -> Card | None:
        """Deal. If a card that a goal names is to be left over, it goes to the longest hand."""
        table, chance = self.table, self.chance
        self.start = dealing.deal(table, chance)
        named = set(table.deck) & {card for cards in cards_named(table.claims) for card in cards}
        if self.aim != "leftover" or not named or not table.leftover:
            return None
        held_back = chance.choice(in_order(named))
        for _ in range(_REDEALS):
            if held_back in max(self.start.hands, key=len):
                return held_back
            self.start = dealing.deal(table, chance)
        return None

    def _hand_over(self) -> tuple[Seat, Seat] | None:
        """Who gives a task to whom, if anyone does. The owners are changed to match."""
        table, chance = self.table, self.chance
        if not (table.mission.tasks.hand_over and table.players == 5 and chance.random() < 0.5):
            return None
        giver = self.owners.pop(chance.randrange(len(self.owners)))
        self.owners.append((giver + chance.randrange(1, table.seats)) % table.seats)
        return giver, self.owners[-1]

    def _distress(self, game: History) -> History:
        if "distress" not in self.features or self.chance.random() < 0.6:
            return game
        sent = game.then(Distress(self.chance.choice(DIRECTIONS)))
        passed = at_random(sent, passing.passes, self.chance)
        return game if passed.state.step is Step.PASS else passed

    def with_tasks(self) -> History:
        """The game with tasks drawn to suit it."""
        table, chance = self.table, self.chance
        tasks = []
        if self.aim == "random":
            drawn = zip(self.start.tasks, self.owners, strict=True)
            tasks = [task._replace(owner=owner) for task, owner in drawn]
        elif table.task_count:
            shared = self.aim.startswith("shared")
            tasks = fitting.tasks_done(
                self.end, table, self.owners, shared, self.tasks_done_by, chance
            )
            if self.flaw:
                tasks = fitting.flawed(tasks, self.flaw, self.end, table, chance)
        if "setup" not in self.features:
            tasks = fitting.in_drawing_order(tasks, table, chance)
            if table.mission.tasks.move_tokens:
                chance.shuffle(tasks)
            start = replace(self.start, tasks=tuple(tasks), roles=self.roles)
            made = [move for move in self.picks if isinstance(move, Bid)]
            return self._legal_part(start, [*made, *self.moves])
        handed: list[Move] = []
        if self.hand_over:
            tasks, handed = fitting.before_hand_over(tasks, *self.hand_over, chance)
        tasks, moved = fitting.before_token_move(tasks, table, chance)
        tasks = fitting.in_drawing_order(tasks, table, chance)
        assigned = fitting.assignment_moves(tasks, table, self.end.commander, chance)
        start = replace(self.start, tasks=tuple(task._replace(owner=None) for task in tasks))
        return self._legal_part(start, [*moved, *self.picks, *assigned, *handed, *self.moves])

    def _legal_part(self, start: Start, planned: list[Move]) -> History:
        """Add answers, and drop what has become illegal, and any signal after the verdict."""
        game = History.of(Record(start))
        named = "seats" in self.features and self.chance.random() < 0.5
        for move in planned:
            if isinstance(move, Appoint | Assign):
                game = at_random(game, answers.answers, self.chance, 0.6)
            if named and isinstance(move, Play):
                move = Play(move.card, next_player(game.state))
            too_late = isinstance(move, Radio) and game.state.verdict.result != "open"
            if not too_late and not (after := game.then(move)).illegal:
                game = after
        return game


def _roles_and_bids(state: State) -> Iterable[Move]:
    """High bids are left out, since they are seldom met."""
    numbers = range(4 if bids.still_to_make(state) else 0)
    offered = (Bid(bids.next_bidder(state), number) for number in numbers)
    return [*roles.appointments(state), *roles.drafts(state), *offered]
