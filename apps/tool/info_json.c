/* flickbook info --json. Jansson passes a NULL up through each call, so only the result is checked.
 */
#include "tool/info.h"

#include <jansson.h>
#include <stdlib.h>

/* A list of `count` things, each from `item(book, owner, index)`. */
typedef json_t *item_maker(const fk_book *book, const void *owner, int index);

static json_t *list_of(const fk_book *book, const void *owner, int count, item_maker *item) {
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++) {
        if (json_array_append_new(list, item(book, owner, i)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *number(double value) {
    return value == (double)(json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *milliseconds(fk_time time) {
    return number((double)time / (double)FK_MILLISECOND);
}

static json_t *flip_name(fk_flip flip) {
    static const char *const names[] = {"", "x", "y", "xy"};
    return json_string(names[flip]);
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
    json_t *pivot = drawing->has_pivot
                        ? json_pack("[oo]", number(drawing->pivot.x), number(drawing->pivot.y))
                        : json_null();
    return json_pack("{ss si si si s[iiii] so}", "name", drawing->name, "width", drawing->width,
                     "height", drawing->height, "page", drawing->page, "area", area.x, area.y,
                     area.width, area.height, "pivot", pivot);
}

static json_t *event_item(const fk_book *book, const void *step, int index) {
    return json_string(fk_event_name(book, step ? ((const fk_step *)step)->events[index] : index));
}

static json_t *box_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_box box = ((const fk_step *)step)->boxes[index];
    return json_pack("{ss s[oooo]}", "name", box.name, "rect", number(box.rect.x),
                     number(box.rect.y), number(box.rect.width), number(box.rect.height));
}

static json_t *point_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_point point = ((const fk_step *)step)->points[index];
    return json_pack("{ss s[oo]}", "name", point.name, "at", number(point.at.x),
                     number(point.at.y));
}

static json_t *step_item(const fk_book *book, const void *clip, int index) {
    const fk_step *step = fk_step_get(book, *(const int *)clip, index);
    return json_pack("{si so so s[ii] so so so}", "drawing", step->drawing, "ms",
                     milliseconds(step->hold), "flip", flip_name(step->flip), "move", step->move_x,
                     step->move_y, "events", list_of(book, step, step->event_count, event_item),
                     "boxes", list_of(book, step, step->box_count, box_item), "points",
                     list_of(book, step, step->point_count, point_item));
}

static json_t *clip_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_clip *clip = fk_clip_get(book, index), *next = fk_clip_get(book, clip->next);
    json_t *loop_from = clip->loop_from == FK_NONE ? json_null() : json_integer(clip->loop_from);
    return json_pack("{ss so ss? so so}", "name", clip->name, "loop_from", loop_from, "then",
                     next ? next->name : NULL, "ms", milliseconds(clip->length), "steps",
                     list_of(book, &index, clip->step_count, step_item));
}

static json_t *input_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_input *input = fk_input_get(book, index);
    return json_pack("{ss ss}", "name", input->name, "kind", cli_input_kind_name(input->kind));
}

bool cli_print_json(const fk_book *book) {
    const fk_grid *grid = cli_book_grid(book);
    json_t *cut = !grid ? NULL
                        : json_pack("{s[ii] si si}", "cell", grid->cell_width, grid->cell_height,
                                    "margin", grid->margin, "spacing", grid->spacing);
    json_t *all = json_pack("{so so* so so so so}", "pages",
                            list_of(book, NULL, fk_page_count(book), page_item), "grid", cut,
                            "drawings", list_of(book, NULL, fk_drawing_count(book), drawing_item),
                            "clips", list_of(book, NULL, fk_clip_count(book), clip_item), "events",
                            list_of(book, NULL, fk_event_count(book), event_item), "inputs",
                            list_of(book, NULL, fk_input_count(book), input_item));
    /* In ASCII, so that no name can hold a character that a terminal would obey. */
    char *text = all ? json_dumps(all, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12)) : NULL;
    json_decref(all);
    if (!text)
        return false;
    for (const char *at = text; *at; at++) {
        if (*at == 0x7F) /* the one that JSON itself lets through */
            fputs("\\u007F", stdout);
        else
            putchar(*at);
    }
    putchar('\n');
    free(text);
    return true;
}
