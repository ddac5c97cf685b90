/* Drives the examples with real key presses, and finds the fox on the screen by his pixels. */
#include "support/display.h"

#include <math.h>

#define EXAMPLES BUILD_DIR "/examples/"

enum { CELL = 32, COLUMNS = 8, ANYWHERE = 999 };
enum { IDLE, WALK, RUN, JUMP, ATTACK }; /* rows of his sheet */

static const fk_page *sheet;
static int zoom = 3, window_at;

typedef struct pose {
    int row;
    bool left;
    fk_area within;   /* where the top left of his cell must be */
    int column, x, y; /* as found */
} pose;

static bool shows(screenshot shot, const pose *p) {
    for (int y = CELL - 1; y >= 0; y--) {
        for (int x = 0; x < CELL; x++) {
            int across = p->column * CELL + (p->left ? CELL - 1 - x : x);
            const uint8_t *want = sheet->pixels + 4 * ((p->row * CELL + y) * sheet->width + across);
            int at = (window_at + (p->y + y) * zoom + 1) * shot.width + window_at +
                     (p->x + x) * zoom + 1;
            if (want[3] && shot.pixels[at] != (uint32_t)(want[0] << 16 | want[1] << 8 | want[2]))
                return false;
        }
    }
    return true;
}

static bool finds(screenshot shot, void *wanted) {
    static const int frames[] = {[IDLE] = 6, [WALK] = 8, [RUN] = 6, [JUMP] = 3, [ATTACK] = 5};
    pose *p = wanted;
    int right = (shot.width - window_at) / zoom - CELL,
        bottom = (shot.height - window_at) / zoom - CELL;
    for (p->y = p->within.y; p->y <= bottom && p->y < p->within.y + p->within.height; p->y++)
        for (p->x = p->within.x; p->x <= right && p->x < p->within.x + p->within.width; p->x++)
            for (p->column = 0; p->column < frames[p->row]; p->column++)
                if (shows(shot, p))
                    return true;
    return false;
}

/* A jump is brief, so a busy machine may need more than one. */
static bool finds_or_jumps(screenshot shot, void *wanted) {
    if (finds(shot, wanted))
        return true;
    display_input("key space");
    return false;
}

static pose await(int row, bool left, fk_area within) {
    pose wanted = {.row = row, .left = left, .within = within};
    display_wait_until(finds, &wanted);
    return wanted;
}

static fk_area from(int x, int y) {
    return (fk_area){x, y, ANYWHERE, ANYWHERE};
}

static pose launch(const char *program, const char *argument) {
    display_launch((const char *[]){program, argument, NULL});
    return await(IDLE, false, (fk_area){0, 110, 80, 16});
}

static void quit(void) {
    display_input("key Escape");
    assert_int_equal(display_wait_for_exit(), 0);
}

TEST(he_walks_runs_jumps_turns_and_stays_inside) {
    pose start = launch(EXAMPLES "walk", NULL);
    fk_area ahead = {start.x + 4, start.y, ANYWHERE, 1};
    display_input("keydown Right");
    await(WALK, false, ahead);
    display_input("keydown shift");
    await(RUN, false, ahead);
    pose aloft = {.row = JUMP, .within = {start.x, start.y - 30, ANYWHERE, 30}};
    display_wait_until(finds_or_jumps, &aloft);
    await(RUN, false, ahead);

    display_input("keyup Right keydown a keydown s");
    fk_area corner = {0, 180 - CELL, 1, 1};
    await(RUN, true, corner);
    display_input("keyup shift");
    await(WALK, true, corner);
    display_input("keyup a keyup s");
    await(IDLE, true, corner);
    quit();
}

/* He covers 2 pixels in each frame of his walk, so the frame tells the distance, on any clock. */
TEST(a_diagonal_is_no_faster) {
    pose start = launch(EXAMPLES "walk", NULL);
    display_input("keydown --delay 0 d Up");
    pose seen = await(WALK, false, (fk_area){start.x + 14, 1, ANYWHERE, start.y});
    display_input("keyup d Up");
    int across = seen.x - start.x, up = start.y - seen.y;
    double walked = sqrt(2) * fmin(across, up) + abs(across - up);
    assert_true(up > 7);
    assert_true(fabs(remainder(walked - (2 * seen.column + 1), 2 * COLUMNS)) < 2);
    quit();
}

