"""What the search page can find: the game's answers, and below them the sections of the manual.

The build writes them as a script, so that the site also works from a folder. `search.js` ranks
them with Lunr, which is taken from the MkDocs package so that the build needs only Python.
"""

import json
import shutil
import tomllib
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from crew.files.rulings import described_rulings
from crew.model.clauses import clauses
from crew.pages.html import Kind
from crew.render.missions import gist, mission_name, rulings_of
from rules_site import evidence, glossary, places
from rules_site.lessons import lesson

_PAGE: Final = "search"
_NOT_MANUAL: Final = ("rules", "rulings", "missions", "glossary", _PAGE)
"""Nor is any page in a folder."""


class Entry(NamedTuple):
    """A result. Typing one of its `names` finds it at once; `asked` is searched but not shown."""

    kind: str
    names: list[str]
    title: str
    sentence: str
    address: str
    asked: str = ""


def wording(name: Literal["asked", "everyday"]) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def answers() -> Iterator[Entry]:
    """Every clause, ruling, mission and term."""
    asked, missions = wording("asked"), evidence.logbook() | evidence.library()

    def entry(kind: Kind, label: str, names: list[str], title: str, sentence: str) -> Entry:
        key = f"mission {names[0]}" if kind == "mission" else names[0]
        address = places.link(_PAGE, kind, names[0])
        return Entry(label, names, title, sentence, address, ". ".join(asked.get(key, [])))

    for name, clause in clauses().items():
        title, remark, *_ = lesson(clause)
        yield entry("clause", "Rule", [name], title, f"{clause.sentence} {remark}".strip())
    for name, ruling in described_rulings().items():
        default = next(iter(ruling.readings.values()))
        found = entry("ruling", "Ruling", [name], ruling.question, f"By default: {default}")
        raising = (f"mission {n}" for n, m in evidence.logbook().items() if name in rulings_of(m))
        yield found._replace(asked=" ".join([found.asked, ".", ruling.why, *raising]))
    for key, mission in missions.items():
        names = list(dict.fromkeys([str(key), str(key).rpartition("/")[2]]))
        label = "Mission" if isinstance(key, int) else "Library"
        found = entry("mission", label, names, mission_name(mission), gist(mission))
        yield found._replace(asked=" ".join([found.asked, *names[1:]]))
    for term in glossary.terms():
        label = "Term" if term.is_of_the_game else "Jargon"
        yield entry("term", label, term.names, ", ".join(term.names), term.meaning)


def _manual(app: Sphinx) -> Iterator[Entry]:
    for name in sorted(app.env.found_docs):
        if name in _NOT_MANUAL or "/" in name:
            continue
        page = app.env.titles[name].astext()
        for section in app.env.get_doctree(name).findall(nodes.section):
            title, *rest = (
                part for part in section.children if not isinstance(part, nodes.section)
            )
            text = [part.astext() for part in rest if not _is_generated(part)]
            told = (part.astext() for part in rest if isinstance(part, nodes.paragraph))
            heading = ": ".join(dict.fromkeys([page, title.astext()]))
            sentence = " ".join(next(told, "").split()).partition(". ")[0]
            address = f"{name}.html#{section['ids'][0]}"
            words = dict.fromkeys(" ".join(text).split())
            yield Entry("Manual", [], heading, sentence, address, " ".join(words))


def _is_generated(node: nodes.Node) -> bool:
    return any(node.findall(lambda each: isinstance(each, nodes.raw | addnodes.toctree)))


def _write(app: Sphinx, failure: Exception | None) -> None:
    if failure:
        return
    entries = [entry._asdict() for entry in (*answers(), *_manual(app))]
    data = {"entries": entries, **wording("everyday")}
    lunr = distribution("mkdocs").locate_file("mkdocs/contrib/search/templates/search/lunr.js")
    static = Path(app.outdir, "_static")
    shutil.copyfile(str(lunr), static / "lunr.js")
    (static / "answers.js").write_text(f"const ANSWERS = {json.dumps(data)};\n", encoding="utf-8")


def _replace_sphinxs(app: Sphinx) -> None:
    setattr(app.builder, "search", False)  # noqa: B010


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    for name in ("lunr.js", "answers.js", "search.js") if page == _PAGE else ():
        app.add_js_file(name, priority=900, loading_method="defer")


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinxs)
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _write)
