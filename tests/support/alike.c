#include "support/alike.h"

#include "book/book.h"

#define assert_same(a, b, field) assert_true((a)->field == (b)->field)

static uint8_t *whole_picture(const fk_book *book, int number, size_t size) {
    uint8_t *rgba = malloc(size);
    assert_non_null(rgba);
    assert_true(fk_drawing_read(book, number, rgba, NULL));
    for (size_t at = 0; at < size; at += 4)
        if (!rgba[at + 3])
            memset(rgba + at, 0, 4);
    return rgba;
}

void assert_drawings_alike(const fk_book *a, int a_drawing, const fk_book *b, int b_drawing) {
    const fk_drawing *x = fk_drawing_get(a, a_drawing), *y = fk_drawing_get(b, b_drawing);
    assert_true(x && y);
    assert_same(x, y, width);
    assert_same(x, y, height);
    assert_same(x, y, has_pivot);
    assert_same(x, y, pivot.x);
    assert_same(x, y, pivot.y);
    size_t size = (size_t)x->width * x->height * 4;
    uint8_t *first = whole_picture(a, a_drawing, size), *second = whole_picture(b, b_drawing, size);
    if (memcmp(first, second, size) != 0)
        fail_msg("the pixels of drawing '%s' differ", x->name);
    free(first);
    free(second);
}

static void assert_texts_alike(const char *a, const char *b) {
    assert_string_equal(a ? a : "", b ? b : "");
}

static void assert_values_alike(fk_values a, fk_values b) {
    assert_int_equal(a.count, b.count);
    for (int i = 0; i < FK_MIN(a.count, b.count); i++) {
        assert_string_equal(a.items[i].name, b.items[i].name);
        assert_texts_alike(a.items[i].text, b.items[i].text);
        assert_same(&a, &b, items[i].number);
    }
}

static fk_values values_of_event(const fk_step *step, int event) {
    return step->event_values ? step->event_values[event] : (fk_values){0};
}

static void assert_steps_alike(const fk_step *a, const fk_step *b) {
    assert_same(a, b, drawing);
    assert_same(a, b, hold);
    assert_same(a, b, flip);
    assert_same(a, b, move_x);
    assert_same(a, b, move_y);
    assert_same(a, b, position);
    assert_same(a, b, smooth);
    assert_same(a, b, behind);
    assert_same(a, b, has_pivot);
    assert_same(a, b, anchor->pivot.x);
    assert_same(a, b, anchor->pivot.y);
    assert_values_alike(a->values, b->values);
    assert_same(a, b, event_count);
    assert_same(a, b, box_count);
    assert_same(a, b, point_count);
    for (int i = 0; i < a->event_count; i++) {
        assert_same(a, b, events[i]);
        assert_values_alike(values_of_event(a, i), values_of_event(b, i));
    }
    for (int i = 0; i < a->box_count; i++) {
        assert_string_equal(a->boxes[i].name, b->boxes[i].name);
        assert_memory_equal(&a->boxes[i].rect, &b->boxes[i].rect, sizeof(fk_rect));
        assert_values_alike(a->boxes[i].values, b->boxes[i].values);
    }
    for (int i = 0; i < a->point_count; i++) {
        assert_string_equal(a->points[i].name, b->points[i].name);
        assert_memory_equal(&a->points[i].at, &b->points[i].at, sizeof(fk_vec2));
        assert_values_alike(a->points[i].values, b->points[i].values);
    }
}

static void assert_clips_alike(const fk_book *a, const fk_book *b, int clip) {
    const fk_clip *x = fk_clip_get(a, clip), *y = fk_clip_get(b, clip);
    assert_string_equal(x->name, y->name);
    assert_same(x, y, step_count);
    assert_same(x, y, loop_from);
    assert_same(x, y, next);
    assert_same(x, y, facing_count);
    assert_values_alike(x->values, y->values);
    for (int i = 0; i < x->facing_count; i++) {
        assert_same(x, y, facings[i].angle);
        assert_same(x, y, facings[i].mirror_of);
    }
    for (int i = 0; i < x->step_count * FK_MAX(x->facing_count, 1); i++)
        assert_steps_alike(&fk_clip_steps(a, clip)[i], &fk_clip_steps(b, clip)[i]);
}

