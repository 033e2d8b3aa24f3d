import json
from pathlib import Path

import pytest

from tests.agreement import profile

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"


def pytest_report_header():
    return f"seed: {profile.SEED}"


@pytest.fixture(scope="session")
def cases_dir():
    """The folder of verdicts reached outside this project, which is not part of it."""
    if not CASES.is_dir():
        pytest.skip("the outside cases are not beside this checkout")
    return CASES


@pytest.fixture(scope="session")
def cases(cases_dir):
    """`cases("games")` is that file's lines, as dictionaries."""

    def read(name):
        lines = (cases_dir / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    return read
