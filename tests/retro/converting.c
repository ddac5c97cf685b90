#include "retro/converting.h"

#include "system/path.h"

#include <math.h>

static struct {
    int width, height;
    letter_at *letter;
    const char *rows;
} art;

static fk_time paint(void *user, int frame, uint8_t *rgba) {
    static const uint32_t colours[] = {0xFFFFFF, 0x883030, 0x2828B0, 0x50B048, 0xF0F070, 0x000000,
                                       0x70D0D0, 0x903898, 0x905028, 0x583800, 0xC87070, 0x484848,
                                       0x787878, 0xA8FFA0, 0x7070E8, 0xB0B0B0, 0xFEFEFE};
    (void)user, (void)frame;
    for (int i = 0; i < art.width * art.height; i++, rgba += 4) {
        char letter = art.letter(i % art.width, i / art.width);
        uint32_t rgb = letter == '.' || letter == '~' ? 0 : colours[letter - 'a'];
        memcpy(rgba, (uint8_t[]){rgb >> 16, rgb >> 8, rgb, letter == '~' ? 128 : 255}, 4);
        rgba[3] *= letter != '.';
    }
    return 0;
}

const char *write_art(int width, int height, letter_at *letter, const char *flick) {
    art.width = width;
    art.height = height;
    art.letter = letter;
    fk_film film = {.width = width, .height = height, .count = 1, .paint = paint};
    assert_true(fk_save_film(&film, scratch_path("art%d.png"), NULL, NULL));
    fk_arena arena = fk_arena_start(NULL, NULL);
    const char *path =
        scratch_text("art.flick", fk_arena_print(&arena, "source art0.png %s\n", flick));
    fk_arena_free(&arena);
    return path;
}

static char letter_of_rows(int x, int y) {
    const char *row = art.rows;
    for (; y && *row; y--)
        row += strcspn(row, "\n") + (strchr(row, '\n') != NULL);
    return (char)(x < (int)strcspn(row, "\n") ? row[x] : '.');
}

const char *write_picture(int width, int height, const char *rows, const char *flick) {
    art.rows = rows;
    return write_art(width, height, letter_of_rows, flick);
}

static fk_book *converted_book;
static fk_retro retro;
static fk_error conversion_error;
static char warnings[4096];

static void note_warning(void *user, fk_warning kind, const char *message) {
    (void)user;
    assert_int_equal(kind, FK_WARNING_LOSS);
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

int forget_conversion(void **state) {
    (void)state;
    fk_retro_free(&retro);
    fk_book_free(converted_book);
    converted_book = NULL;
    *warnings = 0;
    return 0;
}

static bool convert(const char *path, fk_machine machine, fk_retro_options options) {
    forget_conversion(NULL);
    converted_book = must_load(path, NULL);
    options.on_warning_kind = note_warning;
    return fk_retro_convert(&retro, converted_book, machine, &options, &conversion_error);
}

fk_retro *must_convert(const char *path, fk_machine machine, fk_retro_options options) {
    if (!convert(path, machine, options))
        fail_msg("%s", conversion_error.message);
    return &retro;
}

const char *refusal_of(const char *path, fk_machine machine) {
    assert_false(convert(path, machine, (fk_retro_options){0}));
    return conversion_error.message;
}

const char *conversion_warnings(void) {
    return warnings;
}

/* A step that gets no frame is held for one flick. The player is looked at in the middle of each
 * frame, where those do not show. */
#define FRAME FK_SECOND

/* By floating point, where the library uses whole numbers. Ticks must be 50 or 60 a second. */
static void add_retimed(fk_builder *builder, const fk_book *book, int number, double rate) {
    const fk_clip *clip = fk_clip_get(book, number), *next = fk_clip_get(book, clip->next);
    fk_step *steps = calloc(clip->step_count, sizeof *steps);
    assert_non_null(steps);
    double total = 0;
    for (int i = 0; i < clip->step_count; i++) {
        fk_step step = *fk_step_get(book, number, i);
        double before = i == clip->loop_from ? 0 : total, hold = (double)step.hold;
        total =
            before + (step.in_ticks ? hold / (double)fk_book_tick(book) : hold * rate / FK_SECOND);
        step.hold = FK_MAX((llround(total) - llround(before)) * FRAME, 1);
        steps[i] = step;
    }
    fk_builder_clip(builder, &(fk_clip_plan){.name = clip->name,
                                             .count = clip->step_count,
                                             .steps = steps,
                                             .once = clip->loop_from == FK_NONE,
                                             .intro = FK_MAX(clip->loop_from, 0),
                                             .then = next ? next->name : NULL});
    free(steps);
}

reference reference_of(const fk_book *book, double frames_a_second) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = fk_drawing_count(book), .height = 1});
    fk_builder_grid(builder, page, (fk_grid){1, 1, 0, 0}, NULL);
    for (int i = 0; i < fk_event_count(book); i++)
        fk_builder_event(builder, fk_event_name(book, i));
    for (int i = 0; i < fk_clip_count(book); i++)
        add_retimed(builder, book, i, frames_a_second);
    reference character = {.book = fk_builder_finish(builder, NULL)};
    assert_non_null(character.book);
    return character;
}

static void advance(reference *character, fk_time time) {
    fk_events events = fk_player_advance(&character->player, character->book, time);
    character->x += (int)events.move.x;
    character->y += (int)events.move.y;
    character->event_count = 0;
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind == FK_EVENT_NAMED)
            character->events[character->event_count++] = event.id;
}

void reference_start(reference *character, int clip) {
    character->player = fk_player_start(character->book, clip);
    advance(character, FRAME / 2);
}

void reference_tick(reference *character) {
    advance(character, FRAME);
}

const fk_step *reference_step(const reference *character) {
    return fk_step_get(character->book, character->player.clip, character->player.step);
}

const char every_kind_of_clip[] = "clip walk   frames 0-3  hold 110ms  move 3 0\n"
                                  "  step 0 event foot\n"
                                  "  step 2 event foot event dust\n"
                                  "clip left   like walk  flip x\n"
                                  "clip wake   frames 3 2 0 1 2  hold 3t  loop-from 2  pingpong\n"
                                  "  step 0 event yawn\n"
                                  "  step 2 event foot move 0 -1\n"
                                  "clip strike frames 1 3 2  hold 50ms  then left\n"
                                  "  step 1 hold 2t event hit move -300 200\n"
                                  "  step 2 move 5 -128\n"
                                  "clip sleep  frames 0 1  hold 6s  then fall\n"
                                  "  step 1 hold 255t event yawn\n"
                                  "clip fall   frames 3 1 0  hold 70ms  once  flip y  move 1 4\n"
                                  "clip blur   frames 0-3 0-3  hold 7ms  move 1 0\n"
                                  "  step 0 event dust\n"
                                  "  step 1 event hit\n"
                                  "  step 7 event foot\n"
                                  "clip ping   frames 0 1  hold 1t  then pong\n"
                                  "clip pong   frames 2  hold 1t  then ping\n"
                                  "  step 0 event hit\n";
