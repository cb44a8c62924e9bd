# Every target makes the environment that it needs in .venv.
PYTHON ?= python3
VENV ?= .venv
DATA ?= .data
HOST ?= 127.0.0.1
PORT ?= 8000
WORKERS ?= auto
BIN := $(VENV)/bin
INSTALL ?= $(BIN)/pip install --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -rsfE -n $(WORKERS) --maxprocesses 8

# Tests start many interpreters, and each would compile everything again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test quick test-database lint docs bench constraints clean

run: $(VENV)/.run  ## Serve the demo; HOST=0.0.0.0 lets in your network
	$(BIN)/roundkeeper serve --demo --data "$(DATA)" --host $(HOST) --port $(PORT)

install: $(VENV)/.dev  ## Only make the environment, with the tools for tests and checks

# Two calls, because async tests fail once Playwright has run. The browser's tests often wait, so they come
# first, while CI has other work for the cores.
test: $(VENV)/.dev  ## Run every test, on PostgreSQL if DATABASE_URL is set
	$(PYTEST) tests/browser
	$(PYTEST)

quick: $(VENV)/.dev  ## Run the tests that need no database, browser, server process or long search
	$(PYTEST) -m "not slow and not database"

test-database: $(VENV)/.dev  ## Run the tests that depend on which database is in use
	$(PYTEST) -m database

lint: $(VENV)/.dev  ## Check style, types, imports, templates and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m docs.generate --check
	$(BIN)/djlint templates --lint --extend-exclude jinja2
	$(BIN)/djlint templates/jinja2 --lint --profile jinja
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

docs: $(VENV)/.dev  ## Write the game manuals' tables from the code
	$(BIN)/python -m docs.generate

bench: $(VENV)/.dev  ## Time a real server against the floor
	$(BIN)/python -m tests.load

constraints:  ## Pin the newest versions that pyproject.toml allows; set those that depend on Python's version by hand
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install -q -e ".[dev]"
	{ grep python_version constraints.txt; build/pins/bin/pip freeze --exclude-editable --exclude django --exclude numpy; } > build/constraints.txt
	mv build/constraints.txt constraints.txt

clean:  ## Remove the environment and caches, but not the data folder
	rm -rf $(VENV) build dist .mypy_cache .ruff_cache .pytest_cache .hypothesis .import_linter_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Roundkeeper needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -q -c constraints.txt -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -q -c constraints.txt -e ".[dev]"
	touch $@ $(VENV)/.run
