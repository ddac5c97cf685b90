/* Works out what the full player needs beside the scripts. A cel is what a step shows from one
 * side: a pose, its boxes and its points. A step with facings has a view, which lists its cels. */
#include "draw/sprite.h"
#include "export/retro/retro.h"

#include <math.h>
#include <string.h>

/* The player indexes a cel with one byte, and the last value of a name ends it. */
enum { CEL_BYTES = 6, BOX_BYTES = 5, MOST_BOXES = 50, MOST_NAMES = 255 };
enum { SHOW_BYTES = 3, HEADER_BYTES = 11, ADDRESS_BYTES = 2 };

bool fk_retro_count_full_table(fk_retro *retro, int clip, int bytes) {
    retro->cels.bytes += bytes;
    return !retro->options.label_prefix || fk_retro_count_table(retro, clip, bytes);
}

/* This is the order of a book's table of sides. Direction 0 is that of an unturned character. */
static fk_vec2 direction(int number) {
    static const float signs[] = {0, 1, -1};
    return (fk_vec2){signs[number % 3], signs[number / 3]};
}

static const fk_step *turned(const fk_book *book, const fk_step *step, int towards) {
    return fk_sprite_facing(fk_step_sprite(book, step), direction(towards)).step;
}

static bool look_alike(const fk_book *book, int a, int b) {
    for (int clip = 0; clip < fk_clip_count(book); clip++)
        if (turned(book, fk_step_get(book, clip, 0), a) !=
            turned(book, fk_step_get(book, clip, 0), b))
            return false;
    return true;
}

/* Directions share a side if every clip shows them alike. */
static void find_sides(fk_retro *retro) {
    fk_cels *cels = &retro->cels;
    cels->side_count = 1;
    for (int i = 1; retro->machine->turns && i < FK_DIRECTIONS; i++) {
        int side = 0;
        while (side < cels->side_count && !look_alike(retro->book, cels->directions[side], i))
            side++;
        if (side == cels->side_count)
            cels->directions[cels->side_count++] = i;
        cels->sides[i] = side;
    }
}

/* Gives a box's edges on one axis, around whole pixels. They move with the picture's own pixels,
 * which begin at `corner`. False if the tables cannot say them. */
static bool place_span(float from, float length, int corner, int extent, bool flipped, int *start,
                       int *size) {
    double low = length > 0 ? floorf(from) : roundf(from);
    double high = length > 0 ? ceilf(from + length) : low;
    double first = corner + (flipped ? extent - high : low);
    if (!(first >= INT8_MIN && first <= INT8_MAX && high - low <= UINT8_MAX))
        return false;
    *start = (int)first;
    *size = (int)(high - low);
    return true;
}

static bool place_box(const fk_step *step, fk_rect rect, fk_area *area) {
    fk_area picture = fk_drawing_pixel_bounds(step->anchor, step->flip);
    return place_span(rect.x, rect.width, picture.x, picture.width, step->flip & FK_FLIP_X,
                      &area->x, &area->width) &&
           place_span(rect.y, rect.height, picture.y, picture.height, step->flip & FK_FLIP_Y,
                      &area->y, &area->height);
}

/* What does not fit is left out, so that the plain player can still have the book. */
static bool leave_out(fk_retro *retro, const fk_step *step, const char *name, const char *why) {
    if (retro->cels.last_warned != step->clip)
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "clip '%s': '%s' and any others like it are left out: %s",
                fk_safe_name_of(fk_clip_get(retro->book, step->clip)->name).text,
                fk_safe_name_of(name).text, why);
    retro->cels.last_warned = step->clip;
    return true;
}

/* Boxes and points are numbered together. Gives FK_NONE on failure. */
static int add_name(fk_retro *retro, fk_names *numbers, const char *kind, const char *name) {
    int number = retro->cels.names.count;
    const char *label = fk_retro_label(retro, kind, name, number, true);
    return label && FK_PUSH(&retro->arena, &retro->cels.names, label) &&
                   fk_names_set(numbers, &retro->arena, name, number)
               ? number
               : FK_NONE;
}

static bool add_box(fk_retro *retro, const fk_step *step, bool is_point, const char *name,
                    fk_rect rect, fk_cel *cel) {
    fk_names *numbers = is_point ? &retro->cels.point_numbers : &retro->cels.box_numbers;
    fk_cel_box box = {.name = fk_names_find(numbers, name)};
    if (box.name == FK_NONE && retro->cels.names.count == MOST_NAMES)
        return leave_out(retro, step, name, "the tables hold 255 names of boxes and points");
    if (box.name == FK_NONE)
        box.name = add_name(retro, numbers, is_point ? "POINT" : "BOX", name);
    if (box.name == FK_NONE)
        return false;
    if (!is_point && !(rect.width > 0 && rect.height > 0))
        return true; /* An empty box meets nothing. */
    if (cel->box_count == MOST_BOXES)
        return leave_out(retro, step, name, "the tables hold 50 boxes and points on a step");
    if (!place_box(step, rect, &box.area))
        return leave_out(retro, step, name,
                         "the tables reach 127 pixels from the pivot, and 255 across a box");
    cel->boxes[cel->box_count++] = box;
    return true;
}

