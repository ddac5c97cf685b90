/* What Aseprite adds to a JSON atlas: tags, slices and the text of cels. */
#include "import/aseprite/marks.h"
#include "import/atlas/json.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

static json_t *section_of(fk_json *json, const char *key) {
    fk_json_enter(json, "meta", "the object", "meta");
    return fk_json_list(json, json->meta, key);
}

static int frame_number(fk_json *json, const json_t *object, const char *key) {
    int frame = fk_json_whole(json, object, key);
    if (frame < 0)
        fk_json_fail(json, "has a negative '%s'", key);
    return frame;
}

static void read_direction(fk_json *json, const char *word, fk_span *span) {
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    for (int i = 0; i < FK_COUNT(words); i++) {
        if (strcmp(word, words[i]) == 0) {
            span->reverse = i % 2;
            span->pingpong = i / 2;
            return;
        }
    }
    fk_atlas_warn(&json->atlas, FK_WARNING_GUESS,
                  "tag '%s' has the unknown direction '%s', so plays forward", json->name, word);
}

static bool read_tag(fk_json *json, const json_t *object, size_t number) {
    fk_context *context = json->atlas.context;
    const char *name = fk_json_text(object, "name"), *direction = fk_json_text(object, "direction");
    if ((!name || !*name) && !(name = fk_context_print(context, "tag%d", (int)number)))
        return false;
    fk_tag tag = {.name = fk_json_enter(json, "frameTags", "tag", name)};
    int from = frame_number(json, object, "from"), to = frame_number(json, object, "to");
    int listed = json->atlas.document->frames.count - json->first;
    if (fk_json_member(object, "repeat"))
        tag.span.passes = frame_number(json, object, "repeat");
    if (from > to)
        fk_json_fail(json, "runs from frame %d back to %d", from, to);
    if (to >= listed)
        fk_json_fail(json,
                     "runs to frame %d, but only %d are listed; export every frame, without "
                     "\"Ignore Empty\" or a range",
                     to, listed);
    if (json->failed)
        return false;
    tag.span.first = json->first + from;
    tag.span.last = json->first + to;
    read_direction(json, direction ? direction : "forward", &tag.span);
    return fk_document_add_tag(json->atlas.document, tag);
}

/* The 3 of "hero 3.aseprite", which is how Aseprite names frames; else FK_NONE. */
static long number_in_name(const char *name) {
    const char *space = strrchr(name, ' ');
    if (!space || !fk_is_digit(space[1]) || !fk_path_has_extension(name, "aseprite ase"))
        return FK_NONE;
    char *end;
    long number = strtol(space + 1, &end, 10);
    return end == fk_path_extension(name) ? number : FK_NONE;
}

/* Tags count one sprite's frames, and the names show when the list holds something else. With
 * "Split Tags" the count starts again at each tag, which does no harm. */
static void check_numbering(fk_json *json) {
    const fk_document *document = json->atlas.document;
    const fk_document_clip *tag = document->clips.items,
                           *last_tag = tag + document->clips.count - 1;
    for (int i = json->first; i < json->first + json->count; i++) {
        const char *name = document->frames.items[i]->drawing.name;
        long number = number_in_name(name);
        while (tag < last_tag && tag->plan.first < i)
            tag++;
        if (number > i - json->first)
            fk_atlas_warn(&json->atlas, FK_WARNING_MISTAKE,
                          "frames before '%s' were left out, so tags may show the wrong ones",
                          name);
        else if (number == 0 && i > json->first && tag->plan.first != i)
            fk_atlas_warn(&json->atlas, FK_WARNING_MISTAKE,
                          "the count starts again at '%s', so tags may show the wrong frames; "
                          "export one sprite, without \"Split Layers\"",
                          name);
    }
}

bool fk_json_read_tags(fk_json *json) {
    const json_t *tags = section_of(json, "frameTags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!read_tag(json, json_array_get(tags, i), i))
            return false;
    if (json_array_size(tags))
        check_numbering(json);
    return !json->failed;
}

static fk_vec2 read_pair(fk_json *json, const json_t *object, const char *x, const char *y) {
    float first = (float)fk_json_number(json, object, x);
    return (fk_vec2){first, (float)fk_json_number(json, object, y)};
}

static bool read_slice(fk_json *json, const json_t *object, fk_marks *marks) {
    fk_arena *arena = &json->atlas.context->arena;
    fk_slice slice = {.name = fk_json_enter(json, "slices", "slice", fk_json_text(object, "name"))};
    const json_t *keys = fk_json_list(json, object, "keys");
    for (size_t i = 0; i < json_array_size(keys) && !json->failed; i++) {
        const json_t *stated = json_array_get(keys, i), *pivot = fk_json_member(stated, "pivot");
        const json_t *bounds = fk_json_member(stated, "bounds");
        fk_vec2 corner = read_pair(json, bounds, "x", "y"),
                size = read_pair(json, bounds, "w", "h");
        fk_slice_key key = {.frame = frame_number(json, stated, "frame"),
                            .bounds = {corner.x, corner.y, size.x, size.y},
                            .has_pivot = pivot != NULL};
        if (pivot)
            key.pivot = read_pair(json, pivot, "x", "y");
        if (fk_json_member(stated, "center"))
            fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                          "the nine-slice centre of '%s' is not read", slice.name);
        if (!FK_PUSH(arena, &slice.keys, key))
            return false;
    }
    return !json->failed && FK_PUSH(arena, &marks->slices, slice);
}

static bool read_cel_texts(fk_json *json, const json_t *layer, fk_marks *marks) {
    fk_context *context = json->atlas.context;
    fk_json_enter(json, "layers", "layer", fk_json_text(layer, "name"));
    const json_t *cels = fk_json_list(json, layer, "cels");
    for (size_t i = 0; i < json_array_size(cels) && !json->failed; i++) {
        const json_t *cel = json_array_get(cels, i);
        const char *data = fk_json_text(cel, "data");
        if (!data)
            continue;
        fk_cel_text text = {frame_number(json, cel, "frame"),
                            fk_context_print(context, "%s", data)};
        if (!text.text || !FK_PUSH(&context->arena, &marks->texts, text))
            return false;
    }
    return !json->failed;
}

bool fk_json_read_marks(fk_json *json) {
    fk_marks marks = {0};
    const json_t *slices = section_of(json, "slices"), *layers = section_of(json, "layers");
    bool ok = !json->failed;
    for (size_t i = 0; ok && i < json_array_size(slices); i++)
        ok = read_slice(json, json_array_get(slices, i), &marks);
    for (size_t i = 0; ok && i < json_array_size(layers); i++)
        ok = read_cel_texts(json, json_array_get(layers, i), &marks);
    if (!ok)
        return false;
    json->name = NULL;
    return fk_marks_apply(json->atlas.document, &marks, json->first, json->count);
}
