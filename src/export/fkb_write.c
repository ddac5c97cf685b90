#include "export/fkb_write.h"

#include "book/book.h"
#include "book/fkb.h"
#include "codecs/png.h"

#include <string.h>

static void put(fk_buffer *out, int size, uint64_t value) {
    uint8_t *room = fk_buffer_extend(out, (size_t)size);
    if (room)
        fk_put_little(room, size, value);
}

static void put_int(fk_buffer *out, int32_t value) {
    put(out, 4, (uint32_t)value);
}

static void put_ints(fk_buffer *out, const int *values, int count) {
    for (int i = 0; i < count; i++)
        put_int(out, values[i]);
}

static void put_float(fk_buffer *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(out, 4, bits);
}

static void put_vec2(fk_buffer *out, float x, float y) {
    put_float(out, x);
    put_float(out, y);
}

static void put_name(fk_buffer *out, const char *name) {
    fk_buffer_append(out, name, strlen(name) + 1);
}

/* Leaves room for the size of what follows, and returns where that starts, for end_sized. */
static size_t begin_sized(fk_buffer *out) {
    put(out, 8, 0);
    return out->size;
}

static void end_sized(fk_buffer *out, size_t start) {
    if (!out->failed)
        fk_put_little(out->bytes + start - 8, 8, out->size - start);
}

static bool put_page(fk_buffer *out, const fk_page *page, bool raw, fk_error *error) {
    fk_grid grid = page->grid;
    fk_fkb_storage storage = !page->pixels ? FK_FKB_NO_PIXELS : raw ? FK_FKB_RAW : FK_FKB_PNG;
    int sizes[] = {page->width,      page->height, grid.cell_width,
                   grid.cell_height, grid.margin,  grid.spacing};
    put_name(out, page->name);
    put_ints(out, sizes, FK_COUNT(sizes));
    put(out, 1, page->premultiplied);
    put(out, 1, storage);
    size_t start = begin_sized(out);
    if (storage == FK_FKB_RAW)
        fk_buffer_append(out, page->pixels, (size_t)page->width * (size_t)page->height * 4);
    if (storage == FK_FKB_PNG &&
        !fk_png_encode(out, page->pixels, page->width, page->height, error))
        return false;
    end_sized(out, start);
    return true;
}

static void put_drawing(fk_buffer *out, const fk_drawing *drawing) {
    fk_area area = drawing->area;
    int numbers[] = {drawing->page,  area.x,          area.y,          area.width,     area.height,
                     drawing->width, drawing->height, drawing->trim_x, drawing->trim_y};
    put_name(out, drawing->name);
    put_ints(out, numbers, FK_COUNT(numbers));
    put(out, 1, drawing->mirror);
    put(out, 1, drawing->turn);
    put(out, 1, drawing->has_pivot);
    put_vec2(out, drawing->pivot.x, drawing->pivot.y);
}

static void put_step(fk_buffer *out, const fk_step *step) {
    put_int(out, step->drawing);
    put_int(out, step->position);
    put(out, 8, (uint64_t)step->hold);
    put(out, 1, step->flip | (step->in_ticks ? FK_FKB_IN_TICKS : 0));
    put_int(out, step->move_x);
    put_int(out, step->move_y);
    put_int(out, step->event_count);
    put_ints(out, step->events, step->event_count);
    put_int(out, step->box_count);
    for (int i = 0; i < step->box_count; i++) {
        fk_rect rect = step->boxes[i].rect;
        put_name(out, step->boxes[i].name);
        put_vec2(out, rect.x, rect.y);
        put_vec2(out, rect.width, rect.height);
    }
    put_int(out, step->point_count);
    for (int i = 0; i < step->point_count; i++) {
        put_name(out, step->points[i].name);
        put_vec2(out, step->points[i].at.x, step->points[i].at.y);
    }
}

static void put_clip(fk_buffer *out, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number), *next = fk_clip_get(book, clip->next);
    put_name(out, clip->name);
    put_name(out, next ? next->name : "");
    put_int(out, clip->loop_from);
    put_int(out, clip->step_count);
    for (int i = 0; i < clip->step_count; i++)
        put_step(out, fk_step_get(book, number, i));
}

