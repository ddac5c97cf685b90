/* An AnimationPlayer keys the properties of nodes. The keys that decide what a sprite shows make a
 * clip, which has a step for each time at which there is one. */
#include "import/godot/godot.h"
#include "system/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sprite is animated if one of the properties up to REGION_RECT has keys. */
typedef enum property {
    FRAME,
    FRAME_COORDS,
    TEXTURE,
    REGION_RECT,
    REGION_ENABLED,
    HFRAMES,
    VFRAMES,
    ANIMATION,
    SPRITE_FRAMES,
    FRAMES,
    CENTERED,
    OFFSET,
    FLIP_H,
    FLIP_V,
    VISIBLE,
    PROPERTY_COUNT
} property;

static const char *const property_names[PROPERTY_COUNT] = {
    "frame",    "frame_coords", "texture",   "region_rect",   "region_enabled",
    "hframes",  "vframes",      "animation", "sprite_frames", "frames",
    "centered", "offset",       "flip_h",    "flip_v",        "visible"};

enum { LOOP_PINGPONG = 2, MOST_CELLS_A_SIDE = 16384 };

/* Godot writes times to about six digits, so keys that are this close are meant to be together. */
#define SAME_TIME 1e-4

typedef struct key {
    double time;
    fk_godot_value value;
} key;

typedef FK_LIST(key) track;

typedef struct sprite {
    const fk_godot_section *node;
    track tracks[PROPERTY_COUNT];
} sprite;

typedef struct animation {
    fk_godot *godot;
    const fk_godot_section *player;
    const char *name;
    double length, loop;
    fk_names sprite_paths;
    FK_LIST(sprite) sprites;
} animation;

/* The lines "tracks/N/..." that have one N. */
typedef struct track_lines {
    const fk_godot_value *type, *path, *keys, *enabled, *interp;
} track_lines;

/* Reading tracks. */

static bool push_key(fk_context *context, track *keys, key added) {
    return fk_context_spend(context, 2 * sizeof added) && FK_PUSH(&context->arena, keys, added);
}

/* A continuous track passes through the frames between two keys. */
static bool add_frames_between(animation *a, track *keys, key next) {
    key last = keys->items[keys->count - 1], between = {.value.kind = FK_GODOT_NUMBER};
    double from = fk_godot_number(&last.value, 0), gap = fk_godot_number(&next.value, 0) - from;
    for (int i = 1; i < fabs(gap); i++) {
        fk_godot_warn(a->godot, FK_WARNING_GUESS,
                      "the frame track of '%s' is continuous, so the frames between its keys share "
                      "the time evenly",
                      a->name);
        between.time = last.time + (next.time - last.time) * i / fabs(gap);
        between.value.number = from + (gap < 0 ? -i : i);
        if (!push_key(a->godot->context, keys, between))
            return false;
    }
    return true;
}

static bool read_keys(animation *a, const track_lines *lines, bool is_frame, track *keys) {
    const fk_godot_value *time = fk_godot_items(fk_godot_get(lines->keys, "times"));
    const fk_godot_value *value = fk_godot_items(fk_godot_get(lines->keys, "values"));
    bool continuous = is_frame && fk_godot_number(lines->interp, 1) != 0 &&
                      fk_godot_number(fk_godot_get(lines->keys, "update"), 1) == 0;
    for (keys->count = 0; time && value; time = time->next, value = value->next) {
        key next = {fk_godot_number(time, 0), *value};
        if (keys->count && next.time < keys->items[keys->count - 1].time)
            return fk_invalid(a->godot->context, "the keys of '%s' are out of order", a->name);
        if ((continuous && keys->count && !add_frames_between(a, keys, next)) ||
            !push_key(a->godot->context, keys, next))
            return false;
    }
    return (!time && !value) ||
           fk_invalid(a->godot->context, "a track of '%s' needs a value for each time", a->name);
}