static bool add_boxes(fk_retro *retro, const fk_step *step, fk_cel *cel) {
    bool ok = true;
    for (int i = 0; ok && i < step->box_count; i++)
        ok = add_box(retro, step, false, step->boxes[i].name, step->boxes[i].rect, cel);
    for (int i = 0; ok && i < step->point_count; i++) {
        fk_vec2 at = step->points[i].at;
        ok = add_box(retro, step, true, step->points[i].name, (fk_rect){at.x, at.y, 0, 0}, cel);
    }
    return ok;
}

static bool same_cels(const fk_cel *a, const fk_cel *b) {
    return a->pose == b->pose && a->axis.x == b->axis.x && a->axis.y == b->axis.y &&
           a->box_count == b->box_count &&
           memcmp(a->boxes, b->boxes, (size_t)a->box_count * sizeof *a->boxes) == 0;
}

/* Gives the step's cel, new or old, or FK_NONE on failure. */
static int find_cel(fk_retro *retro, const fk_step *step, int pose) {
    fk_cel_box boxes[MOST_BOXES];
    fk_area plain = fk_drawing_pixel_bounds(step->anchor, FK_FLIP_NONE);
    fk_area flipped = fk_drawing_pixel_bounds(step->anchor, FK_FLIP_XY);
    fk_cel cel = {.pose = pose,
                  .axis = {plain.x + flipped.x + plain.width, plain.y + flipped.y + plain.height},
                  .boxes = boxes};
    if (pose == FK_NONE || !add_boxes(retro, step, &cel))
        return FK_NONE;
    for (int i = 0; i < retro->cels.all.count; i++)
        if (same_cels(&retro->cels.all.items[i], &cel))
            return i;
    if (retro->machine->flips && cel.axis.x >= UINT8_MAX)
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "drawing %d is too wide to flip in place while the game runs; give it a pivot",
                step->drawing);
    cel.boxes = fk_arena_copy(&retro->arena, boxes, (size_t)cel.box_count, sizeof *boxes);
    return cel.boxes &&
                   fk_retro_count_full_table(retro, step->clip,
                                             CEL_BYTES + BOX_BYTES * cel.box_count) &&
                   FK_PUSH(&retro->arena, &retro->cels.all, cel)
               ? retro->cels.all.count - 1
               : FK_NONE;
}

static bool add_view(fk_retro *retro, int clip, fk_op *show) {
    fk_cels *cels = &retro->cels;
    const fk_step *first = fk_step_get(retro->book, clip, show->step);
    fk_view view = {0};
    for (int side = 0; side < cels->side_count; side++) {
        const fk_step *step = turned(retro->book, first, cels->directions[side]);
        view.cels[side] =
            find_cel(retro, step, step == first ? show->pose : fk_retro_pose(retro, clip, step));
        if (view.cels[side] == FK_NONE)
            return false;
        view.has_sides |= view.cels[side] != view.cels[0];
    }
    if (!fk_retro_count_full_table(retro, clip, SHOW_BYTES))
        return false;
    for (show->view = 0; show->view < cels->views.count; show->view++)
        if (memcmp(cels->views.items[show->view].cels, view.cels, sizeof view.cels) == 0)
            return true;
    int bytes = view.has_sides ? 1 + ADDRESS_BYTES * cels->side_count : 0;
    return fk_retro_count_full_table(retro, clip, bytes) &&
           FK_PUSH(&retro->arena, &cels->views, view);
}

static void warn_of_unseen_facings(const fk_retro *retro, int clip) {
    const fk_clip *info = fk_clip_get(retro->book, clip);
    uint64_t seen = 0;
    for (int i = 0; i < FK_DIRECTIONS; i++)
        seen |= 1ULL << turned(retro->book, fk_step_get(retro->book, clip, 0), i)->facing;
    for (int i = 0; i < info->facing_count && info->facings[i].mirror_of == FK_NONE; i++) {
        if (!(seen >> i & 1)) {
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "clip '%s': the player turns in eight directions, so the facing '%s' and any "
                    "others between them are left out",
                    fk_safe_name_of(info->name).text, fk_safe_name_of(info->facings[i].name).text);
            return;
        }
    }
}

bool fk_retro_find_cels(fk_retro *retro) {
    retro->cels.last_warned = FK_NONE;
    find_sides(retro);
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++) {
        fk_clip_script *script = &retro->scripts[clip];
        for (fk_op *op = script->ops.items; op != FK_END(script->ops); op++)
            if (op->kind == FK_OP_SHOW && !add_view(retro, clip, op))
                return false;
        if (!retro->machine->turns)
            continue;
        warn_of_unseen_facings(retro, clip);
        if (!fk_retro_count_full_table(retro, clip, ADDRESS_BYTES + (clip ? 0 : HEADER_BYTES)))
            return false;
    }
    return true;
}
