#include "editor/sketch.h"

#include "support/support.h"

#include <flickbook/builder.h>

static void *take(fk_arena *arena, int count, size_t size) {
    void *items = fk_arena_take(arena, (size_t)count + 1, size);
    assert_non_null(items);
    return items;
}

static void add_item(fk_arena *arena, sketch_step *step, sketch_item item) {
    assert_true(FK_PUSH(arena, &step->items, item));
}

static sketch_step step_of(fk_arena *arena, const fk_book *book, const fk_step *step) {
    sketch_step made = {.step = *step};
    for (int i = 0; i < step->box_count; i++) {
        fk_box box = step->boxes[i];
        add_item(arena, &made, (sketch_item){FK_ITEM_BOX, box.name, box.rect, box.values});
    }
    for (int i = 0; i < step->point_count; i++) {
        fk_point p = step->points[i];
        add_item(arena, &made,
                 (sketch_item){FK_ITEM_POINT, p.name, {p.at.x, p.at.y, 0, 0}, p.values});
    }
    for (int i = 0; i < step->event_count; i++)
        add_item(
            arena, &made,
            (sketch_item){.kind = FK_ITEM_EVENT,
                          .name = fk_event_name(book, step->events[i]),
                          .values = step->event_values ? step->event_values[i] : (fk_values){0}});
    return made;
}

/* The builder, given the playback, must play the positions as the book does. */
static void check_order(const fk_book *book, int number, const sketch_clip *clip) {
    fk_playback said = clip->playback;
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = clip->count, .height = 1});
    fk_builder_grid(builder, page, (fk_grid){1, 1, 0, 0}, NULL);
    int intro = said.reverse ? clip->count - 1 - said.loop_from : said.loop_from;
    /* Going there and back over one frame is one step with `once`, and two with `passes 2`. */
    bool once =
        said.pingpong && said.passes == 2 && fk_clip_get(book, number)->step_count == clip->count;
    fk_builder_clip(builder, &(fk_clip_plan){.once = once,
                                             .name = "model",
                                             .count = clip->count,
                                             .reverse = said.reverse,
                                             .pingpong = said.pingpong,
                                             .passes = once ? 0 : said.passes,
                                             .intro = said.loop_from == FK_NONE ? 0 : intro});
    fk_book *model = fk_builder_finish(builder, NULL);
    assert_non_null(model);
    const fk_clip *real = fk_clip_get(book, number);
    assert_int_equal(real->step_count, fk_clip_get(model, 0)->step_count);
    assert_int_equal(real->loop_from, fk_clip_get(model, 0)->loop_from);
    assert_int_equal(real->next, said.then);
    for (int i = 0; i < real->step_count; i++)
        assert_int_equal(fk_step_get(book, number, i)->position,
                         fk_step_get(model, 0, i)->position);
    fk_book_free(model);
}

static sketch_clip clip_of(fk_arena *arena, const fk_book *book, int number, const editing *e) {
    const fk_clip *clip = fk_clip_get(book, number);
    sketch_clip made = {.name = clip->name,
                        .then = clip->next == FK_NONE ? "" : fk_clip_get(book, clip->next)->name,
                        .sides = !clip->facing_count,
                        .playback = editing_playback(e, number),
                        .values = clip->values};
    for (int i = 0; i < clip->facing_count; i++)
        made.sides += clip->facings[i].mirror_of == FK_NONE;
    const fk_step *steps = fk_step_get(book, number, 0); /* Each facing follows the one before. */
    for (int i = 0; i < clip->step_count; i++)
        made.count = FK_MAX(made.count, steps[i].position + 1);
    made.steps = take(arena, made.count * made.sides, sizeof *made.steps);
    for (int i = 0; i < clip->step_count * made.sides; i++)
        made.steps[steps[i].facing * made.count + steps[i].position] =
            step_of(arena, book, &steps[i]);
    assert_int_equal(editing_position_count(e, number), made.count);
    check_order(book, number, &made);
    return made;
}

sketch sketch_of(fk_arena *arena, const fk_book *book, const editing *e) {
    sketch s = {.arena = arena, .book = book};
    for (int i = 0; i < fk_clip_count(book); i++)
        assert_true(FK_PUSH(arena, &s.clips, clip_of(arena, book, i, e)));
    return s;
}

sketch_clip *sketch_find(const sketch *s, const char *name) {
    for (int i = 0; i < s->clips.count; i++)
        if (strcmp(s->clips.items[i].name, name) == 0)
            return &s->clips.items[i];
    return NULL;
}