static void assert_layers_alike(const fk_book *book, const fk_layer_plan *a,
                                const fk_layer_plan *b) {
    assert_same(a, b, slot);
    assert_string_equal(a->choice, b->choice);
    assert_texts_alike(a->point, b->point);
    assert_same(a, b, behind);
    assert_same(a, b, behind_angle_count);
    assert_true(!a->drawings == !b->drawings);
    assert_true(a->drawings ? a->clip == b->clip : a->first == b->first);
    assert_true(a->point || (a->count == b->count && (a->drawings || a->over == b->over)));
    for (int i = 0; i < a->behind_angle_count; i++)
        assert_same(a, b, behind_angles[i]);
    for (int i = 0; a->drawings && i < fk_layer_table_size(book, a); i++)
        assert_same(a, b, drawings[i]);
}

static void assert_outfits_alike(const fk_book *a, const fk_book *b) {
    assert_same(a, b, slots.count);
    assert_same(a, b, layers.count);
    for (int i = 0; i < a->slots.count; i++)
        assert_string_equal(fk_slot_get(a, i)->name, fk_slot_get(b, i)->name);
    for (int i = 0; i < a->layers.count; i++)
        assert_layers_alike(a, &a->layers.items[i].layer, &b->layers.items[i].layer);
}

static void assert_rules_alike(const fk_rule *a, const fk_rule *b) {
    assert_same(a, b, to);
    assert_same(a, b, any);
    assert_same(a, b, during);
    assert_same(a, b, first);
    assert_same(a, b, last);
    assert_same(a, b, at_end);
    assert_same(a, b, keep_phase);
    assert_same(a, b, quiet);
    assert_same(a, b, has_chance);
    assert_same(a, b, chance);
    assert_same(a, b, from_count);
    assert_same(a, b, test_count);
    for (int i = 0; i < a->from_count; i++)
        assert_same(a, b, from[i]);
    for (int i = 0; i < a->test_count; i++)
        assert_memory_equal(&a->tests[i], &b->tests[i], sizeof(fk_test));
}

void assert_books_alike(const fk_book *a, const fk_book *b) {
    int (*const counts[])(const fk_book *) = {fk_drawing_count, fk_clip_count, fk_event_count,
                                              fk_input_count,   fk_rule_count, fk_part_count};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        assert_int_equal(counts[i](a), counts[i](b));
    assert_int_equal(fk_book_tick(a), fk_book_tick(b));
    for (int i = 0; i < fk_drawing_count(a); i++) {
        assert_string_equal(fk_drawing_get(a, i)->name, fk_drawing_get(b, i)->name);
        assert_drawings_alike(a, i, b, i);
    }
    for (int i = 0; i < fk_clip_count(a); i++)
        assert_clips_alike(a, b, i);
    for (int i = 0; i < fk_event_count(a); i++)
        assert_string_equal(fk_event_name(a, i), fk_event_name(b, i));
    for (int i = 0; i < fk_input_count(a); i++) {
        assert_string_equal(fk_input_get(a, i)->name, fk_input_get(b, i)->name);
        assert_same(fk_input_get(a, i), fk_input_get(b, i), kind);
        assert_same(fk_input_get(a, i), fk_input_get(b, i), buffer);
    }
    for (int i = 0; i < fk_rule_count(a); i++)
        assert_rules_alike(fk_rule_get(a, i), fk_rule_get(b, i));
    assert_outfits_alike(a, b);
    for (int i = 0; i < fk_part_count(a); i++) {
        const char *name = fk_part_name(a, i);
        assert_string_equal(name, fk_part_name(b, i));
        assert_books_alike(fk_book_part(a, name), fk_book_part(b, name));
    }
}

static void *allocate_ration(void *user, size_t size) {
    ration *state = user;
    if (state->asked++ == state->refused)
        return NULL;
    state->held++;
    return malloc(size);
}

static void release_ration(void *user, void *memory) {
    ((ration *)user)->held--;
    free(memory);
}

fk_allocator rationed(ration *state) {
    return (fk_allocator){allocate_ration, release_ration, state};
}
