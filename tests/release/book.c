/* Reads every field of a book, and builds one in code. */
#include "release.h"

static uint8_t rgba[256 * 256 * 4];

void show_storage(const fk_book *book) {
    for (int i = 0; i < fk_page_count(book); i++) {
        const fk_page *page = fk_page_get(book, i);
        NEED(page->name && page->width * page->height <= 256 * 256);
        NEED(fk_page_read(book, i, rgba, NULL));
        printf("page %dx%d pixels %d %08x premultiplied %d grid %d %d %d %d\n", page->width,
               page->height, page->pixels != NULL, hash_pixels(rgba, page->width * page->height),
               page->premultiplied, page->grid.cell_width, page->grid.cell_height,
               page->grid.margin, page->grid.spacing);
    }
    for (int i = 0; i < fk_drawing_count(book); i++) {
        const fk_drawing *d = fk_drawing_get(book, i);
        printf("stored on %d at %d %d %d %d trim %d %d mirror %u turn %d\n", d->page, d->area.x,
               d->area.y, d->area.width, d->area.height, d->trim_x, d->trim_y, d->mirror,
               (int)d->turn);
    }
}

void show_drawings(const fk_book *book) {
    for (int i = 0; i < fk_drawing_count(book); i++) {
        const fk_drawing *d = fk_drawing_get(book, i);
        NEED(d->width * d->height <= 256 * 256 && fk_drawing_read(book, i, rgba, NULL));
        printf("drawing %d '%s' %dx%d pivot %d %g %g pixels %08x\n", fk_drawing_find(book, d->name),
               d->name, d->width, d->height, d->has_pivot, d->pivot.x, d->pivot.y,
               hash_pixels(rgba, d->width * d->height));
    }
}

static void show_step(const fk_book *book, const fk_step *step) {
    printf("  %d at %lld for %lld ticks %d position %d flip %u move %d %d", step->drawing,
           (long long)step->start, (long long)step->hold, step->in_ticks, step->position,
           step->flip, step->move_x, step->move_y);
    for (int i = 0; i < step->event_count; i++)
        printf(" event %s", fk_event_name(book, step->events[i]));
    for (int i = 0; i < step->box_count; i++) {
        fk_box box = step->boxes[i];
        printf(" box %s %g %g %g %g", box.name, box.rect.x, box.rect.y, box.rect.width,
               box.rect.height);
    }
    for (int i = 0; i < step->point_count; i++) {
        fk_point point = step->points[i];
        printf(" point %s %g %g", point.name, point.at.x, point.at.y);
    }
    printf("\n");
}

void show_clips(const fk_book *book) {
    SHOW(fk_book_tick(book));
    for (int i = 0; i < fk_clip_count(book); i++) {
        const fk_clip *clip = fk_clip_get(book, i);
        printf("clip %d '%s' loop %d next %d length %lld\n", fk_clip_find(book, clip->name),
               clip->name, clip->loop_from, clip->next, (long long)clip->length);
        for (int step = 0; step < clip->step_count; step++)
            show_step(book, fk_step_get(book, i, step));
    }
    for (int i = 0; i < fk_event_count(book); i++)
        printf("event %d %s\n", fk_event_find(book, fk_event_name(book, i)),
               fk_event_name(book, i));
    SHOW(fk_clip_find(book, "missing"));
    SHOW(fk_clip_get(book, FK_NONE) == NULL);
}

void show_rules(const fk_book *book) {
    for (int i = 0; i < fk_input_count(book); i++) {
        const fk_input *input = fk_input_get(book, i);
        printf("input %d %s %d\n", fk_input_find(book, input->name), input->name, (int)input->kind);
    }
    for (int i = 0; i < fk_rule_count(book); i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        printf("rule any %d to %d during %d %d %d end %d phase %d", rule->any, rule->to,
               rule->during, rule->first, rule->last, rule->at_end, rule->keep_phase);
        for (int k = 0; k < rule->from_count && !rule->any; k++)
            printf(" from %d", rule->from[k]);
        for (int k = 0; k < rule->test_count; k++)
            printf(" if %d %d %d", rule->tests[k].input, (int)rule->tests[k].is,
                   (int)rule->tests[k].value);
        printf("\n");
    }
}

