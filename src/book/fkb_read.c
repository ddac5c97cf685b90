/* Reads a .fkb into the builder, which checks what the records mean. */
#include "book/fkb.h"

/* The fewest bytes that each kind of record takes. */
enum {
    LEAST_PAGE = 35,
    LEAST_DRAWING = 48,
    LEAST_EVENT = 2,
    LEAST_CLIP = 11,
    LEAST_STEP = 37,
    LEAST_NUMBER = 4,
    LEAST_BOX = 17,
    LEAST_POINT = 9,
    LEAST_INPUT = 3,
    LEAST_RULE = 24,
    LEAST_TEST = 9
};

/* Deflate shrinks by 1,032 times at the very most, and a PNG's pixel is at least a bit. */
enum { MOST_PIXELS_IN_A_BYTE = 1032 * 8 };

void *fk_fkb_start_list(fk_fkb_reader *r, size_t least, size_t size, int *count) {
    *count = fk_field_count(&r->in, least);
    void *items = *count ? fk_arena_take(&r->lists, (size_t)*count, size) : NULL;
    if (!items)
        *count = 0;
    return items;
}

const int *fk_fkb_read_numbers(fk_fkb_reader *r, int *count) {
    int *numbers = fk_fkb_start_list(r, LEAST_NUMBER, sizeof *numbers, count);
    for (int i = 0; i < *count; i++)
        numbers[i] = fk_field_i32(&r->in);
    return numbers;
}

fk_time fk_fkb_read_time(fk_fkb_reader *r) {
    uint64_t time = fk_field_u64(&r->in);
    if (time && time <= FK_MAX_HOLD)
        return (fk_time)time;
    fk_fields_refuse(&r->in, "a time is 0, or over a day");
    return 0;
}

static void decode_page(fk_fkb_reader *r, fk_page page, const uint8_t *png, size_t size) {
    fk_builder *builder = r->in.builder;
    fk_error error = {FK_ERROR_INVALID, "it cannot be decoded"};
    fk_arena holder = fk_arena_start(&r->options.allocator, &error);
    uint8_t *rgba = fk_arena_take_alone(&holder, (size_t)page.height, (size_t)page.width * 4);
    page.pixels = rgba;
    if (rgba &&
        r->options.decode_png(r->options.user, png, size, rgba, page.width, page.height, &error))
        fk_builder_adopt_page(builder, &page, &holder);
    else
        fk_fail(&builder->error, error.status ? error.status : FK_ERROR_INVALID, "page %d: %s",
                builder->book->pages.count, error.message);
    fk_arena_free(&holder);
}

static void keep_png(fk_fkb_reader *r, fk_page page, const uint8_t *png, size_t size) {
    fk_book *book = r->in.builder->book;
    int number = fk_builder_page(r->in.builder, &page);
    while (number != FK_NONE && book->pngs.count < number)
        if (!FK_PUSH(&book->arena, &book->pngs, (fk_book_png){0}))
            return;
    if (number != FK_NONE)
        (void)FK_PUSH(&book->arena, &book->pngs,
                      (fk_book_png){fk_arena_copy(&book->arena, png, size, 1), size});
}

static bool can_store(int storage, const fk_page *page, uint64_t size) {
    int64_t pixels = (int64_t)page->width * page->height;
    if (storage == FK_FKB_PNG)
        return (uint64_t)pixels / MOST_PIXELS_IN_A_BYTE < size;
    return storage == FK_FKB_RAW ? size == (uint64_t)pixels * 4
                                 : storage == FK_FKB_NO_PIXELS && !size;
}

typedef struct stored_page {
    fk_page page;
    int storage;
    const uint8_t *bytes;
    uint64_t size;
} stored_page;

static stored_page take_page(fk_fields *in) {
    fk_page page = {.name = fk_field_name(in)};
    int *sizes[] = {&page.width,           &page.height,
                    &page.grid.cell_width, &page.grid.cell_height,
                    &page.grid.margin,     &page.grid.spacing};
    for (int i = 0; i < FK_COUNT(sizes); i++)
        *sizes[i] = fk_field_i32(in);
    page.premultiplied = fk_field_bool(in);
    int storage = fk_field_u8(in), columns, rows;
    uint64_t size = fk_field_u64(in);
    const uint8_t *stored = fk_field_bytes(in, size);

    fk_grid grid = page.grid;
    if (page.width <= 0 || page.height <= 0 || !can_store(storage, &page, size))
        fk_fields_refuse(in, "a page's size does not agree with what is stored for it");
    else if ((grid.cell_width || grid.cell_height || grid.margin || grid.spacing) &&
             !fk_grid_fit(grid, page.width, page.height, &columns, &rows, NULL))
        fk_fields_refuse(in, "a page's grid does not fit it");
    return (stored_page){page, storage, stored, size};
}

