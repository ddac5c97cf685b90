/* What the fuzzers do with an input. The replay test does the same without libFuzzer. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Says whether the target accepted the bytes. A fault, or an unknown target, ends the program. */
bool fuzz_target_run(const char *name, const uint8_t *bytes, size_t size);

#endif
