import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def run_proofs():
    """Runs `python -m proofs` as a user would."""

    def run(*arguments):
        command = [sys.executable, "-m", "proofs", *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    return run
