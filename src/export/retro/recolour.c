/* Finds the choices of a book that change nothing but colours. A book does not remember how a layer
 * was made, so each choice is drawn and compared with the character as it is worn. */
#include "export/retro/retro.h"

#include <flickbook/canvas.h>

typedef struct comparison {
    fk_retro *retro;
    fk_outfit outfits[2]; /* as worn, and with the choice */
    uint8_t *pictures[2]; /* Each has room for a screen. */
    fk_recolouring change;
    fk_colour_set seen;
} comparison;

static void enclose(fk_rect *all, fk_rect more) {
    float right = FK_MAX(all->x + all->width, more.x + more.width);
    float bottom = FK_MAX(all->y + all->height, more.y + more.height);
    all->x = FK_MIN(all->x, more.x);
    all->y = FK_MIN(all->y, more.y);
    all->width = right - all->x;
    all->height = bottom - all->y;
}

static fk_rect dressed_bounds(const comparison *both, fk_sprite sprite) {
    fk_rect all = fk_sprite_bounds(sprite, fk_at(0, 0));
    for (int i = 0; i < 2; i++) {
        fk_layers layers = fk_sprite_dress(sprite, fk_at(0, 0), both->outfits[i]);
        fk_sprite layer;
        for (fk_place place; fk_layers_next(&layers, &layer, &place);)
            enclose(&all, fk_sprite_bounds(layer, place));
    }
    return all;
}

static bool draw_dressed(const fk_canvas *canvas, fk_sprite sprite, fk_place place,
                         fk_outfit outfit) {
    fk_canvas_clear(canvas, (fk_colour){0});
    for (fk_layers layers = fk_sprite_dress(sprite, place, outfit);
         fk_layers_next(&layers, &sprite, &place);)
        if (!fk_canvas_draw(canvas, sprite, place, NULL))
            return false;
    return true;
}

/* Each of the art's colours must always become the same colour. */
static bool pixels_agree(comparison *both, const uint8_t *worn, const uint8_t *changed) {
    const fk_pictures *pictures = &both->retro->pictures;
    if (worn[3] != changed[3])
        return false;
    for (int i = 1; worn[3] && i <= pictures->colour_count; i++) {
        if (pictures->colours[i].rgb == fk_rgb_of(worn)) {
            if (!(both->seen >> i & 1))
                both->change.rgb[i] = fk_rgb_of(changed);
            both->seen |= fk_colour_bit(i);
            return both->change.rgb[i] == fk_rgb_of(changed);
        }
    }
    return true;
}

static bool sprites_agree(comparison *both, fk_sprite sprite) {
    const fk_machine_info *machine = both->retro->machine;
    fk_rect all = dressed_bounds(both, sprite);
    if (!(all.width <= (float)machine->width && all.height <= (float)machine->height))
        return false;
    fk_canvas canvas = {.width = (int)all.width, .height = (int)all.height};
    for (int i = 0; i < 2; i++) {
        canvas.pixels = both->pictures[i];
        if (!draw_dressed(&canvas, sprite, fk_at(-all.x, -all.y), both->outfits[i]))
            return false;
    }
    for (int i = 0; i < canvas.width * canvas.height * 4; i += 4)
        if (!pixels_agree(both, &both->pictures[0][i], &both->pictures[1][i]))
            return false;
    return true;
}

static bool clip_agrees(comparison *both, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    for (int step = 0; step < clip->step_count; step++) {
        for (int i = 0; i < FK_MAX(clip->facing_count, 1); i++) {
            fk_vec2 direction = clip->facing_count ? clip->facings[i].direction : (fk_vec2){0};
            if (!sprites_agree(both,
                               fk_sprite_facing(fk_clip_sprite(book, number, step), direction)))
                return false;
        }
    }
    return true;
}

static bool only_recolours(comparison *both, int slot, int choice) {
    const fk_pictures *pictures = &both->retro->pictures;
    both->outfits[0] = both->outfits[1] = both->retro->options.outfit;
    both->outfits[1].choices[slot] = (uint16_t)(choice + 1);
    both->change = (fk_recolouring){.slot = slot, .choice = choice};
    both->seen = 0;
    for (int i = 0; i < FK_COUNT(both->change.map); i++)
        both->change.map[i] = (uint8_t)i;
    for (int i = 1; i <= pictures->colour_count; i++)
        both->change.rgb[i] = pictures->colours[i].rgb;
    for (int clip = 0; clip < fk_clip_count(pictures->wardrobe); clip++)
        if (!clip_agrees(both, pictures->wardrobe, clip))
            return false;
    return true;
}

bool fk_retro_find_recolourings(fk_retro *retro) {
    fk_pictures *pictures = &retro->pictures;
    const fk_book *book = pictures->wardrobe;
    if (!fk_slot_count(book) || !retro->machine->colours->palettes)
        return true;
    comparison both = {.retro = retro};
    size_t screen = (size_t)retro->machine->width * (size_t)retro->machine->height;
    for (int i = 0; i < 2; i++)
        if (!(both.pictures[i] = fk_arena_take(&retro->arena, screen, 4)))
            return false;
    for (int slot = 0; slot < fk_slot_count(book); slot++) {
        for (int choice = 0; choice < fk_slot_get(book, slot)->choice_count; choice++) {
            if (choice + 1 == retro->options.outfit.choices[slot] ||
                !only_recolours(&both, slot, choice))
                continue;
            if (pictures->recolourings.count == FK_MOST_RECOLOURINGS) {
                fk_warn(
                    &retro->options, FK_WARNING_LOSS,
                    "the tables hold %d recoloured choices, so '%s' and any others are left out",
                    FK_MOST_RECOLOURINGS,
                    fk_safe_name_of(fk_slot_get(book, slot)->choices[choice]).text);
                return true;
            }
            if (!FK_PUSH(&retro->arena, &pictures->recolourings, both.change))
                return false;
        }
    }
    return true;
}
