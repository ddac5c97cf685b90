/* A book as TexturePacker's hash form, with Pixi's animations and Aseprite's durations and tags: a
 * JSON file and a PNG for each page. */
#include "base/text.h"
#include "codecs/png.h"
#include "export/json_plan.h"
#include "import/atlas/atlas.h"
#include "system/path.h"

#include <jansson.h>
#include <string.h>

#define APP "Flickbook"

/* Enough to give back any hold to the flick, and no digit that printers could disagree on. */
enum { DIGITS = 15 };

typedef struct json_writer {
    fk_shipment *shipment;
    fk_json_plan plan;
    json_t **pages;
} json_writer;

bool fk_json_is_packed(const fk_file *file) {
    return fk_atlas_mentions(file, "\"app\": \"" APP "\"", 64);
}

static char *page_path(const json_writer *w, int page, const char *extension) {
    const fk_shipment *shipment = w->shipment;
    return page ? fk_arena_print(shipment->arena, "%s-%d%s", shipment->stem, page, extension)
                : fk_arena_print(shipment->arena, "%s%s", shipment->stem, extension);
}

static const char *json_path(const json_writer *w, int page) {
    return page_path(w, page, fk_path_extension(w->shipment->path));
}

static json_t *file_name(const char *path) {
    return path ? json_string(fk_path_base(path)) : NULL;
}

static json_t *member(const json_writer *w, int page, const char *key) {
    return json_object_get(w->pages[page], key);
}

static bool start_page(json_writer *w, int number) {
    const fk_book *book = w->shipment->book;
    const fk_page *page = fk_page_get(book, number);
    w->pages[number] = json_pack("{s{ss so ss s{sisi} ss s[]} s{} s{}}", "meta", "app", APP,
                                 "image", file_name(page_path(w, number, ".png")), "format",
                                 "RGBA8888", "size", "w", page->width, "h", page->height, "scale",
                                 "1", "frameTags", "frames", "animations");
    if (number || book->pages.count == 1)
        return w->pages[number] != NULL;
    json_t *others = json_array();
    bool ok = !json_object_set_new(member(w, 0, "meta"), "related_multi_packs", others);
    for (int i = 1; ok && i < book->pages.count; i++)
        ok = !json_array_append_new(others, file_name(json_path(w, i)));
    return ok;
}

static json_t *rectangle(int x, int y, int width, int height) {
    return json_pack("{sisisisi}", "x", x, "y", y, "w", width, "h", height);
}

static json_t *duration(fk_time hold) {
    fk_time per_ms = FK_MILLISECOND;
    return hold % per_ms ? json_real((double)hold / (double)per_ms) : json_integer(hold / per_ms);
}

/* Pixi calls the pivot an anchor. */
static bool add_pivot(json_t *frame, const fk_drawing *drawing) {
    json_t *pivot = json_pack("{sfsf}", "x", (double)drawing->pivot.x / drawing->width, "y",
                              (double)drawing->pivot.y / drawing->height);
    return !json_object_set_new(frame, "pivot", pivot) && !json_object_set(frame, "anchor", pivot);
}

static bool add_frame(json_writer *w, int number) {
    const fk_drawing *drawing = fk_drawing_get(w->shipment->book, number);
    fk_json_frame planned = w->plan.frames[number];
    fk_area part = fk_drawing_trimmed(drawing);
    json_t *frame =
        json_pack("{so sb sb so s{sisi}}", "frame",
                  rectangle(drawing->area.x, drawing->area.y, part.width, part.height), "rotated",
                  drawing->turn != FK_TURN_NONE, "trimmed",
                  part.width != drawing->width || part.height != drawing->height,
                  "spriteSourceSize", rectangle(part.x, part.y, part.width, part.height),
                  "sourceSize", "w", drawing->width, "h", drawing->height);
    return !json_object_set_new(member(w, drawing->page, "frames"), planned.name, frame) &&
           (!planned.hold || !json_object_set_new(frame, "duration", duration(planned.hold))) &&
           (!drawing->has_pivot || add_pivot(frame, drawing));
}

static bool add_tag(json_t *tags, const char *name, fk_span span) {
    static const char *const directions[2][2] = {{"forward", "reverse"},
                                                 {"pingpong", "pingpong_reverse"}};
    json_t *tag = json_pack("{sssisiss}", "name", name, "from", span.first, "to", span.last,
                            "direction", directions[span.pingpong][span.reverse]);
    return !json_array_append_new(tags, tag) &&
           (!span.passes || !json_object_set_new(tag, "repeat", json_sprintf("%d", span.passes)));
}

static bool add_clip(json_writer *w, int number) {
    const fk_book *book = w->shipment->book;
    const fk_clip *clip = fk_clip_get(book, number);
    fk_json_clip planned = w->plan.clips[number];
    json_t *names = json_array();
    bool ok = !json_object_set_new(member(w, planned.page, "animations"), clip->name, names);
    for (int i = 0; ok && i < clip->step_count; i++) {
        const char *name = w->plan.frames[fk_step_get(book, number, i)->drawing].name;
        ok = !json_array_append_new(names, json_string(name));
    }
    json_t *tags = json_object_get(member(w, planned.page, "meta"), "frameTags");
    return ok && (!planned.tagged || add_tag(tags, clip->name, planned.tag));
}

static bool describe(json_writer *w) {
    const fk_book *book = w->shipment->book;
    bool ok = true;
    for (int i = 0; ok && i < book->pages.count; i++)
        ok = start_page(w, i);
    for (int i = 0; ok && i < book->drawings.count; i++)
        ok = add_frame(w, i);
    for (int i = 0; ok && i < book->clips.count; i++)
        ok = add_clip(w, i);
    return ok || fk_fail_memory(w->shipment->arena->error);
}

static int append_text(const char *text, size_t size, void *buffer) {
    fk_buffer_append(buffer, text, size);
    return 0;
}

static bool ship_page(json_writer *w, int number) {
    fk_shipment *shipment = w->shipment;
    const fk_page *page = fk_page_get(shipment->book, number);
    fk_pack_progress(shipment->options, "writing", number, shipment->book->pages.count);
    fk_buffer out = fk_buffer_start(&shipment->arena->allocator);
    bool ok = fk_png_encode_quickly(&out, page->pixels, page->width, page->height,
                                    shipment->arena->error);
    if (!fk_shipment_add(shipment, ok ? page_path(w, number, ".png") : NULL, &out))
        return false;
    size_t style = JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS);
    if (json_dump_callback(w->pages[number], append_text, &out, style))
        out.failed = true;
    fk_buffer_print(&out, "\n");
    return fk_shipment_add(shipment, json_path(w, number), &out);
}

bool fk_ship_json(fk_shipment *shipment) {
    const char *name = fk_path_base(shipment->path);
    if (fk_text_valid_length(name, strlen(name)) != strlen(name))
        return fk_fail(shipment->arena->error, FK_ERROR_INVALID,
                       "%s: JSON must name its image, so this name must be UTF-8", shipment->path);
    int count = shipment->book->pages.count;
    json_writer w = {.shipment = shipment,
                     .pages = fk_arena_take(shipment->arena, (size_t)count, sizeof(json_t *))};
    bool ok = w.pages && fk_json_plan_make(&w.plan, shipment) && describe(&w);
    for (int i = 0; w.pages && i < count; i++) {
        ok = ok && ship_page(&w, i);
        json_decref(w.pages[i]);
    }
    return ok;
}
