#include "export/web.h"

#include "book/book.h"
#include "export/clip_table.h"

#include <stdio.h>
#include <string.h>

const char *fk_export_page_url(const fk_export *job, int page, const char *extension) {
    enum { ESCAPED = sizeof "%00" };
    const char *name = fk_export_page_name(job, page, extension);
    char *url = name ? fk_arena_take(job->arena, strlen(name), ESCAPED) : NULL;
    for (char *end = url; url && *name; name++)
        end += snprintf(end, ESCAPED, strchr("#%:?\\", *name) ? "%%%02X" : "%c", *name);
    return url;
}

bool fk_has_pivots(const fk_book *book) {
    for (int i = 0; i < fk_drawing_count(book); i++)
        if (fk_drawing_get(book, i)->has_pivot)
            return true;
    return false;
}

static void put_size(fk_literal *literal, const char *key, int width, int height) {
    fk_literal_open(literal, key, FK_OBJECT);
    fk_literal_number(literal, "w", width);
    fk_literal_number(literal, "h", height);
    fk_literal_close(literal);
}

static void put_area(fk_literal *literal, const char *key, fk_area area) {
    fk_literal_open(literal, key, FK_OBJECT);
    fk_literal_number(literal, "x", area.x);
    fk_literal_number(literal, "y", area.y);
    fk_literal_number(literal, "w", area.width);
    fk_literal_number(literal, "h", area.height);
    fk_literal_close(literal);
}

bool fk_put_page_fields(fk_literal *literal, const fk_export *job, int page) {
    const fk_page *image = fk_page_get(job->book, page);
    const char *url = fk_export_page_url(job, page, ".png");
    if (!url)
        return false;
    fk_literal_text(literal, "image", url);
    fk_literal_text(literal, "format", "RGBA8888");
    put_size(literal, "size", image->width, image->height);
    fk_literal_number(literal, "scale", 1);
    return true;
}

void fk_put_frame_fields(fk_literal *literal, const fk_drawing *drawing, bool anchored) {
    fk_area part = fk_drawing_trimmed(drawing);
    put_area(literal, "frame",
             (fk_area){drawing->area.x, drawing->area.y, part.width, part.height});
    fk_literal_bool(literal, "rotated", drawing->turn != FK_TURN_NONE);
    fk_literal_bool(literal, "trimmed",
                    part.width != drawing->width || part.height != drawing->height);
    put_area(literal, "spriteSourceSize", part);
    put_size(literal, "sourceSize", drawing->width, drawing->height);
    if (!anchored)
        return;
    fk_vec2 origin = fk_drawing_origin(drawing);
    fk_literal_open(literal, "anchor", FK_OBJECT);
    fk_literal_number(literal, "x", (double)origin.x / drawing->width);
    fk_literal_number(literal, "y", (double)origin.y / drawing->height);
    fk_literal_close(literal);
}
