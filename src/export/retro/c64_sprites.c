/* The sprites of the C64 are 24x21 and cannot be mirrored. A hires one has one colour. A
 * multicolour one has wide pixels, in a colour of its own and two that all share. What wide pixels
 * cannot show is left to hires sprites in front of them. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

#include <limits.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 21, BLOCK = 64, BLOCKS = 256, SPRITES = 8 };
enum { COLOURS = FK_MOST_ART_COLOURS, MULTICOLOUR = 0x80 };

/* These are the slots of a multicolour sprite, whose bit pairs are 01, 10 and 11. */
enum { FIRST_SHARED, OWN, SECOND_SHARED };

static void plot(uint8_t *graphic, const fk_sprite_palette *palette, int x, int y, int value) {
    int shift = palette->paired ? 6 - x % 8 / 2 * 2 : 7 - x % 8;
    graphic[(y * WIDTH + x) / 8] |= (uint8_t)(value << shift);
}

/* Of each pair whose pixels differ, one must be fine. It is the one whose colour is in more such
 * pairs, which is usually the outline's. Beside a clear pixel there is no choice, so that counts
 * for more. */
static void rank_colours(const fk_pose *pose, int start, int ranks[1 + COLOURS]) {
    for (int y = 0; y < pose->height; y++) {
        for (int x = -start; x < pose->width; x += 2) {
            int left = fk_pose_at(pose, x, y), right = fk_pose_at(pose, x + 1, y);
            if (left != right) {
                ranks[left] += right ? 1 : WIDTH * HEIGHT;
                ranks[right] += left ? 1 : WIDTH * HEIGHT;
            }
        }
    }
    ranks[0] = -1;
}

/* Gives the colours that have fine pixels if pairs start there, and marks those pixels if asked. */
static fk_colour_set find_fine_pixels(fk_pose *pose, int start, bool mark) {
    int ranks[1 + COLOURS] = {0};
    rank_colours(pose, start, ranks);
    fk_colour_set fine = 0;
    for (int y = 0; y < pose->height; y++) {
        for (int x = -start; x < pose->width; x += 2) {
            int left = fk_pose_at(pose, x, y), right = fk_pose_at(pose, x + 1, y);
            if (left == right)
                continue;
            bool is_right = ranks[right] == ranks[left] ? right > left : ranks[right] > ranks[left];
            fine |= fk_colour_bit(is_right ? right : left);
            if (mark)
                pose->pixels[y * pose->width + x + is_right] += FK_FINE;
        }
    }
    return fine;
}

static bool has_several(fk_colour_set set) {
    return set & (set - 1);
}

/* The grid starts at the corner, as the artist will have meant, unless that takes more sprites. */
static fk_sprite_grid usual_grid(const fk_pose *pose, const fk_sprite_rules *rules) {
    fk_sprite_grid whole = fk_pose_grid(pose, rules, false);
    fk_sprite_grid trimmed = fk_pose_grid(pose, rules, true);
    return fk_count_solid_cells(pose, &trimmed) < fk_count_solid_cells(pose, &whole) ? trimmed
                                                                                     : whole;
}

static bool mixes_colours(const fk_pose *pose, const fk_sprite_rules *rules) {
    fk_sprite_grid grid = usual_grid(pose, rules);
    for (int i = 0; i < grid.count; i++)
        if (has_several(fk_pose_colours(pose, fk_sprite_grid_cell(&grid, i))))
            return true;
    return false;
}

/* Each colour with fine pixels costs an overlay, so pairs start where fewer colours have them. A
 * pose that needs no multicolour, and is not doubled, is left to hires sprites. */
static void mark_fine_pixels(fk_pose *pose, const fk_sprite_rules *rules) {
    int even = fk_count_bits(find_fine_pixels(pose, 0, false));
    if (even && !mixes_colours(pose, rules)) {
        for (int i = 0; i < pose->width * pose->height; i++)
            if (pose->pixels[i])
                pose->pixels[i] += FK_FINE;
        return;
    }
    pose->has_pairs = true;
    pose->pair_start = fk_count_bits(find_fine_pixels(pose, 1, false)) < even;
    find_fine_pixels(pose, pose->pair_start, true);
}

/* Adds the multicolour overlays that a cell needs, for each two colours that could be shared. */
static void add_costs(int costs[1 + COLOURS][1 + COLOURS], fk_colour_set colours) {
    fk_colour_set wide = colours & ~(colours >> FK_FINE) & (((fk_colour_set)2 << COLOURS) - 1);
    for (int a = 0; wide && a <= COLOURS; a++) {
        for (int b = 0; b <= COLOURS; b++) {
            int own = fk_count_bits(wide & ~fk_colour_bit(a) & ~fk_colour_bit(b));
            costs[a][b] += FK_MAX(own - 1, 0);
        }
    }
}

static int count_recolourings_of(const fk_pictures *pictures, int a, int b) {
    int count = 0;
    for (int i = 0; i < pictures->recolourings.count; i++) {
        const uint8_t *shown = pictures->recolourings.items[i].shown;
        count += shown[a] != pictures->colours[a].shown || shown[b] != pictures->colours[b].shown;
    }
    return count;
}

