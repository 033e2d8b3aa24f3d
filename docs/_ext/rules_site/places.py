"""Where on the site each thing is shown, and the documents that the build writes for them."""

import re

from sphinx.util.osutil import relative_uri

from crew.model.clauses import clauses
from crew.pages.html import Kind
from crew.render.missions import mission_name
from rules_site import evidence, glossary
from rules_site.lessons import lesson


def slug(topic: str) -> str:
    return re.sub(r"\W+", "-", topic.lower())


def topics() -> list[str]:
    return list(dict.fromkeys(clause.topic for clause in clauses().values()))


def topic_page(topic: str) -> str:
    """Its number keeps the teaching order in a table of contents."""
    return f"rules/{topics().index(topic) + 1:02}-{slug(topic)}"


def place_of(kind: Kind, name: object) -> tuple[str, str]:
    """The document that shows something, and its anchor there."""
    match kind, str(name):
        case "clause", clause:
            return topic_page(clauses()[clause].topic), clause
        case "checks", clause:
            return f"checks/{clause}", ""
        case "mission", key:
            return f"missions/{int(key):02}" if key.isdigit() else f"library/{key}", ""
        case "ruling" | "theorem", anchor:
            return f"{kind}s", anchor
        case "term", term:
            return "glossary", glossary.anchor(term)
    return str(name), ""


def link(document: str, kind: Kind, name: object) -> str:
    """The address of something, from a document."""
    page, anchor = place_of(kind, name)
    return relative_uri(f"{document}.html", f"{page}.html") + (f"#{anchor}" if anchor else "")


def stubs() -> dict[str, str]:
    """The source of the document for each mission, and for the checks of each clause."""

    def stub(title: str, page: str, key: object, is_listed: bool = False) -> str:
        head = "" if is_listed else "---\norphan: true\n---\n"
        return f"{head}# {title}\n\n```{{spec}} {page} {key}\n```\n"

    missions = {
        place_of("mission", key)[0]: stub(mission_name(each), "mission", key, isinstance(key, int))
        for key, each in (evidence.logbook() | evidence.library()).items()
    }
    return missions | {
        place_of("checks", name)[0]: stub(f"{lesson(clause).title}: the checks", "checks", name)
        for name, clause in clauses().items()
    }
