PYTHON ?= python3
PORT ?= 8000
DATA_DIR ?= .data

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q

.DEFAULT_GOAL := help
.PHONY: help setup dev run demo test test-slow test-packaging lint format openapi lock

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F ':.*## ' '{printf "  make %-16s %s\n", $$1, $$2}'

setup: .venv/.run ## Build .venv, with theurgy and theurgy-client in it

dev: .venv/.dev ## Add the tools for tests and checks to .venv

.venv/.run: requirements/run.lock requirements/fast.lock service/pyproject.toml clients/python/pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Theurgy needs Python 3.11 or later: name one with PYTHON=.")'
	@echo "Building .venv. This happens once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) --no-deps -r requirements/run.lock -e service -e clients/python
	@$(PIP) --no-deps -r requirements/fast.lock >.venv/fast.log 2>&1 || \
		echo "gunicorn's C parser could not be built (see .venv/fast.log), so its Python one will be used."
	@$(BIN)/python -m compileall -q service clients/python
	@touch $@

.venv/.dev: .venv/.run requirements/dev.lock
	@echo "Adding the test tools to .venv. This happens once."
	@$(PIP) --no-deps --no-compile -r requirements/dev.lock
	@touch $@

run: setup ## Start Redis, the API and a worker (PORT=8000 DATA_DIR=.data)
	@exec $(BIN)/theurgy serve --port $(PORT) --data-dir "$(DATA_DIR)"

demo: setup ## Play a story of each game through the Python client
	@$(BIN)/python -m theurgy_client.demo

test: dev ## Run the tests, on a real Redis, gunicorn and RQ
	$(PYTEST) -n 2

test-slow: dev ## Run the faults, fuzzing, long random games and Redis Cluster tests
	$(PYTEST) -n 3 -m slow

test-packaging: dev clients/node_modules/.installed ## Build the packages, and use them outside the checkout (needs Node)
	$(PYTEST) -m packaging

lint: dev ## Run ruff, mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev ## Format the Python code
	$(BIN)/ruff check --fix --quiet --select I
	$(BIN)/ruff format

openapi: setup ## Write openapi.yaml, and what is generated from it, afresh
	$(BIN)/theurgy openapi > openapi.yaml.new && mv openapi.yaml.new openapi.yaml
	PYTHONPATH=clients/python $(BIN)/python -m generator

lock: dev ## Pin the dependencies again, in requirements/
	$(BIN)/uv pip compile $(LOCK) service/pyproject.toml clients/python/pyproject.toml -o requirements/run.lock
	$(BIN)/uv pip compile $(LOCK) requirements/fast.in -o requirements/fast.lock
	$(BIN)/uv pip compile $(LOCK) requirements/dev.in -c requirements/run.lock -o requirements/dev.lock
	$(BIN)/uv pip compile $(LOCK) requirements/generators.in -o requirements/generators.lock
LOCK := --quiet --universal --python-version 3.11 --no-header --no-annotate

# $(call from_conda_forge,PACKAGE VERSION,FOLDER)
# It skips Python's shutdown, since the process sometimes crashed once rattler had finished.
define from_conda_forge
@echo "Fetching $(firstword $1) from conda-forge. This happens once."
@$(BIN)/python -c 'import asyncio, os, rattler; \
	found = asyncio.run(rattler.solve(["conda-forge"], ["$1"], virtual_packages=rattler.VirtualPackage.detect())); \
	asyncio.run(rattler.install(found, "$(abspath $2)", show_progress=False)); os._exit(0)'
endef

include $(wildcard make/*.mk)
