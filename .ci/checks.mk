# The lint, and the checks that need a special build.
OUT := build/checks
BIN := $(CURDIR)/.venv/bin
SOURCES := $(shell find csrc -name '*.c') tests/c/selftest.c
HEADERS := $(shell find csrc -name '*.h' -o -name '*.inc')
STRICT := -std=c11 -Wall -Wextra -Werror -Icsrc -pthread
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

# $(call objects,BUILD,SOURCES) names the objects of those sources in one of the builds below.
objects = $(2:%.c=$(OUT)/$1/%.o)
# $(call mixed,BUILD,SOURCES) takes those sources from that build, and the rest from the native one.
mixed = $(call objects,$1,$2) $(call objects,native,$(filter-out $2,$(SOURCES)))
HAS_AVX512 := $(shell grep -sow -m1 avx512bw /proc/cpuinfo)
NOT_RUN := $(if $(HAS_AVX512),,csrc/targets/avx512.c)

# What others wait for comes first, and what is short comes last, so that no core is idle.
ifeq ($(shell uname -m),x86_64)
all: venv verified avx512 sanitizers wheel wasm lint cross neon threads
ARM_CC := aarch64-linux-gnu-gcc -static
ARM_RUN := qemu-aarch64
else
all: venv verified sanitizers wheel wasm lint cross neon threads
ARM_CC := $(CC)
endif

.PHONY: all venv lint sanitized-build sanitizers fuzz threads avx512 neon wasm verified cross wheel

$(OUT):
	mkdir -p $@

# While this builds on one core, the checks that do not need it use the others.
venv:
	$(MAKE) .venv/.group-lint .venv/.group-cross
	$(MAKE) .venv/.group-test

lint: | venv
	$(MAKE) lint

# This takes the C that Cython wrote for the install.
sanitized-build: | $(OUT) venv
	rm -rf $(OUT)/asan
	PEGWISE_REQUIRE_NATIVE=1 PEGWISE_CFLAGS="-O1 -g1 $(SANITIZE)" LDFLAGS="$(SANITIZE)" \
	    $(BIN)/python setup.py --quiet build --build-base $(OUT)/asan --build-lib $(OUT)/asan/site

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

$(OUT)/native/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(STRICT) -O2 -c $< -o $@

$(OUT)/tsan/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(STRICT) -O1 -g1 -fsanitize=thread -c $< -o $@

$(OUT)/simde/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(STRICT) -O1 -DPW_EMULATE_AVX512 -Wno-psabi -c $< -o $@

# setarch turns off address randomisation, which ThreadSanitizer cannot follow on newer kernels.
threads: $(call mixed,tsan,$(filter-out $(NOT_RUN),$(SOURCES)))
	@$(CC) -fsanitize=thread $^ -lm -pthread -o $(OUT)/threads
	TSAN_OPTIONS=halt_on_error=1 setarch -R $(OUT)/threads threads

# SIMDe turns the AVX-512 intrinsics into plain C, so that any CPU can run that kernel.
avx512: $(call mixed,simde,$(if $(HAS_AVX512),,csrc/targets/avx512.c csrc/targets/targets.c))
	@$(CC) $^ -lm -pthread -o $(OUT)/selftest
	$(OUT)/selftest portable
	$(OUT)/selftest avx512

neon: | $(OUT)
	$(ARM_CC) $(STRICT) -O2 $(SOURCES) -lm -o $(OUT)/neon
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
# the sdist must install and play with no compiler; that install also checks the build's
# requirements. Under .ci/run, ccache has the wheel's objects from the install in .venv.
wheel: | $(OUT) venv
	rm -rf $(OUT)/dist $(OUT)/user
	$(BIN)/python -m build --no-isolation --outdir $(OUT)/dist >$(OUT)/build.log 2>&1 || \
	    (cat $(OUT)/build.log; false)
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
