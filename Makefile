# A thin front for CMake. `make` leaves the tool at build/flickbook.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test bench clean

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

bench:
	@tools/install-dependencies build bench
	@cmake --preset default -DFLICKBOOK_BENCH=ON
	@cmake --build build --parallel $(JOBS) --target bench
	build/bench/bench

clean:
	rm -rf build
