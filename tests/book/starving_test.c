/* Whatever takes an allocator has each of its allocations refused in turn. Loads are starved in
 * formats/damage_test.c. */
#include "base/memory.h"
#include "support/exercise.h"
#include "support/ledger.h"
#include "support/support.h"

static fk_book *courier;

/* A job frees what it makes, and says whether it worked. */
static void starve(bool (*job)(const fk_allocator *allocator, fk_error *error)) {
    ledger plenty = {0};
    fk_allocator allocator = ledger_allocator(&plenty);
    fk_error error;
    if (!job(&allocator, &error))
        fail_msg("%s", error.message);
    assert_true(plenty.requests > 0);
    assert_int_equal(plenty.held, 0);
    for (long turn = 0; turn < plenty.requests * 2; turn++) {
        ledger scarce = {.fail_at = turn / 2 + 1, .stay_dry = turn % 2};
        allocator = ledger_allocator(&scarce);
        error = (fk_error){0};
        if (job(&allocator, &error) || error.status != FK_ERROR_MEMORY || scarce.held)
            fail_msg("refusing allocation %ld leaks %zu bytes, and gives \"%s\"", scarce.fail_at,
                     scarce.held, error.message);
    }
}

static bool use_up(fk_book *book) {
    bool made = book != NULL;
    if (made)
        exercise_book(book, 1);
    fk_book_free(book);
    return made;
}

static bool build(const fk_allocator *allocator, fk_error *error) {
    static const uint8_t pixels[32 * 32 * 4] = {1, 2, 3, 255};
    fk_builder *builder = fk_builder_create(allocator, NULL);
    int page = fk_builder_page(
        builder, &(fk_page){.name = "page", .width = 32, .height = 32, .pixels = pixels});
    fk_builder_grid(builder, page, (fk_grid){4, 4, 0, 0}, NULL);
    int event = fk_builder_event(builder, "foot");
    fk_step step = {.events = &event,
                    .boxes = &(fk_box){.name = "hit", .rect = {0, 0, 1, 1}},
                    .points = &(fk_point){.name = "toe", .at = {1, 1}},
                    .event_count = 1,
                    .box_count = 1,
                    .point_count = 1};
    int hit = fk_builder_clip(
        builder,
        &(fk_clip_plan){.name = "hit", .count = 1, .steps = &step, .passes = 40, .then = "idle"});
    int idle =
        fk_builder_clip(builder, &(fk_clip_plan){.name = "idle", .count = 64, .pingpong = true});
    fk_test test = {.input = fk_builder_input(builder, "strike", FK_INPUT_TRIGGER)};
    fk_builder_rule(
        builder,
        &(fk_rule){.from = &idle, .from_count = 1, .to = hit, .tests = &test, .test_count = 1});
    return use_up(fk_builder_finish(builder, error));
}

static bool gather_crowd(const fk_allocator *allocator, fk_error *error) {
    fk_crowd *crowd = fk_crowd_create(courier, 100, allocator, error);
    bool made = crowd && fk_crowd_add(crowd, fk_player_start(courier, 1)) == 0;
    fk_crowd_free(crowd);
    return made;
}

static bool fill_batch(const fk_allocator *allocator, fk_error *error) {
    enum { SPRITES = 700 };
    fk_batch *batch = fk_batch_create(allocator, error);
    for (int i = 0; batch && i < SPRITES; i++) {
        fk_place place = fk_at((float)i, 0);
        place.depth = (float)(i % 7);
        fk_batch_add(batch, fk_drawing_sprite(courier, i % fk_drawing_count(courier)), place);
    }
    bool ok = batch != NULL;
    for (fk_order order = FK_ORDER_ADDED; ok && order <= FK_ORDER_PAGE; order++) {
        fk_mesh mesh;
        ok = fk_batch_mesh(batch, order, &mesh, error);
        assert_int_equal(mesh.quad_count, ok ? SPRITES : 0);
    }
    fk_batch_free(batch);
    return ok;
}

static bool make_painter(const fk_allocator *allocator, fk_error *error) {
    fk_painter *painter = fk_painter_create(courier, allocator, error);
    bool made = painter != NULL;
    fk_painter_free(painter);
    return made;
}

static bool pack(const fk_allocator *allocator, fk_error *error) {
    fk_book *book = must_load(FIXTURES "flick/rules.flick", NULL);
    fk_book *packed =
        fk_pack(book, &(fk_pack_options){.turn = true, .load.allocator = *allocator}, error);
    fk_book_free(book);
    return use_up(packed);
}

static const char *output;

static bool pack_files(const fk_allocator *allocator, fk_error *error) {
    const char *inputs[] = {FIXTURES "aseprite/layers.aseprite", FIXTURES "frames/bat"};
    return fk_pack_files(inputs, FK_COUNT(inputs), output,
                         &(fk_pack_options){.load.allocator = *allocator}, NULL, error);
}

TEST(the_builder_survives_starving) {
    starve(build);
}

TEST(the_crowd_batch_and_painter_survive_starving) {
    starve(gather_crowd);
    starve(fill_batch);
    starve(make_painter);
}

TEST(the_packer_survives_starving) {
    starve(pack);
    const char *names[] = {"out.fkb", "out.json", "out.c"};
    for (int i = 0; i < FK_COUNT(names); i++) {
        output = scratch_path(names[i]);
        starve(pack_files);
    }
}

int main(void) {
    courier = must_load(ART "courier.flick", NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_builder_survives_starving),
        cmocka_unit_test(the_crowd_batch_and_painter_survive_starving),
        cmocka_unit_test(the_packer_survives_starving),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fk_book_free(courier);
    return failures;
}
