"""For each faulty engine and rule set, a small game on which the comparison catches it.

`python -m tests.agreement.hunt` adds the games that `catches.jsonl` lacks. It replays the state
machine's attempts with the fault installed, until the two sides disagree. If a fault escapes the
usual run, name the tables at which it matters: `python -m tests.agreement.hunt mission-23 strict`.
"""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from operator import eq
from pathlib import Path
from random import Random

from crew import engine, files
from crew.conform.blame import under
from crew.constraints import KnownGame
from crew.model.clauses import clauses
from crew.model.errors import IllegalMove
from crew.model.moves import Answer, Distress, Pass, Radio
from crew.model.rulings import Rulings
from proofs.faults import FAULTY_RULES
from tests.agreement import tables
from tests.agreement.machine import play, play_everything
from tests.agreement.pair import Disagreement, Pair, compared
from tests.agreement.reach import Reach
from tests.faults.engines import FAULTY_ENGINES

CATCHES = Path(__file__).with_name("catches.jsonl")
_ATTEMPTS_AT_A_NAMED_TABLE = 30

FAULTS = {f"engine {name}": fault for name, fault in FAULTY_ENGINES.items()} | {
    f"constraints {name}": fault for name, fault in FAULTY_RULES.items()
}


@cache
def saved():
    """The saved games, by the fault that each was found for."""
    games = map(json.loads, CATCHES.read_text(encoding="utf-8").splitlines())
    return {game["id"]: files.record_from(files.Node(game)) for game in games}


def only_in_starts(fault):
    """Whether a fault is in the dealing, where an attempt has no step to show it."""
    if hasattr(fault, "seen_in"):
        return fault.seen_in == "starts"
    return clauses()[fault.clause].kind == "deal" and fault.clause != "challenge.deck"


def caught(fault, compare, *arguments):
    """The game on which a comparison fails while the fault is installed, or None."""
    with fault.installed():
        try:
            compare(*arguments)
        except Disagreement as disagreement:
            return disagreement.record
    return None


def _probed(record):
    pair, chance = Pair(record.start), Random(0)
    for move in record.moves:
        for probe in pair.probes(chance):
            pair.offer(probe)
        pair.make(move)


def _smaller(fault, record):
    """The game without the signals, answers, distress and rulings that the catch does not need."""

    def tried(other):
        is_legal = len(compared(other).moves) >= len(other.moves) - 1
        return (is_legal and caught(fault, compared, other)) or record

    def without(unwanted):
        return replace(record, moves=tuple(move for move in record.moves if not unwanted(move)))

    for talk in [move for move in record.moves if isinstance(move, Radio | Answer)]:
        record = tried(without(partial(eq, talk)))
    record = tried(without(lambda move: isinstance(move, Distress | Pass)))
    for ruling in record.start.table.rulings.departures():
        rulings = record.start.table.rulings.updated({ruling: Rulings()[ruling]})
        record = tried(under(record, rulings))
    return record


def _ending(fault, record):
    """How the side that the fault is for ends a game, without any comparison on the way."""
    if fault in FAULTY_ENGINES.values():
        return engine.replay(record)[:2]
    known_game = KnownGame.of(record.start)
    with suppress(IllegalMove):
        for move in record.moves:
            known_game = known_game.after(move)
    return known_game.verdict, len(known_game.tricks)


def _ends_differently(fault, record):
    with fault.installed():
        faulty = _ending(fault, record)
    return faulty != _ending(fault, record)


def _hunt(fault, games):
    records = [record for record, _ in sorted(games, key=lambda game: fault.clause not in game[1])]
    likeliest_first = chain(
        records[:3], filter(partial(_ends_differently, fault), records), records[3:]
    )
    found = (caught(fault, _probed, record) for record in likeliest_first)
    record = next(filter(None, found), None)
    return record and _smaller(fault, record)


def _attempts(names):
    reach = Reach() if names else play_everything()
    for name in names:
        play(name, tables.named(name), _ATTEMPTS_AT_A_NAMED_TABLE, reach)
    return reach.games


def main():
    catches = {
        name: record
        for name, record in saved().items()
        if name in FAULTS and caught(FAULTS[name], compared, record)
    }
    wanted = [name for name in FAULTS if name not in catches and not only_in_starts(FAULTS[name])]
    games = _attempts(sys.argv[1:]) if wanted else []
    Random(0).shuffle(games)
    for name in wanted:
        if record := _hunt(FAULTS[name], games):
            catches[name] = replace(record, labels={"id": name, **record.labels})
        print("caught " if record else "ESCAPED", name, flush=True)
    lines = (files.as_line(files.record_data(catches[name])) + "\n" for name in sorted(catches))
    files.save_text(CATCHES, "".join(lines), overwrite=True)
    return not catches.keys() >= set(wanted)


if __name__ == "__main__":
    sys.exit(main())
