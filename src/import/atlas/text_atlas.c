/* The text atlas of Sprite Sheet Packer and others, with a line "name = x y w h" for each frame.
 * Its image has the same name as the file. */
#include "import/atlas/atlas.h"
#include "system/path.h"

#include <math.h>
#include <string.h>

/* Reads what follows the last '=' of a line. */
static bool scan_area(const char *line, fk_area *area) {
    const char *at = strrchr(line, '=');
    int *sides[] = {&area->x, &area->y, &area->width, &area->height};
    if (!at || at++ == line)
        return false;
    for (int i = 0; i < FK_COUNT(sides); i++) {
        double number;
        if (!(at = fk_atlas_scan(at, &number)))
            return false;
        *sides[i] = (int)lround(number);
    }
    return !*at;
}

static bool read_line(fk_atlas *atlas, char *line) {
    fk_drawing drawing = {.name = line};
    if (!scan_area(line, &drawing.area))
        return fk_invalid(atlas->context, "a line of a text atlas should be: name = x y w h");
    char *end = strrchr(line, '=');
    while (end[-1] == ' ' || end[-1] == '\t')
        end--;
    *end = '\0';
    if (!atlas->page && !fk_atlas_open_own_page(atlas))
        return false;
    return fk_atlas_add(atlas, drawing, 0);
}

static bool read_text_atlas(fk_document *document, const fk_file *file) {
    fk_atlas atlas = {.context = file->context, .file = file, .document = document};
    char *text = fk_file_text(file);
    if (!text)
        return false;
    for (int number = 1; *text; number++) {
        char *line = text + strspn(text, " \t"), *end = line + strcspn(line, "\n");
        text = end + (*end != '\0');
        *end = '\0';
        file->context->at.line = number;
        if (*line && !read_line(&atlas, line))
            return false;
    }
    file->context->at.line = 0;
    return fk_tag_sequences(document, 0);
}

static bool recognise_text_atlas(const fk_file *file) {
    char line[512] = {0};
    size_t start = fk_atlas_text_start(file);
    memcpy(line, file->bytes + start, FK_MIN(file->size - start, sizeof line - 1));
    line[strcspn(line, "\r\n")] = '\0';
    return !fk_path_has_extension(file->path, "flick") && scan_area(line, &(fk_area){0});
}

const fk_format fk_format_text_atlas = {.name = "text atlas",
                                        .extensions = "txt",
                                        .is_text = true,
                                        .comes_last = true,
                                        .recognise = recognise_text_atlas,
                                        .read = read_text_atlas};