static sketch_item *find_item(sketch_step *step, fk_item item) {
    for (sketch_item *own = step->items.items; own < FK_END(step->items); own++)
        if (own->kind == item.kind && strcmp(own->name, item.name) == 0 && item.nth-- == 0)
            return own;
    return NULL;
}

static void remove_item(sketch_step *step, sketch_item *item) {
    if (item)
        memmove(item, item + 1,
                (size_t)(step->items.items + --step->items.count - item) * sizeof *item);
}

static void change_values(fk_arena *arena, fk_values *values, const fk_edit *edit) {
    fk_value *items = take(arena, values->count + 1, sizeof *items);
    int count = 0;
    for (int i = 0; i < values->count; i++)
        if (strcmp(values->items[i].name, edit->value.name) != 0)
            items[count++] = values->items[i];
    if (edit->kind == FK_EDIT_SET_VALUE)
        items[count++] = edit->value;
    *values = (fk_values){items, count};
}

static bool is_copied(fk_item what, const sketch_item *item) {
    return what.kind == FK_ITEM_STEP
               ? item->kind != FK_ITEM_EVENT
               : what.kind == item->kind && (!what.name || strcmp(what.name, item->name) == 0);
}

static void copy(fk_arena *arena, fk_item what, const sketch_step *from, sketch_step *to) {
    sketch_step made = {.step = to->step};
    for (int i = 0; i < to->items.count; i++)
        if (!is_copied(what, &to->items.items[i]))
            add_item(arena, &made, to->items.items[i]);
    for (int i = 0; i < from->items.count; i++)
        if (is_copied(what, &from->items.items[i]))
            add_item(arena, &made, from->items.items[i]);
    if (what.kind == FK_ITEM_STEP || what.kind == FK_ITEM_PIVOT) {
        made.step.has_pivot = from->step.has_pivot;
        made.step.pivot = from->step.pivot;
    }
    *to = made;
}

static bool change_item(fk_arena *arena, sketch_step *step, const fk_edit *edit) {
    fk_item_kind kind = edit->item.kind;
    fk_rect rect = kind == FK_ITEM_BOX     ? edit->rect
                   : kind == FK_ITEM_POINT ? (fk_rect){edit->at.x, edit->at.y, 0, 0}
                                           : (fk_rect){0};
    sketch_item *item = find_item(step, edit->item);
    if (edit->kind == FK_EDIT_ADD) {
        remove_item(step, kind == FK_ITEM_POINT ? item : NULL);
        add_item(arena, step, (sketch_item){.kind = kind, .name = edit->item.name, .rect = rect});
    } else if (edit->kind == FK_EDIT_REMOVE) {
        remove_item(step, item);
    } else if (item && edit->kind == FK_EDIT_PLACE) {
        item->rect = rect;
    } else if (item && edit->kind != FK_EDIT_RENAME) {
        change_values(arena, &item->values, edit);
    } else if (item && strcmp(item->name, edit->name) != 0) {
        if (kind == FK_ITEM_POINT && find_item(step, (fk_item){kind, edit->name, 0}))
            return false;
        item->name = edit->name;
        if (kind == FK_ITEM_BOX) { /* It becomes the last of its new name. */
            sketch_item renamed = *item;
            remove_item(step, item);
            add_item(arena, step, renamed);
        }
    }
    return true;
}

static bool change_step(fk_arena *arena, sketch_step *own, const fk_edit *edit) {
    fk_step *step = &own->step;
    if (edit->kind == FK_EDIT_HOLD) {
        step->hold = edit->hold;
        step->in_ticks = edit->in_ticks;
    } else if (edit->kind == FK_EDIT_MOVEMENT) {
        step->move_x = (int)edit->at.x;
        step->move_y = (int)edit->at.y;
    } else if (edit->kind == FK_EDIT_PIVOT || edit->kind == FK_EDIT_REMOVE_PIVOT) {
        step->has_pivot = edit->kind == FK_EDIT_PIVOT;
        step->pivot = step->has_pivot ? edit->at : (fk_vec2){0, 0};
    } else if (edit->item.kind == FK_ITEM_STEP) {
        change_values(arena, &step->values, edit);
    } else {
        return change_item(arena, own, edit);
    }
    return true;
}

static bool change_steps(sketch *s, sketch_clip *clip, const fk_edit *edit) {
    bool is_shared = edit->kind == FK_EDIT_HOLD || edit->kind == FK_EDIT_MOVEMENT ||
                     edit->item.kind == FK_ITEM_EVENT ||
                     (edit->item.kind == FK_ITEM_STEP && edit->kind != FK_EDIT_COPY);
    int side = is_shared ? FK_NONE : edit->steps.facing;
    if (side >= clip->sides)
        side = fk_clip_get(s->book, edit->steps.clip)->facings[side].mirror_of;
    for (int i = 0; i < clip->count * clip->sides; i++) {
        int position = i % clip->count;
        if ((side != FK_NONE && side != i / clip->count) || position < edit->steps.first ||
            position > edit->steps.last)
            continue;
        if (edit->kind == FK_EDIT_COPY)
            copy(s->arena, edit->item, &clip->steps[i - position + edit->from], &clip->steps[i]);
        else if (!change_step(s->arena, &clip->steps[i], edit))
            return false;
    }
    return true;
}

