/* Drives the real viewer on a private display. A second viewer, with no window, is given the same
 * keys and saves, and the screen must come to show exactly what that one does. */
#include "editor/studio.h"

#include "editor/paint.h"
#include "support/display.h"

#include <signal.h>

#define CLIPS "clip still frames 0\nclip walk row 1\nclip run row 2\n"

static uint32_t expected[WIDTH * HEIGHT];

static bool matches(screenshot shot, fk_area area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (shot.pixels[y * WIDTH + x] != (expected[y * WIDTH + x] & 0xFFFFFF))
                return false;
    return true;
}

/* The header is left out, because it says "Reloaded" only for a time. */
static bool shows_the_same(screenshot shot, void *twin) {
    const layout *l = &((const viewer *)twin)->layout;
    fk_area rest = l->window;
    cut_top(&rest, l->header.height);
    return matches(shot, rest);
}

static bool shows_another_drawing(screenshot shot, void *twin) {
    return !matches(shot, ((const viewer *)twin)->layout.stage);
}

static void wait_for_screen_of(viewer *twin) {
    fk_canvas canvas = {expected, WIDTH, HEIGHT, WIDTH * 4, .channels = FK_BGRA};
    paint_scene(studio_scene(twin), &canvas, 1);
    display_wait_until(shows_the_same, twin);
}

static void press(viewer *twin, const char *x_name, const char *key) {
    display_input(say("key %s", x_name).text);
    control_key(twin, key);
    wait_for_screen_of(twin);
}

static void click(viewer *twin, int x, int y) {
    display_input(say("mousemove %d %d click 1", x, y).text);
    studio_click(twin, x, y);
    wait_for_screen_of(twin);
}

static void saved(viewer *twin) {
    studio_reload(twin);
    wait_for_screen_of(twin);
}

/* It starts on a clip of one step and is paused there, so that no clock parts the two. */
static viewer *launch(void) {
    const char *tool = BUILD_DIR "/flickbook";
    viewer *twin = studio_open(HERO CLIPS);
    display_input("mousemove 600 5");
    display_launch((const char *[]){tool, "view", twin->document.path, "--density", "1", NULL});
    wait_for_screen_of(twin);
    press(twin, "space", "Space");
    return twin;
}

static void quit(void) {
    display_input("key q");
    int status = display_wait_for_exit();
    if (status != 0)
        fail_msg("it ended with %d: %s", status,
                 read_whole_file(scratch_path("display.log"), NULL));
}

TEST(keys_and_clicks_reach_the_viewer) {
    viewer *twin = launch();
    press(twin, "Down", "Down");
    press(twin, "Right", "Right");
    press(twin, "f", "f");
    press(twin, "question", "?");
    press(twin, "Escape", "Escape");
    fk_area row = studio_target(twin, ACTION_CLIP, 2);
    click(twin, row.x + 20, row.y + 5);
    fk_area track = studio_target(twin, ACTION_SCRUB, 0);
    click(twin, track.x + track.width * 3 / 4, track.y + 5);
    assert_string_equal(viewer_clip(twin)->name, "run");
    assert_int_equal(twin->actor.player.step, 4);
    display_input("key space");
    display_wait_until(shows_another_drawing, twin);
    quit();
}

TEST(saves_are_shown_and_broken_ones_survived) {
    viewer *twin = launch();
    press(twin, "Down", "Down");
    press(twin, "Right", "Right");

    scratch_text("hero.flick", HERO "clip walk row 2\n");
    saved(twin);
    scratch_text("hero.flick", HERO "clip walk row 1\n");
    saved(twin);
    rename(scratch_copy("new.png", ART "backdrop.png"), scratch_path("hero.png"));
    saved(twin);
    scratch_copy("hero.png", ART "hero.png");
    saved(twin);

    rename(scratch_text("new.flick", HERO "clip walk rwo 1\n"), scratch_path("hero.flick"));
    saved(twin);
    assert_non_null(studio_text(twin, "hero.flick:2: 'rwo'"));
    display_wait_for_text("hero.flick:2: 'rwo'");
    press(twin, "Right", "Right");

    scratch_text("hero.flick", HERO CLIPS);
    saved(twin);
    assert_null(studio_text(twin, "rwo"));
    assert_string_equal(viewer_clip(twin)->name, "walk");
    quit();
}

static bool shows_anything(screenshot shot, void *unused) {
    (void)unused;
    return shot.pixels[HEIGHT / 2 * WIDTH + 20] != 0;
}

static bool shows_nothing(screenshot shot, void *unused) {
    return !shows_anything(shot, unused);
}

TEST(closing_the_terminal_loses_no_edits) {
    const char *path = studio_save(HERO CLIPS), *pid_file = scratch_path("pid");
    const char *tool = BUILD_DIR "/flickbook";
    signal(SIGHUP, SIG_DFL); /* The tests may have been started by nohup. */
    display_wait_until(shows_nothing, NULL);
    display_launch((const char *[]){"/bin/sh", "-c", "echo $$ >\"$0\"; exec \"$@\"", pid_file, tool,
                                    "edit", path, "--density", "1", NULL});
    display_wait_until(shows_anything, NULL);
    remove(path);
    display_wait_for_text("has been deleted");
    char *pid = read_whole_file(pid_file, NULL);
    kill((pid_t)strtol(pid, NULL, 10), SIGHUP);
    free(pid);
    display_wait_for_text("hero.flick.unsaved");
    display_input("key Return");
    assert_int_equal(display_wait_for_exit(), 0);
    assert_int_equal(remove(path), 0);
}

int main(void) {
    display_start(WIDTH, HEIGHT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_clicks_reach_the_viewer),
        cmocka_unit_test(saves_are_shown_and_broken_ones_survived),
        cmocka_unit_test(closing_the_terminal_loses_no_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