static void put_input(fk_buffer *out, const fk_input *input) {
    put_name(out, input->name);
    put(out, 1, input->kind);
}

static void put_rule(fk_buffer *out, const fk_rule *rule) {
    put_int(out, rule->to);
    put(out, 1, rule->any);
    put(out, 1, rule->at_end);
    put(out, 1, rule->keep_phase);
    put(out, 1, rule->during);
    put_int(out, rule->first);
    put_int(out, rule->last);
    put_int(out, rule->from_count);
    put_ints(out, rule->from, rule->from_count);
    put_int(out, rule->test_count);
    for (int i = 0; i < rule->test_count; i++) {
        put_int(out, rule->tests[i].input);
        put(out, 1, rule->tests[i].is);
        put_int(out, rule->tests[i].value);
    }
}

static void put_records(fk_buffer *out, const fk_book *book) {
    put_int(out, book->events.count);
    for (int i = 0; i < book->events.count; i++)
        put_name(out, fk_event_name(book, i));
    put_int(out, book->clips.count);
    for (int i = 0; i < book->clips.count; i++)
        put_clip(out, book, i);
    put_int(out, book->inputs.count);
    for (int i = 0; i < book->inputs.count; i++)
        put_input(out, fk_input_get(book, i));
    put_int(out, book->rules.count);
    for (int i = 0; i < book->rules.count; i++)
        put_rule(out, fk_rule_get(book, i));
}

/* Every section so far changes what a game sees, so each is marked as needed. */
static size_t begin_section(fk_buffer *out, const char *tag) {
    fk_buffer_append(out, tag, FK_FKB_TAG_SIZE);
    put(out, 1, true);
    return begin_sized(out);
}

/* A section that says nothing is taken back. */
static void end_section(fk_buffer *out, size_t start, bool says_something) {
    end_sized(out, start);
    if (!says_something && !out->failed)
        out->size = start - FK_FKB_SECTION_HEAD_SIZE;
}

/* Returns whether there were any. */
static bool put_values(fk_buffer *out, fk_values values) {
    put_int(out, values.count);
    for (int i = 0; i < values.count; i++) {
        const fk_value *value = &values.items[i];
        uint64_t bits;
        memcpy(&bits, &value->number, sizeof bits);
        put_name(out, value->name);
        put_name(out, value->text ? value->text : "");
        if (!value->text)
            put(out, 8, bits);
    }
    return values.count > 0;
}

/* Returns whether the step has anything that version 1 cannot hold. */
static bool put_step_additions(fk_buffer *out, const fk_step *step) {
    put(out, 1, step->smooth);
    put(out, 1, step->has_pivot);
    if (step->has_pivot)
        put_vec2(out, step->pivot.x, step->pivot.y);
    put(out, 2, step->behind);
    bool valued = put_values(out, step->values);
    for (int i = 0; i < step->event_count; i++)
        valued |= put_values(out, step->event_values ? step->event_values[i] : (fk_values){0});
    for (int i = 0; i < step->box_count; i++)
        valued |= put_values(out, step->boxes[i].values);
    for (int i = 0; i < step->point_count; i++)
        valued |= put_values(out, step->points[i].values);
    return valued || step->smooth || step->has_pivot || step->behind;
}

static void put_layer(fk_buffer *out, const fk_book *book, const fk_layer_plan *layer) {
    put(out, 1, (uint64_t)layer->slot);
    put_name(out, layer->choice);
    put(out, 1, layer->behind);
    put_int(out, layer->behind_angle_count);
    for (int i = 0; i < layer->behind_angle_count; i++)
        put_float(out, layer->behind_angles[i]);
    if (layer->drawings) {
        put(out, 1, FK_FKB_FOR_CLIP);
        put_int(out, layer->clip);
        put_int(out, fk_layer_table_size(book, layer));
        put_ints(out, layer->drawings, fk_layer_table_size(book, layer));
    } else if (layer->point) {
        put(out, 1, FK_FKB_AT_POINT);
        put_ints(out, (int[]){layer->first, layer->count, layer->over}, 3);
        put_name(out, layer->point);
    } else {
        put(out, 1, FK_FKB_OVER_DRAWINGS);
        put_ints(out, (int[]){layer->first, layer->count, layer->over}, 3);
    }
}

