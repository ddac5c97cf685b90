#include "everywhere/workout.h"

enum { CELL = 24, COLUMNS = 4, SIDE = CELL * COLUMNS, FRAMES = 5 };
enum { IDLE, WALK, RUN, ATTACK, SWAY, FALL, CLIPS };

/* A disc in each cell: opaque inside, and with a fading rim if soft. */
static void paint_pixel(uint8_t *pixel, int x, int y, bool soft, bool premultiplied) {
    int across = x % CELL - CELL / 2, down = y % CELL - CELL / 2;
    int inside = (60 + 9 * (x / CELL + y / CELL * COLUMNS) - across * across - down * down) * 5;
    int alpha = inside <= 0 ? 0 : inside > 255 || !soft ? 255 : inside;
    const int colour[] = {x * 37 + y * 11, x * y, 255 + x * 3 + y * 29};
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(colour[i] % 256 * (premultiplied ? alpha : 255) / 255);
    pixel[3] = (uint8_t)alpha;
}

static int add_page(fk_builder *builder, bool soft, bool premultiplied) {
    uint8_t pixels[SIDE * SIDE * 4];
    for (int i = 0; i < SIDE * SIDE; i++)
        paint_pixel(&pixels[i * 4], i % SIDE, i / SIDE, soft, premultiplied);
    fk_page page = {
        .width = SIDE, .height = SIDE, .pixels = pixels, .premultiplied = premultiplied};
    return fk_builder_page(builder, &page);
}

static void add_drawings(fk_builder *builder) {
    const fk_grid grid = {CELL, CELL, 0, 0};
    fk_builder_grid(builder, add_page(builder, false, false), grid, &(fk_vec2){12, 23});
    fk_builder_grid(builder, add_page(builder, true, false), grid, NULL);
    int packed = add_page(builder, true, true);
    for (int i = 0; i < 12; i++) {
        fk_drawing drawing = {.page = packed,
                              .area = {i * 5, i * 6, 19 + i, 17},
                              .width = 40,
                              .height = 37,
                              .trim_x = i % 7,
                              .trim_y = i % 5,
                              .mirror = (fk_flip)(i % 4),
                              .turn = (fk_turn)(i % 3),
                              .has_pivot = i % 5 != 0,
                              .pivot = {20.5F, 30.25F}};
        fk_builder_drawing(builder, &drawing);
    }
}

static void add_clips(fk_builder *builder) {
    const fk_clip_plan plans[CLIPS] = {
        [IDLE] = {.name = "idle"},
        [WALK] = {.name = "walk", .intro = 2},
        [RUN] = {.name = "run", .reverse = true, .flip = FK_FLIP_X},
        [ATTACK] = {.name = "attack", .then = "idle"},
        [SWAY] = {.name = "sway", .pingpong = true, .passes = 3, .then = "fall"},
        [FALL] = {.name = "fall", .once = true, .flip = FK_FLIP_Y}};
    const int foot = fk_builder_event(builder, "foot");
    const int events[] = {foot, fk_builder_event(builder, "shot")};
    const fk_box body = {.name = "body", .rect = {2.5F, 3, 17, 19.75F}};
    const fk_point hand = {.name = "hand", .at = {21.5F, 9}};
    for (int clip = 0; clip < CLIPS; clip++) {
        fk_step steps[FRAMES];
        for (int i = 0; i < FRAMES; i++)
            steps[i] = (fk_step){.drawing = clip * 7 + i * 2,
                                 .hold = FK_SECOND / (7 + clip * 3 + i),
                                 .move_x = (clip + i) % 4,
                                 .move_y = i % 3 - 1,
                                 .events = events,
                                 .event_count = i % 3,
                                 .boxes = &body,
                                 .box_count = 1,
                                 .points = &hand,
                                 .point_count = 1};
        fk_clip_plan plan = plans[clip];
        plan.steps = steps;
        plan.count = FRAMES;
        fk_builder_clip(builder, &plan);
    }
}

static void add_rules(fk_builder *builder) {
    const fk_test moving = {fk_builder_input(builder, "moving", FK_INPUT_FLAG), FK_IS_SET, 0};
    const fk_test fast = {fk_builder_input(builder, "pace", FK_INPUT_NUMBER), FK_IS_MORE, 1};
    const fk_test strike = {fk_builder_input(builder, "strike", FK_INPUT_TRIGGER), FK_IS_SET, 0};
    const fk_test still = {moving.input, FK_IS_CLEAR, 0};
    const int idle = IDLE, walk = WALK, run = RUN, fall = FALL;
    const fk_rule rules[] = {
        {.to = ATTACK, .tests = &strike},
        {.from = &idle, .to = WALK, .tests = &moving},
        {.from = &walk, .to = RUN, .tests = &fast, .keep_phase = true},
        {.from = &walk, .to = IDLE, .tests = &still, .at_end = true},
        {.from = &run, .to = SWAY, .tests = &still, .during = true, .first = 1, .last = 3},
        {.from = &fall, .to = IDLE, .tests = &moving, .at_end = true}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        fk_rule rule = rules[i];
        rule.from_count = rule.from != NULL;
        rule.test_count = 1;
        fk_builder_rule(builder, &rule);
    }
}

fk_book *workout_book(fk_error *error) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    add_drawings(builder);
    add_clips(builder);
    add_rules(builder);
    return fk_builder_finish(builder, error);
}
