PYTHON ?= python3.14
BIN := .venv/bin

.PHONY: demo test test-slow lint lint-python lint-sql format

demo: .venv/installed
	$(BIN)/dbt build

test: lint
	$(BIN)/pytest -n 2 --dist loadgroup -m 'not slow'

test-slow: .venv/installed
	$(BIN)/pytest -n 2 --dist loadgroup -m slow

lint: .venv/installed
	$(MAKE) --jobs 2 lint-python lint-sql

lint-python:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-sql:
	$(BIN)/sqlfluff lint --processes 2 dbt_project/models
	$(BIN)/sqlfluff lint --templater raw sql

format: .venv/installed
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	touch $@
