/* The NES: metasprites of 8x8 tiles, which the hardware can flip, in four palettes of three. */
#include "export/retro/retro.h"

enum { SIDE = 8, TILE_BYTES = 16, TILES = 256, SPRITES = 64, ON_A_LINE = 8 };
enum { PALETTES = 4, IN_A_PALETTE = 3, COLOURS = PALETTES * IN_A_PALETTE, BLACK = 0x0F };
enum { FLIP_SHIFT = 6 }; /* an fk_flip is the top two bits of a sprite's attributes */

/* These are the sets of colours that tiles use, and palettes that between them hold each. */
typedef struct palette_plan {
    FK_LIST(fk_colour_set) sets;
    fk_colour_set palettes[PALETTES];
} palette_plan;

static int count_colours(fk_colour_set set) {
    int size = 0;
    for (; set; set &= set - 1)
        size++;
    return size;
}

static int palette_with(const palette_plan *plan, fk_colour_set set) {
    for (int i = 0; i < PALETTES; i++)
        if (!(set & ~plan->palettes[i]))
            return i;
    return FK_NONE;
}

/* Tries every way. Each choice adds a colour to a palette, so no more than twelve are nested. */
static bool fill_palettes(palette_plan *plan, int next) {
    while (next < plan->sets.count && palette_with(plan, plan->sets.items[next]) != FK_NONE)
        next++;
    if (next == plan->sets.count)
        return true;
    for (int i = 0; i < PALETTES && (!i || plan->palettes[i - 1]); i++) {
        fk_colour_set before = plan->palettes[i];
        plan->palettes[i] |= plan->sets.items[next];
        if (count_colours(plan->palettes[i]) <= IN_A_PALETTE && fill_palettes(plan, next + 1))
            return true;
        plan->palettes[i] = before;
    }
    return false;
}

static bool make_room_for(fk_retro *retro, palette_plan *plan, fk_colour_set set, bool *fits) {
    *fits = true;
    for (int i = 0; i < plan->sets.count; i++)
        if (!(set & ~plan->sets.items[i]))
            return true;
    if (!FK_PUSH(&retro->arena, &plan->sets, set))
        return false;
    for (int i = 0; i < PALETTES; i++)
        plan->palettes[i] = 0;
    *fits = fill_palettes(plan, 0);
    return true;
}

static int tiles_in(const fk_pose *pose) {
    return (pose->width + SIDE - 1) / SIDE * ((pose->height + SIDE - 1) / SIDE);
}

static fk_area tile_area(const fk_pose *pose, int tile) {
    int across = (pose->width + SIDE - 1) / SIDE;
    return (fk_area){tile % across * SIDE, tile / across * SIDE, SIDE, SIDE};
}

static bool colour_tile(fk_retro *retro, const fk_pose *pose, fk_area area, palette_plan *plan) {
    fk_colour_set set = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int colour = fk_pose_pixel(pose, area, FK_FLIP_NONE, i % SIDE, i / SIDE);
        bool fits = true;
        if (colour && !(set >> colour & 1) &&
            !make_room_for(retro, plan, set |= 1U << colour, &fits))
            return false;
        if (!fits)
            return fk_retro_refuse_colour(retro, pose->drawing,
                                          (fk_retro_pixel){area.x + i % SIDE, area.y + i / SIDE},
                                          retro->colours[colour].rgb);
    }
    return true;
}

/* A colour's number in a palette counts those up to it, so that clear is 0. */
static void encode(const fk_pose *pose, fk_area area, fk_flip flip, fk_colour_set palette,
                   uint8_t tile[TILE_BYTES]) {
    for (int y = 0; y < SIDE; y++) {
        int low = 0, high = 0;
        for (int x = 0; x < SIDE; x++) {
            int number =
                count_colours(palette & ((2U << fk_pose_pixel(pose, area, flip, x, y)) - 1));
            low = low << 1 | (number & 1);
            high = high << 1 | number >> 1;
        }
        tile[y] = (uint8_t)low;
        tile[SIDE + y] = (uint8_t)high;
    }
}

static bool add_tile(fk_retro *retro, fk_pose *pose, fk_area area, const palette_plan *plan) {
    int palette = palette_with(plan, fk_pose_colours(pose, area));
    uint8_t tile[TILE_BYTES];
    for (fk_flip flip = FK_FLIP_NONE; flip <= FK_FLIP_XY; flip++) {
        encode(pose, area, flip, plan->palettes[palette], tile);
        int old = fk_retro_find_graphic(retro, pose, tile, TILE_BYTES, flip != FK_FLIP_NONE);
        if (old != FK_NONE)
            return fk_retro_add_sprite(retro, pose, area, old,
                                       (int)(flip ^ pose->flip) << FLIP_SHIFT | palette);
    }
    encode(pose, area, FK_FLIP_NONE, plan->palettes[palette], tile);
    int added = fk_retro_add_graphic(retro, pose, area, tile, TILE_BYTES);
    return added != FK_NONE &&
           fk_retro_add_sprite(retro, pose, area, added, (int)pose->flip << FLIP_SHIFT | palette);
}

