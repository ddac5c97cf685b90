/* Turns a bare sheet into a character, with a real window and pointer. A second editor, with no
 * window, is given the same input. It says where things are, and what the screen must show. */
#include "editor/pointing.h"

#include "editor/paint.h"
#include "support/display.h"

static viewer twin;
static uint32_t expected[WIDTH * HEIGHT];

static bool shows_the_same(screenshot shot, void *part) {
    const fk_area *area = part;
    for (int y = area->y; y < area->y + area->height; y++)
        for (int x = area->x; x < area->x + area->width; x++)
            if (shot.pixels[y * WIDTH + x] != (expected[y * WIDTH + x] & 0xFFFFFF))
                return false;
    return true;
}

static void wait_for(fk_area *part) {
    fk_canvas canvas = {expected, WIDTH, HEIGHT, WIDTH * 4, .channels = FK_BGRA};
    paint_scene(studio_scene(&twin), &canvas, 1);
    display_wait_until(shows_the_same, part);
}

static void click(spot at) {
    display_input(say("mousemove %d %d click 1", at.x, at.y).text);
    click_at(&twin, at);
}

/* The stage must show the drag before the button comes up. */
static void drag_on_screen(spot from, spot to) {
    display_input(
        say("mousemove %d %d mousedown 1 mousemove %d %d", from.x, from.y, to.x, to.y).text);
    press_at(&twin, from);
    control_move(&twin, to.x, to.y);
    wait_for(&twin.layout.stage);
    display_input("mouseup 1");
    control_release(&twin);
}

static void key(const char *x_name, const char *name) {
    display_input(say("key %s", x_name).text);
    control_key(&twin, name);
}

static void type(const char *text) {
    display_input(say("type %s", text).text);
    control_text(&twin, text);
    key("Return", "Return");
}

static void make_clip(const char *name, float row, float cells) {
    drag_on_screen(on_stage(&twin, 16, row * 32 + 16),
                   on_stage(&twin, cells * 32 - 16, row * 32 + 16));
    key("Return", "Return");
    type(name);
}

static void launch(void) {
    const char *program = BUILD_DIR "/flickbook", *sheet = scratch_copy("fox.png", ART "hero.png");
    assert_true(viewer_edit(&twin, scratch_copy("twin/fox.png", ART "hero.png"), NULL,
                            &(fk_load_options){0}));
    viewer_resize(&twin, WIDTH, HEIGHT);
    display_input("mousemove 600 5");
    display_launch((const char *[]){program, "edit", sheet, "--density", "1", NULL});
    wait_for(&twin.layout.tools);
}

static void build_the_character(void) {
    while (viewer_clip(&twin)) /* These are the draft's, one for each row. */
        click(on_control(&twin, DO_REMOVE_CLIP, 0));
    click(on_control(&twin, DO_TOOL, TOOL_SHEET));
    make_clip("idle", 0, 2);
    make_clip("attack", 4, 4);
    click(on_control(&twin, DO_TOOL, TOOL_PIVOT));
    click(on_control(&twin, DO_DRAG_STEP, 2));
    click(on_stage(&twin, 16, 31));
    click(on_control(&twin, DO_TOOL, TOOL_BOX));
    drag_on_screen(on_stage(&twin, 22.5F, 4.5F), on_stage(&twin, 30.5F, 24.5F));
    click(on_control(&twin, DO_NEW_EVENT, 0));
    type("swing");

    spot edge = on_control(&twin, DO_DRAG_HOLD, 1);
    int half = studio_target(&twin, (action)DO_DRAG_STEP, 1).width / 2;
    drag_on_screen(edge, (spot){edge.x + half, edge.y});
    click(on_control(&twin, DO_ENDING_MENU, 0));
    click(on_text(&twin, "Play idle"));
}

TEST(a_bare_sheet_becomes_a_character) {
    launch();
    build_the_character();
    display_input("key ctrl+s key q");
    assert_int_equal(display_wait_for_exit(), 0);
    viewer_close(&twin);

    tool_run run = run_tool("trace fox.flick --clip attack --for 600ms");
    assert_string_equal(run.out, "0\tstep\tattack\t32\n"
                                 "100\tstep\tattack\t33\n"
                                 "250\tstep\tattack\t34\n"
                                 "250\tevent\tattack\tswing\n"
                                 "350\tstep\tattack\t35\n"
                                 "450\tfinish\tattack\n"
                                 "450\tstep\tidle\t0\n"
                                 "550\tstep\tidle\t1\n");

    /* A character who stands at (100, 200) has the box where it was drawn, less the pivot. */
    fk_book *book = must_load(scratch_path("fox.flick"), NULL);
    int attack = fk_clip_find(book, "attack");
    fk_rect box;
    assert_int_equal(fk_clip_count(book), 2);
    assert_false(fk_sprite_box(fk_clip_sprite(book, attack, 1), fk_at(100, 200), "hit", 0, &box));
    assert_true(fk_sprite_box(fk_clip_sprite(book, attack, 2), fk_at(100, 200), "hit", 0, &box));
    assert_memory_equal(&box, (&(fk_rect){106, 173, 9, 21}), sizeof box);
    fk_book_free(book);
}

int main(void) {
    display_start(WIDTH, HEIGHT);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bare_sheet_becomes_a_character)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
