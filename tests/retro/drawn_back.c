#include "retro/drawn_back.h"
#include "export/retro/sprites.h"

enum { CLEAR = -1, MARGIN = 24 };

static int nes_pixel(const fk_retro *retro, fk_piece sprite, const uint8_t *palettes, int x,
                     int y) {
    int height = retro->options.tall_sprites ? 16 : 8;
    if (x < 0 || y < 0 || x >= 8 || y >= height)
        return CLEAR;
    int shift = sprite.detail & 0x40 ? x : 7 - x;
    y = sprite.detail & 0x80 ? height - 1 - y : y;
    const uint8_t *row =
        &retro->graphic_bytes.bytes[sprite.graphic * height * 2 + y / 8 * 16 + y % 8];
    int value = (row[0] >> shift & 1) | (row[8] >> shift & 1) << 1;
    return value ? palettes[sprite.detail % 4 * 4 + value] : CLEAR;
}

static int c64_pixel(const fk_retro *retro, fk_piece sprite, const uint8_t *shared, int x, int y) {
    if (x < 0 || y < 0 || x >= 24 || y >= 21)
        return CLEAR;
    int byte = retro->graphic_bytes.bytes[sprite.graphic * 64 + y * 3 + x / 8];
    if (!(sprite.detail & 0x80))
        return byte >> (7 - x % 8) & 1 ? sprite.detail : CLEAR;
    return (int[]){CLEAR, shared[0], sprite.detail & 15,
                   shared[1]}[byte >> (6 - x % 8 / 2 * 2) & 3];
}

static int shown_at(const fk_retro *retro, const fk_pose *pose, const fk_recolouring *change, int x,
                    int y) {
    const uint8_t *palettes =
        change && change->must_load ? change->palettes : retro->pictures.palettes;
    int colour = CLEAR;
    for (int i = 0; colour == CLEAR && i < pose->pieces.count; i++) {
        fk_piece sprite = pose->pieces.items[i];
        if (change)
            sprite.detail = (sprite.detail & 0xF0) | change->map[sprite.detail & 15];
        colour = (retro->machine == &fk_nes ? nes_pixel : c64_pixel)(
            retro, sprite, palettes, pose->left + x - sprite.x, pose->top + y - sprite.y);
    }
    return colour;
}

static int wanted_at(const fk_retro *retro, const fk_pose *pose, const fk_recolouring *change,
                     const uint8_t *rgba, int x, int y) {
    if (x < 0 || y < 0 || x >= pose->width || y >= pose->height)
        return CLEAR;
    x = pose->flip & FK_FLIP_X ? pose->width - 1 - x : x;
    y = pose->flip & FK_FLIP_Y ? pose->height - 1 - y : y;
    const uint8_t *pixel = &rgba[(ptrdiff_t)(y * pose->width + x) * 4];
    for (int i = 1; pixel[3] && i <= retro->pictures.colour_count; i++)
        if (retro->pictures.colours[i].rgb == fk_rgb_of(pixel))
            return change ? change->shown[i] : retro->pictures.colours[i].shown;
    assert_int_equal(pixel[3], 0);
    return CLEAR;
}

void check_drawn_back(const fk_retro *retro, const fk_recolouring *change) {
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++) {
        uint8_t *rgba = malloc((size_t)pose->width * pose->height * 4);
        assert_true(rgba && fk_drawing_read(retro->book, pose->drawing, rgba, NULL));
        for (int y = -MARGIN; y < pose->height + MARGIN; y++) {
            for (int x = -MARGIN; x < pose->width + MARGIN; x++) {
                int got = shown_at(retro, pose, change, x, y);
                int wanted = wanted_at(retro, pose, change, rgba, x, y);
                if (got != wanted)
                    fail_msg("drawing %d with flip %u: pixel %d,%d is %d and not %d", pose->drawing,
                             pose->flip, x, y, got, wanted);
            }
        }
        free(rgba);
    }
}

sprite_use use_of_pose(const fk_retro *retro, int pose) {
    const fk_piece *pieces = retro->poses.items[pose].pieces.items;
    sprite_use use = {retro->poses.items[pose].pieces.count, 0};
    for (int y = INT8_MIN; y <= INT8_MAX; y++) {
        int crowd = 0;
        for (int i = 0; i < use.sprites; i++)
            crowd += y >= pieces[i].y && y < pieces[i].y + retro->pictures.sprite_height;
        use.on_a_line = FK_MAX(use.on_a_line, crowd);
    }
    return use;
}

static bool is_empty(const fk_page *picture, int left, int top, int width, int height) {
    for (int y = top; y < FK_MIN(top + height, picture->height); y++)
        for (int x = left; x < FK_MIN(left + width, picture->width); x++)
            if (picture->pixels[(y * picture->width + x) * 4 + 3])
                return false;
    return true;
}

static fk_retro_pixel trimmed_corner(const fk_page *picture) {
    fk_retro_pixel at = {0};
    while (at.x < picture->width && is_empty(picture, at.x, 0, 1, picture->height))
        at.x++;
    while (at.y < picture->height && is_empty(picture, 0, at.y, picture->width, 1))
        at.y++;
    return at;
}

sprite_use use_of_grid(const fk_page *picture, int width, int height, bool trimmed) {
    fk_retro_pixel corner = trimmed ? trimmed_corner(picture) : (fk_retro_pixel){0};
    sprite_use use = {0};
    for (int y = corner.y; y < picture->height; y += height) {
        int crowd = 0;
        for (int x = corner.x; x < picture->width; x += width)
            crowd += !is_empty(picture, x, y, width, height);
        use.sprites += crowd;
        use.on_a_line = FK_MAX(use.on_a_line, crowd);
    }
    return use;
}

/* A set has a bit for each of the machine's colours. */
static bool palettes_can_hold(uint64_t palettes[4], const uint64_t *sets, int count) {
    for (int i = 0; count && i < 4; i++)
        if (!(*sets & ~palettes[i]))
            return palettes_can_hold(palettes, sets + 1, count - 1);
    for (int i = 0; count && i < 4; i++) {
        uint64_t before = palettes[i];
        palettes[i] |= *sets;
        if (fk_count_bits(palettes[i]) <= 3 && palettes_can_hold(palettes, sets + 1, count - 1))
            return true;
        palettes[i] = before;
    }
    return !count;
}

bool plain_grid_can_show(const fk_retro *retro, const fk_page *picture) {
    enum { ACROSS = 32 };
    uint64_t cells[ACROSS * ACROSS] = {0};
    fk_retro_pixel corner = trimmed_corner(picture);
    for (int i = 0; i < picture->width * picture->height; i++) {
        const uint8_t *pixel = &picture->pixels[(ptrdiff_t)i * 4];
        int column = (i % picture->width - corner.x) / 8, row = (i / picture->width - corner.y) / 8;
        for (int j = 1; pixel[3] && j <= retro->pictures.colour_count; j++)
            if (retro->pictures.colours[j].rgb == fk_rgb_of(pixel))
                cells[row * ACROSS + column] |= (uint64_t)1 << retro->pictures.colours[j].shown;
    }
    return palettes_can_hold((uint64_t[4]){0}, cells, FK_COUNT(cells));
}

fk_book *book_of_picture(const fk_page *picture, fk_flip flip) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_vec2 middle = {(float)(picture->width >> 1), (float)(picture->height >> 1)};
    fk_builder_grid(builder, fk_builder_page(builder, picture),
                    (fk_grid){picture->width, picture->height, 0, 0}, &middle);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "plain", .count = 1});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "flipped", .count = 1, .flip = flip});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}