/* Looks ahead, so that pages that pass the limit together are refused before any is decoded. */
static void admit_pages(const fk_fkb_reader *r) {
    fk_fields ahead = r->in;
    fk_builder *builder = ahead.builder;
    int64_t pixels = 0;
    for (int left = fk_field_count(&ahead, LEAST_PAGE); left && fk_builder_ok(builder); left--) {
        stored_page next = take_page(&ahead);
        int width = next.page.width, height = next.page.height;
        if (next.storage != FK_FKB_NO_PIXELS && fk_builder_ok(builder))
            fk_limits_admit_image(&builder->limits, width, height, &pixels, &builder->error);
    }
}

static void read_page(fk_fkb_reader *r) {
    stored_page next = take_page(&r->in);
    if (!fk_builder_ok(r->in.builder))
        return;
    if (next.storage == FK_FKB_PNG) {
        (r->options.decode_png ? decode_page : keep_png)(r, next.page, next.bytes,
                                                         (size_t)next.size);
    } else {
        next.page.pixels = next.storage == FK_FKB_RAW ? next.bytes : NULL;
        fk_builder_page(r->in.builder, &next.page);
    }
}

static void read_drawing(fk_fkb_reader *r) {
    fk_fields *in = &r->in;
    fk_drawing drawing = {.name = fk_field_name(in)};
    int *numbers[] = {&drawing.page,       &drawing.area.x,      &drawing.area.y,
                      &drawing.area.width, &drawing.area.height, &drawing.width,
                      &drawing.height,     &drawing.trim_x,      &drawing.trim_y};
    for (int i = 0; i < FK_COUNT(numbers); i++)
        *numbers[i] = fk_field_i32(in);
    drawing.mirror = (fk_flip)fk_field_u8(in);
    drawing.turn = (fk_turn)fk_field_u8(in);
    drawing.has_pivot = fk_field_bool(in);
    drawing.pivot = fk_field_vec2(in);
    fk_builder_drawing(in->builder, &drawing);
}

static void read_event(fk_fkb_reader *r) {
    int expected = r->in.builder->book->events.count;
    if (fk_builder_event(r->in.builder, fk_field_name(&r->in)) != expected)
        fk_fields_refuse(&r->in, "two events have one name");
}

static const fk_box *read_boxes(fk_fkb_reader *r, int *count) {
    fk_box *boxes = fk_fkb_start_list(r, LEAST_BOX, sizeof *boxes, count);
    for (int i = 0; i < *count; i++) {
        const char *name = fk_field_name(&r->in);
        fk_vec2 corner = fk_field_vec2(&r->in), size = fk_field_vec2(&r->in);
        boxes[i] = (fk_box){.name = name, .rect = {corner.x, corner.y, size.x, size.y}};
    }
    return boxes;
}

static const fk_point *read_points(fk_fkb_reader *r, int *count) {
    fk_point *points = fk_fkb_start_list(r, LEAST_POINT, sizeof *points, count);
    for (int i = 0; i < *count; i++) {
        points[i].name = fk_field_name(&r->in);
        points[i].at = fk_field_vec2(&r->in);
    }
    return points;
}

static void read_step(fk_fkb_reader *r, fk_step *step) {
    step->drawing = fk_field_i32(&r->in);
    step->position = fk_field_i32(&r->in);
    step->hold = fk_fkb_read_time(r);
    int flags = fk_field_u8(&r->in);
    step->flip = (fk_flip)(flags & ~FK_FKB_IN_TICKS);
    step->in_ticks = flags & FK_FKB_IN_TICKS;
    step->move_x = fk_field_i32(&r->in);
    step->move_y = fk_field_i32(&r->in);
    step->events = fk_fkb_read_numbers(r, &step->event_count);
    step->boxes = read_boxes(r, &step->box_count);
    step->points = read_points(r, &step->point_count);
}

fk_step *fk_fkb_read_steps(fk_fkb_reader *r, int *count) {
    fk_step *steps = fk_fkb_start_list(r, LEAST_STEP, sizeof *steps, count);
    for (int i = 0; i < *count; i++)
        read_step(r, &steps[i]);
    return steps;
}

static fk_clip_plan read_clip(fk_fkb_reader *r) {
    fk_clip_plan plan = {.name = fk_field_name(&r->in)};
    const char *next = fk_field_name(&r->in);
    int loop_from = fk_field_i32(&r->in);
    plan.steps = fk_fkb_read_steps(r, &plan.count);
    plan.then = *next ? next : NULL;
    plan.once = loop_from == FK_NONE;
    plan.intro = plan.once ? 0 : loop_from;
    if (plan.then && !plan.once)
        fk_fields_refuse(&r->in, "a clip both loops and goes on to another");
    return plan;
}

