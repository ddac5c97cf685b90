#include "import/atlas/atlas.h"

#include "base/text.h"
#include "book/pixels.h"
#include "system/path.h"

#include <string.h>

bool fk_atlas_open_page(fk_atlas *atlas, const char *name, int width, int height) {
    fk_image *page = fk_read_page_image(atlas->file, name);
    /* An image with the atlas's name is a fair guess for the first page only. */
    if (page && atlas->page && name && strcmp(fk_path_base(name), fk_path_base(page->name)) != 0)
        return fk_fail(&atlas->context->error, FK_ERROR_FILE,
                       "the image '%s', which a later page needs, is not there", name);
    if (page && width && height && (width != page->width || height != page->height))
        fk_context_warn(atlas->context, FK_WARNING_MISTAKE,
                        "the page should be %dx%d, but '%s' is %dx%d", width, height, page->name,
                        page->width, page->height);
    atlas->page = page;
    return page != NULL;
}

bool fk_atlas_open_own_page(fk_atlas *atlas) {
    const char *stem = fk_path_stem(&atlas->context->arena, fk_path_base(atlas->file->path));
    const char *name = stem ? fk_context_print(atlas->context, "%s.png", stem) : NULL;
    return name && fk_atlas_open_page(atlas, name, 0, 0);
}

static bool unpremultiply(fk_context *context, const void *settings, uint8_t *rgba, size_t count) {
    (void)context, (void)settings;
    fk_unpremultiply(rgba, count);
    return true;
}

/* The image is copied, because another source may use it unchanged. */
bool fk_atlas_straighten_page(fk_atlas *atlas) {
    static const fk_filter straight = {.name = "straight", .apply = unpremultiply};
    atlas->page = fk_image_filtered(atlas->context, atlas->page, &straight);
    return atlas->page != NULL;
}

fk_area fk_atlas_stored(fk_area upright, fk_turn turn) {
    return turn ? (fk_area){upright.x, upright.y, upright.height, upright.width} : upright;
}

/* Grows one untrimmed side to hold what is stored, and says whether it had to. Engines draw such an
 * overhang, and exporters that round or pad do write it. */
static bool make_room(int *side, int *trim, float *pivot, int stored) {
    int before = FK_MAX(-*trim, 0), stated = *side;
    *side = FK_MAX(FK_MAX(stated, *trim + stored) + before, 1);
    *trim += before;
    *pivot += (float)before;
    return stated && *side != stated;
}

bool fk_atlas_add(fk_atlas *atlas, fk_drawing drawing, fk_time hold) {
    const fk_image *page = atlas->page;
    fk_area area = drawing.area, upright = fk_atlas_stored(area, drawing.turn);
    if (area.width < 0 || area.height < 0 || drawing.width < 0 || drawing.height < 0)
        return fk_invalid(atlas->context, "frame '%s' has a negative size", drawing.name);
    if (area.x < 0 || area.y < 0 || area.x + area.width > page->width ||
        area.y + area.height > page->height)
        return fk_invalid(atlas->context,
                          "frame '%s' (%dx%d at %d,%d) is outside its page, '%s', of %dx%d",
                          drawing.name, area.width, area.height, area.x, area.y, page->name,
                          page->width, page->height);

    bool wider = make_room(&drawing.width, &drawing.trim_x, &drawing.pivot.x, upright.width);
    bool taller = make_room(&drawing.height, &drawing.trim_y, &drawing.pivot.y, upright.height);
    if (wider || taller)
        fk_atlas_warn(
            atlas, FK_WARNING_MISTAKE,
            "frame '%s' reaches outside its untrimmed size, so that size is changed to %dx%d",
            drawing.name, drawing.width, drawing.height);
    atlas->document->is_atlas = true;
    fk_frame frame = {.image = atlas->page, .drawing = drawing, .step.hold = hold};
    return fk_document_add_frame(atlas->document, frame);
}

const char *fk_atlas_scan(const char *text, double *number) {
    text += strspn(text, " \t");
    double digits = 0, scale = *text == '-' ? -1 : 1;
    bool any = false, fraction = false;
    for (text += *text == '-' || *text == '+';; text++) {
        if (*text >= '0' && *text <= '9') {
            digits = digits * 10 + (*text - '0');
            scale *= fraction ? 10 : 1;
            any = true;
        } else if (*text == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    *number = digits / scale;
    return any && fk_atlas_in_range(*number) ? text + strspn(text, " \t") : NULL;
}

size_t fk_atlas_text_start(const fk_file *file) {
    size_t at = fk_text_mark_length(file->bytes, file->size);
    while (at < file->size && file->bytes[at] && strchr(" \t\r\n", file->bytes[at]))
        at++;
    return at;
}

bool fk_atlas_mentions(const fk_file *file, const char *words, size_t reach) {
    size_t length = strlen(words), end = FK_MIN(file->size, reach);
    for (size_t at = 0; at + length <= end; at++)
        if (memcmp(file->bytes + at, words, length) == 0)
            return true;
    return false;
}
