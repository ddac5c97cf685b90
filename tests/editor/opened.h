/* Opens and edits a file with no window, and fails the test if that does not work. */
#ifndef TESTS_EDITOR_OPENED_H
#define TESTS_EDITOR_OPENED_H

#include "support/support.h"

#include "editor/model/editing.h"

static inline editing *must_open(const char *path, const char *part) {
    fk_error error;
    editing *e = editing_open(path, part, NULL, &error);
    if (!e)
        fail_msg("%s", error.message);
    return e;
}

static inline void must_apply(editing *e, fk_edit edit) {
    fk_error error;
    if (!editing_apply(e, &edit, &error))
        fail_msg("%s", error.message);
}

static inline void assert_file(const char *name, const char *expected) {
    char *text = read_whole_file(scratch_path(name), &(size_t){0});
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

#endif
