#include "support/books.h"

static char text[8192];

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

fk_book *try_flick(const char *statements, const fk_load_options *options, fk_error *error) {
    char all[8192];
    snprintf(all, sizeof all, "source \"" ART "hero.png\" cell 32x32 pivot 16 31\n%s", statements);
    return fk_load(scratch_text("test.flick", all), options, error);
}

fk_book *must_flick(const char *statements) {
    fk_error error;
    fk_book *book = try_flick(statements, NULL, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

fk_book *must_finish(fk_builder *builder) {
    fk_error error;
    fk_book *book = fk_builder_finish(builder, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

enum { CLIPS = 6, INPUTS = 4, MOST_FRAMES = 5 };
static const char *const clip_names[CLIPS] = {"a", "b", "c", "d", "e", "f"};

static bool one_in(uint64_t *seed, int odds) {
    return !random_between(seed, 0, odds - 1);
}

static void add_random_action(fk_step *step, uint64_t *seed) {
    static const fk_box boxes[] = {{.name = "hit", .rect = {0, 0, 4, 4}},
                                   {.name = "hit", .rect = {0, 0, 20, 4}}};
    static const fk_value loud = {"volume", NULL, 2};
    static const fk_values values[] = {{&loud, 1}, {NULL, 0}};
    step->smooth = one_in(seed, 3);
    step->boxes = &boxes[random_between(seed, 0, 1)];
    step->box_count = one_in(seed, 2);
    step->event_values = values;
}

static void add_random_clip(fk_builder *builder, uint64_t *seed, const char *name, bool action) {
    static const int events[] = {0, 1};
    static const fk_time holds[] = {100 * MS, FK_SECOND / 60, 7 * MS + 13, 2500 * MS, 33 * MS};
    fk_step steps[MOST_FRAMES] = {{0}};
    fk_clip_plan plan = {
        .name = name, .steps = steps, .count = random_between(seed, 1, MOST_FRAMES)};
    for (int i = 0; i < plan.count; i++) {
        steps[i].drawing = random_between(seed, 0, 15);
        steps[i].hold = holds[random_between(seed, 0, 4)];
        steps[i].move_x = one_in(seed, 2) ? random_between(seed, -5, 5) : 0;
        steps[i].move_y = one_in(seed, 4);
        steps[i].events = events;
        steps[i].event_count = one_in(seed, 3) ? random_between(seed, 1, 2) : 0;
        if (action)
            add_random_action(&steps[i], seed);
    }
    plan.flip = random_between(seed, 0, 3);
    plan.reverse = one_in(seed, 3);
    plan.pingpong = one_in(seed, 3);
    plan.passes = one_in(seed, 4) ? random_between(seed, 1, 3) : 0;
    plan.intro = one_in(seed, 3) ? random_between(seed, 0, plan.count - 1) : 0;
    plan.then = one_in(seed, 3) ? clip_names[random_between(seed, 0, CLIPS - 1)] : NULL;
    fk_builder_clip(builder, &plan);
}

static void add_random_rule(fk_builder *builder, uint64_t *seed) {
    int from = random_between(seed, 0, CLIPS - 1);
    fk_test test = {.input = random_between(seed, 0, INPUTS - 1)};
    test.is = random_between(seed, FK_IS_SET, FK_IS_MORE);
    test.value = random_between(seed, 0, 1);
    fk_rule rule = {.from = &from, .tests = &test, .to = random_between(seed, 0, CLIPS - 1)};
    rule.from_count = !one_in(seed, 4);
    rule.test_count = !one_in(seed, 8);
    rule.during = one_in(seed, 5);
    rule.at_end = one_in(seed, 3);
    rule.keep_phase = one_in(seed, 3);
    fk_builder_rule(builder, &rule);
}

static void add_random_action_rule(fk_builder *builder, uint64_t *seed) {
    int from[2];
    fk_test tests[2];
    for (int i = 0; i < 2; i++) {
        from[i] = random_between(seed, 0, CLIPS - 1);
        tests[i] = (fk_test){.input = random_between(seed, 0, INPUTS + 1)};
        tests[i].is = one_in(seed, 4) ? FK_IS_CLEAR : FK_IS_SET;
    }
    fk_rule rule = {.from = from, .tests = tests, .to = random_between(seed, 0, CLIPS - 1)};
    rule.from_count = random_between(seed, 0, 2);
    rule.has_chance = one_in(seed, 4);
    rule.chance = random_between(seed, 0, 100);
    rule.test_count = random_between(seed, !rule.has_chance, 2);
    rule.during = one_in(seed, 4);
    rule.at_end = one_in(seed, 3);
    rule.keep_phase = one_in(seed, 3);
    rule.quiet = rule.keep_phase && one_in(seed, 2);
    fk_builder_rule(builder, &rule);
}

fk_builder *sheet_builder(void) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = 128, .height = 8});
    fk_builder_grid(builder, page, (fk_grid){.cell_width = 8, .cell_height = 8}, NULL);
    fk_builder_event(builder, "foot");
    fk_builder_event(builder, "dust");
    return builder;
}

static fk_builder *random_builder(uint64_t *seed, bool action) {
    fk_builder *builder = sheet_builder();
    for (int i = 0; i < CLIPS; i++)
        add_random_clip(builder, seed, clip_names[i], action);
    fk_builder_input(builder, "flag", FK_INPUT_FLAG);
    fk_builder_input(builder, "other", FK_INPUT_FLAG);
    fk_builder_input(builder, "number", FK_INPUT_NUMBER);
    fk_builder_input(builder, "trigger", FK_INPUT_TRIGGER);
    return builder;
}

fk_book *random_book(uint64_t *seed) {
    fk_builder *builder = random_builder(seed, false);
    for (int i = random_between(seed, 2, 8); i; i--)
        add_random_rule(builder, seed);
    return must_finish(builder);
}

fk_book *random_action_book(uint64_t *seed) {
    fk_builder *builder = random_builder(seed, true);
    fk_builder_buffer(builder, fk_builder_input(builder, "punch", FK_INPUT_TRIGGER), 133 * MS);
    fk_builder_buffer(builder, fk_builder_input(builder, "kick", FK_INPUT_TRIGGER), FK_MAX_BUFFER);
    for (int i = random_between(seed, 2, 8); i; i--)
        add_random_action_rule(builder, seed);
    return must_finish(builder);
}

const char *events_text(fk_events events, const fk_book *book) {
    text[0] = 0;
    for (fk_event event; fk_events_next(&events, &event);) {
        const char *clip = fk_clip_get(book, event.clip)->name;
        APPEND("%s%lld:", *text ? ", " : "", (long long)(event.at / MS));
        if (event.kind == FK_EVENT_STEP)
            APPEND("step %s %d", clip, fk_step_get(book, event.clip, event.step)->drawing);
        else if (event.kind == FK_EVENT_NAMED)
            APPEND("%s", event.name);
        else
            APPEND("%s %s", event.kind == FK_EVENT_LOOP ? "loop" : "finish", clip);
    }
    return text;
}

const char *clip_text(const fk_book *book, const char *name) {
    int number = fk_clip_find(book, name);
    const fk_clip *clip = fk_clip_get(book, number);
    if (!clip)
        return "(no such clip)";
    text[0] = 0;
    for (int i = 0; i < clip->step_count; i++)
        APPEND("%s%s%d", i ? " " : "", i == clip->loop_from ? "|" : "",
               fk_step_get(book, number, i)->drawing);
    return text;
}

uint64_t hash_events(uint64_t hash, fk_events events, fk_time start) {
    for (fk_event event; fk_events_next(&events, &event);) {
        const int64_t parts[] = {event.kind,      start + event.at,  event.clip,
                                 event.step,      event.id,          event.begins_clip,
                                 event.from_clip, event.values.count};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
            hash ^= (uint64_t)parts[i];
            hash = random_bits(&hash);
        }
    }
    return hash;
}

void collect_lines(void *user, const char *line) {
    char *lines = user;
    snprintf(lines + strlen(lines), WARNINGS_SIZE - strlen(lines), "%s\n", line);
}
