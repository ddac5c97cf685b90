/* Copies a book into one with no layers or facings, for programs that do not support them. */
#include "draw/composite.h"
#include "draw/sprite.h"

#include <flickbook/copy.h>

#include <string.h>

typedef struct flattener {
    fk_builder *builder;
    const fk_book *book;
    const fk_flatten_options *options;
    fk_compositor *compositor; /* NULL for a part, because parts are never dressed */
    const char ***names;       /* for each facing of each clip, its name in the copy */
    bool *replaced;            /* for each clip, whether a facing has taken its name */
} flattener;

static bool has_one_direction(const flattener *f) {
    return f->options->direction.x != 0 || f->options->direction.y != 0;
}

static bool splits_clip(const flattener *f, int clip) {
    return f->options->split_facings && !has_one_direction(f) &&
           fk_clip_get(f->book, clip)->facing_count;
}

static int facing_towards(const fk_book *book, int clip, fk_vec2 direction) {
    return fk_sprite_facing(fk_step_sprite(book, fk_clip_steps(book, clip)), direction)
        .step->facing;
}

static const fk_step *facing_steps(const fk_book *book, int clip, int facing) {
    return fk_step_turned(book, fk_clip_steps(book, clip), facing);
}

typedef struct facing_range {
    int first, count;
} facing_range;

static facing_range kept_facings(const flattener *f, int clip) {
    if (has_one_direction(f))
        return (facing_range){facing_towards(f->book, clip, f->options->direction), 1};
    return (facing_range){0, FK_MAX(fk_clip_get(f->book, clip)->facing_count, 1)};
}

/* Whether a plain clip shows what a facing does, as one that was gathered into it would. */
static bool repeats_facing(const fk_book *book, int plain, int clip, int facing) {
    const fk_step *a = fk_clip_steps(book, plain), *b = facing_steps(book, clip, facing);
    int count = fk_clip_get(book, clip)->step_count;
    bool same =
        !fk_clip_get(book, plain)->facing_count && fk_clip_get(book, plain)->step_count == count;
    for (int i = 0; same && i < count; i++)
        same = a[i].drawing == b[i].drawing && a[i].flip == b[i].flip;
    return same;
}

/* `given` holds the names that other facings have. */
static const char *name_facing(flattener *f, fk_names *given, int number, int facing) {
    fk_arena *scratch = &f->builder->scratch;
    const fk_clip *clip = fk_clip_get(f->book, number);
    const char *word = clip->facings[facing].name;
    const char *name = fk_arena_print(scratch, "%s_%s", clip->name, word);
    for (int tries = 2; name; tries++) {
        int other = fk_clip_find(f->book, name);
        if (fk_names_find(given, name) == FK_NONE &&
            (other == FK_NONE || repeats_facing(f->book, other, number, facing))) {
            if (other != FK_NONE)
                f->replaced[other] = true;
            return fk_names_set(given, scratch, name, number) ? name : NULL;
        }
        name = fk_arena_print(scratch, "%s_%s_%d", clip->name, word, tries);
    }
    return NULL;
}

static bool name_flat_clips(flattener *f) {
    fk_arena *scratch = &f->builder->scratch;
    size_t clips = (size_t)f->book->clips.count;
    fk_names given = {0};
    f->names = fk_arena_take(scratch, clips, sizeof *f->names);
    f->replaced = fk_arena_take(scratch, clips, sizeof *f->replaced);
    for (int i = 0; fk_builder_ok(f->builder) && i < f->book->clips.count; i++) {
        const fk_clip *clip = fk_clip_get(f->book, i);
        int count = FK_MAX(clip->facing_count, 1);
        f->names[i] = fk_arena_take(scratch, (size_t)count, sizeof **f->names);
        for (int facing = 0; f->names[i] && facing < count; facing++)
            f->names[i][facing] =
                splits_clip(f, i) ? name_facing(f, &given, i, facing) : clip->name;
    }
    return fk_builder_ok(f->builder);
}

