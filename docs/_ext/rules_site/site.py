"""The checked site, and the register of the pages that are generated from it."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, Final, TypeAlias

from jinja2 import FileSystemLoader
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from crew import files
from crew.files import Node
from crew.model.record import Record
from crew.pages.html import Templates
from crew.pages.mission import Section, tags
from crew.pages.rule_formulas import rule_formula
from crew.render.goals import goal_sentence
from crew.render.missions import gist
from rules_site.coverage import code_of, coverage
from rules_site.evidence import Evidence
from rules_site.glossary import glossed
from rules_site.lessons import lesson
from rules_site.scope import scope
from rules_site.statements import pieces_of


@cache
def highlighted(code: str, language: str) -> Markup:
    return Markup(highlight(code, get_lexer_by_name(language), HtmlFormatter()))


def record_of(game: dict[str, Any]) -> Record:
    return files.record_from(Node(game))


class Site:
    """The evidence, and the templates that show it."""

    def __init__(self, found: Evidence) -> None:
        self.evidence = found
        self.coverage = coverage(found.theorems)
        self.templates = Templates(
            FileSystemLoader(Path(__file__).with_name("templates")),
            highlighted=highlighted,
            record_of=record_of,
            rule_formula=rule_formula,
            pieces_of=pieces_of,
            code_of=code_of,
            scope=scope,
            tags=tags,
            gist=gist,
            glossed=glossed,
            lesson=lesson,
            goal_sentence=goal_sentence,
        )


Page: TypeAlias = Callable[..., list[Section]]
"""It is given the `Site`, a `Fill`, and the directive's argument."""

PAGES: Final[dict[str, Page]] = {}
untitled: Final = partial(Section, "", "")


def page(function: Page) -> Page:
    """Make a function `_name` the page of ``{spec} name``."""
    PAGES[function.__name__.lstrip("_")] = function
    return function
