"""`python -m tests.faults.serve NAME [OPTION...]` is `crew serve` with a faulty engine."""

import sys

from crew.cli import main
from tests.faults.engines import FAULTY_ENGINES

if __name__ == "__main__":
    name, *options = sys.argv[1:] or [""]
    if name not in FAULTY_ENGINES:
        print("Name one of the faulty engines:", *FAULTY_ENGINES, sep="\n  ", file=sys.stderr)
        sys.exit(2)
    with FAULTY_ENGINES[name].installed():
        main(["serve", *options], prog_name="crew")
