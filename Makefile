PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test lint benchmark system

example: .venv/installed system
	$(BIN)/reportgen run configs/default.yaml

test: .venv/installed system
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict reportgen

benchmark: .venv/installed .peers/skore/installed
	$(BIN)/python benchmarks/report_speed.py .peers/skore/bin/python

system:
	@sh .ci/system-packages

.venv/installed: pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.peers/skore/installed:
	$(PYTHON) -m venv .peers/skore
	.peers/skore/bin/pip install --quiet skore==0.28.0
	touch $@
