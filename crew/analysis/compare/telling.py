"""A comparison and a ranking, in words and as the data of `--json`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

import click
import networkx as nx

from crew import engine
from crew.analysis.compare.graph import Group
from crew.analysis.compare.pair import Comparison
from crew.files.node import quoted
from crew.model.wording import listed, plain
from crew.render.account import account, verdict_line
from crew.render.missions import mission_name
from crew.render.names import crew_name
from crew.render.paragraphs import wrapped
from crew.render.ranking import TOKENS_STAY, graph_notes, group_name
from crew.shortcuts.grounds import rests_on

_SIDES: Final = "AB"
_MEANINGS: Final = {
    "equivalent": "A and B are equivalent: the same plays win both.",
    "harder": "A is harder than B: every play that wins A wins B, but not the other way round.",
    "easier": "A is easier than B: every play that wins B wins A, but not the other way round.",
    "incomparable": "A and B are incomparable: each is won by a play that loses the other.",
    "unknown": "How A stands to B is unknown: the time limit of {seconds:g} s was reached.",
}


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    return {
        "relation": comparison.relation,
        "games": [
            {"wins": _SIDES[side], "won": won, "lost": lost}
            for side, (won, lost) in comparison.only_wins.items()
        ],
        "impossible": [_SIDES[side] for side in comparison.impossible],
        "differences": [
            {"only": _SIDES[side], "sentence": sentence}
            for side, sentence in comparison.other_rules
        ],
        "rests_on": rests_on(comparison.grounds),
    }


def comparison_lines(comparison: Comparison, seconds: float) -> Iterator[str]:
    for letter, table in zip(_SIDES, comparison.tables, strict=True):
        yield click.style(f"{letter}: {plain(mission_name(table.mission))}", bold=True)
    crew = crew_name(table.players, table.variant)
    yield "\n" + wrapped(f"With {crew}, {_MEANINGS[comparison.relation].format(seconds=seconds)}")
    if any(table.mission.tasks.move_tokens for table in comparison.tables):
        yield TOKENS_STAY
    for side in comparison.impossible:
        yield f"No play at all wins {_SIDES[side]}: crew check says why."
    own, theirs = ({role.name for role in table.mission.roles} for table in comparison.tables)
    if own - theirs and theirs - own and comparison.only_wins:
        a, b = (listed(map(quoted, sorted(names))) for names in (own - theirs, theirs - own))
        yield wrapped(
            f"A has {a} and B has {b}. Roles of different names may go to different players: "
            "to compare them as one player, give them the same name."
        )
    if comparison.other_rules:
        yield "\nOther differences, which the comparison leaves aside:"
    for side, sentence in comparison.other_rules:
        yield wrapped(plain(sentence), f"  - Only {_SIDES[side]}: ", "    ")
    for side, difference in comparison.only_wins.items():
        winner, loser = _SIDES[side], _SIDES[1 - side]
        yield click.style(f"\nA play that wins {winner} and loses {loser}", bold=True)
        _heading, *told = account(difference.play, len(difference.play.moves))
        yield from told
        for letter, game in zip((winner, loser), difference, strict=True):
            yield f"{letter}: {verdict_line(engine.replay(game).state)}"


def graph_data(graph: nx.DiGraph[Group], **crew: object) -> Iterator[dict[str, Any]]:
    """A line for each group."""
    for group in graph:
        own = {key: [row for row in rows if row[0] in group] for key, rows in graph.graph.items()}
        theorems = rests_on(graph.nodes[group]["grounds"])
        yield {
            "missions": group,
            **crew,
            "harder_than": [*graph[group]],
            **own,
            "rests_on": theorems,
        }


def graph_lines(graph: nx.DiGraph[Group]) -> Iterator[str]:
    """A line for each group that is harder than another or equal to one, and one for the rest."""
    for group in graph:
        if easier := list(map(group_name, graph[group])):
            yield f"{group_name(group)} is harder than {listed(easier)}"
        elif len(group) > 1:
            yield group_name(group)
    related = {label for one, _, other in graph.graph["besides"] for label in (one, other)}
    lone = (group for group in nx.isolates(graph) if len(group) == 1)
    if alone := [group_name(group) for group in lone if group[0] not in related]:
        yield f"Neither harder nor easier than any other: {', '.join(alone)}"
    yield from graph_notes(graph)
