/* libFuzzer's way in. It is compiled once for each FUZZ_TARGET. */
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_target_run(FUZZ_TARGET, bytes, size);
    return 0;
}
