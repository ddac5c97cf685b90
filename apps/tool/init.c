/* flickbook init: a starting .flick for a bare sheet. */
#include "tool/init.h"

#include "tool/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define SLASHES "/\\:"
#else
#define SLASHES "/"
#endif

/* The shares of the border and of the whole that a colour has; none if any pixel is clear. */
typedef struct coverage {
    double border, whole;
} coverage;

static coverage coverage_of(const fk_page *page, const uint8_t *colour) {
    double border = 0, on_border = 0, anywhere = 0;
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++) {
            const uint8_t *pixel = cli_pixel(page, x, y);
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
static void look_for_key(const fk_page *page, cli_sheet *art) {
    for (int corner = 0; corner < 4 && !art->options.keyed && !art->suggests_key; corner++) {
        const uint8_t *colour =
            cli_pixel(page, corner % 2 * (page->width - 1), corner / 2 * (page->height - 1));
        coverage covers = coverage_of(page, colour);
        art->options.key = (fk_colour){colour[0], colour[1], colour[2], 255};
        art->options.keyed = covers.border > 0.75 && covers.whole > 0.25 && covers.whole < 1;
        art->suggests_key = !art->options.keyed && covers.border > 0.5;
    }
}

/* What is written must load, which it will not if, say, the image's name has a line break. */
static int write_flick(const char *path, const cli_sheet *art) {
    FILE *out = cli_create(path);
    if (!out && errno == EEXIST)
        return cli_bad_input("%s: already exists, and is left alone; move it to start again", path);
    if (!out)
        return cli_bad_input("%s: cannot be written: %s", path, strerror(errno));
    cli_sheet_write(out, art);
    bool written = !ferror(out);
    if (fclose(out) != 0 || !written) {
        int cause = errno;
        cli_remove(path);
        return cli_bad_input("%s: cannot be written: %s", path, strerror(cause));
    }
    fk_error error;
    fk_book *book = fk_load(path, NULL, &error);
    if (!book) {
        cli_remove(path);
        return cli_bad_input("%s; so it was not kept", error.message);
    }
    fk_book_free(book);
    fputs("wrote ", stdout);
    cli_put_text(path, stdout);
    putchar('\n');
    return CLI_OK;
}

static int write_beside(const char *image, const cli_sheet *art) {
    const char *dot = strrchr(art->name, '.');
    size_t stem = dot && dot != art->name ? (size_t)(dot - image) : strlen(image);
    size_t size = stem + sizeof ".flick";
    char *path = malloc(size);
    if (!path)
        return cli_bad_input("out of memory");
    snprintf(path, size, "%.*s.flick", (int)stem, image);
    int status = write_flick(path, art);
    free(path);
    return status;
}

/* Loads the image uncut, to see that it is one, and what its background is. */
static bool inspect(const char *image, cli_sheet *art) {
    fk_load_options plainly = {.source.layers = art->options.layers,
                               .source.layer_count = art->options.layer_count};
    fk_book *book = cli_load_with(image, &plainly);
    if (!book)
        return false;
    bool lone = fk_drawing_count(book) == 1 && fk_page_count(book) == 1;
    if (lone)
        look_for_key(fk_page_get(book, 0), art);
    else
        cli_bad_input("%s: has frames of its own, and init is for one still image; "
                      "a .flick needs only a `source` line to use it",
                      image);
    fk_book_free(book);
    return lone;
}

static int run(const cli_arguments *arguments) {
    const char *image = arguments->files[0];
    if (strcmp(image, "-") == 0)
        return cli_bad_usage(arguments, "a .flick must name its image, so give a file, not -");
    fk_load_options options = cli_load_options(arguments);
    cli_sheet art = {.name = image, .options = options.source};
    for (const char *slash; (slash = strpbrk(art.name, SLASHES)) != NULL;)
        art.name = slash + 1;
    if (!inspect(image, &art))
        return CLI_BAD_INPUT;
    options.source = art.options;
    fk_book *book = cli_load_with(image, &options);
    if (!book)
        return CLI_BAD_INPUT;
    art.book = book;
    art.page = fk_page_get(book, 0);
    int status = write_beside(image, &art);
    fk_book_free(book);
    return status;
}

static const cli_flag flags[] = {{0}};

const cli_command cli_init = {
    .name = "init",
    .usage = "IMAGE",
    .summary = "Write a starting .flick beside a sheet",
    .flags = flags,
    .examples = "flickbook init hero.png\n"
                "flickbook init hero.png --cell 32x32 --pivot bottom --fps 12\n",
    .run = run,
};
