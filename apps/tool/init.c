/* `flickbook init` writes a starting .flick for a bare sheet. */
#include "flick/write.h"
#include "system/disk.h"
#include "system/output.h"
#include "system/path.h"
#include "tool/cli.h"

#include <string.h>

typedef struct sheet {
    const char *name; /* without its folder */
    fk_source_options options;
    bool suggests_key; /* `options.key` may be the background, but is not used */
    const fk_book *book;
    const fk_page *page;
} sheet;

static const uint8_t *pixel_at(const fk_page *page, int x, int y) {
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

/* How much of the border and of the whole a colour covers. Both are 0 if any pixel is clear. */
typedef struct coverage {
    double border, whole;
} coverage;

static coverage coverage_of(const fk_page *page, const uint8_t *colour) {
    double border = 0, on_border = 0, anywhere = 0;
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++) {
            const uint8_t *pixel = pixel_at(page, x, y);
            if (!pixel[3])
                return (coverage){0, 0};
            bool outermost = !x || !y || x == page->width - 1 || y == page->height - 1;
            bool same = memcmp(pixel, colour, 4) == 0;
            border += outermost;
            on_border += outermost && same;
            anywhere += same;
        }
    return (coverage){on_border / border, anywhere / page->width / page->height};
}

/* A corner's colour is surely the background if it surrounds the art and there is plenty of it.
 * Less of it may be a sky, or the lines between tiles. */
static void look_for_key(const fk_page *page, sheet *art) {
    for (int corner = 0; corner < 4 && !art->options.keyed && !art->suggests_key; corner++) {
        const uint8_t *colour =
            pixel_at(page, corner % 2 * (page->width - 1), corner / 2 * (page->height - 1));
        coverage covers = coverage_of(page, colour);
        art->options.key = (fk_colour){colour[0], colour[1], colour[2], 255};
        art->options.keyed = covers.border > 0.75 && covers.whole > 0.25 && covers.whole < 1;
        art->suggests_key = !art->options.keyed && covers.border > 0.5;
    }
}

static void put_advice(fk_buffer *out, const sheet *art) {
    if (art->suggests_key) {
        fk_buffer_print(out, "# To make the colour of the border clear, add:  ");
        fk_flick_put_key(out, art->options.key);
        fk_buffer_print(out, "\n");
    }
    if (art->options.pivot_kind == FK_PIVOT_OWN)
        fk_buffer_print(out,
                        "# To place and flip the drawings by their feet, add:  pivot bottom\n");
}

static void put_cuts(fk_buffer *out, const sheet *art) {
    fk_buffer_print(out,
                    "\n# There is no grid, so each frame is cut by its x, y, width and height.\n");
    for (int i = 0; i < fk_drawing_count(art->book); i++) {
        fk_area area = fk_drawing_get(art->book, i)->area;
        fk_buffer_print(out, "cut %d %d %d %d  # %d\n", area.x, area.y, area.width, area.height, i);
    }
}

/* Ends a clip's line. */
static void put_time(fk_buffer *out, const fk_source_options *options) {
    fk_buffer_print(out, "  %s", options->hold ? "" : "fps 10");
    if (options->hold)
        fk_flick_put_hold(out, options->hold, options->in_ticks);
    fk_buffer_print(out, "\n");
}

static bool is_empty(const fk_page *page, fk_area area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (pixel_at(page, x, y)[3])
                return false;
    return true;
}

/* Drawings are in reading order, so a row lasts while they go rightwards, side by side. */
static int end_of_row(const fk_book *book, int first) {
    int end = first + 1;
    for (; end < fk_drawing_count(book); end++) {
        fk_area a = fk_drawing_get(book, end - 1)->area, b = fk_drawing_get(book, end)->area;
        if (b.x <= a.x || b.y >= a.y + a.height)
            break;
    }
    return end;
}

static void put_rows(fk_buffer *out, const sheet *art) {
    for (int row = 0, first = 0, end; first < fk_drawing_count(art->book); row++, first = end) {
        end = end_of_row(art->book, first);
        int last = end - 1;
        while (last >= first && is_empty(art->page, fk_drawing_get(art->book, last)->area))
            last--;
        if (last < first && (row || end < fk_drawing_count(art->book)))
            continue;
        if (art->page->grid.cell_width)
            fk_buffer_print(out, "clip row%d  row %d", row, row);
        else if (last > first)
            fk_buffer_print(out, "clip row%d  frames %d-%d", row, first, last);
        else
            fk_buffer_print(out, "clip row%d  frames %d", row, first);
        put_time(out, &art->options);
    }
}

