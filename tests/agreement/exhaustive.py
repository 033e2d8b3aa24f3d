"""Comparisons over the whole of a finite domain. Each gives the number of cases that it covered."""

from itertools import combinations, permutations, product

from crew import engine
from crew.constraints.deal import known_tasks
from crew.constraints.radio import signal_checks
from crew.constraints.rules import broken_by
from crew.constraints.sets import some_cards, the, these
from crew.constraints.state import Signal
from crew.constraints.tasks import TasksDone, token_checks
from crew.constraints.tricks import trick_of
from crew.engine import radio, tasks, tricks
from crew.model.cards import DECK, ROCKETS
from crew.model.errors import IllegalMove
from crew.model.mission import Mission, RadioRules, TaskRules
from crew.model.moves import MARKS, Radio
from crew.model.record import Start
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.model.tasks import TOKENS, Task
from tests.agreement.lanes import Lanes

_NUMBER = {card: number for number, card in enumerate(DECK)}


def subsets(items, most=None):
    return (
        part for size in range(1, (most or len(items)) + 1) for part in combinations(items, size)
    )


def every_trick(seats):
    """The formula of a trick, against the reference, for all cards in all orders.

    The lead goes round the seats from one batch of tricks to the next.
    """
    plays = tuple(some_cards("plays", seat, among=DECK) for seat in range(seats))
    formulas = [trick_of(the(leader, seats), plays) for leader in range(seats)]
    covered = 0
    for batch, first in enumerate(permutations(DECK, max(1, seats - 3))):
        others = [card for card in DECK if card not in first]
        cases = [first + rest for rest in permutations(others, seats - len(first))]
        lanes, leader = Lanes(len(cases)), batch % seats
        best = bytes(map(_NUMBER.get, map(tricks.winning_card, cases)))
        wins = {card: lanes.where(best, _NUMBER[card]) for card in DECK}
        formula, expected = formulas[leader], []
        for place, cards in enumerate(zip(*cases, strict=True)):
            seat, column, seat_wins = (leader + place) % seats, bytes(map(_NUMBER.get, cards)), 0
            for card, variable in plays[seat].items():
                lanes.set(variable, played := lanes.where(column, _NUMBER[card]))
                seat_wins |= played & wins[card]
            expected.append((formula.winner[seat], seat_wins))
        expected += [(formula.best.get(card, False), wins[card]) for card in DECK]
        for term, value in expected:
            differing = (
                next(lanes.among(cases, wrong), None) if (wrong := lanes[term] ^ value) else None
            )
            assert differing is None, f"the two sides give {differing} different winners"
        covered += len(cases)
    return covered


def every_signal(suit, singleton_mark, dead_zone):
    """Each card of a suit, held or not, with each mark or none, from each holding of the suit."""
    mission = Mission(radio=RadioRules(dead_zone=dead_zone))
    table = Table(mission, 3, rulings=Rulings(singleton_mark=singleton_mark))
    cards = [card for card in DECK if card.suit == suit]
    others = frozenset(card for card in DECK if card.suit != suit and card.rank in (1, 4, 9))
    first = engine.begin(Start(table, (others, frozenset(ROCKETS), frozenset())))
    covered = 0
    for holding in [(), *subsets(cards)]:
        hand = others.union(holding)
        state, held = first._replace(hands=(hand, frozenset(), frozenset())), these(hand)
        listed = set(engine.legal_moves(state))
        for card, mark in product(cards, [None, *MARKS]):
            move, signal = Radio(0, card, mark), Signal({card: True}, {mark: True} if mark else {})
            broken = broken_by(signal_checks(table, held, signal))
            try:
                radio.send(state, move)
                agreed = not broken and move in listed
            except IllegalMove as refusal:
                agreed = refusal.rule in broken and move not in listed
            assert agreed, f"the two sides differ on {move}, from {holding}"
            covered += 1
    return covered


def every_order_of_tasks(count, same_trick_tasks):
    """Each way to lay tokens on so many tasks, and each trick that can follow unbroken ones."""
    table = Table(
        Mission(tasks=TaskRules(count=count)), 3, rulings=Rulings(same_trick_tasks=same_trick_tasks)
    )
    first = engine.begin(Start(table, (frozenset(ROCKETS), frozenset(), frozenset())))
    covered = 0
    for tokens in [(), *subsets(TOKENS, count)]:
        laid = tuple(
            Task(*each) for each in zip(DECK, [0] * count, [*tokens, *[None] * count], strict=False)
        )
        theirs, cards = known_tasks(table, laid), DECK[:count]
        reached = [frozenset()]
        for before in reached:
            for now in subsets([card for card in cards if card not in before]):
                after = before.union(now)
                trick = engine.Trick(0, now, 0, now[0])
                loss = tasks.judge_tasks(first._replace(tasks=laid, tricks=(trick,), gone=after))
                done = TasksDone(
                    *(tuple(c in part for c in cards) for part in (before, now, after))
                )
                checks = (token_checks(table.rulings, theirs, token, done) for token in tokens)
                broken = broken_by(check for each in checks for check in each)
                agreed = loss.rule in broken if loss else not broken
                assert agreed, f"the two sides differ on {now} after {set(before)}, among {laid}"
                covered += 1
                if not loss and after not in reached:
                    reached.append(after)
    return covered
