"""A hash of what a rating depends on, which rewording or rearranging the code leaves alone."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import Final

from crew import engine, files
from crew.analysis.autoplay import autoplay
from crew.analysis.rate.trial import sample
from crew.engine import History, State, Step
from crew.files.formats import FIRST_FORMAT, readings_in
from crew.model.mission import RadioRules
from crew.model.moves import Answer, Draw, HandOver, Move, Play, Radio
from crew.model.table import Table
from crew.players.occasions import RATING_EFFORT, Style

_PROBED_DEALS: Final = 4
_PROBED_GOALS: Final = 20
"""No time limit covers the probes, so they are kept short. The text has every goal."""
_TRIES_A_TRICK: Final = 5
_PROBED_CREWS: Final = ((12, 2), (23, 3), (36, 5), (50, 4), ("deep-sea/secret-bid", 4))


def fingerprint(table: Table, is_hidden: bool = False) -> str:
    """The mission without its words, the rulings, and how the reference behaves.

    Only with hidden hands do the radio and the answers count, and how the computer crew behaves.
    """
    mission = replace(table.mission, title="", story="", credit="")
    mission = mission if is_hidden else replace(mission, answers=(), radio=RadioRules())
    data = files.mission_data(mission)
    data["goals"] = list(data.get("goals", {}).values())
    rulings = {name: table.rulings[name] for name in readings_in(FIRST_FORMAT)}
    rulings |= table.rulings.departures()
    probed = replace(table.mission, goals=table.mission.goals[:_PROBED_GOALS])
    probes = [
        list(_probe(replace(table, mission=probed), number)) for number in range(_PROBED_DEALS)
    ]
    probes += [_computer_games()] if is_hidden else []
    text = json.dumps([data, rulings, table.players, table.variant, probes], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _computer_games() -> list[object]:
    """The computer's moves in a few seeded deals, which have every kind of choice between them."""
    deals = (sample(Table.of(files.shipped_mission(m), n), 0, 0).best for m, n in _PROBED_CREWS)
    return [list(map(str, autoplay(History.of(d), Style(0, RATING_EFFORT)).moves)) for d in deals]


def _probe(table: Table, number: int) -> Iterator[object]:
    """What the reference allows and decides in one seeded deal, steered clear of early losses."""
    deal, chance = sample(table, 0, number), Random(number)
    start = deal.random.start
    yield [list(map(sorted, start.hands)), start.columns, start.tasks, start.roles, deal.draw_order]
    state = engine.begin(deal.best.start)
    while state.verdict.result == "open":
        for _ in range(_TRIES_A_TRICK):
            after = state
            while len(after.tricks) == len(state.tricks):
                moves = _moves(after)
                yield list(map(str, moves))
                if not moves:
                    return
                after = engine.apply(after, moves[int(chance.random() * len(moves))])
                state = state if after.trick or len(after.tricks) > len(state.tricks) else after
            yield [after.leader, after.verdict.result]
            if after.verdict.result != "lost":
                break
        state = after


def _moves(state: State) -> list[Move]:
    """The legal moves, but for talk and a late hand-over, which gain nothing with open hands."""
    if state.tricks or state.trick:
        if cards := engine.legal_cards(state):
            return list(map(Play, cards))
        return sorted((m for m in engine.legal_moves(state) if isinstance(m, Draw)), key=str)
    idle = Radio | HandOver if state.step is Step.TRICKS else Radio | Answer
    return sorted((m for m in engine.legal_moves(state) if not isinstance(m, idle)), key=str)
