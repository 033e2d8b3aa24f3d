"""The tables of a theorem in the game's words, which claim each of them and no other."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import Final, NamedTuple, TypeAlias

from crew.model.mission import Mission, RadioRules, TaskRules
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table, Variant
from crew.model.wording import counted, listed
from proofs.tables import CREWS, PEOPLE, WITH_JARVIS

Crew: TypeAlias = tuple[int, Variant]

_GROUPS: Final = {
    "every crew": CREWS,
    "every crew without JARVIS": PEOPLE,
    "every crew with JARVIS": WITH_JARVIS,
}
_VARIANTS: Final[dict[Variant, str]] = {
    "jarvis": "2 players with JARVIS",
    "challenge": "the challenge for 3",
    "jarvis-challenge": "the challenge with JARVIS",
}
_TASKS: Final = {
    "draft": "drafted task{s}",
    "decision": "task{s} in a commander's decision",
    "distribution": "task{s} in a commander's distribution",
    "random": "task{s} dealt at random",
}
_BIDS: Final = {"own": "bids for oneself", "left-neighbour": "bids for the left neighbour"}
_TOKEN_MOVES: Final = {"swap": "a swap of tokens", "shift": "a token to move"}


class Block(NamedTuple):
    """Each of these crews, in each of these missions, under each of these rulings."""

    crews: frozenset[Crew]
    missions: tuple[Mission, ...]
    rulings: frozenset[Rulings]

    @property
    def tables(self) -> set[Table]:
        return {
            Table.of(mission, *crew, rulings)
            for crew, mission, rulings in product(self.crews, self.missions, self.rulings)
        }


def scope(tables: Sequence[Table]) -> str:
    """Such as: for every crew, in mission 5, under both readings of `self-pick`."""
    any_mission = any(table.mission != Mission() for table in tables)
    told, before = [], None
    for block in blocks(tables):
        crews = "for the same crews" if block.crews == before else _crews(block.crews)
        missions = _missions(block.missions) if any_mission else ""
        told.append(", ".join(filter(None, [crews, missions, _rulings(block.rulings)])))
        before = block.crews if len(block.crews) > 1 else None
    return "; and ".join(told)


def blocks(tables: Sequence[Table]) -> list[Block]:
    """A few blocks that hold just these tables between them. They may overlap."""
    proved, missions = set(tables), dict.fromkeys(table.mission for table in tables)
    if any(table != Table.of(table.mission, *_crew(table), table.rulings) for table in tables):
        raise ValueError("the scope of a theorem has no words for another deck")
    found: dict[Block, list[Mission]] = {}
    for mission in missions:
        own = [table for table in tables if table.mission == mission]
        crews: dict[frozenset[Rulings], set[Crew]] = {}
        for crew in dict.fromkeys(map(_crew, own)):
            for rulings in _sayable([table.rulings for table in own if _crew(table) == crew]):
                crews.setdefault(rulings, set()).add(crew)
        for rulings, them in crews.items():
            found.setdefault(Block(frozenset(them), (), rulings), []).append(mission)

    def filled(block: Block) -> Block:
        """With its own missions, and any that close a gap in their numbers of tasks."""
        alike = (m for m in missions if _kind(m) in map(_kind, found[block]))
        fit = (m for m in alike if block._replace(missions=(m,)).tables <= proved)
        return block._replace(missions=tuple(fit))

    kept = sorted(map(filled, found), key=lambda block: -len(block.crews))
    for block in kept[::-1]:
        if proved == {table for other in kept if other != block for table in other.tables}:
            kept.remove(block)
    return kept


def _crew(table: Table) -> Crew:
    return table.players, table.variant


def _sayable(rulings: Sequence[Rulings]) -> Iterator[frozenset[Rulings]]:
    """Each on its own, or with the defaults if that makes all the readings of one ruling."""
    for each in rulings:
        paired = Rulings() in rulings and [len(READINGS[r]) for r in each.departures()] == [2]
        yield frozenset([each, Rulings()] if paired else [each])


def _rulings(rulings: frozenset[Rulings]) -> str:
    departures = {name: value for each in rulings for name, value in each.departures().items()}
    if len(rulings) > 1:
        return f"under both readings of `{listed(departures)}`"
    return listed(f"under the reading “{value}” of `{name}`" for name, value in departures.items())


def _crews(crews: frozenset[Crew]) -> str:
    for words, group in _GROUPS.items():
        if crews == set(map(_crew, group)):
            return f"for {words}"
    sizes = [players for players, variant in crews if variant == "standard"]
    others = [words for variant, words in _VARIANTS.items() if variant in (v for _, v in crews)]
    return f"for {listed([f'{_numbers(sizes)} players'] * bool(sizes) + others)}"


def _numbers(numbers: Iterable[int], joint: str = "or") -> str:
    """`1 to 4, 7 or 8`."""
    words: list[object] = []
    for _, places in groupby(enumerate(sorted(set(numbers))), lambda each: each[1] - each[0]):
        run = [number for _, number in places]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(words, joint)


def _missions(missions: Iterable[Mission]) -> str:
    """Those of the logbook by number. Of the others, those that differ only in size go together."""
    numbers, counts = [], dict[tuple[str, ...], list[int]]()
    for mission in missions:
        if mission.number:
            numbers.append(mission.number)
        else:
            counts.setdefault(_kind(mission), []).append(mission.tasks.drawn_for(4))
    told = [f"in mission{'s' * (len(numbers) > 1)} {_numbers(numbers, 'and')}"] * bool(numbers)
    for (tasks, *features), sizes in counts.items():
        if any(sizes):
            features.insert(0, f"{_numbers(sizes)} {tasks.format(s='s' * (sizes != [1]))}")
        told.append(f"with {listed(features)}" if features else "with no special rule")
    return ", or ".join(told)


def _kind(mission: Mission) -> tuple[str, ...]:
    """Words for a mission, but for its number of tasks."""
    if mission.number:
        return (mission.title,)
    return _TASKS[mission.tasks.assign], *_features(mission)


def _features(mission: Mission) -> list[str]:
    """All that a mission has besides its tasks. To leave something out would claim too much."""
    tasks, radio = mission.tasks, mission.radio
    said = {
        f"one set of {counted(len(tasks.tokens), 'token')}": tasks.tokens,
        "one colour for them all": tasks.one_colour,
        "one smaller pile to draw from": tasks.drawn_from,
        _TOKEN_MOVES.get(tasks.move_tokens or "", ""): tasks.move_tokens,
        "a hand-over": tasks.hand_over,
        f"one set of {counted(len(mission.roles), 'role')}": mission.roles,
        "a silent member": radio.silent,
        "a dead zone": radio.dead_zone,
        _BIDS.get(mission.bids or "", ""): mission.bids,
        f"{counted(len(mission.role_bids), 'bid')} for roles": mission.role_bids,
        counted(len(mission.goals), "goal"): mission.goals,
    }
    rest = (
        replace(mission, title="", roles=(), bids=None, role_bids=(), goals=()),
        replace(tasks, tokens=(), one_colour=False, drawn_from=None, move_tokens=None),
        replace(radio, silent=None, dead_zone=False),
    )
    plain = TaskRules(count=tasks.drawn_for(4), assign=tasks.assign, hand_over=tasks.hand_over)
    if rest != (Mission(tasks=tasks, radio=radio), plain, RadioRules()):
        raise ValueError(f"the scope of a theorem has no words for the mission {mission.title!r}")
    return [words for words, there in said.items() if there]
