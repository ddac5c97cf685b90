#include "retro/emulated/tools.h"

const char *convert(const char *path, const char *flags) {
    setenv("FOLDER", scratch_path(FOLDER), 1);
    tool_run run = run_tool("retro '%s' %s --output=\"${FOLDER##*/}\"", path, flags);
    if (run.status)
        fail_msg("%s", run.err);
    assert_contains(run.out, "Build the demo with\n");
    return strchr(strstr(run.out, "Build the demo with\n"), '\n') + 1;
}

void run_shell(const char *command) {
    char line[4096];
    snprintf(line, sizeof line, "cd \"$FOLDER/..\" && %s", command);
    assert_int_equal(system(line), 0);
}

FILE *read_command(const char *command) {
    char line[4096];
    snprintf(line, sizeof line, "cd \"$FOLDER\" && %s", command);
    FILE *stream = popen(line, "r");
    assert_non_null(stream);
    return stream;
}

FILE *read_mame(const char *arguments, const char *script, const char *keys) {
    char line[2048];
    setenv("KEYS", keys, 1);
    snprintf(line, sizeof line,
             "exec mame %s -rompath \"$HOME/roms\" -video none -sound none -nothrottle -nohttp "
             "-noreadconfig -noplugins -skip_gameinfo -seconds_to_run 120 -autoboot_script '" HERE
             "%s' 3>&1 >mame.log 2>&1",
             arguments, script);
    return read_command(line);
}

figure figure_of(const fk_book *book, double frames_a_second) {
    figure c = {.book = book, .model = reference_of(book, frames_a_second)};
    figure_reset(&c);
    return c;
}

void figure_reset(figure *c) {
    *c = (figure){.book = c->book, .model = c->model, .place = fk_at(0, 0)};
    figure_start(c, 0);
}

static void take_movement(figure *c) {
    fk_vec2 move = {(float)c->model.x, (float)c->model.y};
    if (c->direction.x != 0 || c->direction.y != 0)
        move = fk_facing_move(move, c->direction);
    move = fk_place_vector(c->place, move);
    c->place.x += move.x;
    c->place.y += move.y;
    c->model.x = c->model.y = 0;
}

void figure_start(figure *c, int clip) {
    reference_start(&c->model, clip);
    take_movement(c);
}

void figure_tick(figure *c) {
    reference_tick(&c->model);
    take_movement(c);
}

fk_sprite figure_sprite(const figure *c) {
    return fk_sprite_facing(fk_clip_sprite(c->book, c->model.player.clip, c->model.player.step),
                            c->direction);
}

void figure_draw(const figure *c, const fk_canvas *canvas) {
    fk_sprite sprite = figure_sprite(c);
    fk_place place = c->place;
    fk_layers layers = fk_sprite_dress(sprite, place, c->outfit);
    while (fk_layers_next(&layers, &sprite, &place))
        assert_true(fk_canvas_draw(canvas, sprite, place, NULL));
}
