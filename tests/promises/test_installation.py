"""What an installed copy needs is declared. `.ci/install` tries real installations."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


def test_every_package_is_shipped():
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "crew").rglob("*.py")}
    assert (
        sorted({".".join(folder.parts) for folder in folders} | {"crew.spec"}) == SETUP["packages"]
    )
