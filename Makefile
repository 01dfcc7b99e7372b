PYTHON ?= python3
BIN := .venv/bin
TOO_OLD := This needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12

.PHONY: run test lint bench

run: .venv/.installed
	$(BIN)/streamlit run app.py

# The browser tests in one process, and the others in a second. Idle threads must not spin.
test: .venv/.installed-dev
	OMP_WAIT_POLICY=PASSIVE OPENBLAS_THREAD_TIMEOUT=4 \
	  $(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make bench ONLY="engine maps" measures just those sections of docs/benchmarks.md.
bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

# If a first install fails, its .venv goes too, or the next try would be stuck with its Python.
.venv/.installed: pyproject.toml requirements.txt constraints.txt
	@test -e .venv || { \
	  trap 'test -e $@ || rm -rf .venv' EXIT; trap 'exit 1' HUP INT TERM; \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)")' && \
	  $(PYTHON) -m venv .venv; \
	} && $(BIN)/pip install -r requirements.txt && touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install -c constraints.txt -e ".[dev]"
	touch $@
