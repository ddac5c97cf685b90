/* The disk layer, with names in many scripts. It uses no cmocka, so that it can be built for
 * Windows as it is. It works in the current folder, and wants "a\r\n\x1Az" on standard input if it
 * is given an argument. */
#include "system/disk.h"
#include "system/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* No one code page holds these, and the fox takes two units of UTF-16. */
#define FOLDER "кадры 🦊"
#define NAME "歩く αβ ß.bin"
#define OLD FOLDER "/" NAME
#define NEW FOLDER "/جديد.tmp"

/* A stream in text mode would change this, and stop early. */
#define BYTES "a\r\n\x1Az"

#define CHECK(claim) check(claim, #claim, __LINE__)

static void check(bool holds, const char *claim, int line) {
    if (holds)
        return;
    printf("%s:%d: not so: %s (%s)\n", __FILE__, line, claim, strerror(errno));
    exit(1);
}

static bool write_new(const char *path, const char *text) {
    FILE *file = fk_disk_create(path);
    return file && fputs(text, file) >= 0 && fclose(file) == 0;
}

static bool gives(FILE *stream, const char *text) {
    char found[32] = {0};
    if (!stream)
        return false;
    size_t size = fread(found, 1, sizeof found - 1, stream);
    return fclose(stream) == 0 && size == strlen(text) && strcmp(found, text) == 0;
}

static void check_name(void *count, const char *name) {
    CHECK(*name == '.' || strcmp(name, NAME) == 0);
    *(int *)count += *name != '.';
}

static void check_writing(void) {
    int64_t size = 0;
    CHECK(fk_disk_look(OLD, NULL) == FK_ENTRY_MISSING && errno == ENOENT);
    CHECK(!fk_disk_open(OLD) && errno == ENOENT);
    CHECK(!fk_disk_create(FOLDER "/none/new") && errno == ENOENT);
    CHECK(write_new(OLD, "old"));
    CHECK(!fk_disk_create(OLD) && errno == EEXIST);
    CHECK(!fk_disk_replace(NEW, OLD) && errno == ENOENT);
    CHECK(gives(fk_disk_open(OLD), "old"));
    CHECK(write_new(NEW, BYTES));
    CHECK(fk_disk_replace(NEW, OLD));
    CHECK(fk_disk_look(NEW, NULL) == FK_ENTRY_MISSING);
    CHECK(fk_disk_look(OLD, &size) == FK_ENTRY_FILE && size == sizeof BYTES - 1);
    CHECK(gives(fk_disk_open(OLD), BYTES));
}

static void check_finding(void) {
    int count = 0;
    CHECK(fk_disk_list(FOLDER, check_name, &count) && count == 1);
    CHECK(fk_disk_list(FOLDER "/", check_name, &count) && count == 2);
    CHECK(!fk_disk_list(FOLDER "/none", check_name, &count) && errno == ENOENT);
    CHECK(!fk_disk_list(OLD, check_name, &count));

    fk_arena arena = fk_arena_start(NULL, NULL);
    const char *here = fk_disk_resolve(&arena, ".");
    const char *real = fk_disk_resolve(&arena, FOLDER "/../" OLD);
    CHECK(here && real && (here[0] == '/' || here[1] == ':') && !strchr(here, '\\'));
    CHECK(strncmp(real, here, strlen(here)) == 0 && strcmp(real + strlen(here), "/" OLD) == 0);
    CHECK(gives(fk_disk_open(real), BYTES));
    CHECK(!fk_disk_resolve(&arena, NEW));
    fk_arena_free(&arena);
}

static void check_identity(void) {
    fk_file_id file, same, folder;
    CHECK(fk_disk_identify(OLD, &file) && fk_disk_identify(FOLDER "/../" OLD, &same));
    CHECK(fk_disk_identify(FOLDER, &folder) && !fk_disk_identify(NEW, &(fk_file_id){0}));
    CHECK(file.device == same.device && file.number == same.number);
    CHECK(file.number != folder.number);
    fk_stamp stamp = fk_disk_stamp(OLD);
    CHECK(stamp.size == sizeof BYTES - 1 && stamp.written > 0 && fk_disk_time() > 0);
    CHECK(fk_disk_stamp(NEW).written == 0);
}

static bool write_output(const char *text, bool force) {
    fk_buffer content = {.bytes = (uint8_t *)text, .size = strlen(text)};
    fk_outputs outputs = fk_outputs_start(NULL, NULL);
    outputs.force = force;
    return fk_outputs_finish(&outputs, fk_outputs_add(&outputs, OLD, &content, NULL));
}

static void check_outputs(void) {
    int count = 0;
    CHECK(!write_output("new", false) && gives(fk_disk_open(OLD), BYTES));
    CHECK(write_output("new", true) && gives(fk_disk_open(OLD), "new"));
#ifdef _WIN32 /* A POSIX process would end here, which tests/system checks. */
    fk_interrupts_request();
    CHECK(!write_output("newer", true) && gives(fk_disk_open(OLD), "new"));
#endif
    CHECK(fk_disk_list(FOLDER, check_name, &count) && count == 1);
}

int main(int argc, char **argv) {
    (void)argv;
    CHECK(fk_disk_make_folder(FOLDER) || errno == EEXIST);
    CHECK(fk_disk_look(FOLDER, NULL) == FK_ENTRY_FOLDER);
    fk_disk_remove(OLD); /* left by a run that failed */
    fk_disk_remove(NEW);
    check_writing();
    check_finding();
    check_identity();
    check_outputs();
    fk_disk_remove(OLD);
    CHECK(fk_disk_look(OLD, NULL) == FK_ENTRY_MISSING);
    CHECK(argc < 2 || gives(fk_disk_standard_input(), BYTES));
    puts("the disk takes any name");
    return 0;
}
