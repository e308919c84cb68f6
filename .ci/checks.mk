# The lint, and the checks that need a special build.
OUT := build/checks
BIN := $(CURDIR)/.venv/bin
SOURCES := $(shell find csrc -name '*.c') tests/c/selftest.c
COMPILE := -std=c11 -Wall -Wextra -Werror -Icsrc $(SOURCES) -lm -pthread
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED_TESTS := $(addprefix tests/,engine/test_engine.py engine/test_greedy.py search/test_search.py \
    games/test_words.py positions/test_sampling.py project/test_fuzz.py games/test_custom.py)
# A search reserves a large cache, and takes a smaller one if refused. ASan is slow to map a large one.
ASAN_LIMITS := hard_rss_limit_mb=4096:max_allocation_size_mb=32:allocator_may_return_null=1
SANITIZED_PYTEST = PYTHONPATH=$(OUT)/asan/site PYTHONMALLOC=malloc \
    ASAN_OPTIONS=detect_leaks=0:malloc_context_size=2:$(ASAN_LIMITS) \
    LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) $(BIN)/pytest -q --numprocesses auto --dist worksteal
# These spend their time in Python, which the sanitizers make slow, or on sizes that add no new path.
NOT_SANITIZED := mirror published original command faulty together built_in hostile \
    no_table_of_all_pairs choices_against known_optima
SEEDS := 20
SECONDS := 120

ifeq ($(shell uname -m),x86_64)
all: lint sanitizers wasm verified threads avx512 neon cross wheel
ARM_CC := aarch64-linux-gnu-gcc -static
ARM_RUN := qemu-aarch64
else
all: lint sanitizers wasm verified threads neon cross wheel
ARM_CC := $(CC)
endif

.PHONY: all venv lint sanitized-build sanitizers fuzz threads avx512 neon wasm verified cross wheel

$(OUT):
	mkdir -p $@

# While this builds on one core, the checks that do not need it use the others.
venv:
	$(MAKE) .venv/.group-lint .venv/.group-cross

lint: | venv
	$(MAKE) lint

# Biome refuses to run if it finds a second copy of its settings.
sanitized-build: | $(OUT) venv
	rm -rf $(OUT)/asan && mkdir $(OUT)/asan
	git ls-files ':!biome.json' | tar -cT - | tar -xC $(OUT)/asan
	PEGWISE_CFLAGS="-O1 -g1 $(SANITIZE)" LDFLAGS="$(SANITIZE)" \
	    $(BIN)/pip install --quiet --no-deps --target $(OUT)/asan/site $(OUT)/asan
	$(BIN)/pip install --quiet --group test

# The bindings and the C under AddressSanitizer and UBSan, driven by the Python tests.
# To see more of where a faulty block was allocated, raise malloc_context_size.
sanitizers: sanitized-build
	$(SANITIZED_PYTEST) $(SANITIZED_TESTS) --sanitized \
	    -m "not slow" -k "test $(NOT_SANITIZED:%=and not %)"