static bool add_tiles(fk_retro *retro, fk_pose *pose, const palette_plan *plan,
                      int *most_on_a_line) {
    for (int i = 0, on_line = 0; i < tiles_in(pose); i++) {
        fk_area area = tile_area(pose, i);
        on_line = area.x ? on_line : 0;
        if (!fk_pose_colours(pose, area))
            continue;
        if (++on_line > ON_A_LINE)
            return fk_retro_refuse_area(
                retro, pose, area, "it is too wide: the NES shows %d sprites on a line", ON_A_LINE);
        if (pose->pieces.count == SPRITES)
            return fk_retro_refuse_area(retro, pose, area,
                                        "it is too large: the NES has %d sprites of 8x8", SPRITES);
        *most_on_a_line = FK_MAX(*most_on_a_line, on_line);
        if (!add_tile(retro, pose, area, plan))
            return false;
    }
    return true;
}

static void print_palettes(fk_retro *retro, const palette_plan *plan) {
    fk_buffer_print(&retro->tables, "\n; For $3F10. The first of each four is never shown.\n"
                                    "fk_palettes:\n");
    for (int i = 0; i < PALETTES; i++) {
        fk_buffer_print(&retro->tables, "    .byte $%02X", BLACK);
        for (int colour = 1; colour <= COLOURS; colour++)
            if (plan->palettes[i] >> colour & 1)
                fk_buffer_print(&retro->tables, ", $%02X", (unsigned)retro->colours[colour].shown);
        for (int unused = count_colours(plan->palettes[i]); unused < IN_A_PALETTE; unused++)
            fk_buffer_print(&retro->tables, ", $%02X", BLACK);
        fk_buffer_print(&retro->tables, "\n");
    }
}

static void describe(fk_retro *retro, const palette_plan *plan, int most_on_a_line) {
    static const uint8_t skies[] = {0x11, 0x12, 0x21, 0x01};
    static const uint8_t hills[] = {0x1A, 0x19, 0x1B, 0x2A, 0x29, 0x2B, 0x0A};
    retro->sky = fk_retro_spare_colour(retro, skies, FK_COUNT(skies));
    retro->hill = fk_retro_spare_colour(retro, hills, FK_COUNT(hills));
    fk_retro_define(retro, "FK_TILES", retro->graphics.count, "of 16 bytes, in tiles.chr");
    print_palettes(retro, plan);
    int most = fk_retro_print_sprites(retro, "dx, dy, tile, attributes, as neslib takes them");
    int palettes = 0;
    while (palettes < PALETTES && plan->palettes[palettes])
        palettes++;
    fk_retro_note_limit(retro, retro->graphics.count, TILES, "tiles");
    fk_retro_note_limit(retro, most, SPRITES, "sprites");
    fk_retro_note_limit(retro, most_on_a_line, ON_A_LINE, "sprites on a line");
    fk_retro_note_limit(retro, palettes, PALETTES, "palettes");
}

static bool convert(fk_retro *retro) {
    palette_plan plan = {0};
    int most_on_a_line = 0;
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < tiles_in(pose); i++)
            if (!colour_tile(retro, pose, tile_area(pose, i), &plan))
                return false;
    for (int i = 0; i < retro->poses.count; i++)
        if (!add_tiles(retro, &retro->poses.items[i], &plan, &most_on_a_line))
            return false;
    describe(retro, &plan, most_on_a_line);
    return fk_retro_count_table(retro, 0, PALETTES * (1 + IN_A_PALETTE));
}

/* The 2C02's colours as usually decoded. Of the blacks only $0F is safe on every television. */
#define UNUSED FK_NO_COLOUR
static const uint32_t palette[] = {
    0x666666, 0x002A88, 0x1412A7, 0x3B00A4, 0x5C007E, 0x6E0040, 0x6C0600, 0x561D00, 0x333500,
    0x0B4800, 0x005200, 0x004F08, 0x00404D, UNUSED,   UNUSED,   0x000000, 0xADADAD, 0x155FD9,
    0x4240FF, 0x7527FE, 0xA01ACC, 0xB71E7B, 0xB53120, 0x994E00, 0x6B6D00, 0x388700, 0x0C9300,
    0x008F32, 0x007C8D, UNUSED,   UNUSED,   UNUSED,   UNUSED,   0x64B0FF, 0x9290FF, 0xC676FF,
    0xF36AFF, 0xFE6ECC, 0xFE8170, 0xEA9E22, 0xBCBE00, 0x88D800, 0x5CE430, 0x45E082, 0x48CDDE,
    0x4F4F4F, UNUSED,   UNUSED,   0xFFFFFF, 0xC0DFFF, 0xD3D2FF, 0xE8C8FF, 0xFBC2FF, 0xFEC4EA,
    0xFECCC5, 0xF7D8A5, 0xE4E594, 0xCFEF96, 0xBDF4AB, 0xB3F3CC, 0xB5EBF2, 0xB8B8B8};

const fk_machine_info fk_nes = {
    .name = "NES",
    .folder = "nes/",
    .assembler = &fk_ca65,
    .graphics_file = "tiles.chr",
    .build = "cl65 -t none -C demo.cfg -o demo.nes demo.s",
    .usual_video = FK_VIDEO_NTSC,
    .pal = {322445, 6448},
    .ntsc = {39375000, 655171},
    .width = 256,
    .height = 240,
    .ground = 184,
    .palette = palette,
    .palette_size = FK_COUNT(palette),
    .most_colours = COLOURS,
    .colour_rule = "each 8x8 tile of the NES uses one of four palettes, of three colours each",
    .graphics_room = TILES * TILE_BYTES,
    .table_room = 28672,
    .graphics_rule = "the NES's pattern table holds 256 tiles",
    .pose_bytes = 3,
    .convert = convert,
};
