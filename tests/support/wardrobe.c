#include "support/wardrobe.h"

#include "book/builder.h"

enum { WALK, SLASH };
enum { DOWN, UP, RIGHT, LEFT };
enum { HAIR, WEAPON, BASE, GUN };
enum { BODY, RED, BLUE, CAPE, DAGGER, SWORD, SWORD_BACK, ORC, PISTOL, SHEETS };
enum { COLUMNS = 3, ROWS = 3, WIDTH = 10, HEIGHT = 12, MIDDLE = WARDROBE_SIDE / 2 };

/* The body has three rows of walking and three of slashing. The orc lacks the last two, and the
 * cape is smaller than the body. The blue hair repeats the red, but for its first row. */
static const struct {
    int width, height, columns, rows;
} sheets[SHEETS] = {[BODY] = {WIDTH, HEIGHT, COLUMNS, 6},
                    [RED] = {WIDTH, HEIGHT, COLUMNS, 6},
                    [BLUE] = {WIDTH, HEIGHT, COLUMNS, 6},
                    [CAPE] = {6, 8, COLUMNS, 6},
                    [DAGGER] = {WIDTH, HEIGHT, COLUMNS, 6},
                    [SWORD] = {24, 20, 4, ROWS},
                    [SWORD_BACK] = {24, 20, 4, ROWS},
                    [ORC] = {WIDTH, HEIGHT, COLUMNS, 4},
                    [PISTOL] = {7, 3, 1, 1}};

/* Noise with holes, and with a clear margin for the packer to trim. */
static fk_colour sheet_pixel(int sheet, int column, int row, int x, int y) {
    if (sheet == BLUE && row > 0)
        sheet = RED;
    uint32_t bits = (uint32_t)((((sheet * 8 + row) * 8 + column) * 32 + y) * 32 + x + 1);
    for (int i = 0; i < 2; i++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bool clear = (bits >> 28) < (sheet == BODY ? 3U : 9U) || x < column || y < row % 3;
    return (fk_colour){(uint8_t)(bits >> 4), (uint8_t)(bits >> 12), (uint8_t)(bits >> 20),
                       clear ? 0 : 255};
}

static int add_sheet(fk_builder *builder, int sheet, const fk_vec2 *pivot) {
    fk_colour pixels[24 * 4 * 20 * ROWS];
    int width = sheets[sheet].width, height = sheets[sheet].height;
    fk_page page = {.width = width * sheets[sheet].columns,
                    .height = height * sheets[sheet].rows,
                    .pixels = (const uint8_t *)pixels};
    for (int y = 0; y < page.height; y++)
        for (int x = 0; x < page.width; x++)
            pixels[y * page.width + x] =
                sheet_pixel(sheet, x / width, y / height, x % width, y % height);
    return fk_builder_grid(builder, fk_builder_page(builder, &page), (fk_grid){width, height, 0, 0},
                           pivot);
}

/* Step 0 has no hand, and on step 2 it aims down. The slash's step 1 has the hair behind, and its
 * step 2 shows the drawing of its step 0 from a pivot of its own. */
static void add_clip(fk_builder *builder, int clip, bool with_pivots) {
    static const fk_value down = {.name = "angle", .number = 90};
    static const fk_point hands[] = {{"hand", {8, 5}, {NULL, 0}}, {"hand", {2, 9}, {&down, 1}}};
    static const fk_box body = {"body", {1, 2, 6, 9}, {NULL, 0}};
    fk_step steps[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int step = i % COLUMNS;
        bool repeats = clip == SLASH && step == 2;
        steps[i] = (fk_step){.drawing = clip * ROWS * COLUMNS + i - (repeats ? 2 : 0),
                             .boxes = &body,
                             .box_count = 1,
                             .points = &hands[step / 2],
                             .point_count = step > 0,
                             .behind = clip == SLASH && step == 1 ? 1U << HAIR : 0,
                             .has_pivot = repeats && with_pivots,
                             .pivot = {1, 2}};
    }
    fk_builder_clip(builder, &(fk_clip_plan){.name = clip == WALK ? "walk" : "slash",
                                             .count = COLUMNS,
                                             .steps = steps,
                                             .then = clip == WALK ? NULL : "walk",
                                             .facings = (const float[]){90, 270, 0},
                                             .facing_count = ROWS});
}

static void add_layers(fk_builder *builder, const int *firsts) {
    const char *slots[] = {"hair", "weapon", "base", "gun"};
    for (int i = 0; i < 4; i++)
        fk_builder_slot(builder, slots[i]);
    int front[ROWS * COLUMNS], back[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        front[i] = firsts[SWORD] + i / COLUMNS * 4 + i % COLUMNS;
        back[i] = firsts[SWORD_BACK] + i / COLUMNS * 4 + i % COLUMNS;
    }
    const fk_layer_plan layers[] = {
        {HAIR, "red", firsts[RED], .count = 18},
        {HAIR, "blue", firsts[BLUE], .count = 18},
        {HAIR, "blue", firsts[CAPE], .count = 18, .behind = true},
        {WEAPON, "dagger", firsts[DAGGER], .count = 18, .behind_angles = (const float[]){270, 180},
         .behind_angle_count = 2},
        {WEAPON, "sword", .count = COLUMNS, .drawings = front, .clip = SLASH},
        {WEAPON, "sword", .count = COLUMNS, .drawings = back, .clip = SLASH, .behind = true},
        {BASE, "orc", firsts[ORC], .count = 12},
        {GUN, "pistol", firsts[PISTOL], .point = "hand"}};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        fk_builder_layer(builder, &layers[i]);
}

fk_book *wardrobe_book(bool with_pivots) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    const fk_vec2 feet = {4, 11}, grip = {1, 2};
    int firsts[SHEETS];
    for (int i = 0; i < SHEETS; i++)
        firsts[i] = add_sheet(builder, i, i == PISTOL ? &grip : with_pivots ? &feet : NULL);
    add_clip(builder, WALK, with_pivots);
    add_clip(builder, SLASH, with_pivots);
    add_layers(builder, firsts);
    return fk_builder_finish(builder, NULL);
}