/* Where the step at a position goes, or FK_NONE. */
static int new_position(const fk_edit *edit, int position) {
    int first = edit->steps.first, last = edit->steps.last, length = last - first + 1;
    bool is_chosen = position >= first && position <= last;
    int without = position > last ? position - length : position;
    switch (edit->kind) {
    case FK_EDIT_MOVE_STEPS:
        return is_chosen ? edit->to + position - first
                         : without + (without >= edit->to ? length : 0);
    case FK_EDIT_REPEAT_STEPS:
        return position > last ? position + length : position;
    case FK_EDIT_ADD_STEPS:
        return position + (position >= edit->to ? edit->drawing_count : 0);
    default:
        return is_chosen ? FK_NONE : without;
    }
}

static void follow_loop(sketch_clip *clip, const fk_edit *edit, int count) {
    fk_playback *playback = &clip->playback;
    int old = playback->loop_from, moved = FK_NONE,
        length = edit->steps.last - edit->steps.first + 1;
    for (; old >= 0 && old < clip->count && moved == FK_NONE; old += playback->reverse ? -1 : 1) {
        moved = new_position(edit, old);
        if (edit->kind == FK_EDIT_REPEAT_STEPS && playback->reverse && old >= edit->steps.first &&
            old <= edit->steps.last)
            moved += length;
    }
    playback->loop_from = moved == (playback->reverse ? count - 1 : 0) ? FK_NONE : moved;
}

static bool reorder(sketch *s, sketch_clip *clip, const fk_edit *edit) {
    int length = edit->steps.last - edit->steps.first + 1, count = clip->count;
    count += edit->kind == FK_EDIT_REPEAT_STEPS   ? length
             : edit->kind == FK_EDIT_REMOVE_STEPS ? -length
                                                  : edit->drawing_count;
    sketch_step *steps = take(s->arena, count * clip->sides, sizeof *steps);
    for (int side = 0; side < clip->sides; side++) {
        for (int old = 0; old < clip->count; old++) {
            int at = new_position(edit, old);
            if (at != FK_NONE)
                steps[side * count + at] = clip->steps[side * clip->count + old];
            if (edit->kind == FK_EDIT_REPEAT_STEPS && old >= edit->steps.first &&
                old <= edit->steps.last)
                steps[side * count + at + length] = steps[side * count + at];
        }
        for (int i = 0; i < edit->drawing_count; i++)
            steps[side * count + edit->to + i] =
                (sketch_step){.step.drawing = edit->drawings[i], .is_added = true};
    }
    follow_loop(clip, edit, count);
    clip->steps = steps;
    clip->count = count;
    return count > 0;
}

static bool add_clip(sketch *s, const fk_edit *edit) {
    sketch_clip clip = {.name = edit->name,
                        .then = "",
                        .count = edit->drawing_count,
                        .sides = 1,
                        .steps = take(s->arena, edit->drawing_count, sizeof(sketch_step)),
                        .playback = {.then = FK_NONE, .loop_from = FK_NONE}};
    for (int i = 0; i < clip.count; i++)
        clip.steps[i] = (sketch_step){.step.drawing = edit->drawings[i], .is_added = true};
    return !sketch_find(s, edit->name) && FK_PUSH(s->arena, &s->clips, clip);
}

static bool rename_clip(sketch *s, sketch_clip *clip, const char *name) {
    if (sketch_find(s, name))
        return sketch_find(s, name) == clip;
    for (int i = 0; i < s->clips.count; i++)
        if (strcmp(s->clips.items[i].then, clip->name) == 0)
            s->clips.items[i].then = name;
    clip->name = name;
    return true;
}

static void set_playback(const sketch *s, sketch_clip *clip, fk_playback playback) {
    if (playback.then != FK_NONE && !playback.passes)
        playback.passes = playback.pingpong ? 2 : 1;
    if (playback.loop_from == (playback.reverse ? clip->count - 1 : 0))
        playback.loop_from = FK_NONE;
    clip->then = playback.then == FK_NONE ? "" : s->clips.items[playback.then].name;
    clip->playback = playback;
}

