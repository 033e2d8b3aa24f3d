"""One whole game for a table, steered towards an aim."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import Final, Literal, TypeAlias, get_args

from crew import engine
from crew.engine import State, answers, passing, roles, steps
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.generate import dealing, fitting
from crew.generate.guides import about_tasks, guide, just_missed, without_card
from crew.generate.play import Player, any_of, made
from crew.model.cards import Card, Seat, in_order
from crew.model.moves import DIRECTIONS, Appoint, Assign, Bid, Distress, Move, Play
from crew.model.phrases import cards_named
from crew.model.record import Record, Start
from crew.model.table import Table

Aim: TypeAlias = Literal["win", "near miss", "shared win", "shared miss", "leftover", "random"]
AIMS: Final[tuple[Aim, ...]] = get_args(Aim)

_PATIENCE: Final = 100
_DEALS: Final = 3
_CASTINGS: Final = 3
_REDEALS: Final = 12


def steered_game(table: Table, aim: Aim, features: Collection[str], chance: Random) -> Record:
    """A legal game, played to its last trick, that uses only the moves of these features.

    The exception is a mission's own bids and draws. The aim is a leaning, and may be missed.
    """
    for _ in range(_DEALS):
        attempt = _Attempt(table, aim, features, chance)
        for _ in range(_CASTINGS if table.task_count and attempt.on_course else 1):
            record, result = attempt.with_tasks()
            if aim in ("random", "leftover") or (result == "won") == aim.endswith("win"):
                if attempt.on_course:
                    return record
                break
    return record


class _Attempt:
    """A deal played to its end under the mission's goals alone, to which tasks can be added."""

    def __init__(self, table: Table, aim: Aim, features: Collection[str], chance: Random) -> None:
        self.table, self.aim, self.features, self.chance = table, aim, features, chance
        goals = [goal for goal in table.goals if not about_tasks(goal)]
        self.flaw = self._flaw()
        if aim.endswith("miss") and not self.flaw and goals:
            missed = goals.pop(chance.randrange(len(goals)))
            goals.append(just_missed(missed, table, chance))
        if held_back := self._deal():
            goals = [without_card(goal, held_back) for goal in goals]
        state = engine.begin(guide(self.start, [] if aim == "random" else goals))
        self.commander = state.commander
        self.owners = fitting.shares(table, state.commander, chance)
        if aim.startswith("shared") and "setup" not in features and chance.random() < 0.5:
            self.owners = chance.choices(self.owners[:2], k=len(self.owners))  # As in no draft.
        self.hand_over = self._hand_over()
        self.picks, state = self._pick_roles(state)
        self.roles = state.roles
        passes, state = self._distress(state)
        player = Player(chance, _PATIENCE, "radio" in features, held_back, self.owners)
        moves, self.end = player.play_out(state)
        self.moves = [*passes, *moves]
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
        if self.aim != "leftover" or not named or len(table.deck) % table.seats == 0:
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

    def _pick_roles(self, state: State) -> tuple[list[Move], State]:
        moves = []
        while (step := steps.open_steps(state)[-1]) in (Step.ROLES, Step.BIDS):
            bids = [Bid(roles.next_bidder(state), n) for n in range(4)]
            options = bids if step is Step.BIDS else list(roles.appointments(state))
            if not (picked := any_of(state, options, self.chance)):
                break
            moves.append(picked[0])
            state = picked[1]
        return moves, state

    def _distress(self, state: State) -> tuple[list[Move], State]:
        if "distress" not in self.features or self.chance.random() < 0.6:
            return [], state
        moves: list[Move] = [Distress(self.chance.choice(DIRECTIONS))]
        after = engine.apply(state, moves[0])
        while after.step is Step.PASS:
            if not (passed := any_of(after, list(passing.passes(after)), self.chance)):
                return [], state
            moves.append(passed[0])
            after = passed[1]
        return moves, after

    def with_tasks(self) -> tuple[Record, str]:
        """The game with tasks drawn to suit it, and the reference's result."""
        table, chance = self.table, self.chance
        tasks = []
        if self.aim == "random":
            drawn = zip(self.start.tasks, self.owners, strict=True)
            tasks = [task._replace(owner=owner) for task, owner in drawn]
        elif table.task_count:
            shared = self.aim.startswith("shared")
            tasks = fitting.cast(self.end, table, self.owners, shared, chance)
            if self.flaw:
                tasks = fitting.flawed(tasks, self.flaw, self.end, table, chance)
        if "setup" not in self.features:
            tasks = fitting.in_drawing_order(tasks, table, chance)
            if table.mission.tasks.move_tokens:
                chance.shuffle(tasks)
            start = replace(self.start, tasks=tuple(tasks), roles=self.roles)
            bids = [move for move in self.picks if isinstance(move, Bid)]
            return self._legal_part(start, [*bids, *self.moves])
        handed: list[Move] = []
        if self.hand_over:
            tasks, handed = fitting.before_hand_over(tasks, *self.hand_over, chance)
        tasks, moved = fitting.before_token_move(tasks, table, chance)
        tasks = fitting.in_drawing_order(tasks, table, chance)
        assigned = fitting.assignment_moves(tasks, table, self.commander, chance)
        start = replace(self.start, tasks=tuple(task._replace(owner=None) for task in tasks))
        return self._legal_part(start, [*moved, *self.picks, *assigned, *handed, *self.moves])

    def _legal_part(self, start: Start, planned: list[Move]) -> tuple[Record, str]:
        """Add answers, and drop what has become illegal, such as a signal after the verdict."""
        state, moves = engine.begin(start), []
        named = "seats" in self.features and self.chance.random() < 0.5
        for move in planned:
            while isinstance(move, Appoint | Assign) and self.chance.random() < 0.6:
                if said := any_of(state, list(answers.answers(state)), self.chance):
                    moves.append(said[0])
                    state = said[1]
            if named and isinstance(move, Play):
                move = Play(move.card, next_player(state))
            if after := made(state, move):
                moves.append(move)
                state = after
        return Record(start, tuple(moves)), state.verdict.result
