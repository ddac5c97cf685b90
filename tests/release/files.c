/* Loading, packing and saving, with every option. */
#include "release.h"

#include <stdlib.h>
#include <string.h>

/* Each callback marks its own bit in the unsigned that `user` points to. */
enum { WARNING = 1, FILE_READ = 2, PROGRESS = 4, ASKED = 8, REPORT = 16, CLOSED = 32 };

static void on_warning(void *user, const char *message) {
    *(unsigned *)user |= message[0] ? WARNING : 0;
}

static void on_file(void *user, const char *path) {
    *(unsigned *)user |= path[0] ? FILE_READ : 0;
}

static void on_progress(void *user, const char *task, int done, int total) {
    *(unsigned *)user |= task[0] && done < total ? PROGRESS : 0;
}

static void on_report(void *user, const char *text) {
    *(unsigned *)user |= text[0] ? REPORT : 0;
}

static bool may_write(void *user, const char *path) {
    *(unsigned *)user |= ASKED;
    return !strstr(path, "refused");
}

/* These three serve an archive whose one folder, "zip", holds two frames of the bat. */
static const void *open_entry(void *user, const char *path, size_t *size) {
    (void)user;
    if (strcmp(path, "zip/bat0.bmp") != 0 && strcmp(path, "zip/bat1.bmp") != 0)
        return NULL;
    const uint8_t *bytes = read_file(path[7] == '0' ? "art/bat0.bmp" : "art/bat1.bmp", size);
    void *copy = bytes ? malloc(*size) : NULL;
    return copy ? memcpy(copy, bytes, *size) : NULL;
}

static void close_entry(void *user, const void *bytes) {
    *(unsigned *)user |= CLOSED;
    free((void *)bytes);
}

static bool list_entries(void *user, const char *path, void (*add)(void *names, const char *name),
                         void *names) {
    (void)user;
    if (strcmp(path, "zip") != 0 && strcmp(path, "zip/") != 0)
        return false;
    add(names, "bat1.bmp");
    add(names, "bat0.bmp");
    return true;
}

static void show_and_free(const char *label, fk_book *book) {
    printf("-- %s\n", label);
    need(book != NULL, label);
    show_drawings(book);
    show_clips(book);
    fk_book_free(book);
}

static void use_loading(void) {
    unsigned heard = 0;
    fk_load_options options = {
        .source = {.guess = FK_GUESS_NEVER,
                   .keyed = true,
                   .key = {255, 255, 255, 255},
                   .tolerance = 3,
                   .pivot_kind = FK_PIVOT_AT,
                   .pivot = {3, 4},
                   .prefix = "my/",
                   .hold = FK_SECOND / 20,
                   .in_ticks = true},
        .files = {.open = open_entry, .close = close_entry, .list = list_entries, .user = &heard},
        .allocator = counting_allocator(),
        .limits = {.drawings = 100},
        .confined = true,
        .on_warning = on_warning,
        .on_file = on_file,
        .user = &heard};
    show_and_free("archive", fk_load("zip", &options, NULL));
    SHOW(heard & (FILE_READ | CLOSED));

    options = (fk_load_options){.on_warning = on_warning, .user = &heard};
    options.source.guess = FK_GUESS_LONE_IMAGE;
    options.source.pivot_kind = FK_PIVOT_CENTRE;
    heard = 0;
    show_and_free("guess", fk_load("art/coin.png", &options, NULL));
    SHOW(heard);

    size_t size = 0;
    const uint8_t *bytes = read_file("art/layers.aseprite", &size);
    options.source = (fk_source_options){
        .pivot_kind = FK_PIVOT_OWN, .layers = (const char *[]){"glow"}, .layer_count = 1};
    show_and_free("memory", fk_load_memory(bytes, size, "layers.aseprite", &options, NULL));

    fk_error error = {.status = FK_OK};
    SHOW(!fk_load("art/missing.png", NULL, &error) && error.status == FK_ERROR_FILE);
    SHOW(!fk_load_memory(bytes, 140, "cut.aseprite", NULL, &error));
    SHOW(error.status == FK_ERROR_INVALID);
}

static void use_parsing(void) {
    fk_source_options source = {.keyed = false};
    fk_time time = 0;
    fk_colour colour = {0, 0, 0, 0};
    SHOW(fk_source_option_parse(&source, "cell", "32x16", NULL));
    SHOW(source.grid.cell_width * 100 + source.grid.cell_height);
    SHOW(fk_source_option_parse(&source, "cell", "wide", NULL));
    SHOW(fk_time_parse("4t", FK_SECOND / 50, &time, NULL));
    SHOW(time);
    SHOW(fk_colour_parse("#f80", &colour, NULL));
    printf("colour %d %d %d %d\n", colour.r, colour.g, colour.b, colour.a);
}

