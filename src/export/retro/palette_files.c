/* Reads a master palette from a .pal file of raw RGB, or from a .vpl file of VICE. */
#include "export/retro/retro.h"
#include "system/output.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

/* A .pal file for the NES may go on to give its colours under each of the emphasis bits. */
enum { EMPHASES = 8 };

/* In VICE's format, a line is a comment or starts with red, green and blue in hexadecimal. */
static bool read_vpl(const char *text, uint32_t *master, int count) {
    int found = 0;
    text += fk_text_mark_length(text, strlen(text));
    for (; *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\r\n")) {
        if (*text == '#')
            continue;
        if (found == count)
            return false;
        for (int i = 0; i < 3; i++) {
            char *end;
            unsigned long level = strtoul(text, &end, 16);
            if (end == text || level > UINT8_MAX)
                return false;
            master[found] = master[found] << 8 | (uint32_t)level;
            text = end;
        }
        found++;
    }
    return found == count;
}

static bool read_pal(fk_old_file file, uint32_t *master, int count) {
    if (file.size != (size_t)count * 3 && file.size != (size_t)count * 3 * EMPHASES)
        return false;
    for (int i = 0; i < count; i++)
        master[i] = fk_rgb_of((const uint8_t *)file.bytes + (ptrdiff_t)i * 3);
    return true;
}

bool fk_retro_read_master(fk_retro *retro, const char *path) {
    int count = retro->machine->colours->count;
    uint32_t *master = fk_arena_take(&retro->arena, (size_t)count, sizeof *master);
    if (!master)
        return false;
    fk_old_file file = fk_old_file_read(&retro->arena, path);
    if (!file.bytes)
        return fk_fail(retro->arena.error, FK_ERROR_FILE, "%s: cannot read the master palette",
                       path);
    retro->pictures.master = (fk_master_palette){fk_path_file_name(path), master};
    return (fk_path_has_extension(path, "vpl") ? read_vpl(file.bytes, master, count)
                                               : read_pal(file, master, count)) ||
           fk_fail(retro->arena.error, FK_ERROR_INVALID,
                   "%s: a master palette for the %s is %d bytes of raw RGB, or a .vpl file of %d "
                   "colours",
                   path, retro->machine->name, count * 3, count);
}
