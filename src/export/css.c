/* Writes a style sheet in which <div class="hero" data-clip="walk"> plays a clip.
 *
 * The element has one size for all frames. Its padding makes up for what was trimmed, and its
 * background shows only inside the padding. Each page that a clip needs is a layer of the
 * background, so the browser fetches them all at the start. */
#include "base/text.h"
#include "book/book.h"
#include "export/clip_table.h"
#include "export/losses.h"
#include "export/web.h"
#include "system/path.h"

#include <string.h>

/* Each clip repeats the frames of those that follow it, so a chain must end somewhere. */
enum { LONGEST_CHAIN = 32 };

/* All that plays when a clip is started. */
typedef struct timeline {
    FK_LIST(const fk_step *) steps;
    int loop_from; /* the number of steps if nothing loops */
    FK_LIST(int) pages;
} timeline;

typedef struct style_sheet {
    fk_export *job;
    fk_buffer out;
    timeline line; /* of the clip that is being written */
} style_sheet;

typedef struct chain {
    int clips[LONGEST_CHAIN], count;
    int back_to; /* the place of the clip that follows the last one, or FK_NONE */
    bool cut;
} chain;

static chain follow(const fk_book *book, int clip) {
    chain found = {.back_to = FK_NONE};
    for (; clip != FK_NONE && found.count < LONGEST_CHAIN; clip = fk_clip_get(book, clip)->next) {
        for (found.back_to = found.count - 1; found.back_to != FK_NONE; found.back_to--)
            if (found.clips[found.back_to] == clip)
                return found;
        found.clips[found.count++] = clip;
    }
    found.cut = clip != FK_NONE;
    return found;
}

static bool is_cut(const void *book, int clip) {
    return follow(book, clip).cut;
}

static bool add_step(timeline *line, fk_arena *arena, const fk_step *step) {
    int layer = 0;
    while (layer < line->pages.count && line->pages.items[layer] != step->anchor->page)
        layer++;
    return FK_PUSH(arena, &line->steps, step) &&
           (layer < line->pages.count || FK_PUSH(arena, &line->pages, step->anchor->page));
}

static bool plan_timeline(timeline *line, const fk_export *job, int first) {
    chain played = follow(job->book, first);
    line->steps.count = line->pages.count = 0;
    line->loop_from = FK_NONE;
    for (int place = 0; place < played.count; place++) {
        const fk_clip *clip = fk_clip_get(job->book, played.clips[place]);
        if (place == played.back_to || clip->loop_from != FK_NONE)
            line->loop_from = line->steps.count + FK_MAX(clip->loop_from, 0);
        for (int i = 0; i < clip->step_count; i++)
            if (!add_step(line, job->arena, fk_step_get(job->book, played.clips[place], i)))
                return false;
    }
    if (line->loop_from == FK_NONE)
        line->loop_from = line->steps.count;
    return true;
}

/* Escapes every ASCII character but letters, digits, '_' and those in `safe`. */
static void put_escaped(fk_buffer *out, const char *text, const char *safe) {
    for (; *text; text++) {
        bool letter = (unsigned char)*text > 127 || fk_is_letter(*text);
        if (letter || fk_is_digit(*text) || *text == '_' || strchr(safe, *text))
            fk_buffer_append(out, text, 1);
        else
            fk_buffer_print(out, "\\%x ", (unsigned)*text);
    }
}

static void put_string(fk_buffer *out, const char *text) {
    fk_buffer_print(out, "\"");
    put_escaped(out, text, " %+,-./:");
    fk_buffer_print(out, "\"");
}

/* The class is the file's name. Spaces would part it into several classes, so they become '-'. */
static void put_class(style_sheet *css) {
    const char *name = fk_path_base(css->job->stem);
    if (fk_is_digit(*name) || *name == '-')
        fk_buffer_print(&css->out, "\\%x ", (unsigned)*name++);
    for (; *name; name++)
        put_escaped(&css->out, (char[]){(char)(*name == ' ' ? '-' : *name), 0}, "-");
}

/* A browser does not restart an animation whose name stays, so no two clips share keyframes. */
static void put_keyframes_name(style_sheet *css, const char *clip, int from) {
    put_class(css);
    fk_buffer_print(&css->out, "%s", from ? "_then-" : "-");
    put_escaped(&css->out, clip, "-");
}

/* The layers of the other pages are moved out of sight. */
static void put_picture(style_sheet *css, const fk_drawing *drawing) {
    fk_area area = drawing->area;
    fk_buffer_print(&css->out,
                    "padding: %dpx %dpx %dpx %dpx; background-position:", drawing->trim_y,
                    drawing->width - drawing->trim_x - area.width,
                    drawing->height - drawing->trim_y - area.height, drawing->trim_x);
    for (int i = 0; i < css->line.pages.count; i++) {
        bool shown = css->line.pages.items[i] == drawing->page;
        fk_buffer_print(&css->out, "%s %dpx %dpx", i ? "," : "",
                        shown ? -area.x : 2 * drawing->width, shown ? -area.y : 0);
    }
    fk_buffer_print(&css->out, ";");
}