static void put_flick(fk_buffer *out, const sheet *art) {
    bool has_grid = art->page->grid.cell_width > 0;
    int count = fk_drawing_count(art->book);
    fk_buffer_print(
        out, "# Animation for the sheet below. `flickbook view` plays this file as you edit it.\n");
    fk_source_options source = art->options;
    source.grid = art->page->grid;
    fk_flick_put_source(out, art->name, &source);
    put_advice(out, art);
    if (!has_grid && count > 1)
        put_cuts(out, art);
    fk_buffer_print(out, "\n# Rename the clips. They loop, and can also take, for example:\n"
                         "#   frames 0-2 1   hold 120ms   pingpong   once   then idle   flip x\n");
    if (count == 1 || (has_grid && end_of_row(art->book, 0) == 1)) {
        fk_buffer_print(out, "clip all"); /* A single column is one animation. */
        put_time(out, &art->options);
    } else {
        put_rows(out, art);
    }
}

static const void *open_image(void *arena, const char *path, size_t *size) {
    fk_old_file image = fk_old_file_read(arena, path);
    *size = image.size;
    return image.bytes;
}

/* The text is tried before it is written. It will not load if the image's name has a line break. */
static bool loads(const fk_buffer *text, const char *path, fk_arena *arena) {
    if (text->failed)
        return fk_fail_memory(arena->error);
    fk_load_options options = {.files = {.open = open_image, .user = arena}};
    fk_book *book = fk_load_memory(text->bytes, text->size, path, &options, arena->error);
    fk_book_free(book);
    return book || fk_fail(arena->error, arena->error->status, "%s; so it was not written",
                           arena->error->message);
}

static bool write_flick(const cli_arguments *arguments, const char *path, const sheet *art,
                        fk_arena *arena) {
    fk_outputs outputs = fk_outputs_start(NULL, arena->error);
    outputs.force = cli_value(arguments, "--force");
    if (!outputs.force && fk_disk_look(path, NULL) != FK_ENTRY_MISSING)
        return fk_fail(arena->error, FK_ERROR_FILE,
                       "%s: already exists, and is left alone; start again with --force", path);
    fk_buffer text = fk_buffer_start(NULL);
    put_flick(&text, art);
    bool ok = loads(&text, path, arena) && fk_outputs_add(&outputs, path, &text, NULL);
    fk_buffer_free(&text);
    return fk_outputs_finish(&outputs, ok);
}

static int write_beside(const cli_arguments *arguments, const sheet *art) {
    const char *image = arguments->files[0], *dot = strrchr(art->name, '.');
    int stem = (int)(dot && dot != art->name ? (size_t)(dot - image) : strlen(image));
    fk_error error;
    fk_arena arena = fk_arena_start(NULL, &error);
    const char *path = fk_arena_print(&arena, "%.*s.flick", stem, image);
    bool ok = path && write_flick(arguments, path, art, &arena);
    if (ok) {
        fputs("wrote ", stdout);
        cli_put_text(path, stdout);
        putchar('\n');
    }
    fk_arena_free(&arena);
    return ok ? CLI_OK : cli_bad_input("%s", error.message);
}

/* Loads the image uncut, to see that it is one, and what its background is. */
static bool inspect(const cli_arguments *arguments, sheet *art) {
    fk_load_options plainly = {.source.layers = art->options.layers,
                               .source.layer_count = art->options.layer_count};
    const fk_book *book = cli_load_with(arguments, &plainly);
    if (!book)
        return false;
    bool lone = fk_drawing_count(book) == 1 && fk_page_count(book) == 1;
    if (lone)
        look_for_key(fk_page_get(book, 0), art);
    else
        cli_bad_input("%s: has frames of its own, and init is for one still image; "
                      "a .flick needs only a `source` line to use it",
                      arguments->files[0]);
    cli_close(book);
    return lone;
}

static int run(const cli_arguments *arguments) {
    const char *image = arguments->files[0];
    if (strcmp(image, "-") == 0)
        return cli_bad_usage(arguments, "a .flick must name its image, so give a file, not -");
    if (cli_value(arguments, "--part"))
        return cli_bad_usage(arguments, "an image has no parts, so leave out --part");
    fk_load_options options = cli_load_options(arguments);
    sheet art = {.name = fk_path_file_name(image), .options = options.source};
    if (!inspect(arguments, &art))
        return CLI_BAD_INPUT;
    options.source = art.options;
    const fk_book *book = cli_load_with(arguments, &options);
    if (!book)
        return CLI_BAD_INPUT;
    art.book = book;
    art.page = fk_page_get(book, 0);
    int status = write_beside(arguments, &art);
    cli_close(book);
    return status;
}

static const cli_flag flags[] = {{"--force", NULL, "replace a .flick that is there already"}, {0}};

const cli_command cli_init = {
    .name = "init",
    .usage = "IMAGE",
    .summary = "Write a starting .flick beside a sheet",
    .flags = flags,
    .examples = "flickbook init hero.png\n"
                "flickbook init hero.png --cell 32x32 --pivot bottom --fps 12\n",
    .run = run,
};
