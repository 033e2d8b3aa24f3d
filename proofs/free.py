"""States made only of variables, on which a proof can instantiate one rule.

Nothing constrains them: a proof states its own invariant. Each `name` starts the name of every
variable, so that two states can stand side by side.
"""

from crew.constraints.deal import OPEN_DEAL, dealt
from crew.constraints.sets import some, some_cards
from crew.constraints.state import BySeat, Column, Radio, Signal, State, Trick
from crew.logic import Var
from crew.model.cards import SUITS
from crew.model.moves import MARKS
from crew.model.table import Table


def free_cards(table: Table, name: str, *place: object) -> BySeat:
    """A set of cards for each seat: hands, or the cards played, passed or drawn."""
    return tuple(some_cards(name, *place, seat, among=table.deck) for seat in range(table.seats))


def free_signal(table: Table, name: str = "", *place: object) -> Signal:
    """A shown card and its mark."""
    where = "".join(f"{part}, " for part in place)
    marks = {mark: Var(f"{name}mark({where}{mark})") for mark in MARKS}
    return Signal(some_cards(f"{name}shown", *place, among=table.deck), marks)


def free_state(table: Table, tricks_played: int = 0, name: str = "") -> State:
    """Any hands, leader and radios. At a table with JARVIS it sits last, with any columns."""
    layout = dealt(table, OPEN_DEAL)
    radios = tuple(
        Radio(
            used=Var(f"{name}radio_used({seat})"),
            signal=free_signal(table, name, seat),
            reminder=Var(f"{name}reminder({seat})"),
        )
        for seat in range(table.seats)
    )
    columns = tuple(
        Column(*(some_cards(name + place, column, among=table.deck) for place in Column._fields))
        for column in range(len(layout.columns))
    )
    hands, leader = free_cards(table, f"{name}holds"), some(f"{name}leader", size=table.seats)
    return State(hands, leader, radios, tricks_played, layout.jarvis, columns)


def free_trick(table: Table, number: int, name: str = "") -> Trick:
    """A trick whose cards, best card and winner are unrelated variables.

    For a trick that obeys the rules, use `tricks.trick_of`.
    """
    return Trick(
        leader=some(f"{name}leads", number, size=table.seats),
        plays=free_cards(table, f"{name}plays", number),
        cards=some_cards(f"{name}in_trick", number, among=table.deck),
        led={suit: Var(f"{name}led({number}, {suit})") for suit in SUITS},
        best=some_cards(f"{name}won_with", number, among=table.deck),
        winner=some(f"{name}wins", number, size=table.seats),
    )
