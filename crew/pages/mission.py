"""The sections of a mission's page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from crew.analysis.rate.difficulty import Difficulty
from crew.analysis.rate.stored import place_of
from crew.analysis.rate.trial import SetUpKind, Share, has_radio
from crew.constraints import free, rules_of, tasks
from crew.constraints.sets import some
from crew.engine.deal import misfits
from crew.model.mission import Mission
from crew.model.table import Table
from crew.model.tasks import Token
from crew.model.wording import listed
from crew.pages.card import symbols, with_tokens
from crew.pages.goal_formulas import goal_formula
from crew.pages.notation import Written
from crew.pages.questions import Question, questions
from crew.pages.rule_formulas import rule_formula
from crew.pages.study import CrewStudy, Study
from crew.players.occasions import RATING_EFFORT
from crew.render.goals import goal_sentence
from crew.render.missions import token_sentence, told, variant_sentences
from crew.render.names import crew_name

Fill: TypeAlias = Callable[..., Markup]
"""`Templates.fill`, with the links of the page that is being written."""
Shares: TypeAlias = Mapping[int, Mapping[SetUpKind, Share]]
"""By the number of players."""


class Section(NamedTuple):
    """A heading and what stands under it. Without a title it is only its content."""

    id: str
    title: str
    text: Markup = Markup()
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


class CrewPage(NamedTuple):
    """What a page says for one crew. `key` stands for it in an address."""

    key: str
    study: CrewStudy
    rules: list[tuple[list[Token], str]]
    questions: list[Question]
    shares: Mapping[SetUpKind, Share]

    @property
    def name(self) -> str:
        return crew_name(self.study.table.players, self.study.table.variant)

    def asked_by_others(self, crews: Sequence["CrewPage"]) -> list[tuple["CrewPage", Question]]:
        """The questions that this crew does not have, each with the plainest crew that has it."""
        found = {question.asked: (self, question) for question in self.questions}
        for crew in sorted(crews, key=lambda c: (len(c.key), c.study.table.has_jarvis)):
            for question in crew.questions:
                found.setdefault(question.asked, (crew, question))
        return [each for each in found.values() if each[0] is not self]

    @property
    def dealing(self) -> list[str]:
        return variant_sentences(self.study.table)

    @property
    def difficulty(self) -> Difficulty | None:
        if "hidden" not in self.shares:
            return None
        hidden, table = self.shares["hidden"], self.study.table
        place = place_of(table, hidden, RATING_EFFORT)
        return Difficulty(hidden, self.shares["no-radio"], has_radio(table), place)


def _crew_page(study: CrewStudy, shares: Shares) -> CrewPage:
    table = study.table
    key = f"{table.players}{'-challenge' * table.is_challenge}"
    if unfit := [f"This crew cannot play it: {each.reason}." for each in misfits(table)]:
        return CrewPage(key, study, with_tokens(unfit, table), [], {})
    rules, goals = told(table.mission, table.players, table.variant, table.rulings)
    dealing = variant_sentences(table)
    sentences = [*goals, *(rule for rule in rules if rule not in dealing), *dealing]
    rated = {} if table.is_challenge else shares.get(table.players, {})
    return CrewPage(key, study, with_tokens(sentences, table), questions(table), rated)


def crew_pages(study: Study, shares: Shares) -> list[CrewPage]:
    return [_crew_page(each, shares) for each in study.crews]


def mission_sections(
    study: Study, crews: Sequence[CrewPage], source: Markup, name: str, fill: Fill
) -> list[Section]:
    """`source` is the mission's file as HTML, and `name` starts the names of downloads."""
    table, mission = study.shown.table, study.mission
    shown = crews[study.crews.index(study.shown)]
    glance = fill("mission.glance", mission, tags(mission))
    chooser = fill("mission.chooser", sorted((crew.key for crew in crews), key=len), shown.key)
    sections = [
        Section(
            "", "", fill("mission.warning", study.reports) + glance + chooser * bool(crews[1:])
        ),
        Section("rules", "The rules", fill("mission.crews_rules", crews)),
    ]
    if any(crew.questions for crew in crews):
        sections.append(Section("questions", "At the table", fill("mission.questions", crews)))
    if any(crew.shares for crew in crews):
        sections.append(Section("winnable", "How hard it is", fill("mission.figures", crews)))
    if any(each.win for each in study.crews):
        sections.append(Section("wins", "A game that wins", fill("mission.wins", crews, name)))
    if any(each.loss for each in study.crews):
        sections.append(Section("loses", "A game that loses", fill("mission.losses", crews, name)))
    asked = [] if any(misfits(table)) else list(demands(table))
    parts = (
        Section("formulas", "As formulas", fill("mission.formulas", asked)),
        Section("checks", "The checks", fill("mission.checks", study.reports, name)),
    )
    return [*sections, Section("specification", "The specification", source, parts)]
