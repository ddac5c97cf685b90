/* `flickbook info` describes a book, as text for a person or as JSON for a program. */
#include "tool/info.h"

#include "base/names.h"
#include "tool/cli.h"
#include "tool/text.h"

#include <string.h>

const fk_grid *info_grid(const fk_book *book) {
    for (int i = 0; i < fk_page_count(book); i++)
        if (fk_page_get(book, i)->grid.cell_width)
            return &fk_page_get(book, i)->grid;
    return NULL;
}

const char *info_input_kind(fk_input_kind kind) {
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
    const fk_grid *grid = info_grid(book);
    if (grid && (grid->margin || grid->spacing))
        printf("cut with margin %d and spacing %d\n", grid->margin, grid->spacing);
}

static void print_clip(const fk_book *book, const fk_clip *clip, int name_width) {
    int padding = name_width - cli_text_width(clip->name);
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
        int width = cli_text_width(fk_clip_get(book, i)->name);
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

/* What the lines after the clips are made with. */
typedef struct report {
    const char *path;
    fk_arena arena;
    fk_buffer text;
    info_layers layers;
    fk_names value_names; /* It has the names that have been printed. */
    bool has_lines, failed;
} report;

/* Starts an item of a list that has a line to itself. An empty line comes before the first. */
static void start_item(report *r, int index, const char *heading) {
    if (index)
        fputs(", ", stdout);
    else
        printf("\n%s: ", heading);
    r->has_lines = true;
}

static void print_gameplay(report *r, const fk_book *book) {
    for (int i = 0; i < fk_event_count(book); i++) {
        start_item(r, i, "events");
        cli_put_text(fk_event_name(book, i), stdout);
    }
    for (int i = 0; i < fk_input_count(book); i++) {
        const fk_input *input = fk_input_get(book, i);
        start_item(r, i, "inputs");
        fk_buffer_print(&r->text, "%s (%s%s", input->name, info_input_kind(input->kind),
                        input->buffer ? ", buffer " : "");
        if (input->buffer)
            cli_add_time(&r->text, book, input->buffer);
        fk_buffer_print(&r->text, ")");
        cli_put_buffer(&r->text);
    }
    if (fk_rule_count(book)) {
        start_item(r, 0, "rules");
        printf("%d", fk_rule_count(book));
    }
}

static void print_chances(report *r, const fk_book *book) {
    for (int i = 0, count = 0; i < fk_rule_count(book); i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        if (!rule->has_chance)
            continue;
        start_item(r, count++, "chances");
        for (int k = 0; !rule->any && k < rule->from_count; k++)
            fk_buffer_print(&r->text, "%s ", fk_clip_get(book, rule->from[k])->name);
        fk_buffer_print(&r->text, "%s-> %s %d%%", rule->any ? "any " : "",
                        fk_clip_get(book, rule->to)->name, rule->chance);
        cli_put_buffer(&r->text);
    }
}

static void print_value_names(report *r, fk_values values, const char *owner, const char *name) {
    for (int i = 0; i < values.count; i++) {
        fk_buffer_print(&r->text, "%s (%s%s)", values.items[i].name, owner, name);
        cli_end_cell(&r->text);
        const char *words = r->text.failed ? "" : (const char *)r->text.bytes;
        if (fk_names_find(&r->value_names, words) == FK_NONE) {
            start_item(r, (int)r->value_names.count, "values");
            cli_put_text(words, stdout);
            words = fk_arena_text(&r->arena, words, strlen(words));
            r->failed |= !words || !fk_names_set(&r->value_names, &r->arena, words, 0);
        }
        r->text.size = 0;
    }
}

static void print_step_values(report *r, const fk_book *book, const fk_step *step) {
    print_value_names(r, step->values, "step", "");
    for (int i = 0; step->event_values && i < step->event_count; i++)
        print_value_names(r, step->event_values[i], "event ", fk_event_name(book, step->events[i]));
    for (int i = 0; i < step->box_count; i++)
        print_value_names(r, step->boxes[i].values, "box ", step->boxes[i].name);
    for (int i = 0; i < step->point_count; i++)
        print_value_names(r, step->points[i].values, "point ", step->points[i].name);
}

static void print_values(report *r, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    print_value_names(r, clip->values, "clip", "");
    for (int i = 0; i < clip->step_count; i++) {
        fk_sprite sprite = fk_clip_sprite(book, number, i);
        print_step_values(r, book, sprite.step);
        for (int k = 1; k < clip->facing_count; k++)
            print_step_values(r, book, fk_sprite_facing(sprite, clip->facings[k].direction).step);
    }
}

static bool facings_match(const fk_clip *a, const fk_clip *b) {
    bool match = a->facing_count == b->facing_count;
    for (int i = 0; match && i < a->facing_count; i++)
        match = a->facings[i].angle == b->facings[i].angle &&
                a->facings[i].mirror_of == b->facings[i].mirror_of;
    return match;
}

static void print_facing_names(const fk_clip *clip) {
    for (int i = 0; i < clip->facing_count; i++)
        printf("%s%s%s", i ? ", " : ": ", clip->facings[i].name,
               clip->facings[i].mirror_of == FK_NONE ? "" : " (mirrored)");
}

/* Clips that follow each other with the same facings share a line. */
static void print_facings(report *r, const fk_book *book) {
    const fk_clip *last = NULL;
    for (int i = 0; i < fk_clip_count(book); i++) {
        const fk_clip *clip = fk_clip_get(book, i);
        if (!clip->facing_count)
            continue;
        bool is_same = last && facings_match(clip, last);
        if (last && !is_same)
            print_facing_names(last);
        fputs(is_same ? ", " : "\nfacings of ", stdout);
        cli_put_text(clip->name, stdout);
        last = clip;
    }
    if (last)
        print_facing_names(last);
    r->has_lines |= last != NULL;
}

static void print_slots(report *r, const fk_book *book) {
    for (int i = 0; i < fk_slot_count(book); i++) {
        const fk_slot *slot = fk_slot_get(book, i);
        fk_buffer_print(&r->text, "slot %s", slot->name);
        for (int k = 0; k < slot->choice_count; k++)
            fk_buffer_print(&r->text, "%s%s", k ? ", " : ": ", slot->choices[k]);
        putchar('\n');
        cli_put_buffer(&r->text);
        r->has_lines = true;
    }
}

static void print_layers(report *r) {
    for (int i = 0; i < r->layers.count; i++) {
        start_item(r, i, "layers");
        cli_put_text(r->layers.items[i].name, stdout);
        fputs(r->layers.items[i].visible ? "" : " (hidden)", stdout);
    }
}

static int print_text(report *r, const fk_book *book) {
    print_drawings(book);
    print_clips(book);
    print_gameplay(r, book);
    print_chances(r, book);
    for (int i = 0; i < fk_clip_count(book); i++)
        print_values(r, book, i);
    print_facings(r, book);
    print_slots(r, book);
    print_layers(r);
    if (r->has_lines)
        putchar('\n');
    print_parts(book);
    return CLI_OK;
}

/* A .flick's own layers are its slots, so those of the files that it reads are left out. */
static void hear_of_layer(void *user, const char *path, const char *name, bool visible) {
    report *r = user;
    if (strcmp(path, strcmp(r->path, "-") == 0 ? "standard input" : r->path) != 0)
        return;
    info_layer layer = {fk_arena_text(&r->arena, name, strlen(name)), visible};
    r->failed |= !layer.name || !FK_PUSH(&r->arena, &r->layers, layer);
}

static int run(const cli_arguments *arguments) {
    report r = {.path = arguments->files[0],
                .arena = fk_arena_start(NULL, NULL),
                .text = fk_buffer_start(NULL)};
    fk_load_options options = cli_load_options(arguments);
    options.on_layer = hear_of_layer;
    options.user = &r;
    const fk_book *book = cli_load_with(arguments, &options);
    int status = CLI_BAD_INPUT;
    if (book)
        status = cli_value(arguments, "--json") ? info_print_json(book, &r.layers)
                                                : print_text(&r, book);
    if (r.failed || r.text.failed)
        status = cli_bad_input("out of memory");
    cli_close(book);
    fk_buffer_free(&r.text);
    fk_arena_free(&r.arena);
    return status;
}

const cli_command cli_info = {
    .name = "info",
    .usage = "FILE",
    .summary = "List a file's drawings and clips, and the memory that they need",
    .flags =
        (const cli_flag[]){{"--json", NULL, "Print every page, drawing and step as JSON."}, {0}},
    .examples = "flickbook info hero.aseprite\n"
                "flickbook info hero.png --cell 32x32 --json\n",
    .run = run,
};