fk_book *wardrobe_cast(const fk_book *character, int count) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int pages = fk_page_count(character), drawings = fk_drawing_count(character);
    for (int i = 0; i < count * pages; i++) {
        const fk_page *page =
            fk_page_get(builder->book, fk_builder_page(builder, fk_page_get(character, i % pages)));
        for (int at = 0; at < page->width * page->height; at++)
            ((uint8_t *)page->pixels)[4 * at] ^= (uint8_t)(count - 1 - i / pages);
    }
    for (int i = 0; i < count * drawings; i++) {
        fk_drawing drawing = *fk_drawing_get(character, i % drawings);
        drawing.page += i / drawings * pages;
        fk_builder_drawing(builder, &drawing);
    }
    for (int i = 0; i < count; i++) {
        fk_builder *part =
            fk_builder_begin_part(builder, (char[]){(char)('a' + i), 0}, i * drawings, drawings);
        fk_builder_copy_animation(part, character);
        fk_builder_end_part(builder, part);
    }
    return fk_builder_finish(builder, NULL);
}

fk_pack_options wardrobe_pack_options(int way) {
    return (fk_pack_options){.turn = way & 1,
                             .power_of_two = way & 2,
                             .tight = way & 4,
                             .max_size = way & 8 ? 64 : 0,
                             .padding = way & 16 ? 3 : 0,
                             .extrude = way & 16 ? 2 : 0};
}