static double milliseconds_between(const timeline *line, int from, int to) {
    double total = 0;
    for (int i = from; i < to; i++)
        total += (double)line->steps.items[i]->hold;
    return total / (double)FK_SECOND * 1000;
}

static void put_keyframes(style_sheet *css, const char *clip, int from, int to) {
    if (from == to)
        return;
    fk_buffer_print(&css->out, "@keyframes ");
    put_keyframes_name(css, clip, from);
    fk_buffer_print(&css->out, " {\n");
    double length = milliseconds_between(&css->line, from, to), start = 0;
    for (int i = from; i < to; i++) {
        fk_buffer_print(&css->out, "  ");
        fk_put_float(&css->out, (float)(100 * start / length));
        fk_buffer_print(&css->out, "%%%s { ", i == to - 1 ? ", 100%" : "");
        put_picture(css, css->line.steps.items[i]->anchor);
        fk_buffer_print(&css->out, " }\n");
        start += fk_milliseconds(css->line.steps.items[i]->hold);
    }
    fk_buffer_print(&css->out, "}\n");
}

/* The loop waits for what plays before it, and wins from then on because it is listed later. */
static void put_animation(style_sheet *css, const char *clip, int from, int to) {
    if (from == to)
        return;
    fk_buffer_print(&css->out, "%s ", from ? "," : "");
    put_keyframes_name(css, clip, from);
    fk_buffer_print(&css->out, " ");
    fk_put_number(&css->out, milliseconds_between(&css->line, from, to));
    fk_buffer_print(&css->out, "ms step-end ");
    fk_put_number(&css->out, milliseconds_between(&css->line, 0, from));
    fk_buffer_print(&css->out, "ms %s", from == css->line.loop_from ? "infinite" : "forwards");
}

static bool put_images(style_sheet *css) {
    fk_buffer_print(&css->out, "  background-image:");
    for (int i = 0; i < css->line.pages.count; i++) {
        const char *url = fk_export_page_url(css->job, css->line.pages.items[i], ".png");
        if (!url)
            return false;
        fk_buffer_print(&css->out, "%s url(", i ? "," : "");
        put_string(&css->out, url);
        fk_buffer_print(&css->out, ")");
    }
    fk_buffer_print(&css->out, ";\n");
    return true;
}

/* The rule has the first picture too, for a page that turns animations off. */
static bool put_clip(style_sheet *css, int clip) {
    const char *name = fk_clip_get(css->job->book, clip)->name;
    timeline *line = &css->line;
    fk_buffer_print(&css->out, "\n.");
    put_class(css);
    fk_buffer_print(&css->out, "[data-clip=");
    put_string(&css->out, name);
    fk_buffer_print(&css->out, "] {\n");
    if (!plan_timeline(line, css->job, clip) || !put_images(css))
        return false;
    fk_buffer_print(&css->out, "  ");
    put_picture(css, fk_clip_steps(css->job->book, clip)->anchor);
    fk_buffer_print(&css->out, "\n  animation:");
    put_animation(css, name, 0, line->loop_from);
    put_animation(css, name, line->loop_from, line->steps.count);
    fk_buffer_print(&css->out, ";\n}\n");
    put_keyframes(css, name, 0, line->loop_from);
    put_keyframes(css, name, line->loop_from, line->steps.count);
    return true;
}

static void put_element(style_sheet *css, const fk_drawing *canvas) {
    fk_vec2 origin = fk_drawing_origin(canvas);
    fk_buffer_print(&css->out, "\n.");
    put_class(css);
    fk_buffer_print(&css->out, " {\n  --pivot-x: ");
    fk_put_float(&css->out, origin.x);
    fk_buffer_print(&css->out, "px;\n  --pivot-y: ");
    fk_put_float(&css->out, origin.y);
    fk_buffer_print(&css->out,
                    "px;\n  display: inline-block;\n  flex: none;\n  box-sizing: border-box;\n"
                    "  width: %dpx;\n  height: %dpx;\n  background: no-repeat content-box;\n%s}\n",
                    canvas->width, canvas->height,
                    canvas->has_pivot ? "  transform-origin: var(--pivot-x) var(--pivot-y);\n"
                                      : "");
}

static bool write_css(fk_export *job) {
    style_sheet css = {.job = job, .out = fk_export_buffer(job)};
    fk_export_warn_of_loss(job, "a chain of more than 32 clips", is_cut, job->book);
    fk_buffer_print(&css.out, "@charset \"UTF-8\";\n/* " FK_EXPORT_MARK " */\n");
    put_element(&css, fk_clip_steps(job->book, 0)->anchor);
    bool ok = true;
    for (int i = 0; ok && i < fk_clip_count(job->book); i++)
        ok = put_clip(&css, i);
    return fk_export_add(job, ok ? job->path : NULL, &css.out, fk_is_marked) &&
           fk_export_pages(job, NULL);
}

const fk_writer fk_writer_css = {.name = "css",
                                 .title = "CSS",
                                 .extension = "css",
                                 .plain = true,
                                 .keeps = FK_FEATURE_INTRODUCTION | FK_FEATURE_NEXT_CLIP |
                                          FK_FEATURE_TICK,
                                 .canvas = FK_CANVAS_OF_BOOK,
                                 .write = write_css};