# Not a part of `all`: many more seeds, and then the fast checker under libFuzzer, which needs clang.
fuzz: sanitized-build
	PEGWISE_FUZZ_SEEDS=$(SEEDS) $(SANITIZED_PYTEST) tests/project/test_fuzz.py
	clang -O1 -g -fsanitize=fuzzer $(SANITIZE) -Ichecker tests/c/fuzz_checker.c \
	    $(filter-out %/main.c,$(wildcard checker/*.c)) -o $(OUT)/fuzz-checker
	mkdir -p $(OUT)/corpus
	gzip -dc tests/release/formats-1/pegs.jsonl.gz >$(OUT)/corpus/pegs
	cp tests/release/formats-1/words.jsonl $(OUT)/corpus
	$(BIN)/pegwise prove --game 2x3 --feedback black -o $(OUT)/corpus/table
	cd $(OUT) && ./fuzz-checker -max_total_time=$(SECONDS) -timeout=20 -rss_limit_mb=4096 corpus

# setarch turns off address randomisation, which ThreadSanitizer cannot follow on newer kernels.
threads: | $(OUT)
	$(CC) -O1 -g -fsanitize=thread $(COMPILE) -o $(OUT)/threads
	TSAN_OPTIONS=halt_on_error=1 setarch -R $(OUT)/threads threads

# SIMDe turns the AVX-512 intrinsics into plain C, so that any CPU can run that kernel.
avx512: | $(OUT)
	$(CC) -O2 $(COMPILE) -o $(OUT)/native
	$(OUT)/native portable
	if grep -qw avx512bw /proc/cpuinfo; then $(OUT)/native avx512; else \
	    $(CC) -O1 -DPW_EMULATE_AVX512 -Wno-psabi $(COMPILE) -o $(OUT)/emulated && \
	    $(OUT)/emulated avx512; fi

neon: | $(OUT)
	$(ARM_CC) -O2 $(COMPILE) -o $(OUT)/neon
	$(ARM_RUN) $(OUT)/neon neon

wasm: | $(OUT) venv
	$(MAKE) site test-wasm

verified:
	$(MAKE) verified

# The core and the checker must compile for the systems that CI does not run. Linking would first
# build each system's C library, which takes minutes; `make test-windows` does that.
cross: | $(OUT) venv
	zig=$$($(BIN)/python -c 'import ziglang; print(*ziglang.__path__)')/zig; \
	for target in x86_64-windows-gnu x86_64-macos aarch64-macos; do \
	    for source in $(filter csrc/%,$(SOURCES)) checker/*.c; do \
	        $$zig cc -target $$target -O0 -g0 -fno-sanitize=undefined -std=c11 -Wall -Werror -Icsrc \
	            -c $$source -o $(OUT)/cross.o || exit; \
	    done; \
	done

# The wheel is built from the sdist, and must run its compiled modules outside the checkout. Then
# the sdist must install and play with no compiler.
wheel: | $(OUT) venv
	rm -rf $(OUT)/dist $(OUT)/user
	$(BIN)/python -m build --outdir $(OUT)/dist >$(OUT)/build.log 2>&1 || (cat $(OUT)/build.log; false)
	$(BIN)/abi3audit --strict $(OUT)/dist/*-cp311-abi3-*.whl
	$(BIN)/auditwheel show $(OUT)/dist/*.whl | tr '\n' ' ' | grep -o 'platform tag: *"manylinux[^"]*"'
	$(BIN)/python -m venv $(OUT)/user
	$(OUT)/user/bin/pip install --quiet $(OUT)/dist/*.whl
	cd $(OUT)/user && PEGWISE_BACKEND=portable bin/pegwise --version
	cd $(OUT)/user && bin/pegwise --version | grep -E 'backend: (avx|neon)'
	cd $(OUT)/user && bin/pegwise score --game wordle tiger gazer
	cd $(OUT)/user && bin/pegwise prove -o proof.jsonl && bin/pegwise check --fast proof.jsonl
	cd $(OUT)/user && bin/pegwise serve 2>&1 | grep 'needs the extra "web"'
	cd $(OUT)/user && bin/pegwise prove -o p --scheduler local 2>&1 | grep 'needs the extra "cluster"'
	cd $(OUT)/user && bin/pegwise judge --sample 100 --max-guesses 5 -- bin/pegwise-solver
	env -u PEGWISE_REQUIRE_NATIVE CC=no-compiler $(OUT)/user/bin/pip install --quiet --no-deps \
	    --no-cache-dir --force-reinstall $(OUT)/dist/*.tar.gz
	cd $(OUT)/user && bin/pegwise --version | grep 'backend: python'
	cd $(OUT)/user && bin/pegwise judge --sample 4 --timeout 60 --max-guesses 5 -- bin/pegwise-solver