bool sketch_apply(sketch *s, const fk_edit *edit) {
    sketch_clip *clip = &s->clips.items[edit->steps.clip];
    switch (edit->kind) {
    case FK_EDIT_MOVE_STEPS:
    case FK_EDIT_REPEAT_STEPS:
    case FK_EDIT_REMOVE_STEPS:
    case FK_EDIT_ADD_STEPS:
        return reorder(s, clip, edit);
    case FK_EDIT_PLAYBACK:
        set_playback(s, clip, edit->playback);
        return true;
    case FK_EDIT_RENAME_CLIP:
        return rename_clip(s, clip, edit->name);
    case FK_EDIT_REMOVE_CLIP:
        *clip = s->clips.items[--s->clips.count];
        return true;
    case FK_EDIT_ADD_CLIP:
        return add_clip(s, edit);
    case FK_EDIT_GRID:
    case FK_EDIT_SOURCE_PIVOT:
        return true;
    default:
        if (edit->item.kind != FK_ITEM_CLIP)
            return change_steps(s, clip, edit);
        change_values(s->arena, &clip->values, edit);
        return true;
    }
}

/* Printing floats would take most of the test's time. */
static int thousandths(double number) {
    return (int)(number * 1000 + (number < 0 ? -0.5 : 0.5));
}

static int compare_values(const void *a, const void *b) {
    return strcmp(((const fk_value *)a)->name, ((const fk_value *)b)->name);
}

static void put_values(fk_arena *arena, fk_buffer *out, fk_values values) {
    if (!values.count)
        return;
    fk_value *sorted = fk_arena_copy(arena, values.items, (size_t)values.count, sizeof *sorted);
    assert_non_null(sorted);
    qsort(sorted, (size_t)values.count, sizeof *sorted, compare_values);
    for (int i = 0; i < values.count; i++)
        fk_buffer_print(out, " <%s|%s|%d>", sorted[i].name, sorted[i].text ? sorted[i].text : "",
                        thousandths(sorted[i].number));
}

/* Events keep their order, and so do boxes of one name. */
static int compare_items(const void *left, const void *right) {
    const sketch_item *a = *(const sketch_item *const *)left,
                      *b = *(const sketch_item *const *)right;
    int order = a->kind != b->kind         ? (int)a->kind - (int)b->kind
                : a->kind == FK_ITEM_EVENT ? 0
                                           : strcmp(a->name, b->name);
    return order ? order : (int)(a - b);
}

static void put_step(fk_arena *arena, fk_buffer *out, const sketch_step *own) {
    const fk_step *step = &own->step;
    fk_buffer_print(out, " flip %d hold %lld/%d move %d %d/%d behind %d pivot %d %d/%d", step->flip,
                    (long long)step->hold, step->in_ticks, step->move_x, step->move_y, step->smooth,
                    step->behind, thousandths(step->pivot.x), thousandths(step->pivot.y),
                    step->has_pivot);
    put_values(arena, out, step->values);
    const sketch_item **sorted = take(arena, own->items.count, sizeof(void *));
    for (int i = 0; i < own->items.count; i++)
        sorted[i] = &own->items.items[i];
    qsort((void *)sorted, (size_t)own->items.count, sizeof(void *), compare_items);
    for (int i = 0; i < own->items.count; i++) {
        fk_rect r = sorted[i]->rect;
        fk_buffer_print(out, " %c[%s] %d %d %d %d", "BPE"[sorted[i]->kind], sorted[i] -> name,
                        thousandths(r.x), thousandths(r.y), thousandths(r.width),
                        thousandths(r.height));
        put_values(arena, out, sorted[i]->values);
    }
}

const char *sketch_describe(fk_arena *arena, const sketch_clip *clip, const sketch_clip *like) {
    fk_buffer out = fk_buffer_start(NULL);
    fk_playback p = clip->playback;
    fk_buffer_print(&out, "[%s] reverse %d pingpong %d passes %d loop-from %d then [%s]",
                    clip->name, p.reverse, p.pingpong, p.passes, p.loop_from, clip->then);
    put_values(arena, &out, clip->values);
    for (int i = 0; i < clip->count * clip->sides; i++) {
        bool is_added = i < like->count * like->sides && like->steps[i].is_added;
        fk_buffer_print(&out, "\n%d.%d:", i / clip->count, i % clip->count);
        if (!is_added || i < clip->count)
            fk_buffer_print(&out, " drawing %d", clip->steps[i].step.drawing);
        if (!is_added)
            put_step(arena, &out, &clip->steps[i]);
    }
    const char *text = fk_arena_text(arena, (const char *)out.bytes, out.size);
    fk_buffer_free(&out);
    return text;
}