/* A track's path starts from the player's `root_node`, which is its parent unless it says. */
static bool find_sprite(animation *a, const char *path, int length, sprite **found) {
    fk_godot *godot = a->godot;
    fk_arena *arena = &godot->context->arena;
    const char *root = fk_godot_text(fk_godot_property(a->player, "root_node"));
    const char *whole = *path == '%'
                            ? fk_context_print(godot->context, "%.*s", length, path)
                            : fk_context_print(godot->context, "%s/%s/%.*s", a->player->node_path,
                                               *root ? root : "..", length, path);
    if (!whole || !(whole = fk_path_tidy(arena, whole)) || !fk_godot_visit(godot, a->player))
        return false;
    int place = fk_names_find(&godot->node_paths, whole);
    if (place == FK_NONE)
        return true;
    const fk_godot_section *node = godot->nodes.items[place];
    if (fk_names_find(&a->sprite_paths, node->node_path) == FK_NONE &&
        !(fk_context_spend(godot->context, sizeof(sprite)) &&
          fk_names_set(&a->sprite_paths, arena, node->node_path, a->sprites.count) &&
          FK_PUSH(arena, &a->sprites, (sprite){.node = node})))
        return false;
    *found = &a->sprites.items[fk_names_find(&a->sprite_paths, node->node_path)];
    return true;
}

static bool read_track(animation *a, const track_lines *lines) {
    const char *path = fk_godot_text(lines->path), *colon = strchr(path, ':');
    if (!lines->path || fk_godot_number(lines->enabled, 1) == 0)
        return true;
    int which = 0;
    while (colon && which < PROPERTY_COUNT && strcmp(colon + 1, property_names[which]) != 0)
        which++;
    sprite *target = NULL;
    if (!fk_context_spend(a->godot->context, (int64_t)strlen(path)) ||
        (colon && which < PROPERTY_COUNT && strcmp(fk_godot_text(lines->type), "value") == 0 &&
         !find_sprite(a, path, (int)(colon - path), &target)))
        return false;
    if (target)
        return read_keys(a, lines, which == FRAME, &target->tracks[which]);
    if (colon && which <= FRAME_COORDS)
        fk_context_warn(a->godot->context, FK_WARNING_SKIPPED,
                        "the track '%s' of '%s' is left out, because it does not animate a sprite "
                        "of this scene",
                        path, a->name);
    else
        fk_godot_warn(a->godot, FK_WARNING_UNSUPPORTED,
                      "tracks that do not choose a sprite's picture, such as '%s', are not read",
                      path);
    return true;
}

static bool read_tracks(animation *a, const fk_godot_section *resource) {
    static const char start[] = "tracks/";
    track_lines lines = {0};
    long current = 0;
    for (const fk_godot_value *line = fk_godot_items(&resource->properties); line;
         line = line->next) {
        if (strncmp(line->key, start, strlen(start)) != 0)
            continue;
        char *field;
        long number = strtol(line->key + strlen(start), &field, 10);
        if (number != current) {
            if (!read_track(a, &lines))
                return false;
            lines = (track_lines){0};
            current = number;
        }
        static const char *const fields[] = {"/type", "/path", "/keys", "/enabled", "/interp"};
        const fk_godot_value **places[] = {&lines.type, &lines.path, &lines.keys, &lines.enabled,
                                           &lines.interp};
        for (int i = 0; i < FK_COUNT(fields); i++)
            if (strcmp(field, fields[i]) == 0)
                *places[i] = line;
    }
    return read_track(a, &lines);
}

/* What a sprite shows, given the value of each property. */

typedef const fk_godot_value *const *sprite_state;

static double count_of(const fk_godot_value *value) {
    return floor(fmax(1, fmin(fk_godot_number(value, 1), MOST_CELLS_A_SIDE)));
}

/* Godot refuses a frame that the sprite lacks, and goes on showing the one before. */
static bool lacks_frame(animation *a, double frame) {
    fk_godot_warn(a->godot, FK_WARNING_MISTAKE,
                  "'%s' has a key for frame %.0f, which its sprite does not have", a->name, frame);
    return true;
}

static bool find_cell(animation *a, sprite_state state, fk_frame *picture) {
    fk_frame sheet;
    if (!fk_godot_texture(a->godot, state[TEXTURE], &sheet))
        return false;
    a->godot->is_unreadable |= !state[TEXTURE];
    if (fk_godot_number(state[REGION_ENABLED], 0) != 0)
        sheet = fk_frame_part(sheet, fk_godot_area(state[REGION_RECT]));
    double columns = count_of(state[HFRAMES]), rows = count_of(state[VFRAMES]);
    double frame = state[FRAME_COORDS] ? fk_godot_component(state[FRAME_COORDS], 1) * columns +
                                             fk_godot_component(state[FRAME_COORDS], 0)
                                       : fk_godot_number(state[FRAME], 0);
    if (frame < 0 || frame >= columns * rows)
        return lacks_frame(a, frame);
    double width = sheet.drawing.width / columns, height = sheet.drawing.height / rows;
    int column = (int)frame % (int)columns, row = (int)frame / (int)columns;
    *picture = fk_frame_part(sheet, (fk_area){(int)lround(column * width),
                                              (int)lround(row * height), (int)width, (int)height});
    return true;
}

