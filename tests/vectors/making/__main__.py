"""``python -m tests.vectors.making``: add what is missing to this checkout's `spec/vectors/`."""

import sys
from importlib.resources import files
from pathlib import Path

from tests.vectors.making.store import add_missing

if __name__ == "__main__":
    sys.exit("\n".join(add_missing(Path(str(files("crew.spec")), "vectors"))) or None)
