/* Writes the files of a conversion, and recognises those of an earlier one. */
#include "export/retro/asm_files.h"
#include "export/retro/retro.h"
#include "system/output.h"
#include "system/path.h"

#include <string.h>

static bool is_earlier_table(const fk_old_file *old) {
    const char *mark = strstr(old->bytes, "written by flickbook retro.");
    return mark && mark < old->bytes + strcspn(old->bytes, "\n");
}

/* Graphics have no header, so the tables beside them must speak for them. */
static bool is_earlier_graphics(const fk_old_file *old) {
    fk_old_file book =
        fk_old_file_read(old->arena, fk_path_beside(old->arena, old->path, "book.inc"));
    return book.bytes && is_earlier_table(&book);
}

/* A file of asm/ is known by its first line, so that line must never change. */
static bool is_earlier_assembly(const fk_old_file *old) {
    size_t length = strcspn(old->bytes, "\r\n");
    for (const fk_asm_file *file = fk_asm_files; file->path; file++)
        if (length < file->size && file->bytes[length] == '\n' && length &&
            memcmp(file->bytes, old->bytes, length) == 0)
            return true;
    return false;
}

typedef struct writer {
    const fk_retro *retro;
    const char *folder;
    fk_outputs outputs;
} writer;

static bool add_file(writer *w, const char *name, const fk_buffer *content,
                     fk_recogniser *is_earlier) {
    const char *path = name ? fk_arena_print(&w->outputs.arena, "%s/%s", w->folder, name) : NULL;
    return path && fk_outputs_add(&w->outputs, path, content, is_earlier);
}

static bool add_printed(writer *w, const char *name, void (*print)(const fk_retro *, fk_buffer *)) {
    fk_buffer content = fk_buffer_start(&w->retro->options.allocator);
    print(w->retro, &content);
    bool ok = add_file(w, name, &content, is_earlier_table);
    fk_buffer_free(&content);
    return ok;
}

/* Gives the user's name for the segment that a line of the player opens, or NULL. */
static const char *segment_for(const fk_retro *retro, const char *line) {
    const fk_retro_segments *given = &retro->options.segments;
    return !strcmp(line, ".code\n")       ? given->code
           : !strcmp(line, ".rodata\n")   ? given->rodata
           : !strcmp(line, ".bss\n")      ? given->bss
           : !strcmp(line, ".zeropage\n") ? given->zeropage
                                          : NULL;
}

/* Prints a file of asm/ with the user's segments. */
static void print_source(const fk_retro *retro, const fk_asm_file *file, fk_buffer *out) {
    for (const uint8_t *at = file->bytes, *end = at + file->size, *next; at < end; at = next) {
        next = memchr(at, '\n', (size_t)(end - at));
        next = next ? next + 1 : end;
        char start[16] = "";
        memcpy(start, at, FK_MIN((size_t)(next - at), sizeof start - 1));
        if (segment_for(retro, start))
            fk_retro_print_segment(start, segment_for(retro, start), out);
        else
            fk_buffer_append(out, at, (size_t)(next - at));
    }
}

/* Adds the files of one folder of asm/. */
static bool add_assembly(writer *w, const char *from) {
    bool ok = true;
    for (const fk_asm_file *file = fk_asm_files; ok && file->path; file++) {
        if (strncmp(file->path, from, strlen(from)) != 0)
            continue;
        fk_buffer content = fk_buffer_start(&w->retro->options.allocator);
        print_source(w->retro, file, &content);
        ok = add_file(w, file->path + strlen(from), &content, is_earlier_assembly);
        fk_buffer_free(&content);
    }
    return ok;
}

static bool add_files_for_c(writer *w) {
    fk_arena *arena = &w->outputs.arena;
    const char *book = w->retro->labels.lower;
    return add_printed(w, fk_arena_print(arena, "%s_book.h", book), fk_retro_print_header) &&
           add_printed(w, fk_arena_print(arena, "%s_book.s", book), fk_retro_print_module) &&
           (!w->retro->machine->flips ||
            add_printed(w, fk_arena_print(arena, "%s_flipped.s", book), fk_retro_print_flipped));
}

bool fk_retro_write_files(const fk_retro *retro, const char *folder) {
    const fk_machine_info *machine = retro->machine;
    writer w = {retro, folder, fk_outputs_start(&retro->options.allocator, retro->arena.error)};
    w.outputs.force = retro->options.force;
    bool ok = add_printed(&w, "book.inc", fk_retro_print_book) &&
              add_printed(&w, "scenes.inc", fk_retro_print_scenes) &&
              add_file(&w, retro->graphics_file, &retro->graphic_bytes, is_earlier_graphics) &&
              (machine->assembler != &fk_ca65 || add_files_for_c(&w)) && add_assembly(&w, "all/") &&
              add_assembly(&w, machine->assembler->folder) && add_assembly(&w, machine->folder);
    return fk_outputs_finish(&w.outputs, ok);
}
