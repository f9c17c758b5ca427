PYTHON ?= python3
BIN := .venv/bin

.PHONY: example flagship test lint benchmark system

example: .venv/installed system
	$(BIN)/reportgen run configs/default.yaml

flagship: .venv/installed system
	$(BIN)/python examples/simulate_portfolio.py
	$(BIN)/reportgen run configs/flagship.yaml -f html,pdf,xlsx || [ $$? = 3 ]
	cp out/flagship/report.pdf examples/flagship.pdf
	pdftoppm -r 90 -l 1 -png -singlefile examples/flagship.pdf docs/page-one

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
