/* Writes the text atlas of libGDX, in its newer syntax, which lets a region have fields of its own.
 * The frames of a clip share its name, and findRegions sorts them by their index. */
#include "draw/sprite.h"
#include "export/regions.h"

#include <string.h>

/* A colon would make the line a field, and libGDX trims each line. */
static size_t fault_length(const char *name, size_t at) {
    return name[at] == ':' || (name[at] == ' ' && (!at || !name[at + 1]));
}

/* Upwards is positive in libGDX, and a field holds only whole numbers. */
static void put_region(fk_buffer *out, const fk_region *region) {
    const fk_drawing *drawing = region->drawing;
    fk_area area = drawing->area, bounds = fk_drawing_pixel_bounds(drawing, FK_FLIP_NONE);
    fk_buffer_print(out, "%s\n  bounds: %d, %d, %d, %d\n  offsets: %d, %d, %d, %d\n", region->name,
                    area.x, area.y, area.width, area.height, drawing->trim_x,
                    drawing->height - drawing->trim_y - area.height, drawing->width,
                    drawing->height);
    if (region->clip)
        fk_buffer_print(out, "  index: %d\n", region->index);
    if (region->index)
        return;
    fk_buffer_print(out, "  pivot: %d, %d\n", -bounds.x, bounds.y + bounds.height);
    if (region->clip)
        fk_buffer_print(out, "  micros: %lld\n  loop: %d\n",
                        FK_MIN(llround(1e6 / fk_frames_per_second(region->rate)), INT32_MAX),
                        region->clip->loop_from != FK_NONE);
}

static bool put_page(fk_buffer *out, fk_export *job, const fk_regions *regions, int number) {
    const fk_page *page = fk_page_get(job->book, number);
    const char *image = fk_export_page_name(job, number, ".png");
    if (!image)
        return false;
    if (strchr(image, ':'))
        return fk_fail(
            job->arena->error, FK_ERROR_INVALID,
            "%s: libGDX cannot use an image that has a colon in its name, so choose another name",
            job->path);
    fk_buffer_print(out, "%s%s\n  size: %d, %d\n  filter: Nearest, Nearest\n%s", number ? "\n" : "",
                    image, page->width, page->height, number ? "" : "  note: " FK_EXPORT_MARK "\n");
    for (int i = 0; i < regions->list.count; i++)
        if (regions->list.items[i].drawing->page == number)
            put_region(out, &regions->list.items[i]);
    return true;
}

static bool write_libgdx(fk_export *job) {
    fk_regions regions = {0};
    fk_buffer out = fk_export_buffer(job);
    bool ok = fk_list_regions(job, fault_length, &regions);
    for (int i = 0; ok && i < fk_page_count(job->book); i++)
        ok = put_page(&out, job, &regions, i);
    ok = ok && fk_export_pages(job, NULL);
    return fk_export_add(job, ok ? job->path : NULL, &out, fk_is_marked);
}

const fk_writer fk_writer_libgdx = {.name = "libgdx",
                                    .title = "a libGDX atlas",
                                    .extension = "atlas pack",
                                    .plain = true,
                                    .keeps = FK_FEATURE_STILLS,
                                    .canvas = FK_CANVAS_OF_BOOK,
                                    .write = write_libgdx};
