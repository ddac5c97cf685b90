/* Turning a character, and dressing it. */
#include "book/book.h"

#include <flickbook/outfit.h>

#include <math.h>

/* Directions are floats, so two facings that are equally near may differ by about this share. */
#define TIE 1e-6

static int nearest_facing(const fk_clip *clip, fk_vec2 direction) {
    double x = direction.x, y = direction.y, tie = TIE * (fabs(x) + fabs(y));
    double best_score = -HUGE_VAL, best_width = 0;
    int best = 0;
    for (int i = 0; i < clip->facing_count; i++) {
        fk_vec2 facing = clip->facings[i].direction;
        double score = x * facing.x + y * facing.y, width = fabsf(facing.x);
        if (score > best_score + tie || (score >= best_score - tie && width > best_width + TIE)) {
            best = i;
            best_score = score;
            best_width = width;
        }
    }
    return best;
}

fk_sprite fk_sprite_facing(fk_sprite sprite, fk_vec2 direction) {
    bool has_direction =
        (direction.x != 0 || direction.y != 0) && isfinite(direction.x) && isfinite(direction.y);
    if (!sprite.step || !has_direction)
        return sprite;
    const fk_clip *clip = fk_clip_get(sprite.book, sprite.step->clip);
    if (!clip || !clip->facing_count)
        return sprite;
    const fk_step *step = fk_step_turned(sprite.book, sprite.step, nearest_facing(clip, direction));
    fk_flip added = sprite.flip ^ sprite.step->flip; /* The game may have flipped the sprite. */
    return (fk_sprite){sprite.book, step, step->anchor, step->drawing, step->flip ^ added};
}

fk_vec2 fk_facing_move(fk_vec2 move, fk_vec2 direction) {
    float down = move.x * direction.y;
    return (fk_vec2){move.x * direction.x, down + move.y};
}

bool fk_outfit_wear(fk_outfit *outfit, const fk_book *book, const char *slot, const char *choice) {
    int number = fk_slot_find(book, slot);
    if (number == FK_NONE)
        return false;
    int found = fk_names_find(&book->slots.items[number].numbers, choice);
    if (choice && found == FK_NONE)
        return false;
    outfit->choices[number] = (uint16_t)(found + 1);
    return true;
}

/* The choice that is worn in a slot, or FK_NONE. */
static int worn_choice(const fk_outfit *outfit, const fk_book *book, int slot) {
    const fk_slot *found = fk_slot_get(book, slot);
    return found && outfit->choices[slot] <= found->choice_count ? outfit->choices[slot] - 1
                                                                 : FK_NONE;
}

bool fk_outfit_reload(fk_outfit *outfit, const fk_book *old_book, const fk_book *new_book) {
    fk_outfit old = *outfit;
    bool whole = true;
    *outfit = (fk_outfit){0};
    for (int i = 0; i < old_book->slots.count; i++) {
        const fk_slot *slot = fk_slot_get(old_book, i);
        int choice = worn_choice(&old, old_book, i);
        if (choice != FK_NONE &&
            !fk_outfit_wear(outfit, new_book, slot->name, slot->choices[choice]))
            whole = false;
    }
    return whole;
}

static bool is_behind(const fk_layer_plan *layer, const fk_sprite *sprite) {
    const fk_step *step = sprite->step;
    if (layer->behind || !step)
        return layer->behind;
    const fk_facing *facings = fk_clip_get(sprite->book, step->clip)->facings;
    for (int i = 0; facings && i < layer->behind_angle_count; i++)
        if (fk_angles_match(layer->behind_angles[i], facings[step->facing].angle) ||
            fk_angles_match(layer->behind_angles[i],
                            facings[fk_step_drawn_facing(sprite->book, step)].angle))
            return true;
    return step->behind >> layer->slot & 1;
}

/* Halves are rounded down, so that a layer stays on the character's grid of pixels. */
static float centring(int character, int layer) {
    return floorf((float)(character - layer) / 2);
}