static void use_fkb(void) {
    size_t size = 0, png_size = 0;
    const uint8_t *bytes = read_file("stored/all.fkb", &size);
    fk_allocator allocator = counting_allocator();
    fk_fkb_options options = {.allocator = allocator,
                              .limits = {.steps = 1000},
                              .decode_png = fk_decode_png,
                              .user = &allocator};
    fk_book *decoded = fk_fkb_load(bytes, size, &options, NULL);
    fk_book *bare = fk_fkb_load(bytes, size, NULL, NULL);
    NEED(decoded && bare);
    const fk_page *page = fk_page_get(decoded, 0);
    SHOW(hash_pixels(page->pixels, page->width * page->height));
    SHOW(fk_page_get(bare, 0)->pixels == NULL);
    SHOW(fk_page_png(bare, 0, &png_size) != NULL);
    SHOW(png_size);
    SHOW(fk_fkb_load(bytes, size - 1, NULL, NULL) == NULL);
    fk_book_free(decoded);
    fk_book_free(bare);
}

static void use_packing(const fk_book *book) {
    unsigned heard = 0;
    fk_pack_options options = {.padding = 2,
                               .extrude = 0,
                               .tight = true,
                               .max_size = 128,
                               .power_of_two = true,
                               .turn = true,
                               .raw = true,
                               .on_progress = on_progress,
                               .load = {.allocator = counting_allocator(), .user = &heard}};
    show_and_free("packed", fk_pack(book, &options, NULL));
    fk_pack_report report = {.drawings = 0};
    SHOW(fk_pack_save(book, "saved.fkb", &options, &report, NULL));
    printf("report %d %d %d %d %lld %lld\n", report.drawings, report.clips, report.pages,
           report.pictures, (long long)report.drawing_pixels, (long long)report.picture_pixels);
    SHOW(report.page_pixels >= report.picture_pixels && report.bytes > report.page_pixels);
    options.depfile = "two.d";
    const char *inputs[] = {"art/plain.flick", "art/scout.flick"};
    SHOW(fk_pack_files(inputs, 2, "two.fkb", &options, NULL, NULL));
    SHOW(heard);
    show_and_free("two files", fk_load("two.fkb", NULL, NULL));
    size_t size = 0;
    SHOW(read_file("two.d", &size) && size > 0);
}

static fk_time paint(void *user, int frame, uint8_t *rgba) {
    memset(rgba + 4 * frame, *(const int *)user, 4);
    return (frame + 1) * 50 * FK_MILLISECOND;
}

static void use_saving(const fk_book *book) {
    unsigned heard = 0;
    int white = 255;
    fk_save_options options = {.scale = 2,
                               .flip = FK_FLIP_X,
                               .background = {0, 0, 80, 255},
                               .allocator = counting_allocator(),
                               .on_warning = on_warning,
                               .may_write = may_write,
                               .user = &heard};
    fk_film film = {
        .width = 3, .height = 2, .count = 3, .plays = 1, .paint = paint, .user = &white};
    SHOW(fk_save_film(&film, "film.gif", &options, NULL));
    show_and_free("film", fk_load("film.gif", NULL, NULL));
    SHOW(fk_save_clip(book, fk_clip_find(book, "intro"), "clip.apng", &options, NULL));
    show_and_free("clip", fk_load("clip.apng", NULL, NULL));
    SHOW(heard);
    SHOW(fk_save_drawing(book, 1, "refused.png", &options, NULL));
    SHOW(fk_save_drawing(book, 1, "one.png", &options, NULL));
    show_and_free("drawing", fk_load("one.png", NULL, NULL));
    SHOW(fk_save_drawings(book, "all", NULL, NULL));
    show_and_free("drawings", fk_load("all/13.png", NULL, NULL));
}

static void use_retro(const char *path, fk_machine machine, fk_retro_options options) {
    unsigned heard = 0;
    options.allocator = counting_allocator();
    options.on_warning = on_warning;
    options.on_report = on_report;
    options.user = &heard;
    fk_book *book = fk_load(path, NULL, NULL);
    NEED(book != NULL);
    const char folder[] = {'m', (char)('0' + machine), 0};
    SHOW(fk_save_retro(book, machine, folder, &options, NULL));
    SHOW(heard & REPORT);
    fk_book_free(book);
}

void use_files(const fk_book *book) {
    use_loading();
    use_parsing();
    use_fkb();
    use_packing(book);
    use_saving(book);
    use_retro("art/runner.flick", FK_MACHINE_C64, (fk_retro_options){.video = FK_VIDEO_USUAL});
    use_retro("art/scout.flick", FK_MACHINE_NES, (fk_retro_options){.video = FK_VIDEO_PAL});
    use_retro("art/robot.flick", FK_MACHINE_ZX,
              (fk_retro_options){.masks = FK_MASKS_AFTER, .shifts = 2});
    use_retro("art/robot.flick", FK_MACHINE_ZX, (fk_retro_options){.masks = FK_MASKS_BEFORE});
}
