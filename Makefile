PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
BIOME := npx --yes @biomejs/biome@2.6.11
CORE := $(shell find csrc checker -name '*.[ch]' -o -name '*.inc')
BINDING := $(shell find src -name '*.pyx' -o -name '*.px[di]')

.PHONY: demo test test-slow judge-golf lint format fuzz bench bench-web clean

demo: $(VENV)/.installed
	@echo "The solver against the secret 1566. Each reply is WHITE RED."
	@PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python examples/referee.py 1566
	@echo; echo "Now against all 1,296 secrets, one process a game."
	@$(BIN)/pegwise judge --max-guesses 5 -- $(BIN)/pegwise-solver

test: $(VENV)/.group-test $(VENV)/.group-browser
	PEGWISE_REQUIRE_NATIVE=1 $(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow"

test-slow: $(VENV)/.group-test $(VENV)/.group-browser
	PEGWISE_REQUIRE_NATIVE=1 $(BIN)/pytest --numprocesses auto --dist worksteal -m slow

judge-golf: $(VENV)/.installed
	$(BIN)/pegwise judge --max-guesses 6 -- $(BIN)/python -IS golf/six.py
	$(BIN)/pegwise judge --max-guesses 5 -- $(BIN)/python -IS golf/five.py

lint: $(VENV)/.group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(BINDING)
	$(BIN)/clang-format --dry-run --Werror $(CORE) tests/c/*.c

format: $(VENV)/.group-lint
	$(BIN)/ruff format
	$(BIOME) check --write
	$(BIN)/clang-format -i $(CORE) tests/c/*.c

fuzz: $(VENV)/.installed
	$(MAKE) --file .ci/checks.mk fuzz

# Timed from a plain install, as users have it: an editable one starts more slowly.
bench:
	$(PYTHON) -m venv $(VENV)-bench
	rm -rf build
	PEGWISE_REQUIRE_NATIVE=1 $(VENV)-bench/bin/python -m pip install --quiet ".[cluster]"
	$(VENV)-bench/bin/python bench/run.py $(ARGS)

bench-web: $(VENV)/.installed
	$(BIN)/python bench/load.py

clean:
	rm -rf $(VENV) $(VENV)-bench build dist src/*.egg-info
	find src -name '_*.c' -delete -o -name '*.so' -delete

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	@touch $@

$(VENV)/.installed: $(VENV)/.created pyproject.toml setup.py $(CORE) $(BINDING)
	$(PIP) --editable ".[cluster,web]"
	$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.group-%: $(VENV)/.installed
	$(PIP) --group $*
	@touch $@
