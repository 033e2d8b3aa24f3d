"""A hash of what a rating depends on, which rewording or rearranging the code leaves alone."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Final

from crew import engine, files
from crew.analysis.rate.trial import sample
from crew.engine import State
from crew.model.mission import RadioRules
from crew.model.moves import Answer, Draw, Move, Play, Radio
from crew.model.rulings import READINGS
from crew.model.table import Table

_PROBED_DEALS: Final = 4
_TRIES_A_TRICK: Final = 5


def fingerprint(table: Table) -> str:
    """The mission without its words and radio, the rulings, and how the reference behaves."""
    mission = replace(table.mission, title="", story="", credit="", answers=(), radio=RadioRules())
    data = files.mission_data(mission)
    data["goals"] = list(data.get("goals", {}).values())
    rulings = {name: table.rulings[name] for name in READINGS}
    probes = [list(_probe(table, number)) for number in range(_PROBED_DEALS)]
    text = json.dumps([data, rulings, table.players, table.variant, probes], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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
    """The legal moves, but for talk, which tells nothing when the hands are open."""
    if state.tricks or state.trick:
        if cards := engine.legal_cards(state):
            return list(map(Play, cards))
        return sorted((m for m in engine.legal_moves(state) if isinstance(m, Draw)), key=str)
    legal = engine.legal_moves(state)
    return sorted((move for move in legal if not isinstance(move, Radio | Answer)), key=str)
