/* Writes a book as C: the bytes of its .fkb, and a header that numbers its clips, events and
 * inputs. Names reach it only as letters, digits and underscores. */
#include "export/fkb_write.h"
#include "export/writer.h"
#include "system/path.h"

#include <stdio.h>
#include <string.h>

#define SIGNATURE "/* Written by flickbook pack."
#define NOTICE SIGNATURE " Change the art, not this file. */\n"
#define DECLARATIONS "extern const unsigned char %s_fkb[];\nextern const size_t %s_fkb_size;\n"

enum { BYTES_A_LINE = 24 };

typedef struct numbering {
    const char *word;
    int (*count)(const fk_book *book);
    const char *(*name)(const fk_book *book, int number);
} numbering;

/* Spells a name in lower case. A byte past ASCII becomes hex, and a run of other characters becomes
 * one underscore between words. */
static char *words_of(fk_arena *arena, const char *name) {
    char *words = fk_arena_take(arena, strlen(name) + 1, 2), *end = words;
    for (bool gap = false; words && *name; name++) {
        int lower = fk_lower(*name), byte = (uint8_t)*name;
        if (byte < 0x80 && !fk_is_digit(*name) && (lower < 'a' || lower > 'z')) {
            gap = end > words;
            continue;
        }
        if (gap)
            *end++ = '_';
        gap = false;
        if (byte < 0x80)
            *end++ = (char)lower;
        else
            end += snprintf(end, 3, "%02x", (unsigned)byte);
    }
    return words;
}

static void put_capitals(fk_buffer *out, const char *words) {
    for (; *words; words++) {
        char capital = (char)(*words >= 'a' && *words <= 'z' ? *words - 'a' + 'A' : *words);
        fk_buffer_append(out, &capital, 1);
    }
}

static bool put_constant(fk_arena *arena, fk_buffer *out, const char *lead, const char *words,
                         int value) {
    const char *whole =
        words ? fk_arena_print(arena, "    %s_%s = %d,\n", lead, words, value) : NULL;
    if (whole)
        put_capitals(out, whole);
    return whole != NULL;
}

static bool put_enum(fk_export *job, fk_buffer *out, const char *symbol, numbering things) {
    fk_arena *arena = job->arena;
    fk_names uses = {0};
    const char *lead = fk_arena_print(arena, "%s_%s", symbol, things.word);
    int count = things.count(job->book);
    bool ok = lead && fk_names_set(&uses, arena, "count", 1);
    fk_buffer_print(out, "enum {\n");
    for (int i = 0; ok && i < count; i++) {
        const char *name = things.name(job->book, i), *words = words_of(arena, name);
        const char *unused = words ? fk_unique_name(&uses, arena, *words ? words : "x", '_') : NULL;
        if (unused && unused != words)
            fk_warn(&job->options->load, FK_WARNING_RENAMED,
                    "%s: the constant for %s '%s' ends in '%s', because another constant has the "
                    "same name",
                    job->path, things.word, name, unused);
        ok = put_constant(arena, out, lead, unused, i);
    }
    ok = ok && put_constant(arena, out, lead, "count", count);
    fk_buffer_print(out, "};\n\n");
    return ok;
}

static const char *clip_name(const fk_book *book, int clip) {
    return fk_clip_get(book, clip)->name;
}

static const char *input_name(const fk_book *book, int input) {
    return fk_input_get(book, input)->name;
}

static void put_guard(fk_buffer *out, const char *directive, const char *symbol) {
    fk_buffer_print(out, "#%s ", directive);
    put_capitals(out, symbol);
    fk_buffer_print(out, "_PACKED_H\n");
}

static bool is_earlier_source(const fk_old_file *old) {
    return strncmp(old->bytes, SIGNATURE, strlen(SIGNATURE)) == 0;
}

static bool write_header(fk_export *job, const char *symbol) {
    const numbering enums[] = {{"clip", fk_clip_count, clip_name},
                               {"event", fk_event_count, fk_event_name},
                               {"input", fk_input_count, input_name}};
    fk_buffer out = fk_export_buffer(job);
    fk_buffer_print(&out, NOTICE);
    put_guard(&out, "ifndef", symbol);
    put_guard(&out, "define", symbol);
    fk_buffer_print(&out, "\n#include <stddef.h>\n\n");
    bool ok = true;
    for (int i = 0; ok && i < FK_COUNT(enums); i++)
        ok = put_enum(job, &out, symbol, enums[i]);
    fk_buffer_print(&out,
                    "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                    "/* The book, for fk_fkb_load%s. */\n" DECLARATIONS
                    "\n#ifdef __cplusplus\n}\n#endif\n#endif\n",
                    job->options->raw ? "" : " with a PNG decoder, or for fk_load_memory", symbol,
                    symbol);
    const char *path = ok ? fk_arena_print(job->arena, "%s.h", job->stem) : NULL;
    return fk_export_add(job, path, &out, is_earlier_source);
}

/* The digits are made by hand, since printf would take seconds over millions of bytes. */
static void put_line_of_bytes(fk_buffer *out, const uint8_t *bytes, size_t count) {
    char line[BYTES_A_LINE * 4 + 1], *end = line;
    for (size_t i = 0; i < count; i++) {
        for (int unit = bytes[i] >= 100 ? 100 : bytes[i] >= 10 ? 10 : 1; unit; unit /= 10)
            *end++ = (char)('0' + bytes[i] / unit % 10);
        *end++ = ',';
    }
    *end++ = '\n';
    fk_buffer_append(out, line, (size_t)(end - line));
}

/* It does not include the header, whose file name may be one that C cannot spell. */
static bool write_source(fk_export *job, const char *symbol) {
    fk_buffer fkb = fk_export_buffer(job), out = fkb;
    bool ok = fk_fkb_write(&fkb, job->book, job->options->raw, job->arena->error);
    fk_buffer_print(&out, NOTICE "#include <stddef.h>\n\n" DECLARATIONS, symbol, symbol);
    fk_buffer_print(&out, "\nconst unsigned char %s_fkb[] = {\n", symbol);
    for (size_t at = 0; ok && at < fkb.size; at += BYTES_A_LINE)
        put_line_of_bytes(&out, fkb.bytes + at, FK_MIN(fkb.size - at, BYTES_A_LINE));
    fk_buffer_print(&out, "};\nconst size_t %s_fkb_size = sizeof %s_fkb;\n", symbol, symbol);
    fk_buffer_free(&fkb);
    return fk_export_add(job, ok ? job->path : NULL, &out, is_earlier_source);
}

static bool write_c(fk_export *job) {
    const char *symbol = words_of(job->arena, fk_path_base(job->stem));
    if (symbol && (!*symbol || fk_is_digit(*symbol)))
        symbol = fk_arena_print(job->arena, "book%s", symbol);
    return symbol && write_source(job, symbol) && write_header(job, symbol);
}

const fk_writer fk_writer_c = {
    .name = "c", .native = true, .turns = true, .title = "C", .extension = "c", .write = write_c};
