/* The pages and frames of a JSON atlas. */
#include "import/atlas/json.h"

static fk_area read_area(fk_json *json, const json_t *object) {
    fk_area area = {.x = fk_json_whole(json, object, "x")};
    area.y = fk_json_whole(json, object, "y");
    area.width = fk_json_whole(json, object, "w");
    area.height = fk_json_whole(json, object, "h");
    return area;
}

static void read_trim(fk_json *json, const json_t *frame, fk_drawing *drawing) {
    const json_t *part = fk_json_member(frame, "spriteSourceSize");
    const json_t *whole = fk_json_member(frame, "sourceSize");
    if (part) {
        drawing->trim_x = fk_json_whole(json, part, "x");
        drawing->trim_y = fk_json_whole(json, part, "y");
    }
    if (whole) {
        drawing->width = fk_json_whole(json, whole, "w");
        drawing->height = fk_json_whole(json, whole, "h");
    }
}

/* Stated as a fraction of the untrimmed size. */
static void read_pivot(fk_json *json, const json_t *frame, fk_area upright, fk_drawing *drawing) {
    const json_t *pivot = fk_json_member(frame, "anchor");
    if (!pivot && !(pivot = fk_json_member(frame, "pivot")))
        return;
    double x = fk_json_number(json, pivot, "x"), y = fk_json_number(json, pivot, "y");
    drawing->has_pivot = true;
    drawing->pivot = (fk_vec2){(float)(x * (drawing->width ? drawing->width : upright.width)),
                               (float)(y * (drawing->height ? drawing->height : upright.height))};
}

static bool read_frame(fk_json *json, const char *name, const json_t *frame) {
    fk_drawing drawing = {.name = fk_json_enter(json, "frames", "frame", name)};
    const json_t *place = json_object_get(frame, "frame");
    if (!json_is_object(place))
        return fk_json_fail(json, "has no 'frame' with its x, y, w and h");
    fk_area upright = read_area(json, place);
    drawing.turn = fk_json_flag(json, frame, "rotated") ? FK_TURN_CLOCKWISE : FK_TURN_NONE;
    drawing.area = fk_atlas_stored(upright, drawing.turn);
    read_trim(json, frame, &drawing);
    read_pivot(json, frame, upright, &drawing);
    double ms = fk_json_optional(json, frame, "duration");
    if (ms < 0)
        fk_json_fail(json, "has a negative duration");
    if (json->failed)
        return false;

    if (fk_json_member(frame, "vertices"))
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "polygon outlines are not read, so '%s' may show parts of its neighbours",
                      name);
    if (fk_json_member(frame, "borders") || fk_json_member(frame, "scale9Borders"))
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "the nine-slice borders of '%s' are not read", name);
    return fk_atlas_add(&json->atlas, drawing, fk_seconds(ms / 1000));
}

static bool open_page(fk_json *json, const json_t *page) {
    const char *image = fk_json_text(page, "image");
    const json_t *size = fk_json_member(page, "size");
    fk_json_enter(json, "image", "page", image);
    int width = (int)fk_json_optional(json, size, "w");
    int height = (int)fk_json_optional(json, size, "h");
    double scale = fk_json_optional(json, page, "scale");
    if (scale != 0 && scale != 1)
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "the scale is not applied: sizes are in the page's pixels");
    return !json->failed && fk_atlas_open_page(&json->atlas, image, width, height);
}

static bool read_page(fk_json *json, const json_t *page, json_t *frames) {
    fk_context *context = json->atlas.context;
    if (!json_is_array(frames) && !json_is_object(frames))
        return fk_invalid(context, "this JSON is no atlas: it has no 'frames'");
    if (!open_page(json, page))
        return false;
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at))
        if (!read_frame(json, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        const char *name = fk_json_text(frame, "filename");
        if (!name || !*name)
            name = fk_context_print(context, "%d", json->atlas.document->frames.count);
        if (!name || !read_frame(json, name, frame))
            return false;
    }
    return true;
}

/* Phaser lists its pages. The others have one, which "meta" describes. */
bool fk_json_read_frames(fk_json *json) {
    const json_t *pages = json_object_get(json->root, "textures");
    json->first = json->atlas.document->frames.count;
    bool ok =
        json_is_array(pages) || read_page(json, json->meta, json_object_get(json->root, "frames"));
    for (size_t i = 0; ok && i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        ok = read_page(json, page, json_object_get(page, "frames"));
    }
    json->count = json->atlas.document->frames.count - json->first;
    return ok;
}
