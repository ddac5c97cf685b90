/* flickbook info, for a person. */
#include "tool/info.h"

#include <string.h>

const fk_grid *cli_book_grid(const fk_book *book) {
    for (int i = 0; i < fk_page_count(book); i++)
        if (fk_page_get(book, i)->grid.cell_width)
            return &fk_page_get(book, i)->grid;
    return NULL;
}

const char *cli_input_kind_name(fk_input_kind kind) {
    return kind == FK_INPUT_FLAG ? "flag" : kind == FK_INPUT_NUMBER ? "number" : "trigger";
}

static void print_count(int count, const char *thing) {
    printf("%d %s%s", count, thing, count == 1 ? "" : "s");
}

static void print_memory(int64_t pixels) {
    double bytes = (double)pixels * 4;
    if (bytes < 1024)
        printf("%.0f bytes", bytes);
    else if (bytes < 1024 * 1024)
        printf("%.1f KiB", bytes / 1024);
    else
        printf("%.1f MiB", bytes / (1024 * 1024));
}

static void print_pages(const fk_book *book) {
    int64_t pixels = 0;
    for (int i = 0; i < fk_page_count(book); i++)
        pixels += (int64_t)fk_page_get(book, i)->width * fk_page_get(book, i)->height;
    printf(" on ");
    print_count(fk_page_count(book), "page");
    if (fk_page_count(book) == 1)
        printf(" of %dx%d", fk_page_get(book, 0)->width, fk_page_get(book, 0)->height);
    printf(", taking ");
    print_memory(pixels);
    printf(" of memory\n");
}

static void print_drawings(const fk_book *book) {
    int width = 0, height = 0;
    bool alike = true;
    for (int i = 0; i < fk_drawing_count(book); i++) {
        const fk_drawing *drawing = fk_drawing_get(book, i);
        alike = alike && (!i || (drawing->width == width && drawing->height == height));
        width = drawing->width > width ? drawing->width : width;
        height = drawing->height > height ? drawing->height : height;
    }
    print_count(fk_drawing_count(book), "drawing");
    printf(" of %s%dx%d", alike ? "" : "up to ", width, height);
    print_pages(book);
    const fk_grid *grid = cli_book_grid(book);
    if (grid && (grid->margin || grid->spacing))
        printf("cut with margin %d and spacing %d\n", grid->margin, grid->spacing);
}

/* Counts characters, not bytes, so that accented names line up. */
static int text_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static void print_clip(const fk_book *book, const fk_clip *clip, int name_width) {
    int padding = name_width - text_width(clip->name);
    cli_put_text(clip->name, stdout);
    printf("%*s  %5d  %7.0f ms  ", padding > 0 ? padding : 0, "", clip->step_count,
           (double)clip->length / (double)FK_MILLISECOND);
    if (clip->loop_from > 0)
        printf("loops from step %d", clip->loop_from);
    else
        fputs(!clip->loop_from ? "loops" : clip->next == FK_NONE ? "stops" : "goes on to ", stdout);
    if (clip->next != FK_NONE)
        cli_put_text(fk_clip_get(book, clip->next)->name, stdout);
    putchar('\n');
}

static void print_clips(const fk_book *book) {
    enum { WIDEST_NAME = 48 };
    int name_width = (int)strlen("clip");
    for (int i = 0; i < fk_clip_count(book); i++) {
        int width = text_width(fk_clip_get(book, i)->name);
        name_width = width > name_width && width <= WIDEST_NAME ? width : name_width;
    }
    if (fk_clip_count(book))
        printf("\n%-*s  steps      length  then\n", name_width, "clip");
    for (int i = 0; i < fk_clip_count(book); i++)
        print_clip(book, fk_clip_get(book, i), name_width);
}

static void print_gameplay(const fk_book *book) {
    for (int i = 0; i < fk_event_count(book); i++) {
        fputs(i ? ", " : "\nevents: ", stdout);
        cli_put_text(fk_event_name(book, i), stdout);
    }
    for (int i = 0; i < fk_input_count(book); i++) {
        fputs(i ? ", " : "\ninputs: ", stdout);
        cli_put_text(fk_input_get(book, i)->name, stdout);
        printf(" (%s)", cli_input_kind_name(fk_input_get(book, i)->kind));
    }
    if (fk_rule_count(book))
        printf("\nrules: %d", fk_rule_count(book));
    if (fk_event_count(book) || fk_input_count(book) || fk_rule_count(book))
        putchar('\n');
}

static int run(const cli_arguments *arguments) {
    fk_book *book = cli_load(arguments);
    if (!book)
        return CLI_BAD_INPUT;
    bool ok = true;
    if (cli_value(arguments, "--json")) {
        ok = cli_print_json(book);
    } else {
        print_drawings(book);
        print_clips(book);
        print_gameplay(book);
    }
    fk_book_free(book);
    return ok ? CLI_OK : cli_bad_input("out of memory");
}

const cli_command cli_info = {
    .name = "info",
    .usage = "FILE",
    .summary = "Say what is inside: drawings, clips and what they cost",
    .flags =
        (const cli_flag[]){{"--json", NULL, "every page, drawing and step, for a program"}, {0}},
    .examples = "flickbook info hero.aseprite\n"
                "flickbook info hero.png --cell 32x32 --json\n",
    .run = run,
};