/* Whether a colour of the art, or 0 for none, may be the first or the second that is shared. */
static bool may_share(const fk_retro *retro, int which, int colour) {
    const fk_retro_palette *given = retro->options.palettes;
    if (which >= given->count)
        return true;
    fk_colour_set shown = fk_retro_colours_shown_by(retro, given->colours[which]);
    return colour == (shown ? fk_lowest_bit(shown) : 0);
}

/* Of the pairs that take the fewest sprites, one that few recolourings change is best, and then the
 * latest. That leaves the first colour, usually the body's, for a game to change. Gives how many
 * overlays that leaves. */
static int choose_shared(const fk_retro *retro, const fk_sprite_rules *rules, int shared[2]) {
    const fk_pictures *pictures = &retro->pictures;
    int costs[1 + COLOURS][1 + COLOURS] = {{0}}, least = INT_MAX;
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++) {
        fk_sprite_grid grid = usual_grid(pose, rules);
        for (int i = 0; i < grid.count; i++)
            add_costs(costs, fk_pose_colours(pose, fk_sprite_grid_cell(&grid, i)));
    }
    for (int a = 0; a <= pictures->colour_count; a++) {
        for (int b = 0; b <= pictures->colour_count; b++) {
            int changed = count_recolourings_of(pictures, a, b);
            int cost = (costs[a][b] * (FK_MOST_RECOLOURINGS + 1) + changed) * 2 + (a >= b);
            if ((a != b || !a) && may_share(retro, 0, a) && may_share(retro, 1, b) &&
                cost <= least) {
                shared[0] = a;
                shared[1] = b;
                least = cost;
            }
        }
    }
    return costs[shared[0]][shared[1]];
}

static bool needs_overlays(fk_retro *retro, const fk_sprite_rules *rules) {
    for (fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        if (mixes_colours(pose, rules) && find_fine_pixels(pose, 0, false))
            return true;
    return choose_shared(retro, rules, (int[2]){0}) > 0;
}

/* These come before the hires ones, so that a drawing that could be either goes with the rest, and
 * only its pointer changes. A sprite of shared colours alone takes the first. */
static void add_multicolour(const fk_pictures *pictures, const int shared[2],
                            fk_sprite_rules *rules) {
    for (int own = 0; own <= pictures->colour_count; own++)
        if (!own || (own != shared[0] && own != shared[1]))
            rules->palettes[rules->palette_count++] =
                (fk_sprite_palette){{[FIRST_SHARED] = fk_colour_bit(shared[0]),
                                     [OWN] = fk_colour_bit(own),
                                     [SECOND_SHARED] = fk_colour_bit(shared[1])},
                                    true,
                                    pictures->colours[own].shown | MULTICOLOUR};
}

static void set_shared(fk_retro *retro, const int shared[2]) {
    fk_pictures *pictures = &retro->pictures;
    const fk_retro_palette *given = retro->options.palettes;
    for (int i = 0; i < 2; i++)
        pictures->palettes[i] =
            i < given->count ? given->colours[i] : (uint8_t)pictures->colours[shared[i]].shown;
    for (int i = 0; i < pictures->recolourings.count; i++) {
        fk_recolouring *change = &pictures->recolourings.items[i];
        memcpy(change->palettes, pictures->palettes, sizeof change->palettes);
        for (int colour = 1; colour <= pictures->colour_count; colour++)
            change->map[pictures->colours[colour].shown] = change->shown[colour];
        for (int j = 0; pictures->palette_count && j < 2; j++)
            if (shared[j])
                change->palettes[j] = change->shown[shared[j]];
        change->must_load = memcmp(change->palettes, pictures->palettes, 2) != 0;
    }
}

static bool shows_multicolour(const fk_retro *retro) {
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < pose->pieces.count; i++)
            if (pose->pieces.items[i].detail & MULTICOLOUR)
                return true;
    return false;
}

bool fk_c64_cut_sprites(fk_retro *retro) {
    fk_pictures *pictures = &retro->pictures;
    fk_sprite_rules rules = {
        .width = WIDTH,
        .height = HEIGHT,
        .most = SPRITES,
        .graphic_size = BLOCK,
        .most_graphics = FK_MIN(BLOCKS - retro->options.first_graphic, retro->options.max_graphics),
        .overlay_rule = "; sprites are overlaid for each colour that is neither shared nor their "
                        "own, and for each whose pixels are not doubled across",
        .plot = plot};
    if (needs_overlays(retro, &rules))
        fk_retro_merge_colours(retro);
    bool multicolour = false;
    for (int i = 0; !multicolour && i < retro->poses.count; i++)
        multicolour = mixes_colours(&retro->poses.items[i], &rules);
    for (int i = 0; multicolour && i < retro->poses.count; i++)
        mark_fine_pixels(&retro->poses.items[i], &rules);
    int shared[2] = {0};
    choose_shared(retro, &rules, shared);
    if (multicolour)
        add_multicolour(pictures, shared, &rules);
    for (int i = 1; i <= pictures->colour_count; i++)
        rules.palettes[rules.palette_count++] = (fk_sprite_palette){
            {fk_colour_bit(i) | fk_colour_bit(FK_FINE + i)}, false, pictures->colours[i].shown};
    if (!fk_retro_cut_sprites(retro, &rules))
        return false;
    pictures->palette_count = shows_multicolour(retro);
    pictures->palette_sizes[0] = pictures->palette_count ? 2 : 0;
    set_shared(retro, shared);
    return true;
}
