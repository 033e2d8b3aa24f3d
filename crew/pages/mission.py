"""The sections of a mission's page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from crew import engine
from crew.analysis.rate.trial import SetUpKind, Share
from crew.constraints import free, rules_of, tasks
from crew.constraints.sets import some
from crew.engine.deal import misfits
from crew.files.rulings import described_rulings
from crew.model.clauses import clauses
from crew.model.goals import AllCards, CardSet
from crew.model.mission import Mission
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.tasks import Token
from crew.model.wording import listed
from crew.pages.card import symbols, with_tokens
from crew.pages.goal_formulas import goal_formula
from crew.pages.notation import Written
from crew.pages.rule_formulas import rule_formula
from crew.pages.study import Study
from crew.render.goals import goal_sentence
from crew.render.missions import describe, rulings_of, token_sentence
from crew.render.names import crew_name

Fill: TypeAlias = Callable[..., Markup]
"""`Templates.fill`, with the links of the page that is being written."""
Shares: TypeAlias = Mapping[int, Mapping[SetUpKind, Share]]
"""By the number of players."""


class Section(NamedTuple):
    """A heading and what stands under it. A search leaves out its `pictures`."""

    id: str
    title: str
    text: Markup = Markup()
    pictures: Markup = Markup()
    parts: tuple["Section", ...] = ()


class Demand(NamedTuple):
    """The tasks, some tokens or a goal, in words and as the constraints have them."""

    sentence: str
    formula: Written
    tokens: Sequence[Token] = ()
    goal: str | None = None


def demands(table: Table) -> Iterator[Demand]:
    """What the mission asks of this crew. Tokens that come under the same rules go together."""

    def formula(clause_ids: Iterable[str]) -> Written:
        return rule_formula(*(rule for clause in clause_ids for rule in rules_of(clause)))

    if drawn := free.free_setup(table).tasks:
        sentence = "Every task is done: its owner wins the trick that holds its card."
        yield Demand(sentence, formula(["task.owner", "task.leftover"]))
    done = tasks.TasksDone(*(some(when, size=len(drawn)) for when in tasks.TasksDone._fields))
    alike: dict[tuple[str, ...], list[Token]] = {}
    for token in table.mission.tasks.tokens:
        own, *further = tasks.token_checks(table.rulings, drawn, token, done)
        binding = (own, *(check for check in further if check.holds is not True))
        alike.setdefault(tuple(check.clause for check in binding), []).append(token)
    for clause_ids, tokens in alike.items():
        sentences = dict.fromkeys(token_sentence(token, table) for token in tokens)
        yield Demand(" ".join(sentences), formula(clause_ids), tokens)
    for goal in table.mission.goals:
        readings = listed(f"{ruling}={reading}" for ruling, reading in goal.when)
        when = f" In force only under {readings}." if goal.when else ""
        yield Demand(goal_sentence(goal, table) + when, goal_formula(goal), goal=goal.id)


def tags(mission: Mission) -> list[str]:
    """What is unusual in a mission, in a word or two each."""
    roles = ("Drafted roles" if r.is_drafted else f"Role: {r.name}" for r in mission.roles)
    return [*symbols(mission), *dict.fromkeys(roles), *["Further goal"] * bool(mission.goals)]


def _general(table: Table) -> list[str]:
    """The sentences that hold for any crew."""
    every, three, five = (describe(table.mission, n, rulings=table.rulings) for n in (None, 3, 5))
    return [sentence for sentence in every if sentence in three or sentence not in five]


def _changes(table: Table, general: list[str]) -> Iterator[str]:
    """What one crew must know beyond the general sentences."""
    if unfit := [f"This crew cannot play it: {each.reason}." for each in misfits(table)]:
        yield from unfit
        return
    own = describe(table.mission, table.players, table.variant, table.rulings)
    yield from (sentence for sentence in own if sentence not in general)
    if len(table.deck) % table.seats:
        if table.task_count:
            yield clauses()["task.leftover"].sentence
        if set(found_in(table.claims, CardSet)) - {AllCards()}:
            yield "The card left over wins no trick, and nobody wins it."


def mission_sections(
    study: Study, source: Markup, shares: Shares, name: str, fill: Fill
) -> list[Section]:
    """`source` is the mission's file as HTML, and `name` starts the names of downloads."""
    table, mission = study.shown.table, study.mission
    crew, general = crew_name(table.players, table.variant), _general(table)
    rules = with_tokens(general, table)
    changes = {
        crew_name(each.table.players, each.table.variant): list(_changes(each.table, general))
        for each in study.reports
    }
    crews = Section("crews", "With each crew", fill("mission.crews", changes))
    glance = fill("mission.warning", study.reports) + fill("mission.glance", mission, tags(mission))
    sections = [
        Section("rules", "The rules", glance + fill("mission.rules", rules), parts=(crews,))
    ]
    for verb, game in ("wins", study.win), ("loses", study.loss):
        if game:
            verdict = engine.replay(game).state.verdict
            caption = f"{crew}, {verdict.result} in trick {verdict.trick}."
            if verb == "loses" and study.win and game.start == study.win.start:
                caption = f"The same deal, lost in trick {verdict.trick}."
            stepper = fill("game.stepper", game, f"{name}-{verb}", caption)
            sections.append(Section(verb, f"A game that {verb}", pictures=stepper))
    asked = [] if any(misfits(table)) else list(demands(table))
    parts = (
        Section("formulas", "As formulas", pictures=fill("mission.formulas", asked)),
        Section("checks", "The checks", pictures=fill("mission.checks", study.reports, name)),
    )
    sections.append(Section("specification", "The specification", source, parts=parts))
    if shares:
        winnable = fill("mission.shares", shares)
        sections.append(Section("winnable", "How many deals can be won", pictures=winnable))
    rulings = [described_rulings()[ruling] for ruling in rulings_of(mission)]
    told = fill("mission.rulings", rulings, table.rulings)
    return [*sections, Section("rulings", "Rulings that matter here", told)]
