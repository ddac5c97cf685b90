# A thin front for CMake. `make` leaves the tool at build/flickbook.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test test-8bit coverage fuzz bench bench-frames clean reference web web-package

all:
	@tools/install-dependencies build
	@cmake --preset default
	@cmake --build build --parallel $(JOBS)

demo: all
	build/examples/walk

test:
	@tools/install-dependencies build test
	@cmake --preset test
	@cmake --build build --parallel $(JOBS)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure

# Counters that threads could share are slow, so the one test that starts threads is left out.
coverage:
	@tools/install-dependencies build test coverage
	@cmake --preset coverage
	@cmake --build build/coverage --parallel $(JOBS)
	@find build/coverage -name '*.gcda' -delete
	ctest --test-dir build/coverage --parallel $(JOBS) --output-on-failure -LE cmake -E everywhere/threads
	gcovr --filter src/ --sort-percentage --fail-under-line 95 build/coverage/src build/coverage/apps
	gcovr --filter apps/ --sort-percentage --fail-under-line 90 build/coverage/apps

FUZZ_SECONDS ?= 300

fuzz:
	@tools/install-dependencies build test fuzz
	@cmake --preset fuzz
	@cmake --build build/fuzz --parallel $(JOBS) --target fuzzers
	tests/fuzz/run build/fuzz/corpus $(FUZZ_TARGETS) -max_total_time=$(FUZZ_SECONDS)

test-8bit:
	@tools/install-dependencies build test 8bit
	@cmake --preset test
	@cmake --build build --parallel $(JOBS) --target emulated
	tests/retro/emulated/run build

bench:
	@tools/install-dependencies build bench
	@cmake --preset default -DFLICKBOOK_BENCH=ON
	@cmake --build build --parallel $(JOBS) --target bench
	@bench/pack/install-peers
	build/bench/bench

bench-frames:
	@tools/install-dependencies build
	@cmake --preset default -DFLICKBOOK_BENCH=ON
	@cmake --build build --parallel $(JOBS) --target bench
	build/bench/bench play act frame crowd

web: all
	@tools/install-dependencies web $(if $(shell command -v npm),,node)
	cd web && npm install --ignore-scripts && npm run build && npm run demo

web-package: all
	@tools/install-dependencies web $(if $(shell command -v npm),,node)
	cd web && npm install --ignore-scripts && npm pack

reference:
	@tools/install-dependencies reference
	@rm -rf build/reference
	FLICKBOOK_VERSION=$$(sed -n 's/^#define FK_VERSION "\(.*\)"/\1/p' include/flickbook/base.h) \
	    doxygen docs/reference/Doxyfile
	@echo "Open build/reference/index.html in a browser."

clean:
	rm -rf build
