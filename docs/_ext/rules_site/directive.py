"""``{spec} PAGE [ARGUMENT]`` puts a generated page's sections into a document."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from os import PathLike

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from crew.model.clauses import clauses
from crew.model.rulings import READINGS
from crew.pages.mission import Section
from rules_site import mission_pages, places, proof_pages, rule_pages  # noqa: F401
from rules_site.site import PAGES, Site

SITES: dict[PathLike[str], Site] = {}
"""The checked site of each source folder that is being built."""


class Spec(SphinxDirective):
    required_arguments = 1
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        site, (page, *arguments) = SITES[self.env.srcdir], self.arguments
        if page not in PAGES:
            raise self.error(f"there is no generated page {page!r}")
        fill = partial(site.templates.fill, partial(places.link, self.env.docname))
        sections = PAGES[page](site, fill, *arguments)
        return [node for section in sections for node in self._nodes(section)]

    def _nodes(self, section: Section) -> Iterator[nodes.Node]:
        """A section without a title is only its content."""
        content: list[nodes.Node] = []
        if section.text:
            content.append(nodes.raw("", str(section.text), format="html"))
        content += (node for part in section.parts for node in self._nodes(part))
        if not section.title:
            yield from content
            return
        node = nodes.section("", nodes.title("", section.title), *content, ids=[section.id])
        self.set_source_info(node)
        yield node


def link_clauses(app: Sphinx, document: nodes.document) -> None:
    """On any page, the id of a clause or a ruling in backticks leads to its entry."""
    for literal in list(document.findall(nodes.literal)):
        name, parent = literal.astext(), literal.parent
        if isinstance(parent, nodes.paragraph) and (name in clauses() or name in READINGS):
            address = places.link(app.env.docname, "ruling" if name in READINGS else "clause", name)
            parent.replace(literal, link := nodes.reference(refuri=address, internal=True))
            link += literal