static void add_drawings(fk_builder *builder) {
    uint8_t pixels[8 * 4 * 4];
    for (int i = 0; i < 8 * 4 * 4; i++)
        pixels[i] = (uint8_t)(i % 4 == 3 ? 200 : i);
    fk_page page = {.name = "p", .width = 8, .height = 4, .pixels = pixels, .premultiplied = true};
    SHOW(fk_builder_page(builder, &page));
    fk_grid grid = {.cell_width = 2, .cell_height = 2, .margin = 1, .spacing = 2};
    SHOW(fk_builder_grid(builder, 0, grid, &(fk_vec2){1, 2}));
    fk_drawing drawing = {.name = "turned",
                          .page = 0,
                          .area = {1, 0, 3, 2},
                          .width = 5,
                          .height = 6,
                          .trim_x = 1,
                          .trim_y = 2,
                          .mirror = FK_FLIP_X,
                          .turn = FK_TURN_CLOCKWISE,
                          .has_pivot = true,
                          .pivot = {2.5F, 6}};
    SHOW(fk_builder_drawing(builder, &drawing));
    drawing.name = NULL;
    drawing.turn = FK_TURN_ANTICLOCKWISE;
    SHOW(fk_builder_drawing(builder, &drawing));
}

static void add_clips(fk_builder *builder) {
    int event = fk_builder_event(builder, "bang");
    fk_box box = {.name = "hit", .rect = {1, 2, 3, 4}};
    fk_point point = {.name = "tip", .at = {5, 6}};
    fk_step step = {.drawing = 2,
                    .hold = FK_SECOND / 10,
                    .flip = FK_FLIP_Y,
                    .move_x = 1,
                    .move_y = -2,
                    .in_ticks = true,
                    .events = &event,
                    .boxes = &box,
                    .points = &point,
                    .event_count = 1,
                    .box_count = 1,
                    .point_count = 1};
    fk_clip_plan plans[] = {
        {.name = "steps", .count = 1, .steps = &step, .once = true, .then = "run"},
        {.name = "list", .count = 3, .drawings = (int[]){2, 0, 1}, .pingpong = true, .passes = 3},
        {.name = "run", .count = 3, .first = 1, .hold = FK_SECOND, .flip = FK_FLIP_X, .intro = 1},
        {.name = "back", .count = 2, .reverse = true},
    };
    for (int i = 0; i < 4; i++)
        SHOW(fk_builder_clip(builder, &plans[i]));
}

static void add_rules(fk_builder *builder) {
    int flag = fk_builder_input(builder, "flag", FK_INPUT_FLAG);
    int number = fk_builder_input(builder, "number", FK_INPUT_NUMBER);
    int trigger = fk_builder_input(builder, "trigger", FK_INPUT_TRIGGER);
    fk_test tests[] = {
        {.input = trigger, .is = FK_IS_SET},
        {.input = flag, .is = FK_IS_CLEAR},
        {.input = number, .is = FK_IS_LESS, .value = 9},
        {.input = number, .is = FK_IS_AT_MOST, .value = 8},
        {.input = number, .is = FK_IS_EQUAL, .value = 5},
        {.input = number, .is = FK_IS_AT_LEAST, .value = 2},
        {.input = number, .is = FK_IS_MORE, .value = 1},
    };
    fk_rule any = {.any = true, .to = 0, .tests = tests, .test_count = 7};
    fk_rule late = {.from = (int[]){1, 2},
                    .from_count = 2,
                    .to = 3,
                    .during = true,
                    .first = 1,
                    .last = 2,
                    .at_end = true,
                    .keep_phase = true};
    SHOW(fk_builder_rule(builder, &any));
    SHOW(fk_builder_rule(builder, &late));
}

void use_builder(void) {
    printf("\n== builder\n");
    fk_allocator allocator = counting_allocator();
    fk_limits limits = {.image_side = 8, .drawings = 9, .steps = 99, .pixels = 99, .text_bytes = 9};
    fk_builder *builder = fk_builder_create(&allocator, &limits);
    fk_builder_tick(builder, FK_SECOND / 30);
    add_drawings(builder);
    add_clips(builder);
    add_rules(builder);
    fk_book *book = fk_builder_finish(builder, NULL);
    NEED(book != NULL);
    show_storage(book);
    show_drawings(book);
    show_clips(book);
    show_rules(book);
    fk_book_free(book);

    fk_error error = {.status = FK_OK};
    builder = fk_builder_create(&allocator, &limits);
    SHOW(fk_builder_page(builder, &(fk_page){.width = 9, .height = 1}));
    SHOW(fk_builder_finish(builder, &error) == NULL);
    SHOW(error.status == FK_ERROR_LIMIT && error.message[0]);
}