static void shift_shapes(fk_arena *scratch, fk_step *step, fk_vec2 shift) {
    fk_box *boxes = fk_arena_copy(scratch, step->boxes, (size_t)step->box_count, sizeof *boxes);
    fk_point *points =
        fk_arena_copy(scratch, step->points, (size_t)step->point_count, sizeof *points);
    for (int i = 0; boxes && i < step->box_count; i++) {
        boxes[i].rect.x += shift.x;
        boxes[i].rect.y += shift.y;
    }
    for (int i = 0; points && i < step->point_count; i++)
        points[i].at = (fk_vec2){points[i].at.x + shift.x, points[i].at.y + shift.y};
    step->boxes = boxes;
    step->points = points;
}

/* If the drawing grows, all that is measured from its top left must move. A flipped drawing with no
 * pivot was held by another corner, which only the step's own pivot can now say. */
static fk_step flat_step(const flattener *f, const fk_step *original) {
    fk_step step = *original;
    step.behind = 0;
    const fk_composite *composite =
        f->compositor ? fk_compositor_find(f->compositor, original) : NULL;
    if (!composite)
        return step;
    step.drawing = composite->number;
    fk_area bounds = composite->bounds;
    if (bounds.width == step.anchor->width && bounds.height == step.anchor->height)
        return step;
    fk_sprite sprite = fk_step_sprite(f->book, original);
    fk_place place = fk_at(0, 0);
    fk_vec2 pivot = fk_sprite_placement(&sprite, &place).pivot;
    fk_vec2 shift = {(float)-bounds.x, (float)-bounds.y};
    step.has_pivot |= !step.anchor->has_pivot && step.flip;
    if (step.has_pivot)
        step.pivot = (fk_vec2){pivot.x + shift.x, pivot.y + shift.y};
    shift_shapes(&f->builder->scratch, &step, shift);
    return step;
}

/* Whether the builder, by flipping a clip's own facings, would make the rest of these steps. */
static bool mirrors_hold(const fk_book_clip *original, const fk_step *steps) {
    const fk_clip *clip = &original->clip;
    for (int facing = original->own_facings; facing < clip->facing_count; facing++)
        for (int i = 0; i < clip->step_count; i++) {
            const fk_step *a = &steps[facing * clip->step_count + i];
            const fk_step *b = &steps[clip->facings[facing].mirror_of * clip->step_count + i];
            if (a->drawing != b->drawing || a->has_pivot != b->has_pivot ||
                a->pivot.x != b->pivot.x)
                return false;
        }
    return true;
}

static const char *next_clip_name(const flattener *f, const fk_clip *clip, int facing) {
    if (clip->next == FK_NONE)
        return NULL;
    fk_vec2 direction = clip->facing_count ? clip->facings[facing].direction : (fk_vec2){0, 0};
    return f->names[clip->next][facing_towards(f->book, clip->next, direction)];
}

/* A game turns the first facing's movement with fk_facing_move, but a clip that has lost its
 * facings must move the right way by itself. A player mirrors the movement of a flipped step. */
static void turn_movement(fk_step *step, const fk_step *first, fk_vec2 direction) {
    fk_place place = fk_at(0, 0);
    place.flip = first->flip;
    fk_vec2 move = fk_place_vector(place, (fk_vec2){(float)first->move_x, (float)first->move_y});
    place.flip = step->flip;
    move = fk_place_vector(place, fk_facing_move(move, direction));
    step->move_x = (int)lroundf(move.x);
    step->move_y = (int)lroundf(move.y);
}

static void add_flat_clip(const flattener *f, int number, facing_range facings) {
    const fk_book_clip *original = &f->book->clips.items[number];
    const fk_clip *clip = &original->clip;
    int count = clip->step_count * facings.count;
    fk_step *steps = fk_arena_take(&f->builder->scratch, (size_t)count, sizeof *steps);
    if (!steps)
        return;
    for (int i = 0; i < count; i++)
        steps[i] = flat_step(f, facing_steps(f->book, number, facings.first) + i);
    float angles[2 * FK_MAX_FACINGS];
    fk_clip_plan plan = {.name = f->names[number][facings.first],
                         .count = clip->step_count,
                         .steps = steps,
                         .once = clip->loop_from == FK_NONE,
                         .intro = FK_MAX(clip->loop_from, 0),
                         .then = next_clip_name(f, clip, facings.first),
                         .facings = angles,
                         .values = clip->values};
    if (!has_one_direction(f) && !splits_clip(f, number))
        plan.facing_count =
            mirrors_hold(original, steps) ? original->own_facings : clip->facing_count;
    for (int i = 0; clip->facing_count && !plan.facing_count && i < count; i++)
        turn_movement(&steps[i], fk_clip_steps(f->book, number) + i,
                      clip->facings[facings.first].direction);
    for (int i = 0; i < plan.facing_count; i++)
        angles[i] = clip->facings[i].angle;
    fk_builder_clip_with(f->builder, &plan, (fk_clip_extras){.own_positions = true});
}

