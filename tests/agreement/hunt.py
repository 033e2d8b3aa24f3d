"""For each faulty engine and rule set, a small game on which the comparison catches it.

`python -m tests.agreement.hunt` adds the games that `catches.jsonl` lacks. It replays the state
machine's attempts with the fault installed, until the two sides disagree. If a fault escapes the
usual run, name the tables at which it matters: `python -m tests.agreement.hunt mission-23 strict`.
"""

import json
import sys
from dataclasses import replace
from functools import cache, partial
from operator import eq
from pathlib import Path

from crew import files
from crew.conform.readings import under
from crew.model.clauses import clauses
from crew.model.moves import Answer, Distress, Pass, Radio
from crew.model.rulings import Rulings
from proofs.faults import FAULTY_RULES
from tests.agreement import profile, tables
from tests.agreement.machine import play, play_everything
from tests.agreement.pair import Disagreement, compared
from tests.agreement.reach import Reach
from tests.agreement.watching import watching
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


IN_PLAY = {name: fault for name, fault in FAULTS.items() if not only_in_starts(fault)}
"""The faults that the state machine is to catch."""


def caught(fault, compare, *arguments):
    """The game on which a comparison fails while the fault is installed, or None."""
    with fault.installed():
        try:
            compare(*arguments)
        except Disagreement as disagreement:
            return disagreement.record
    return None


def catches(faults, attempts, compare):
    """For each fault, the game of an attempt on which a comparison fails while it is installed.

    The attempts are first gone through without a fault, and a fault is tried only on those in which
    it would have answered some call differently. Those that reached its clause come first.
    """
    found, unlikely = {}, []

    def try_on(attempt, name):
        if name not in found and (record := caught(faults[name], compare, attempt)):
            found[name] = record

    for attempt in reversed(attempts):  # The corners are played last, and show the most.
        if not (at_large := {name: faults[name] for name in faults if name not in found}):
            break
        with watching(at_large) as differing:
            replayed(attempt)
        for name in sorted(differing):
            if faults[name].clause in attempt.clauses:
                try_on(attempt, name)
            else:
                unlikely.append((attempt, name))
    for attempt, name in unlikely:
        try_on(attempt, name)
    return found


def replayed(attempt):
    """Compare the two sides on the moves that the machine made and offered. No solver is asked."""
    compared(attempt.record, attempt.offers)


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


def _attempts(names):
    reach = Reach() if names else play_everything()
    for name in names:
        wanted = tables.WANTED.get(name, ())
        play(name, tables.named(name), _ATTEMPTS_AT_A_NAMED_TABLE, reach, wanted=wanted)
    return reach.attempts


def main():
    games = {
        name: record
        for name, record in saved().items()
        if name in IN_PLAY and caught(IN_PLAY[name], compared, record)
    }
    wanted = {name: fault for name, fault in IN_PLAY.items() if name not in games}
    found = catches(wanted, _attempts(sys.argv[1:]) if wanted else [], replayed)
    for name, fault in wanted.items():
        if name in found:
            record = _smaller(fault, found[name])
            games[name] = replace(record, labels={"id": name, **record.labels})
        print("caught " if name in found else "ESCAPED", name, flush=True)
    lines = (files.as_line(files.record_data(games[name])) + "\n" for name in sorted(games))
    files.save_text(CATCHES, "".join(lines), overwrite=True)
    return found.keys() != wanted.keys()


if __name__ == "__main__":
    profile.collect_rarely()
    sys.exit(main())
