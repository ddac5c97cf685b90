/* Cuts poses into the sprites of the C64. */
#include "export/retro/retro.h"

enum { WIDTH = 24, HEIGHT = 21, BLOCK = 64, SPRITES = 8 };
enum { COLOURS = 16, MULTICOLOUR = 0x80 };

typedef struct sprite_layout {
    fk_area areas[SPRITES]; /* of the picture: one for each sprite */
    int count;
    bool multicolour;
} sprite_layout;

/* This tracks which pairs of colours could yet be the two that all multicolour sprites share. */
typedef struct shared_colours {
    bool ruled_out[COLOURS + 1][COLOURS + 1];
    int first, second;
} shared_colours;

static bool has_several(fk_colour_set set) {
    return set & (set - 1);
}

/* Finds the first pixel that differs from the one on its left, with which it should be a pair. */
static bool find_undoubled(const fk_pose *pose, int *x, int *y) {
    fk_area all = {0, 0, pose->width, pose->height};
    for (*y = 0; *y < pose->height; ++*y)
        for (*x = 1; *x <= pose->width; *x += 2)
            if (fk_pose_pixel(pose, all, FK_FLIP_NONE, *x, *y) !=
                fk_pose_pixel(pose, all, FK_FLIP_NONE, *x - 1, *y))
                return true;
    return false;
}

/* Lays sprites over a region, and leaves out the empty ones. Gives how many that takes, and sets
 * `*extra` to the first that there is no room for. */
static int cover(const fk_pose *pose, fk_area region, sprite_layout *cut, fk_area *extra) {
    int count = 0;
    for (int y = 0; y < region.height; y += HEIGHT) {
        for (int x = 0; x < region.width; x += WIDTH) {
            fk_area area = {region.x + x, region.y + y, FK_MIN(WIDTH, region.width - x),
                            FK_MIN(HEIGHT, region.height - y)};
            if (fk_pose_colours(pose, area) && count++ <= SPRITES)
                *(count <= SPRITES ? &cut->areas[count - 1] : extra) = area;
        }
    }
    return count;
}

/* Sprites start at the corner, as the artist will have meant, unless it saves some to start at the
 * first solid pixels. */
static bool cut_pose(const fk_retro *retro, const fk_pose *pose, sprite_layout *cut) {
    fk_area all = {0, 0, pose->width + pose->width % 2, pose->height}, extra = {0};
    bool saves = cover(pose, pose->bounds, cut, &extra) < cover(pose, all, cut, &extra);
    cut->count = cover(pose, saves ? pose->bounds : all, cut, &extra);
    if (cut->count <= SPRITES)
        return true;
    return fk_retro_refuse_area(retro, pose, extra,
                                "it is too large: it needs %d sprites of %dx%d, and the C64 has %d",
                                cut->count, WIDTH, HEIGHT, SPRITES);
}

/* Keeps the pairs that leave a sprite of these colours at most one of its own. The latest colours
 * are preferred, which leaves the first, usually the body's, for a game to change. */
static bool narrow(shared_colours *shared, fk_colour_set set) {
    bool any = false;
    for (int a = 0; a <= COLOURS; a++) {
        for (int b = a + 1; b <= COLOURS; b++) {
            shared->ruled_out[a][b] |= has_several(set & ~(1U << a | 1U << b));
            if (!shared->ruled_out[a][b]) {
                shared->first = a;
                shared->second = b;
                any = true;
            }
        }
    }
    return any;
}

static bool share_colours(const fk_retro *retro, const fk_pose *pose, fk_area area,
                          shared_colours *shared) {
    fk_colour_set set = 1;
    for (int i = 0; i < area.width * area.height; i++) {
        int x = i % area.width, y = i / area.width;
        int colour = fk_pose_pixel(pose, area, FK_FLIP_NONE, x, y);
        if (!(set >> colour & 1) && !narrow(shared, (set |= 1U << colour) & ~1U))
            return fk_retro_refuse_colour(retro, pose->drawing,
                                          (fk_retro_pixel){area.x + x, area.y + y},
                                          retro->pictures.colours[colour].rgb);
    }
    return true;
}

static bool plan_pose(const fk_retro *retro, const fk_pose *pose, sprite_layout *cut,
                      shared_colours *shared) {
    if (!cut_pose(retro, pose, cut))
        return false;
    for (int i = 0; i < cut->count; i++) {
        cut->multicolour |= has_several(fk_pose_colours(pose, cut->areas[i]));
        if (!share_colours(retro, pose, cut->areas[i], shared))
            return false;
    }
    int x, y;
    return !cut->multicolour || !find_undoubled(pose, &x, &y) ||
           fk_retro_refuse(
               retro, FK_ERROR_INVALID, pose->drawing,
               (fk_retro_pixel){FK_MIN(x, pose->width - 1), y},
               "it is not doubled: in a C64 sprite of several colours, each pixel at an "
               "even x must match the one on its right");
}

static int lowest_in(fk_colour_set set) {
    int colour = 0;
    while (set && !(set >> colour & 1))
        colour++;
    return colour;
}

static bool add_sprite(fk_retro *retro, fk_pose *pose, fk_area area, const shared_colours *shared) {
    fk_colour_set others = shared ? 1U << shared->first | 1U << shared->second : 0;
    int own = lowest_in(fk_pose_colours(pose, area) & ~others);
    uint8_t block[BLOCK] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int colour = fk_pose_pixel(pose, area, pose->flip, i % WIDTH, i / WIDTH);
        int pair = !colour ? 0 : !shared || colour == shared->second ? 3 : colour == own ? 2 : 1;
        block[i / 8] |= (uint8_t)((pair >> (1 - i % 2) & 1) << (7 - i % 8));
    }
    int graphic = fk_retro_add_graphic(retro, pose, area, block, BLOCK);
    return graphic != FK_NONE &&
           fk_retro_add_sprite(retro, pose, area, graphic,
                               retro->pictures.colours[own].shown | (shared ? MULTICOLOUR : 0));
}

bool fk_c64_cut_sprites(fk_retro *retro) {
    sprite_layout *cuts = fk_arena_take(&retro->arena, (size_t)retro->poses.count, sizeof *cuts);
    shared_colours shared = {0};
    for (int a = 0; a <= COLOURS; a++)
        for (int b = FK_MAX(retro->pictures.colour_count, 1) + 1; b <= COLOURS; b++)
            shared.ruled_out[a][b] = true;
    bool ok = cuts != NULL, any_multicolour = false;
    for (int i = 0; ok && i < retro->poses.count; i++) {
        ok = plan_pose(retro, &retro->poses.items[i], &cuts[i], &shared);
        any_multicolour |= cuts[i].multicolour;
    }
    for (int i = 0, x, y; ok && i < retro->poses.count; i++) {
        /* A drawing that could be either goes with the rest, so that only the pointer changes. */
        fk_pose *pose = &retro->poses.items[i];
        bool multicolour = any_multicolour && !find_undoubled(pose, &x, &y);
        for (int j = 0; ok && j < cuts[i].count; j++)
            ok = add_sprite(retro, pose, cuts[i].areas[j], multicolour ? &shared : NULL);
    }
    retro->pictures.palettes[0] = (uint8_t)retro->pictures.colours[shared.first].shown;
    retro->pictures.palettes[1] = (uint8_t)retro->pictures.colours[shared.second].shown;
    retro->pictures.sprite_width = WIDTH;
    retro->pictures.sprite_height = HEIGHT;
    return ok;
}
