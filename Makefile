# Each target sets up what it needs: a virtual environment in .venv, and for tests, npm's tools.
PYTHON ?= python3
BIN := .venv/bin

# The tests' matrices are small, and their workers already keep the cores busy.
test proofs: export OPENBLAS_NUM_THREADS = 1

.PHONY: serve test lint proofs bench browser notebook

serve: .venv/installed
	$(BIN)/dimred-widget serve $(if $(PORT),--port $(PORT))

# The build fills the cache, which each of pytest's workers would otherwise fill at once.
test: lint browser
	$(BIN)/dimred-widget build --out build/site
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow"

lint: .venv/dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome ci --error-on-warnings .
	npx tsc -p .

proofs: .venv/proofs node_modules browser
	$(BIN)/pytest -n 2 --dist worksteal -m slow
	$(BIN)/pytest tests/proofs

bench: .venv/bench bench/node_modules browser
	$(BIN)/python -m bench $(ONLY)

notebook: .venv/installed
	$(BIN)/python -m dimred_widget.runtime.scripts

# Chromium from PATH, or else Playwright's own build, or else Debian's.
browser: .venv/dev
	@command -v chromium >/dev/null \
	  || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null \
	  || $(BIN)/playwright install chromium \
	  || (apt-get update -qq && apt-get install -y -qq chromium)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/dev .venv/proofs .venv/bench: .venv/installed
	$(BIN)/pip install -q -e '.[dev,$(@F)]'
	touch $@

node_modules bench/node_modules: %node_modules: %package-lock.json
	cd $(@D) && npm ci --ignore-scripts
	touch $@
