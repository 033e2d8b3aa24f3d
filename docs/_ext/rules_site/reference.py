"""The reference pages for the API and the commands come from their docstrings and help."""

from sphinx.application import Sphinx


def _drop_aliases(*event: object) -> None:
    """Python gives each field of a named tuple a docstring that says nothing."""
    lines = event[-1]
    if isinstance(lines, list) and "".join(lines).startswith("Alias for field number"):
        lines.clear()


def _set_examples(_app: Sphinx, _command: object, lines: list[str]) -> None:
    """A command's example is code."""
    for place, line in reversed(list(enumerate(lines))):
        if line.startswith("Example: "):
            code = f"   {line.removeprefix('Example: ')}"
            lines[place : place + 1] = [
                ".. rubric:: Example",
                "",
                ".. code-block:: shell",
                "",
                code,
            ]


def connect(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.setup_extension("sphinx_click")
    app.connect("autodoc-process-docstring", _drop_aliases)
    app.connect("sphinx-click-process-epilog", _set_examples)
