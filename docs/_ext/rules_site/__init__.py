"""The Sphinx extension that renders spec/ together with its evidence.

============  ==========================================================================
`evidence`    runs the checks, and keeps their results until the rules or the code change
`objections`  every reason for which the evidence fails the build
`coverage`    what stands behind each clause
`lessons`     each clause's title and examples
`glossary`    the terms, and the links to them
`places`      the address of each thing, and the documents that the build writes
`search`      what the search page can find, also by `asked.toml` and `everyday.toml`
`statements`  where the constraints state each piece of a clause's sentence
`scope`       the crews, missions and rulings of a theorem, in words
`site`        the evidence with its `templates`, from which `*_pages` make each page's sections
`directive`   ``{spec} PAGE``, which puts those sections in a document, and the links
`library`     ``{library} SHELF``, the table of a shelf's missions and what they ask
`counts`      the numbers of clauses, vectors and the like, for ``{{ number_of_clauses }}``
`reference`   tidies what autodoc and sphinx-click write
============  ==========================================================================
"""

import logging
import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from crew.pages.html import sprite, static
from rules_site import directive, evidence, library, places, reference, search
from rules_site.objections import objections
from rules_site.site import Site


def _prepare(app: Sphinx) -> None:
    """An exception here would be shown as a fault of Sphinx, so a failed check simply exits."""
    # The theme's highlighter turns on every library's log, and the graph's layout is chatty.
    logging.getLogger().setLevel(logging.WARNING)
    site = Site(evidence.gather(Path(app.doctreedir, "evidence")))
    if reasons := list(objections(site.evidence, site.coverage)):
        sys.exit("\n  ".join(["The specification does not check:", *reasons]))
    directive.SITES[app.env.srcdir] = site
    stubs = {Path(app.srcdir, f"{name}.md"): text for name, text in places.stubs().items()}
    for folder in {path.parent for path in stubs}:
        _write(folder / ".gitignore", "# The build writes this folder from spec/.\n*\n")
        for old in set(folder.glob("*.md")).difference(stubs):
            if "```{spec}" in old.read_text(encoding="utf-8"):
                old.unlink()
    for path, text in stubs.items():
        _write(path, text)
    for name in "crew.css", "print.css", "crew.js":
        _write(Path(app.outdir, "_static", name), static(name))


def _write(path: Path, text: str) -> None:
    """Sphinx reads a page again if its file is newer, so an unchanged one is left alone."""
    if not (path.exists() and path.read_text(encoding="utf-8") == text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def _outdated(app: Sphinx, env: BuildEnvironment, *_changes: set[str]) -> list[str]:
    """Every page is read again when anything but the pages themselves has changed."""
    stamp = Path(app.doctreedir, "evidence", "rendered")
    now = evidence.fingerprint(*evidence.RENDERED_FROM)
    same = stamp.exists() and stamp.read_text(encoding="utf-8") == now
    app.connect("env-updated", lambda _app, _env: _write(stamp, now))
    return [] if same else list(env.found_docs)


def _add_shapes(
    _app: Sphinx, _page: str, _template: str, context: dict[str, str], _: object
) -> None:
    if "#shape-" in context.get("body", ""):
        context["body"] += str(sprite(context["body"]))


def setup(app: Sphinx) -> ExtensionMetadata:
    reference.connect(app)
    search.connect(app)
    app.add_directive("spec", directive.Spec)
    app.add_directive("library", library.Library)
    app.add_css_file("crew.css")
    app.add_css_file("print.css")
    app.add_js_file("crew.js", loading_method="defer")
    app.connect("builder-inited", _prepare)
    app.connect("env-get-outdated", _outdated)
    app.connect("doctree-read", directive.link_clauses)
    app.connect("html-page-context", _add_shapes)
    return {"parallel_read_safe": False, "parallel_write_safe": True}