static fk_input read_input(fk_fkb_reader *r) {
    const char *name = fk_field_name(&r->in);
    return (fk_input){.name = name, .kind = (fk_input_kind)fk_field_u8(&r->in)};
}

static const fk_test *read_tests(fk_fkb_reader *r, int *count) {
    fk_test *tests = fk_fkb_start_list(r, LEAST_TEST, sizeof *tests, count);
    for (int i = 0; i < *count; i++) {
        tests[i].input = fk_field_i32(&r->in);
        tests[i].is = (fk_comparison)fk_field_u8(&r->in);
        tests[i].value = fk_field_i32(&r->in);
    }
    return tests;
}

static fk_rule read_rule(fk_fkb_reader *r) {
    fk_rule rule = {.to = fk_field_i32(&r->in)};
    bool *flags[] = {&rule.any, &rule.at_end, &rule.keep_phase, &rule.during};
    for (int i = 0; i < FK_COUNT(flags); i++)
        *flags[i] = fk_field_bool(&r->in);
    rule.first = fk_field_i32(&r->in);
    rule.last = fk_field_i32(&r->in);
    rule.from = fk_fkb_read_numbers(r, &rule.from_count);
    rule.tests = read_tests(r, &rule.test_count);
    return rule;
}

static void read_records(fk_fkb_reader *r, size_t least, void (*read_record)(fk_fkb_reader *)) {
    for (int left = fk_field_count(&r->in, least); left && fk_builder_ok(r->in.builder); left--)
        read_record(r);
}

static void add_records(const fk_fkb_reader *r) {
    fk_builder *builder = r->in.builder;
    for (int i = 0; i < r->clip_count; i++)
        fk_builder_clip_with(builder, &r->clips[i], (fk_clip_extras){.own_positions = true});
    for (int i = 0; i < r->input_count; i++)
        fk_builder_copy_input(builder, &r->inputs[i]);
    for (int i = 0; i < r->layer_count; i++)
        fk_builder_layer(builder, &r->layers[i]);
    for (int i = 0; i < r->rule_count; i++)
        fk_builder_rule(builder, &r->rules[i]);
}

void fk_fkb_read_animation(fk_fkb_reader *r) {
    r->lists = fk_arena_start(&r->options.allocator, &r->in.builder->error);
    read_records(r, LEAST_EVENT, read_event);
    r->clips = fk_fkb_start_list(r, LEAST_CLIP, sizeof *r->clips, &r->clip_count);
    for (int i = 0; i < r->clip_count; i++)
        r->clips[i] = read_clip(r);
    r->inputs = fk_fkb_start_list(r, LEAST_INPUT, sizeof *r->inputs, &r->input_count);
    for (int i = 0; i < r->input_count; i++)
        r->inputs[i] = read_input(r);
    r->rules = fk_fkb_start_list(r, LEAST_RULE, sizeof *r->rules, &r->rule_count);
    for (int i = 0; i < r->rule_count; i++)
        r->rules[i] = read_rule(r);
    fk_fkb_read_sections(r);
    add_records(r);
    fk_arena_free(&r->lists);
}

static void read_body(fk_fkb_reader *r) {
    fk_builder_tick(r->in.builder, fk_fkb_read_time(r));
    if (r->options.decode_png)
        admit_pages(r);
    read_records(r, LEAST_PAGE, read_page);
    read_records(r, LEAST_DRAWING, read_drawing);
    fk_fkb_read_animation(r);
}

fk_book *fk_fkb_load(const void *bytes, size_t size, const fk_fkb_options *options,
                     fk_error *error) {
    if (!fk_fkb_check_header(bytes, bytes ? size : 0, error) || !bytes)
        return NULL;
    fk_fkb_reader r = {0};
    if (options)
        r.options = *options;
    fk_builder *builder = fk_builder_create(&r.options.allocator, &r.options.limits);
    if (builder) {
        r.in = (fk_fields){(const uint8_t *)bytes + FK_FKB_BODY_AT, size - FK_FKB_BODY_AT, builder};
        r.has_sections =
            fk_get_little((const uint8_t *)bytes + FK_FKB_VERSION_AT, 4) > FK_FKB_PLAIN_VERSION;
        read_body(&r);
    }
    fk_book *book = fk_builder_finish(builder, error);
    if (!book && error && error->status == FK_ERROR_INVALID && !r.unknown)
        fk_fail(error, FK_ERROR_INVALID, "the .fkb is damaged: %s", error->message);
    return book;
}

const void *fk_page_png(const fk_book *book, int page, size_t *size) {
    fk_book_png png =
        page >= 0 && page < book->pngs.count ? book->pngs.items[page] : (fk_book_png){0};
    *size = png.size;
    return png.bytes;
}
