/* `flickbook info` describes a book, as text for a person or as JSON for a program. */
#include "tool/cli.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Gives the grid of the first page that was cut, or NULL. */
static const fk_grid *book_grid(const fk_book *book) {
    for (int i = 0; i < fk_page_count(book); i++)
        if (fk_page_get(book, i)->grid.cell_width)
            return &fk_page_get(book, i)->grid;
    return NULL;
}

static const char *input_kind_name(fk_input_kind kind) {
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
    const fk_grid *grid = book_grid(book);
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

static void print_parts(const fk_book *book) {
    for (int i = 0; i < fk_part_count(book); i++) {
        fputs(i ? ", " : "\nparts: ", stdout);
        cli_put_text(fk_part_name(book, i), stdout);
    }
    if (fk_part_count(book))
        putchar('\n');
}

static void print_gameplay(const fk_book *book) {
    for (int i = 0; i < fk_event_count(book); i++) {
        fputs(i ? ", " : "\nevents: ", stdout);
        cli_put_text(fk_event_name(book, i), stdout);
    }
    for (int i = 0; i < fk_input_count(book); i++) {
        fputs(i ? ", " : "\ninputs: ", stdout);
        cli_put_text(fk_input_get(book, i)->name, stdout);
        printf(" (%s)", input_kind_name(fk_input_get(book, i)->kind));
    }
    if (fk_rule_count(book))
        printf("\nrules: %d", fk_rule_count(book));
    if (fk_event_count(book) || fk_input_count(book) || fk_rule_count(book))
        putchar('\n');
}

/* Makes one item of a list. Jansson passes a NULL up through each call, so only the whole result is
 * checked. */
typedef json_t *item_maker(const fk_book *book, const void *owner, int index);

static json_t *list_of(const fk_book *book, const void *owner, int count, item_maker *item) {
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++) {
        if (json_array_append_new(list, item(book, owner, i)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *number(double value) {
    return value == (double)(json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *milliseconds(fk_time time) {
    return number((double)time / (double)FK_MILLISECOND);
}

static json_t *flip_name(fk_flip flip) {
    static const char *const names[] = {"", "x", "y", "xy"};
    return json_string(names[flip]);
}

static json_t *page_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_page *page = fk_page_get(book, index);
    return json_pack("{ss si si}", "name", page->name, "width", page->width, "height",
                     page->height);
}

static json_t *drawing_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_drawing *drawing = fk_drawing_get(book, index);
    fk_area area = drawing->area;
    json_t *pivot = drawing->has_pivot
                        ? json_pack("[oo]", number(drawing->pivot.x), number(drawing->pivot.y))
                        : json_null();
    return json_pack("{ss si si si s[iiii] so}", "name", drawing->name, "width", drawing->width,
                     "height", drawing->height, "page", drawing->page, "area", area.x, area.y,
                     area.width, area.height, "pivot", pivot);
}

static json_t *event_item(const fk_book *book, const void *step, int index) {
    return json_string(fk_event_name(book, step ? ((const fk_step *)step)->events[index] : index));
}

static json_t *box_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_box box = ((const fk_step *)step)->boxes[index];
    return json_pack("{ss s[oooo]}", "name", box.name, "rect", number(box.rect.x),
                     number(box.rect.y), number(box.rect.width), number(box.rect.height));
}

static json_t *point_item(const fk_book *book, const void *step, int index) {
    (void)book;
    fk_point point = ((const fk_step *)step)->points[index];
    return json_pack("{ss s[oo]}", "name", point.name, "at", number(point.at.x),
                     number(point.at.y));
}

static json_t *step_item(const fk_book *book, const void *clip, int index) {
    const fk_step *step = fk_step_get(book, *(const int *)clip, index);
    return json_pack("{si so so s[ii] so so so}", "drawing", step->drawing, "ms",
                     milliseconds(step->hold), "flip", flip_name(step->flip), "move", step->move_x,
                     step->move_y, "events", list_of(book, step, step->event_count, event_item),
                     "boxes", list_of(book, step, step->box_count, box_item), "points",
                     list_of(book, step, step->point_count, point_item));
}

static json_t *clip_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_clip *clip = fk_clip_get(book, index), *next = fk_clip_get(book, clip->next);
    json_t *loop_from = clip->loop_from == FK_NONE ? json_null() : json_integer(clip->loop_from);
    return json_pack("{ss so ss? so so}", "name", clip->name, "loop_from", loop_from, "then",
                     next ? next->name : NULL, "ms", milliseconds(clip->length), "steps",
                     list_of(book, &index, clip->step_count, step_item));
}

static json_t *input_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    const fk_input *input = fk_input_get(book, index);
    return json_pack("{ss ss}", "name", input->name, "kind", input_kind_name(input->kind));
}

static json_t *part_item(const fk_book *book, const void *owner, int index) {
    (void)owner;
    return json_string(fk_part_name(book, index));
}

static bool print_json(const fk_book *book) {
    const fk_grid *grid = book_grid(book);
    json_t *cut = !grid ? NULL
                        : json_pack("{s[ii] si si}", "cell", grid->cell_width, grid->cell_height,
                                    "margin", grid->margin, "spacing", grid->spacing);
    json_t *all = json_pack("{so so* so so so so}", "pages",
                            list_of(book, NULL, fk_page_count(book), page_item), "grid", cut,
                            "drawings", list_of(book, NULL, fk_drawing_count(book), drawing_item),
                            "clips", list_of(book, NULL, fk_clip_count(book), clip_item), "events",
                            list_of(book, NULL, fk_event_count(book), event_item), "inputs",
                            list_of(book, NULL, fk_input_count(book), input_item));
    if (fk_part_count(book) &&
        json_object_set_new(all, "parts", list_of(book, NULL, fk_part_count(book), part_item))) {
        json_decref(all);
        return false;
    }
    /* The text is ASCII, so that no name can hold a character that a terminal would obey. */
    char *text = all ? json_dumps(all, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12)) : NULL;
    json_decref(all);
    if (!text)
        return false;
    for (const char *at = text; *at; at++) {
        if (*at == 0x7F) /* JSON itself lets this one through. */
            fputs("\\u007F", stdout);
        else
            putchar(*at);
    }
    putchar('\n');
    free(text);
    return true;
}

static int run(const cli_arguments *arguments) {
    const fk_book *book = cli_load(arguments);
    if (!book)
        return CLI_BAD_INPUT;
    bool ok = true;
    if (cli_value(arguments, "--json")) {
        ok = print_json(book);
    } else {
        print_drawings(book);
        print_clips(book);
        print_gameplay(book);
        print_parts(book);
    }
    cli_close(book);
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
