/* Writes the XML atlas of Sparrow, Starling and Flixel, with one file for each page.
 *
 * Those engines make an animation of all the frames whose names start with some text, sorted by
 * name. Frames here are "walk 0000", "walk 0001" and so on, and no other name holds a space before
 * a zero. So the start "walk 0" never also finds "walk fast" or "walk_down". */
#include "book/book.h"
#include "export/regions.h"
#include "system/path.h"

#include <stdio.h>
#include <string.h>

/* XML also has no place for the characters U+FFFE and U+FFFF. */
static size_t fault_length(const char *name, size_t at) {
    const char *rest = name + at;
    if (strncmp(rest, "\xEF\xBF\xBE", 3) == 0 || strncmp(rest, "\xEF\xBF\xBF", 3) == 0)
        return 3;
    return strncmp(rest, " 0", 2) == 0;
}

static void put_escaped(fk_buffer *out, const char *text) {
    for (; *text; text++) {
        const char *entity = *text == '&'   ? "&amp;"
                             : *text == '<' ? "&lt;"
                             : *text == '>' ? "&gt;"
                             : *text == '"' ? "&quot;"
                                            : NULL;
        fk_buffer_append(out, entity ? entity : text, entity ? strlen(entity) : 1);
    }
}

static void put_name(fk_buffer *out, const fk_region *region) {
    put_escaped(out, region->name);
    int digits = snprintf(NULL, 0, "%lld", (long long)region->rate.count - 1);
    if (region->clip)
        fk_buffer_print(out, " 0%0*d", FK_MAX(digits, 3), region->index);
}

static void put_region(fk_buffer *out, const fk_region *region) {
    const fk_drawing *drawing = region->drawing;
    fk_area area = drawing->area;
    fk_buffer_print(out, "  <SubTexture name=\"");
    put_name(out, region);
    fk_buffer_print(out, "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"%s", area.x, area.y,
                    area.width, area.height, drawing->turn ? " rotated=\"true\"" : "");
    fk_buffer_print(out, " frameX=\"%d\" frameY=\"%d\" frameWidth=\"%d\" frameHeight=\"%d\"",
                    -drawing->trim_x, -drawing->trim_y, drawing->width, drawing->height);
    if (drawing->has_pivot) {
        fk_buffer_print(out, " pivotX=\"");
        fk_put_float(out, drawing->pivot.x);
        fk_buffer_print(out, "\" pivotY=\"");
        fk_put_float(out, drawing->pivot.y);
        fk_buffer_print(out, "\"");
    }
    if (region->clip && !region->index) {
        fk_buffer_print(out, " fps=\"");
        fk_put_number(out, fk_frames_per_second(region->rate));
        fk_buffer_print(out, "\" loop=\"%s\"",
                        region->clip->loop_from == FK_NONE ? "false" : "true");
    }
    fk_buffer_print(out, "/>\n");
}

static bool add_xml(fk_export *job, const fk_regions *regions, int page) {
    const char *image = fk_export_page_name(job, page, ".png");
    if (!image)
        return false;
    fk_buffer out = fk_export_buffer(job);
    fk_buffer_print(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " FK_EXPORT_MARK
                          " -->\n<TextureAtlas imagePath=\"");
    put_escaped(&out, image);
    fk_buffer_print(&out, "\">\n");
    for (int i = 0; i < regions->list.count; i++)
        if (regions->list.items[i].drawing->page == page)
            put_region(&out, &regions->list.items[i]);
    fk_buffer_print(&out, "</TextureAtlas>\n");
    return fk_export_add(job, fk_export_page_path(job, page, fk_path_extension(job->path)), &out,
                         fk_is_marked);
}

static bool write_sparrow(fk_export *job) {
    fk_regions regions = {0};
    bool ok = fk_list_regions(job, fault_length, &regions) && fk_export_pages(job, NULL);
    for (int i = 0; ok && i < fk_page_count(job->book); i++)
        ok = add_xml(job, &regions, i);
    if (ok)
        fk_export_find_leftovers(job, fk_path_extension(job->path), fk_is_marked);
    return ok;
}

const fk_writer fk_writer_sparrow = {.name = "sparrow",
                                     .title = "a Sparrow atlas",
                                     .extension = "xml",
                                     .plain = true,
                                     .turns = true,
                                     .keeps = FK_FEATURE_STILLS,
                                     .canvas = FK_CANVAS_OF_BOOK,
                                     .write = write_sparrow};
