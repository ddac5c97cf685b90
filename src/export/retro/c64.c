/* The Commodore 64: hardware sprites of 24x21, hires or multicolour, which cannot be mirrored. */
#include "export/retro/retro.h"

enum { WIDTH = 24, HEIGHT = 21, BLOCK = 64, SPRITES = 8, BANK = 16384, SCREEN = 1024 };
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
                                          retro->colours[colour].rgb);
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
                               retro->colours[own].shown | (shared ? MULTICOLOUR : 0));
}

static void describe(fk_retro *retro, const shared_colours *shared) {
    static const uint8_t skies[] = {6, 14, 4, 0}, hills[] = {5, 13, 3, 12, 15, 14, 4, 0};
    retro->sky = fk_retro_spare_colour(retro, skies, FK_COUNT(skies));
    retro->hill = fk_retro_spare_colour(retro, hills, FK_COUNT(hills));
    fk_retro_define(retro, "FK_BLOCKS", retro->graphics.count, "of 64 bytes, in sprites.bin");
    fk_retro_define(retro, "FK_SHARED_1", retro->colours[shared->first].shown, "for $D025");
    fk_retro_define(retro, "FK_SHARED_2", retro->colours[shared->second].shown, "for $D026");
    int most = fk_retro_print_sprites(retro, "dx, dy, block, and colour (+ $80 if multicolour)");
    fk_retro_note_limit(retro, retro->graphics.count * BLOCK, BANK, "bytes of the video bank");
    fk_retro_note_limit(retro, retro->graphics.count, fk_c64.graphics_room / BLOCK,
                        "blocks beside a screen");
    fk_retro_note_limit(retro, most, SPRITES, "sprites");
}

static bool convert(fk_retro *retro) {
    sprite_layout *cuts = fk_arena_take(&retro->arena, (size_t)retro->poses.count, sizeof *cuts);
    shared_colours shared = {0};
    for (int a = 0; a <= COLOURS; a++)
        for (int b = FK_MAX(retro->colour_count, 1) + 1; b <= COLOURS; b++)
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
    if (ok)
        describe(retro, &shared);
    return ok;
}

/* The chip makes a video signal, not RGB; these are the Colodore measurements. */
static const uint32_t palette[COLOURS] = {
    0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D, 0x2E2C9B, 0xEDF171,
    0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A, 0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2};

static const char *const colour_names[COLOURS] = {
    "black", "white",       "red",        "cyan",      "purple",    "green",
    "blue",  "yellow",      "orange",     "brown",     "light red", "dark grey",
    "grey",  "light green", "light blue", "light grey"};

const fk_machine_info fk_c64 = {
    .name = "C64",
    .folder = "c64/",
    .assembler = &fk_ca65,
    .graphics_file = "sprites.bin",
    .build = "cl65 -t none -C demo.cfg -o demo.prg demo.s",
    .usual_video = FK_VIDEO_PAL,
    .pal = {17734475, 353808},
    .ntsc = {2250000, 37609},
    .width = 320,
    .height = 200,
    .ground = 160,
    .palette = palette,
    .colour_names = colour_names,
    .palette_size = COLOURS,
    .most_colours = COLOURS,
    .colour_rule = "a C64 sprite has one colour of its own, and two that all sprites share",
    .graphics_room = BANK - SCREEN,
    .table_room = 10240,
    .graphics_rule = "the C64's 16K video bank holds 240 sprite blocks beside a screen",
    .pose_bytes = 3,
    .convert = convert,
};