static bool lay_over(const fk_layer_plan *layer, fk_sprite *sprite, fk_place *place) {
    const fk_drawing *character = fk_drawing_get(sprite->book, sprite->drawing);
    int drawing = fk_layer_overlay(sprite->book, layer, sprite->drawing, sprite->step);
    const fk_drawing *overlay = fk_drawing_get(sprite->book, drawing);
    if (!overlay)
        return false;
    if (overlay->width != character->width || overlay->height != character->height) {
        fk_place flipped = *place;
        flipped.flip ^= sprite->flip;
        fk_vec2 shift =
            fk_place_vector(flipped, (fk_vec2){centring(character->width, overlay->width),
                                               centring(character->height, overlay->height)});
        place->x += shift.x;
        place->y += shift.y;
    }
    sprite->drawing = drawing;
    sprite->step = NULL;
    return true;
}

static bool pin(const fk_layer_plan *layer, fk_sprite *sprite, fk_place *place) {
    /* A drawing with no pivot would flip in place, and so leave the point. */
    static const fk_drawing top_left = {.has_pivot = true};
    const fk_point *point = fk_step_point(sprite->step, layer->point);
    fk_vec2 at;
    bool is_elsewhere = layer->count && (sprite->drawing < layer->over ||
                                         sprite->drawing - layer->over >= layer->count);
    if (!point || is_elsewhere || !fk_sprite_point(*sprite, *place, layer->point, &at))
        return false;
    fk_flip flip = sprite->flip ^ place->flip;
    bool mirrored =
        (flip == FK_FLIP_X || flip == FK_FLIP_Y) != ((place->scale_x < 0) != (place->scale_y < 0));
    place->x = at.x;
    place->y = at.y;
    place->rotation += mirrored ? -fk_point_angle(point) : fk_point_angle(point);
    const fk_drawing *pinned = fk_drawing_get(sprite->book, layer->first);
    *sprite = (fk_sprite){sprite->book, NULL, pinned->has_pivot ? pinned : &top_left, layer->first,
                          sprite->flip};
    return true;
}

/* The pictures come in turns: one for each slot behind, the skin, the character, and one for each
 * slot in front. */
enum {
    SKIN_TURN = FK_MAX_SLOTS,
    CHARACTER_TURN,
    FIRST_FRONT_TURN,
    TURNS = FIRST_FRONT_TURN + FK_MAX_SLOTS
};

static int slot_of_turn(const fk_book *book, int turn) {
    if (turn <= SKIN_TURN)
        return turn == SKIN_TURN ? book->base_slot : turn;
    int slot = turn - FIRST_FRONT_TURN;
    return slot == book->base_slot ? FK_NONE : slot;
}

static void begin_turn(fk_layers *layers, int turn) {
    const fk_book *book = layers->sprite.book;
    int slot = slot_of_turn(book, turn), choice = worn_choice(&layers->outfit, book, slot);
    layers->turn = turn;
    layers->layer =
        choice == FK_NONE ? FK_NONE : book->slots.items[slot].choices.items[choice].first_layer;
}

fk_layers fk_sprite_dress(fk_sprite sprite, fk_place place, fk_outfit outfit) {
    fk_layers layers = {.sprite = sprite, .place = place, .outfit = outfit, .turn = TURNS};
    if (sprite.book)
        begin_turn(&layers, 0);
    return layers;
}

static bool next_of_turn(fk_layers *layers, fk_sprite *sprite, fk_place *place) {
    while (layers->layer != FK_NONE) {
        const fk_book_layer *next = &layers->sprite.book->layers.items[layers->layer];
        const fk_layer_plan *layer = &next->layer;
        layers->layer = next->next;
        fk_sprite worn = layers->sprite;
        fk_place worn_place = layers->place;
        if (is_behind(layer, &worn) != (layers->turn < SKIN_TURN) ||
            !(layer->point ? pin : lay_over)(layer, &worn, &worn_place))
            continue;
        layers->skinned |= layers->turn == SKIN_TURN && !layer->point;
        *sprite = worn;
        *place = worn_place;
        return true;
    }
    return false;
}

bool fk_layers_next(fk_layers *layers, fk_sprite *sprite, fk_place *place) {
    while (layers->turn < TURNS) {
        if (next_of_turn(layers, sprite, place))
            return true;
        begin_turn(layers, layers->turn + 1);
        if (layers->turn == CHARACTER_TURN && !layers->skinned) {
            *sprite = layers->sprite;
            *place = layers->place;
            return true;
        }
    }
    return false;
}
