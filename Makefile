PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PLAIN := $(VENV)-plain
PIP := $(BIN)/python -m pip install --quiet
PLAIN_PIP := $(PLAIN)/bin/python -m pip install --quiet --disable-pip-version-check
PYTEST := PEGWISE_REQUIRE_NATIVE=1 $(BIN)/pytest --numprocesses auto --dist worksteal
WITH_LEAN := --verified=verified/.lake/build/bin/verify
BIOME := npx --yes @biomejs/biome@2.6.11
WASM_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/pegwise-wasm
WITH_WASM := micromamba run --prefix $(WASM_TOOLS)
CORE := $(shell find csrc checker -name '*.[ch]' -o -name '*.inc')
BINDING := $(shell find src -name '*.pyx' -o -name '*.px[di]')
# Without bytecode, every process of the tests compiles the modules that have changed.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-crossing site test-wasm verified test-verified test-windows check-records judge-golf lint format fuzz bench bench-commands bench-web clean

# `make demo ALL=1` judges every secret.
demo: $(PLAIN)/.installed
	@echo "The solver against the secret 1566. Each reply is WHITE RED."
	@PATH="$(CURDIR)/$(PLAIN)/bin:$$PATH" python examples/referee.py 1566
	@echo; echo "Now against $(if $(ALL),all 1296 secrets,40 secrets (ALL=1 plays all 1296)), one process a game."
	@$(PLAIN)/bin/pegwise judge --max-guesses 5 $(if $(ALL),,--sample 40) -- $(PLAIN)/bin/pegwise-solver

# After `make verified`, VERIFIED=1 makes these two do the work of test-verified as they go.
test: $(VENV)/.group-test
	$(PYTEST) $(if $(VERIFIED),$(WITH_LEAN)) -m "not slow" --ignore tests/web/page

test-slow: $(VENV)/.group-test $(VENV)/.group-browser
	$(PYTEST) $(if $(VERIFIED),$(WITH_LEAN)) -m slow

test-crossing: $(VENV)/.group-test
	PEGWISE_CROSSING=all $(PYTEST) tests/crossing

site: $(VENV)/.group-cross | $(WASM_TOOLS)
	$(WITH_WASM) $(CURDIR)/$(BIN)/python scripts/make_site.py $(WASM_TOOLS)

# conda-forge's wasm-opt is too old for this Emscripten, so only Clang is told to optimise.
test-wasm: | $(WASM_TOOLS)
	mkdir -p build/wasm
	$(WITH_WASM) emcc -O1 -Xclang -O2 -std=c11 -msimd128 -Wall -Wextra -Werror -Icsrc -sALLOW_MEMORY_GROWTH \
	    -sSTACK_SIZE=4MB $(shell find csrc -name '*.c') tests/c/selftest.c -o build/wasm/selftest.js
	$(WITH_WASM) node build/wasm/selftest.js wasm

$(WASM_TOOLS):
	micromamba create --quiet --yes --prefix $@ -c conda-forge emscripten=4.0.9 python=3.13

verified:
	cd verified && lake build && lake env lean --run Audit.lean Verified.Main Verified.Examples
	cd verified && lake env leanchecker Verified

test-verified: verified $(VENV)/.group-test
	$(PYTEST) $(WITH_LEAN) -m verified --ignore tests/web/page

test-windows: $(VENV)/.group-cross
	.ci/windows

check-records: $(VENV)/.installed
	for file in records/*.gz; do $(BIN)/pegwise check --fast $$file || exit; done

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

bench bench-commands:
	$(PYTHON) -m venv $(PLAIN)
	rm -rf build
	PEGWISE_REQUIRE_NATIVE=1 $(PLAIN)/bin/python -m pip install --quiet ".[cluster]"
	$(PLAIN)/bin/python bench/$(if $(filter bench,$@),suite,run).py $(ARGS)

bench-web: $(VENV)/.installed
	$(BIN)/python bench/load.py

clean:
	rm -rf $(VENV) $(PLAIN) build dist site verified/.lake src/*.egg-info
	find src -name '_*.c' -delete -o -name '*.so' -delete

# An install as users have it. An editable one starts more slowly.
$(PLAIN)/.installed: pyproject.toml setup.py $(CORE) $(BINDING) $(shell find src -name '*.py')
	@echo "Making a virtual environment in $(PLAIN) ..."
	@$(PYTHON) -m venv $(PLAIN)
	@echo "Compiling the C core on all cores, and installing. This takes up to a minute ..."
	@$(PLAIN_PIP) --no-compile .
	@$(PLAIN)/bin/python -m compileall -q $(PLAIN)/lib/*/site-packages/pegwise
	@touch $@

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	@touch $@

$(VENV)/.installed: $(VENV)/.created pyproject.toml setup.py $(CORE) $(BINDING)
	$(PIP) --editable ".[cluster,envs,web]"
	$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.group-%: $(VENV)/.installed
	$(PIP) --group $*
	@touch $@