static bool find_animated_frame(animation *a, sprite_state state, fk_frame *picture) {
    fk_godot_section *frames;
    if (!fk_godot_resource(a->godot, state[state[SPRITE_FRAMES] ? SPRITE_FRAMES : FRAMES], &frames))
        return false;
    const char *name = state[ANIMATION] ? fk_godot_text(state[ANIMATION]) : "default";
    const fk_godot_value *named = fk_godot_items(fk_godot_property(frames, "animations"));
    while (named && strcmp(fk_godot_text(fk_godot_get(named, "name")), name) != 0)
        named = named->next;
    const fk_godot_value *frame = fk_godot_items(fk_godot_get(named, "frames"));
    double number = fk_godot_number(state[FRAME], 0);
    a->godot->is_unreadable |= !frame;
    for (int i = 1; frame && frame->next && i <= number; i++) /* It stops at its last frame. */
        frame = frame->next;
    return !frame || fk_godot_texture(a->godot, fk_godot_frame_texture(frame), picture);
}

/* Godot flips a picture where it stands, and a step flips about the pivot. */
static bool show(animation *a, sprite_state state, double seconds, fk_frame *picture) {
    bool is_animated = state[SPRITE_FRAMES] || state[FRAMES];
    if (!(is_animated ? find_animated_frame : find_cell)(a, state, picture))
        return false;
    fk_frame shown = fk_godot_number(state[VISIBLE], 1) != 0 ? *picture : (fk_frame){0};
    fk_godot_place(&shown, state[CENTERED], state[OFFSET]);
    shown.step.hold = fk_hold_of(seconds);
    if (fk_godot_number(state[FLIP_H], 0) != 0) {
        shown.step.flip |= FK_FLIP_X;
        shown.drawing.pivot.x = (float)shown.drawing.width - shown.drawing.pivot.x;
    }
    if (fk_godot_number(state[FLIP_V], 0) != 0) {
        shown.step.flip |= FK_FLIP_Y;
        shown.drawing.pivot.y = (float)shown.drawing.height - shown.drawing.pivot.y;
    }
    return a->godot->is_unreadable || fk_clip_maker_show(&a->godot->clips, shown);
}

/* Making clips. */

/* The value before a track's first key, and how many keys that value has used up. Flips and
 * visibility that have no keys are the game's to set, so the node's own are not taken. */
static const fk_godot_value *first_value(const animation *a, const sprite *s, property which,
                                         int *used) {
    const track *keys = &s->tracks[which];
    if (!keys->count)
        return which < FLIP_H && which != FRAME_COORDS
                   ? fk_godot_property(s->node, property_names[which])
                   : NULL;
    int last = keys->count - 1;
    while (last && keys->items[last].time >= a->length - SAME_TIME)
        last--;
    *used = a->loop == 0 || !last;
    return &keys->items[*used ? 0 : last].value;
}

static bool add_steps(animation *a, const sprite *s) {
    const fk_godot_value *state[PROPERTY_COUNT];
    int used[PROPERTY_COUNT] = {0};
    for (int i = 0; i < PROPERTY_COUNT; i++)
        state[i] = first_value(a, s, (property)i, &used[i]);
    fk_frame picture = {0};
    for (double now = 0; now < a->length;) {
        double next = a->length;
        for (int i = 0; i < PROPERTY_COUNT; i++) {
            const track *keys = &s->tracks[i];
            while (used[i] < keys->count && keys->items[used[i]].time <= now + SAME_TIME)
                state[i] = &keys->items[used[i]++].value;
            if (used[i] < keys->count && keys->items[used[i]].time < a->length - SAME_TIME)
                next = fmin(next, keys->items[used[i]].time);
        }
        if (!show(a, state, next - now, &picture))
            return false;
        now = next;
    }
    const track *frames = &s->tracks[FRAME];
    if (a->loop == 0 && used[FRAME] < frames->count &&
        frames->items[used[FRAME]].time <= a->length + SAME_TIME)
        fk_context_warn(a->godot->context, FK_WARNING_SKIPPED,
                        "the key at the very end of '%s' lasts no time, so it is left out",
                        a->name);
    return true;
}

