# Every target sets up what it needs in .venv. Only Python 3.11+ and make are required.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TESTS ?= $(addprefix tests/,analysis api cli conform constraints engine files players promises terminal)

.PHONY: check test test-slow test-long test-lowest lint proofs confirm docs bench habits ratings vectors blame mutation

check: .venv/.main  ## Show that all 50 missions are consistent, or only the MISSIONS named
	$(BIN)/crew check $(MISSIONS)

test: .venv/.dev  ## Run the tests
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

test-slow: .venv/.dev  ## Run the few slow tests that `make test` leaves out
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

test-long: .venv/.dev  ## Compare the reference and the constraints at length
	CREW_TESTS=long $(BIN)/python -m pytest -n auto --dist worksteal tests/agreement tests/goals tests/analysis/test_check_command.py

test-lowest: export NUMBA_CACHE_DIR := $(CURDIR)/.venv-lowest/numba
test-lowest: | .venv/pyvenv.cfg  ## Run the TESTS with every dependency at the lowest version declared
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable . \
		--requirements pyproject.toml --group lowest
	$(subst .venv,.venv-lowest,$(BIN))/python -m pytest -n auto --dist worksteal -m "not slow" $(TESTS)

blame: .venv/.dev  ## Count the planted faults for which conform names the right clause first
	$(BIN)/python -m tests.conform.blaming

mutation: .venv/.dev  ## Count the mutants of the engine that the tests kill, and that the proofs refute
	$(BIN)/python -m tests.mutation
	$(BIN)/python -m tests.mutation.comparisons

lint: .venv/.dev  ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

proofs: .venv/.main  ## Prove the theorems
	$(BIN)/python -m proofs

confirm: .venv/.dev  ## Prove the theorems, and have cvc5 confirm every obligation
	CREW_TESTS=long $(BIN)/python -m pytest tests/proofs/test_everything.py

docs: .venv/.dev  ## Build the site into docs/_build, running every check that it shows
	$(BIN)/python -m sphinx -W --keep-going -b html docs docs/_build

bench: .venv/.dev  ## Print each speed and memory figure beside its baseline
	$(BIN)/python -m tests.bench

habits: .venv/.dev  ## Teach the computer crew its habits afresh, by self-play
	$(BIN)/python -m tests.players.training tasks
	$(BIN)/python -m tests.players.training goals --start tasks

ratings: .venv/.main  ## Renew the stored ratings that are stale or missing
	$(BIN)/python docs/_ext/ratings.py

vectors: .venv/.main  ## Add the test vectors that are missing
	$(BIN)/python -m tests.vectors.making

.venv/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or newer is needed: try make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/.main: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/.main
