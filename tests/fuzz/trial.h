/* What the files of the targets share. */
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H

#include "support/exercise.h"
#include "support/support.h"

/* One run of a target on one input. */
typedef struct trial {
    const struct target *target;
    uint8_t *bytes; /* a copy, which may be changed */
    size_t size;
    uint64_t seed;
    fk_load_options options;
    fk_error error;
} trial;

/* These targets make no book. Each returns false, with the error set, if it refuses the input. */
bool try_edits(trial *run);
bool try_palette(trial *run);
bool try_web_image(trial *run);

/* Unlike scratch_file, this neither waits for the disk nor keeps any memory. */
static inline void write_input(const trial *run, const char *path) {
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(run->bytes, 1, run->size, file) == run->size && fclose(file) == 0);
}

#endif