wardrobe_pose wardrobe_pose_of(int number) {
    static const fk_vec2 directions[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    int outfit = 35 - (number / WARDROBE_POSES * 7) % 36;
    return (wardrobe_pose){number % 2,
                           number / 2 % 3,
                           directions[number / 6 % 4],
                           (fk_flip)(number / 24 % 4),
                           {{(uint16_t)(outfit % 3), (uint16_t)(outfit / 3 % 3),
                             (uint16_t)(outfit / 9 % 2), (uint16_t)(outfit / 18)}}};
}

fk_sprite wardrobe_sprite(const fk_book *book, wardrobe_pose pose) {
    return fk_sprite_facing(fk_clip_sprite(book, pose.clip, pose.step), pose.direction);
}

fk_place wardrobe_place(wardrobe_pose pose) {
    fk_place place = fk_at(MIDDLE, MIDDLE);
    place.flip = pose.flip;
    return place;
}

/* This says where the pixels of the body's cell land. */
typedef struct easel {
    fk_colour *picture;
    int pivot_x, pivot_y;
    bool flip_x, flip_y;
} easel;

static void put_pixel(const easel *on, int x, int y, fk_colour colour) {
    x = MIDDLE + (on->flip_x ? on->pivot_x - 1 - x : x - on->pivot_x);
    y = MIDDLE + (on->flip_y ? on->pivot_y - 1 - y : y - on->pivot_y);
    if (colour.a)
        on->picture[y * WARDROBE_SIDE + x] = colour;
}

static void put_cell(const easel *on, int sheet, int column, int row) {
    int width = sheets[sheet].width, height = sheets[sheet].height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            put_pixel(on, x + (WIDTH - width) / 2, y + (HEIGHT - height) / 2,
                      sheet_pixel(sheet, column, row, x, y));
}

static void put_pistol(const easel *on, int step) {
    for (int y = 0; y < sheets[PISTOL].height; y++)
        for (int x = 0; x < sheets[PISTOL].width; x++) {
            fk_colour colour = sheet_pixel(PISTOL, 0, 0, x, y);
            if (step == 1)
                put_pixel(on, 8 + (x - 1), 5 + (y - 2), colour);
            else if (step == 2)
                put_pixel(on, 2 - 1 - (y - 2), 9 + (x - 1), colour);
        }
}

static int facing_of(wardrobe_pose pose) {
    if (pose.direction.x == 0)
        return pose.direction.y > 0 ? DOWN : UP;
    return pose.direction.x > 0 ? RIGHT : LEFT;
}

static void put_pose(const easel *on, wardrobe_pose pose) {
    int facing = facing_of(pose), side = facing == LEFT ? RIGHT : facing,
        row = pose.clip * ROWS + side;
    int column = pose.clip == SLASH && pose.step == 2 ? 0 : pose.step;
    int hair = pose.outfit.choices[HAIR], weapon = pose.outfit.choices[WEAPON];
    bool hair_behind = pose.clip == SLASH && pose.step == 1,
         dagger_behind = facing == UP || facing == LEFT;
    bool sword = weapon == 2 && pose.clip == SLASH;
    if (hair && hair_behind)
        put_cell(on, hair == 1 ? RED : BLUE, column, row);
    if (hair == 2)
        put_cell(on, CAPE, column, row);
    if (weapon == 1 && dagger_behind)
        put_cell(on, DAGGER, column, row);
    if (sword)
        put_cell(on, SWORD_BACK, pose.step, side);
    put_cell(on, pose.outfit.choices[BASE] && row < sheets[ORC].rows ? ORC : BODY, column, row);
    if (hair && !hair_behind)
        put_cell(on, hair == 1 ? RED : BLUE, column, row);
    if (weapon == 1 && !dagger_behind)
        put_cell(on, DAGGER, column, row);
    if (sword)
        put_cell(on, SWORD, pose.step, side);
    if (pose.outfit.choices[GUN])
        put_pistol(on, pose.step);
}

void wardrobe_composite(wardrobe_pose pose, bool with_pivots, fk_colour *picture) {
    easel on = {picture, 4, 11, (facing_of(pose) == LEFT) != ((pose.flip & FK_FLIP_X) != 0),
                (pose.flip & FK_FLIP_Y) != 0};
    if (!with_pivots) {
        on.pivot_x = on.flip_x ? WIDTH : 0;
        on.pivot_y = on.flip_y ? HEIGHT : 0;
    } else if (pose.clip == SLASH && pose.step == 2) {
        on.pivot_x = 1;
        on.pivot_y = 2;
    }
    put_pose(&on, pose);
}
