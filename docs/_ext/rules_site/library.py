"""``{library} SHELF`` lists a shelf's missions, in the words of `crew show`."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from crew.api.library import entries, shelves


def _row(*cells: nodes.Node) -> nodes.row:
    return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", cell)) for cell in cells))


class Library(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        (shelf,) = self.arguments
        if shelf not in shelves():
            raise self.error(f"the library has no shelf {shelf!r}")
        heads = f"After {shelf}/", "Title", "What it asks"
        rows = (
            _row(
                nodes.literal(text=entry.name.removeprefix(f"{shelf}/")),
                nodes.Text(entry.title),
                nodes.Text(entry.asks),
            )
            for entry in entries(shelf)
        )
        columns = (nodes.colspec(colwidth=1) for _ in heads)
        parts = nodes.thead("", _row(*map(nodes.Text, heads))), nodes.tbody("", *rows)
        group = nodes.tgroup("", *columns, *parts, cols=len(heads))
        return [nodes.table("", group, classes=["colwidths-auto"])]
