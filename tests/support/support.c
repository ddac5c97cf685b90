#include "support/support.h"

#include "system/output.h"
#include "system/path.h"

#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>

static fk_arena scratch_memory;
static char scratch_folder[] = BUILD_DIR "/scratch-XXXXXX";

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part))
        fail_msg("%s:%d: \"%s\" is not in \"%s\"", file, line, part, text ? text : "(null)");
}

uint64_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*seed ^ *seed >> 32) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 29;
}

int random_between(uint64_t *seed, int low, int high) {
    return (int)(low + (int64_t)(random_bits(seed) % (uint64_t)((int64_t)high - low + 1)));
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    fk_arena_free(&scratch_memory);
}

const char *scratch_path(const char *name) {
    if (!scratch_memory.blocks) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    return fk_arena_print(&scratch_memory, "%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    fk_buffer content = {.bytes = (uint8_t *)bytes, .size = size};
    fk_outputs outputs = fk_outputs_start(NULL, NULL);
    outputs.force = true;
    assert_true(fk_outputs_finish(&outputs, fk_outputs_add(&outputs, path, &content, NULL)));
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *scratch_copy(const char *name, const char *original) {
    size_t size = 0;
    char *bytes = read_whole_file(original, &size);
    assert_non_null(bytes);
    const char *path = scratch_file(name, bytes, size);
    free(bytes);
    return path;
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

fk_book *must_load(const char *path, const fk_load_options *options) {
    fk_error error;
    fk_book *book = fk_load(path, options, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

tool_run run_tool(const char *format, ...) {
    static char *out, *err;
    char words[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);

    const char *folder = scratch_path("");
    int status = system(fk_arena_print(&scratch_memory,
                                       "cd '%s' && { '" BUILD_DIR "/flickbook' %s; } >.out 2>.err",
                                       folder, words));
    free(out);
    free(err);
    out = read_whole_file(scratch_path(".out"), NULL);
    err = read_whole_file(scratch_path(".err"), NULL);
    return (tool_run){WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, err};
}
