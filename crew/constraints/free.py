"""A set-up made only of variables, for asking what holds of every set-up of a table."""

from crew.constraints.deal import open_tasks
from crew.constraints.sets import some, some_cards
from crew.constraints.state import SetUp, Task
from crew.model.cards import Seat
from crew.model.table import Table


def free_setup(table: Table, name: str = "", jarvis: Seat | None = None) -> SetUp:
    """Any commander, task cards, owners, roles and bids. Tokens lie as the mission lays them."""
    seats = table.seats
    tasks = tuple(
        Task(
            some_cards(f"{name}task", place, among=table.task_pile),
            some(f"{name}owner", place, size=seats),
            task.token,
        )
        for place, task in enumerate(open_tasks(table))
    )
    return SetUp(
        table,
        commander=some(f"{name}commander", size=seats),
        turn=some(f"{name}turn", size=seats),
        tasks=tasks,
        roles={r.name: some(f"{name}role", r.name, size=seats) for r in table.mission.roles},
        bids=tuple(some(f"{name}bid_above", seat, size=table.tricks) for seat in range(seats)),
        jarvis=jarvis,
        role_bids={
            role: some(f"{name}role_bid_above", role, size=table.tricks)
            for role, _ in table.mission.role_bids
        },
    )
