/* What most tests need: cmocka, seeded random numbers, scratch files and the tool. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <flickbook/io.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define ART PROJECT_DIR "/art/"
#define FIXTURES PROJECT_DIR "/tests/fixtures/"
#define MS FK_MILLISECOND

#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka does not say that a failed assertion never returns, so the analyser is told here. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail_msg
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail_msg(...) (print_error(__VA_ARGS__), abort())
#endif

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* The same numbers on every platform. `random_between` includes both ends. */
uint64_t random_bits(uint64_t *seed);
int random_between(uint64_t *seed, int low, int high);

/* A path in a folder that goes when the program ends. The string lasts until then. */
const char *scratch_path(const char *name);

/* Writes a scratch file, and the folders on the way to it, and returns its path. */
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
const char *scratch_copy(const char *name, const char *original);

/* The bytes with a NUL after them, for the caller to free; NULL if there is no such file. */
char *read_whole_file(const char *path, size_t *size);

/* Fails the test, with the message, if the load does. */
fk_book *must_load(const char *path, const fk_load_options *options);

/* The strings last until the next run. */
typedef struct tool_run {
    int status;
    const char *out, *err;
} tool_run;

/* Runs `flickbook` through the shell, in the scratch folder. */
tool_run run_tool(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
