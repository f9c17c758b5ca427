PYTHON ?= python3
BIN := .venv/bin
# The tests start dozens of interpreters, and without cached bytecode each would compile the package.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest

.PHONY: example flagship test test-slow test-engines snapshots lint benchmark benchmark-engines system

example: .venv/installed system
	$(BIN)/reportgen run configs/default.yaml

flagship: .venv/installed system
	$(BIN)/python examples/simulate_portfolio.py
	$(BIN)/reportgen run configs/flagship.yaml -f html,pdf,docx,xlsx || [ $$? = 3 ]
	cp out/flagship/report.pdf examples/flagship.pdf
	pdftoppm -r 90 -l 1 -png -singlefile examples/flagship.pdf docs/page-one

test: .venv/developing system
	$(PYTEST) -m 'not engines and not slow' --numprocesses auto --dist worksteal

test-slow: .venv/developing system
	$(PYTEST) -m slow --numprocesses auto --dist worksteal

test-engines: .venv/developing system
	$(PYTEST) -m engines

snapshots: .venv/developing
	UPDATE_SNAPSHOTS=1 $(PYTEST) tests/report/test_snapshots.py

lint: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict reportgen

benchmark: .venv/developing system .peers/skore/installed .peers/evidently/installed .peers/core/installed .peers/pysubgroup/installed .peers/survival/installed
	$(BIN)/python benchmarks/report_speed.py .peers
	$(BIN)/python benchmarks/core_speed.py .peers
	$(BIN)/python benchmarks/weak_segments_speed.py .peers
	$(BIN)/python benchmarks/every_feature.py
	$(BIN)/python benchmarks/largest.py
	$(BIN)/python benchmarks/snapshots.py
	$(BIN)/python benchmarks/many_models.py
	$(BIN)/python benchmarks/long_history.py
	$(BIN)/python benchmarks/amount_speed.py
	$(BIN)/python benchmarks/lifetime_speed.py .peers/survival/bin/python

benchmark-engines: .venv/developing system
	$(BIN)/python benchmarks/engines.py

system:
	@sh .ci/system-packages

.venv/installed: pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# Apart, as the engines that the tests run are a large download.
.venv/developing: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

PEER_skore := skore==0.28.0
PEER_evidently := evidently==0.7.23 'pandas<3.1'
PEER_pysubgroup := pysubgroup==0.9.0 numpy==1.26.4
PEER_core := rapidstats==0.4.2 scikit-learn==1.9.1 pyarrow
PEER_survival := scikit-survival==0.28.0 lifelines==0.30.3 pyarrow

.peers/%/installed:
	$(PYTHON) -m venv .peers/$*
	.peers/$*/bin/pip install --quiet $(PEER_$*)
	touch $@