/* Each of the next three returns whether its section says anything. */

static bool put_clip_section(fk_buffer *out, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    const fk_step *steps = fk_clip_steps(book, number);
    int facings = book->clips.items[number].own_facings, count = fk_clip_own_steps(book, number);
    put_int(out, number);
    bool needed = put_values(out, clip->values) || facings;
    put_int(out, facings);
    for (int i = 0; i < facings; i++)
        put_float(out, clip->facings[i].angle);
    put_int(out, count - clip->step_count);
    for (int i = clip->step_count; i < count; i++)
        put_step(out, &steps[i]);
    for (int i = 0; i < count; i++)
        needed |= put_step_additions(out, &steps[i]);
    return needed;
}

static bool put_wear_section(fk_buffer *out, const fk_book *book) {
    put_int(out, book->slots.count);
    for (int i = 0; i < book->slots.count; i++)
        put_name(out, fk_slot_get(book, i)->name);
    put_int(out, book->layers.count);
    for (int i = 0; i < book->layers.count; i++)
        put_layer(out, book, &book->layers.items[i].layer);
    return book->slots.count > 0;
}

static bool put_rule_section(fk_buffer *out, const fk_book *book) {
    bool needed = book->buffered != 0;
    for (int i = 0; i < book->inputs.count; i++) {
        fk_time buffer = fk_input_get(book, i)->buffer;
        put(out, 1, buffer != 0);
        if (buffer)
            put(out, 8, (uint64_t)buffer);
    }
    for (int i = 0; i < book->rules.count; i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        put(out, 1, rule->quiet);
        put(out, 1, rule->has_chance);
        put(out, 1, (uint64_t)rule->chance);
        needed |= rule->quiet || rule->has_chance;
    }
    return needed;
}

static void put_sections(fk_buffer *out, const fk_book *book) {
    size_t start;
    for (int i = 0; i < book->clips.count; i++) {
        start = begin_section(out, FK_FKB_CLIP);
        end_section(out, start, put_clip_section(out, book, i));
    }
    start = begin_section(out, FK_FKB_WEAR);
    end_section(out, start, put_wear_section(out, book));
    start = begin_section(out, FK_FKB_RULE);
    end_section(out, start, put_rule_section(out, book));
    for (int i = 0; i < book->parts.count; i++) {
        const fk_book *part = book->parts.items[i];
        start = begin_section(out, FK_FKB_PART);
        put_name(out, part->name);
        put_int(out, part->first_drawing);
        put_int(out, part->drawings.count);
        put(out, 8, (uint64_t)part->tick);
        put_records(out, part);
        put_sections(out, part);
        end_section(out, start, true);
    }
}

bool fk_fkb_write(fk_buffer *out, const fk_book *book, bool raw, fk_error *error) {
    fk_buffer_extend(out, FK_FKB_BODY_AT);
    put(out, 8, (uint64_t)book->tick);
    put_int(out, book->pages.count);
    for (int i = 0; i < book->pages.count; i++)
        if (!put_page(out, fk_page_get(book, i), raw, error))
            return false;
    put_int(out, book->drawings.count);
    for (int i = 0; i < book->drawings.count; i++)
        put_drawing(out, fk_drawing_get(book, i));
    put_records(out, book);
    size_t plain_size = out->size;
    put_sections(out, book);
    if (out->failed)
        return fk_fail_memory(error);
    fk_fkb_seal(out->bytes, out->size);
    if (out->size == plain_size)
        fk_put_little(out->bytes + FK_FKB_VERSION_AT, 4, FK_FKB_PLAIN_VERSION);
    return true;
}
