/* `flickbook info --json`. A key for something that many books lack is left out when it is empty.
 */
#include "tool/info.h"
#include "tool/json.h"

#include <flickbook/outfit.h>

typedef json_t *item_maker(const fk_book *book, const void *owner, int index);

static json_t *list_of(const fk_book *book, const void *owner, int count, item_maker *item) {
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++)
        list = cli_json_append(list, item(book, owner, i));
    return list;
}

static json_t *any_list_of(const fk_book *book, const void *owner, int count, item_maker *item) {
    return count ? list_of(book, owner, count, item) : NULL;
}

static json_t *vector(fk_vec2 at) {
    return json_pack("[oo]", cli_json_number(at.x), cli_json_number(at.y));
}

static json_t *page_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_page *page = fk_page_get(book, index);
    return json_pack("{ss si si}", "name", page->name, "width", page->width, "height",
                     page->height);
}

static json_t *drawing_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_drawing *drawing = fk_drawing_get(book, index);
    fk_area area = drawing->area;
    json_t *pivot = drawing->has_pivot ? vector(drawing->pivot) : json_null();
    return json_pack("{ss si si si s[iiii] so}", "name", drawing->name, "width", drawing->width,
                     "height", drawing->height, "page", drawing->page, "area", area.x, area.y,
                     area.width, area.height, "pivot", pivot);
}

static json_t *event_item(const fk_book *book, const void *step, int index) {
    return json_string(fk_event_name(book, step ? ((const fk_step *)step)->events[index] : index));
}

static json_t *event_values_item(const fk_book *book, const void *step, int index) {
    (void)book;
    return cli_json_values(((const fk_step *)step)->event_values[index]);
}

static json_t *box_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_box box = ((const fk_step *)step)->boxes[index];
    return json_pack("{ss s[oooo] so*}", "name", box.name, "rect", cli_json_number(box.rect.x),
                     cli_json_number(box.rect.y), cli_json_number(box.rect.width),
                     cli_json_number(box.rect.height), "values", cli_json_any_values(box.values));
}

static json_t *point_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_point point = ((const fk_step *)step)->points[index];
    return json_pack("{ss so so*}", "name", point.name, "at", vector(point.at), "values",
                     cli_json_any_values(point.values));
}

static json_t *event_values(const fk_book *book, const fk_step *step) {
    for (int i = 0; step->event_values && i < step->event_count; i++)
        if (step->event_values[i].count)
            return list_of(book, step, step->event_count, event_values_item);
    return NULL;
}

/* The steps of a clip, as seen from one direction. */
typedef struct side {
    int clip;
    fk_vec2 direction;
} side;

static json_t *step_item(const fk_book *book, const void *owner, int index) {
    static const char *const flips[] = {"", "x", "y", "xy"};
    const side *seen = owner;
    const fk_step *step =
        fk_sprite_facing(fk_clip_sprite(book, seen->clip, index), seen->direction).step;
    return json_pack("{si so ss s[ii] so so so so* so* so* so*}", "drawing", step->drawing, "ms",
                     cli_json_time(step->hold), "flip", flips[step->flip], "move", step->move_x,
                     step->move_y, "events", list_of(book, step, step->event_count, event_item),
                     "boxes", list_of(book, step, step->box_count, box_item), "points",
                     list_of(book, step, step->point_count, point_item), "smooth",
                     step->smooth ? json_true() : NULL, "pivot",
                     step->has_pivot ? vector(step->pivot) : NULL, "values",
                     cli_json_any_values(step->values), "event_values", event_values(book, step));
}

static json_t *facing_item(const fk_book *book, const void *owner, int index) {
    int number = *(const int *)owner;
    const fk_clip *clip = fk_clip_get(book, number);
    const fk_facing *facing = &clip->facings[index];
    return json_pack(
        "{ss so ss? so}", "name", facing->name, "angle", cli_json_number(facing->angle),
        "mirror_of", facing->mirror_of == FK_NONE ? NULL : clip->facings[facing->mirror_of].name,
        "steps", list_of(book, &(side){number, facing->direction}, clip->step_count, step_item));
}

static json_t *clip_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_clip *clip = fk_clip_get(book, index), *next = fk_clip_get(book, clip->next);
    json_t *loop_from = clip->loop_from == FK_NONE ? json_null() : json_integer(clip->loop_from);
    return json_pack("{ss so ss? so so so* so*}", "name", clip->name, "loop_from", loop_from,
                     "then", next ? next->name : NULL, "ms", cli_json_time(clip->length), "steps",
                     list_of(book, &(side){.clip = index}, clip->step_count, step_item), "values",
                     cli_json_any_values(clip->values), "facings",
                     any_list_of(book, &index, clip->facing_count, facing_item));
}

static json_t *input_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_input *input = fk_input_get(book, index);
    return json_pack("{ss ss so*}", "name", input->name, "kind", info_input_kind(input->kind),
                     "buffer_ms", input->buffer ? cli_json_time(input->buffer) : NULL);
}

static json_t *from_item(const fk_book *book, const void *rule, int index) {
    return json_string(fk_clip_get(book, ((const fk_rule *)rule)->from[index])->name);
}

static json_t *chances(const fk_book *book) {
    json_t *list = NULL;
    for (int i = 0; i < fk_rule_count(book); i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        if (rule->has_chance)
            list = cli_json_append(
                list ? list : json_array(),
                json_pack("{so ss si}", "from", list_of(book, rule, rule->from_count, from_item),
                          "to", fk_clip_get(book, rule->to)->name, "percent", rule->chance));
    }
    return list;
}

static json_t *part_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    return json_string(fk_part_name(book, index));
}

static json_t *choice_item(const fk_book *book, const void *slot, int index) {
    (void)book;
    return json_string(((const fk_slot *)slot)->choices[index]);
}

static json_t *slot_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_slot *slot = fk_slot_get(book, index);
    return json_pack("{ss so}", "name", slot->name, "choices",
                     list_of(book, slot, slot->choice_count, choice_item));
}

static json_t *layer_item(const fk_book *book, const void *layers, int index) {
    (void)book;
    info_layer layer = ((const info_layers *)layers)->items[index];
    return json_pack("{ss sb}", "name", layer.name, "visible", layer.visible);
}

int info_print_json(const fk_book *book, const info_layers *layers) {
    const fk_grid *grid = info_grid(book);
    json_t *cut = !grid ? NULL
                        : json_pack("{s[ii] si si}", "cell", grid->cell_width, grid->cell_height,
                                    "margin", grid->margin, "spacing", grid->spacing);
    return cli_json_print(
        json_pack("{so so* so so so so so* so* so* so*}", "pages",
                  list_of(book, NULL, fk_page_count(book), page_item), "grid", cut, "drawings",
                  list_of(book, NULL, fk_drawing_count(book), drawing_item), "clips",
                  list_of(book, NULL, fk_clip_count(book), clip_item), "events",
                  list_of(book, NULL, fk_event_count(book), event_item), "inputs",
                  list_of(book, NULL, fk_input_count(book), input_item), "parts",
                  any_list_of(book, NULL, fk_part_count(book), part_item), "slots",
                  any_list_of(book, NULL, fk_slot_count(book), slot_item), "chances", chances(book),
                  "layers", any_list_of(book, layers, layers->count, layer_item)));
}