static const char *copy_art(void) {
    char command[4096];
    snprintf(command, sizeof command, "cp -R '" ART ".' '%s'", scratch_path(""));
    assert_int_equal(system(command), 0);
    return scratch_path("courier.flick");
}

TEST(the_courier_rewinds_and_reloads_and_survives_a_broken_save) {
    pose start = launch(EXAMPLES "courier", copy_art());
    fk_area home = {start.x, start.y, 1, 1};
    display_input("keydown Left");
    await(RUN, true, (fk_area){0, start.y, start.x - 8, 1});
    display_input("keyup Left keydown r");
    await(IDLE, false, home);
    display_input("keyup r");

    char *text = read_whole_file(ART "courier.flick", NULL);
    scratch_text("courier.flick", "source hero.png\nclop idle\n");
    display_wait_for_text("courier.flick:2");
    await(IDLE, false, home);

    char *row = strstr(text, "idle    row 0");
    assert_non_null(row);
    row[strlen("idle    row ")] = '0' + WALK;
    scratch_text("courier.flick", text);
    free(text);
    await(WALK, false, home);

    scratch_text("hero.png", "half saved");
    display_wait_for_text("hero.png");
    await(WALK, false, home);
    quit();
}

static bool has_colour(screenshot shot, void *colour) {
    for (int i = 0; i < shot.width * shot.height; i++)
        if (shot.pixels[i] == *(uint32_t *)colour)
            return true;
    return false;
}

#define FOX "source fox.png cell 32x32 pivot 16 30\n"

TEST(a_hat_stays_on_when_the_village_reloads_with_other_numbers) {
    copy_art();
    scratch_text("village/hero.flick", FOX "include shared.flick\n"
                                           "layer hat straw straw.png recolour #ffdb6b=#111111\n");
    display_launch((const char *[]){EXAMPLES "village", scratch_path("village"), NULL});
    display_wait_until(has_colour, &(uint32_t){0xe4e8ee}); /* the white rabbit */
    display_input("key h");
    display_wait_until(has_colour, &(uint32_t){0x111111});
    scratch_text("village/hero.flick", FOX "layer hat tall wizard.png\n"
                                           "include shared.flick\n"
                                           "layer hat straw straw.png recolour #ffdb6b=#222222\n");
    display_wait_until(has_colour, &(uint32_t){0x222222});
    quit();
}

TEST(the_crowd_reports_its_frame_rate) {
    display_launch((const char *[]){EXAMPLES "crowd", "500", NULL});
    display_wait_for_text("500 sprites at ");
    quit();
}

#ifdef WITH_OPENGL
TEST(the_opengl_example_draws_instances_and_quads) {
    display_launch((const char *[]){EXAMPLES "opengl", "500", NULL});
    display_wait_for_text("500 instances at ");
    display_input("keydown q");
    display_wait_for_text("500 quads at ");
    display_input("keyup q");
    quit();
}
#endif

TEST(the_smallest_program_walks) {
    zoom = 5, window_at = 99;
    display_launch((const char *[]){EXAMPLES "minimal", NULL});
    for (int first = await(WALK, false, from(16, 17)).column, i = 0;
         await(WALK, false, from(16, 17)).column == first; i++)
        assert_true(i < 2000);
}

int main(void) {
    display_start(960, 540);
    fk_book *art = must_load(ART "hero.png", NULL);
    sheet = fk_page_get(art, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(he_walks_runs_jumps_turns_and_stays_inside),
        cmocka_unit_test(a_diagonal_is_no_faster),
        cmocka_unit_test(the_courier_rewinds_and_reloads_and_survives_a_broken_save),
        cmocka_unit_test(a_hat_stays_on_when_the_village_reloads_with_other_numbers),
        cmocka_unit_test(the_crowd_reports_its_frame_rate),
#ifdef WITH_OPENGL
        cmocka_unit_test(the_opengl_example_draws_instances_and_quads),
#endif
        cmocka_unit_test(the_smallest_program_walks),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fk_book_free(art);
    return failures;
}