/* Time itself turns round, so the steps at the ends are shown twice. */
static bool add_way_back(fk_clip_maker *clips) {
    for (int i = clips->steps.count - 1; i >= 0; i--) {
        fk_step step = clips->steps.items[i];
        if (!fk_document_admit_steps(clips->document, 1) ||
            !FK_PUSH(&clips->document->context->arena, &clips->steps, step))
            return false;
    }
    return true;
}

static bool is_animated_and_seen(const sprite *s) {
    const track *visible = &s->tracks[VISIBLE];
    bool animated = false, seen = !visible->count;
    for (int i = FRAME; i <= REGION_RECT; i++)
        animated |= s->tracks[i].count > 0;
    for (int i = 0; i < visible->count; i++)
        seen |= fk_godot_number(&visible->items[i].value, 1) != 0;
    return animated && seen;
}

static bool add_clips(animation *a) {
    bool ok = true, is_first = true;
    for (int i = 0; ok && i < a->sprites.count; i++) {
        const sprite *s = &a->sprites.items[i];
        if (!is_animated_and_seen(s))
            continue;
        ok = fk_godot_visit(a->godot, s->node) && add_steps(a, s) &&
             (a->loop != LOOP_PINGPONG || add_way_back(&a->godot->clips)) &&
             fk_godot_finish_clip(a->godot, is_first ? a->player : s->node, a->name,
                                  (fk_span){.passes = a->loop == 0});
        is_first = false;
    }
    return ok;
}

/* RESET holds the values that the editor goes back to, and is never played. */
static bool read_animation(fk_godot *godot, const fk_godot_section *player, const char *name,
                           const fk_godot_value *value) {
    fk_godot_section *resource = NULL;
    if (!name || (strcmp(name, "RESET") != 0 && !fk_godot_resource(godot, value, &resource)))
        return false;
    if (!resource)
        return true;
    const fk_godot_value *loop = fk_godot_property(resource, "loop_mode");
    animation a = {.godot = godot,
                   .player = player,
                   .name = name,
                   .length = fk_godot_number(fk_godot_property(resource, "length"), 1),
                   .loop = fk_godot_number(loop ? loop : fk_godot_property(resource, "loop"), 0)};
    fk_location outer = fk_context_enter(godot->context, resource->location.path);
    godot->context->at = resource->location;
    return fk_context_leave(godot->context, outer, read_tracks(&a, resource) && add_clips(&a));
}

/* An animation of a library that has a name is called "library/animation". */
static bool read_library(fk_godot *godot, const fk_godot_section *player, const char *name,
                         const fk_godot_value *value) {
    fk_godot_section *library;
    if (!fk_godot_resource(godot, value, &library))
        return false;
    const fk_godot_value *item = fk_godot_items(fk_godot_property(library, "_data"));
    bool ok = true;
    for (; ok && item; item = item->next) {
        bool is_plain = !*name || strcmp(item->key, "RESET") == 0;
        ok = read_animation(godot, player,
                            is_plain ? item->key
                                     : fk_context_print(godot->context, "%s/%s", name, item->key),
                            item);
    }
    return ok;
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static bool read_line(fk_godot *godot, const fk_godot_section *player, const fk_godot_value *line) {
    const char *name;
    if ((name = after(line->key, "anims/")))
        return read_animation(godot, player, name, line);
    if ((name = after(line->key, "libraries/")))
        return read_library(godot, player, name, line);
    if (after(line->key, "next/"))
        fk_godot_warn(godot, FK_WARNING_UNSUPPORTED,
                      "'%s' is not read; use `then` in a .flick instead", line->key);
    const fk_godot_value *item = strcmp(line->key, "libraries") == 0 ? fk_godot_items(line) : NULL;
    bool ok = true;
    for (; ok && item; item = item->next)
        ok = read_library(godot, player, item->key, item);
    return ok;
}

/* An AnimationTree may repeat the libraries of the player that it names. */
bool fk_godot_read_player(fk_godot *godot, const fk_godot_section *player) {
    if (fk_godot_property(player, "anim_player"))
        return true;
    fk_names seen = {0};
    for (const fk_godot_section *node = player; node; node = node->base) {
        for (const fk_godot_value *line = fk_godot_items(&node->properties); line;
             line = line->next) {
            if (fk_names_find(&seen, line->key) != FK_NONE)
                continue;
            if ((node->base && !fk_names_set(&seen, &godot->context->arena, line->key, 0)) ||
                !read_line(godot, player, line))
                return false;
        }
    }
    return true;
}