static void add_flat_clips(const flattener *f) {
    for (int i = 0; fk_builder_ok(f->builder) && i < f->book->clips.count; i++) {
        facing_range kept = kept_facings(f, i);
        if (splits_clip(f, i))
            for (int facing = 0; facing < kept.count; facing++)
                add_flat_clip(f, i, (facing_range){facing, 1});
        else if (!f->replaced[i])
            add_flat_clip(f, i, kept);
    }
}

static void add_flat_rule(const flattener *f, fk_rule rule) {
    int *from = fk_arena_take(&f->builder->scratch, (size_t)rule.from_count, sizeof *from);
    for (int i = 0; from && i < rule.from_count; i++)
        from[i] = fk_clip_find(f->builder->book, f->names[rule.from[i]][0]);
    rule.from = from;
    rule.to = fk_clip_find(f->builder->book, f->names[rule.to][0]);
    fk_builder_rule(f->builder, &rule);
}

static void add_flat_animation(flattener *f) {
    const fk_book *book = f->book;
    if (!fk_builder_ok(f->builder) || !name_flat_clips(f))
        return;
    fk_builder_tick(f->builder, book->tick);
    for (int i = 0; i < book->events.count; i++)
        fk_builder_event(f->builder, fk_event_name(book, i));
    add_flat_clips(f);
    for (int i = 0; i < book->inputs.count; i++)
        fk_builder_copy_input(f->builder, fk_input_get(book, i));
    for (int i = 0; i < book->rules.count; i++)
        add_flat_rule(f, *fk_rule_get(book, i));
}

/* The last parts may have lost drawings that only their layers showed. */
static void add_flat_parts(const flattener *f) {
    int drawings = f->builder->book->drawings.count;
    for (int i = 0; i < f->book->parts.count; i++) {
        const fk_book *part = f->book->parts.items[i];
        int first = FK_MIN(part->first_drawing, drawings);
        flattener inner = {.book = part, .options = f->options};
        inner.builder = fk_builder_begin_part(f->builder, part->name, first,
                                              FK_MIN(part->drawings.count, drawings - first));
        add_flat_animation(&inner);
        fk_builder_end_part(f->builder, inner.builder);
    }
}

/* A builder wants its drawings before its clips, but the steps say which drawings there are. */
static bool add_flat_drawings(const flattener *f) {
    for (int clip = 0; clip < f->book->clips.count; clip++) {
        facing_range kept = kept_facings(f, clip);
        const fk_step *steps = facing_steps(f->book, clip, kept.first);
        for (int i = 0; i < kept.count * fk_clip_get(f->book, clip)->step_count; i++)
            if (!fk_compositor_find(f->compositor, &steps[i]))
                return false;
    }
    return fk_compositor_add_drawings(f->compositor);
}

fk_book *fk_book_flatten(const fk_book *book, const fk_flatten_options *options, fk_error *error) {
    const fk_flatten_options defaults = {0};
    options = options ? options : &defaults;
    fk_compositor compositor;
    flattener f = {.book = book, .options = options, .compositor = &compositor};
    f.builder = fk_builder_create(&options->allocator, &options->limits);
    if (f.builder && fk_compositor_start(&compositor, f.builder, book, options->outfit) &&
        add_flat_drawings(&f)) {
        add_flat_animation(&f);
        if (memcmp(&options->outfit, &defaults.outfit, sizeof(fk_outfit)) == 0)
            add_flat_parts(&f);
    }
    return fk_builder_finish(f.builder, error);
}
