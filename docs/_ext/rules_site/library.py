"""``{library} SHELF`` lists a shelf's missions, in the words of `crew show`."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from crew.api.library import Entry, entries, shelves
from crew.files.missions import MissionFile
from rules_site import places


def _row(*cells: nodes.Node) -> nodes.row:
    return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", cell)) for cell in cells))


class Library(SphinxDirective):
    required_arguments = 1

    def _name(self, entry: Entry, shelf: str) -> nodes.Node:
        """A mission's name leads to its page."""
        name = nodes.literal(text=entry.name.removeprefix(f"{shelf}/"))
        if not isinstance(entry.file, MissionFile):
            return name
        address = places.link(self.env.docname, "mission", entry.name)
        return nodes.reference("", "", name, refuri=address, internal=True)

    def run(self) -> list[nodes.Node]:
        (shelf,) = self.arguments
        if shelf not in shelves():
            raise self.error(f"the library has no shelf {shelf!r}")
        heads = f"After {shelf}/", "Title", "What it asks"
        rows = (
            _row(
                self._name(entry, shelf),
                nodes.Text(entry.title),
                nodes.Text(entry.asks),
            )
            for entry in entries(shelf)
        )
        columns = (nodes.colspec(colwidth=1) for _ in heads)
        parts = nodes.thead("", _row(*map(nodes.Text, heads))), nodes.tbody("", *rows)
        group = nodes.tgroup("", *columns, *parts, cols=len(heads))
        return [nodes.table("", group, classes=["colwidths-auto"])]
