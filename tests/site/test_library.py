"""The page of the library lists all of it, in the words of `crew show`."""

import io
import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from crew.files.shipped import library_names

CONF = """
from rules_site.library import Library
extensions, root_doc, smartquotes = ["myst_parser"], "library", False
def setup(app):
    app.add_directive("library", Library)
"""


@pytest.mark.filterwarnings("ignore:.*MystReferenceResolver")
def test_the_page_has_a_row_for_every_name(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "docs" / "library.md", tmp_path)
    (tmp_path / "conf.py").write_text(CONF)
    out, quiet = tmp_path / "out", io.StringIO()
    with docutils_namespace():
        Sphinx(tmp_path, tmp_path, out, out / "trees", "html", status=quiet, warning=quiet).build()
    assert 'href="library/deep-sea/no-pink.html"' in (out / "library.html").read_text("utf-8")
    rows = [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<td>(.*?)</td>", row)]
        for row in (out / "library.html").read_text(encoding="utf-8").split("<tr")
    ]
    listed = [row for row in rows if len(row) == 3]
    assert sorted(row[0] for row in listed) == sorted(n.partition("/")[2] for n in library_names())
    assert ["three-in-a-row", "A run of three", "The owner must win 3 tricks in a row."] in listed
