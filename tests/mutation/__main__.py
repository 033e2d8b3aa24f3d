"""`python -m tests.mutation` runs mutmut over `crew/engine`, in a scratch copy of the checkout.

It prints the share of mutants killed and what each survivor changes, and fails below the target.
"""

import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
TARGET = 0.95

CONFIGURATION = """
[tool.mutmut]
source_paths = ["crew"]
only_mutate = ["crew/engine/*"]
pytest_add_cli_args_test_selection = ["tests/engine", "tests/mutation"]
pytest_add_cli_args = [
    "--ignore=tests/engine/test_outside_cases.py",
    "--deselect=tests/engine/test_views.py::test_nothing_leaks",
    "--disable-plugin-autoload",
    "--assert=plain",
    "--tb=no",
]

[tool.pytest.ini_options]
pythonpath = ["."]
addopts = ["--import-mode=importlib"]
"""
"""The killing suite is the engine's quick examples, which need neither a solver nor a search."""


def copy_to(scratch):
    """mutmut skips decorated functions, so the copy loses `@states`, which changes no function."""
    folders = {"crew": "crew", "spec": "crew/spec", "tests": "tests"}
    for source, target in folders.items():
        shutil.copytree(
            ROOT / source, scratch / target, ignore=shutil.ignore_patterns("__pycache__")
        )
    for module in (scratch / "crew" / "engine").glob("*.py"):
        source = module.read_text(encoding="utf-8")
        module.write_text(re.sub(r"(?m)^@states\(.*\)$\n", "", source), encoding="utf-8")
    (scratch / "pyproject.toml").write_text(CONFIGURATION, encoding="utf-8")


def mutmut(scratch, *arguments, **options):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=scratch, check=True, encoding="utf-8", **options).stdout


def report(scratch):
    """Print the survivors and the counts, and give the share killed. A timeout is not a kill."""
    listing = mutmut(scratch, "results", "--all", "true", stdout=subprocess.PIPE)
    statuses = dict(line.strip().split(": ") for line in listing.splitlines() if ": " in line)
    for name, status in statuses.items():
        if status != "killed":
            difference = mutmut(scratch, "show", name, stdout=subprocess.PIPE).splitlines()
            print(
                f"{name}: {status}", *(li for li in difference if re.match("[-+] ", li)), sep="\n"
            )
    counts = Counter(statuses.values())
    share = counts["killed"] / counts.total()
    print(*(f"{count} {status}" for status, count in counts.most_common()), sep=", ")
    print(f"{share:.1%} of {counts.total()} mutants are killed. The target is {TARGET:.0%}.")
    return share


def main():
    """Any arguments go to `mutmut run`, such as `--max-children 1`."""
    with TemporaryDirectory() as scratch:
        copy_to(Path(scratch))
        mutmut(scratch, "run", *sys.argv[1:])
        return report(scratch) < TARGET


if __name__ == "__main__":
    sys.exit(main())
