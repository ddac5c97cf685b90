/* Writes a SpriteFrames resource for Godot 4 or Godot 3.
 *
 * An AnimatedSprite has one offset for all its frames, and is centred by default. So every frame
 * gets the same size, with the pivot in its middle. The clear edges are only an AtlasTexture's
 * margin, and take no room on the page. */
#include "book/book.h"
#include "export/clip_table.h"
#include "export/fixed_rate.h"
#include "export/losses.h"

/* Godot 3 repeats frames to make a hold longer. This keeps it to 250 frames a second. */
#define SHORTEST_FRAME (4 * FK_MILLISECOND)

typedef struct resource {
    const fk_book *book;
    fk_buffer out;
    fk_fixed_rate *rates; /* There is one for each clip in Godot 3, and it is NULL in Godot 4. */
} resource;

/* An id is a string in Godot 4, and a number from 1 in Godot 3. */
static void put_id(resource *file, const char *before, int index, const char *after) {
    const char *quote = file->rates ? "" : "\"";
    fk_buffer_print(&file->out, "%s%s%d%s%s", before, quote, index + 1, quote, after);
}

/* Godot takes a relative path from the resource's own folder, wherever that is in the project. */
static bool put_pages(resource *file, const fk_export *job) {
    for (int i = 0; i < fk_page_count(file->book); i++) {
        const char *name = fk_export_page_name(job, i, ".png");
        if (!name)
            return false;
        fk_buffer_print(&file->out,
                        "[ext_resource type=\"%s\" path=", file->rates ? "Texture" : "Texture2D");
        fk_put_quoted(&file->out, FK_SYNTAX_JSON, name);
        put_id(file, " id=", i, "]\n");
    }
    return true;
}

static void put_texture(resource *file, int number) {
    const fk_drawing *drawing = fk_drawing_get(file->book, number);
    fk_area area = drawing->area;
    put_id(file, "\n[sub_resource type=\"AtlasTexture\" id=", number, "]\n");
    put_id(file, "atlas = ExtResource(", drawing->page, ")\n");
    fk_buffer_print(&file->out, "region = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)\n",
                    area.x, area.y, area.width, area.height, drawing->trim_x, drawing->trim_y,
                    drawing->width - area.width, drawing->height - area.height);
}

/* Returns the frames in a second. The shortest hold has the duration 1. */
static double put_timed_frames(resource *file, int clip) {
    const fk_step *steps = fk_clip_steps(file->book, clip);
    int count = fk_clip_get(file->book, clip)->step_count;
    fk_time unit = steps->hold;
    for (int i = 1; i < count; i++)
        unit = FK_MIN(unit, steps[i].hold);
    for (int i = 0; i < count; i++) {
        fk_buffer_print(&file->out, "%s{\"duration\": ", i ? ",\n" : "\n");
        fk_put_number(&file->out, (double)steps[i].hold / (double)unit);
        fk_buffer_print(&file->out, ", \"texture\": ");
        put_id(file, "SubResource(", steps[i].drawing, ")");
        fk_buffer_print(&file->out, "}");
    }
    return (double)FK_SECOND / (double)unit;
}

/* Returns the frames in a second. */
static double put_repeated_frames(resource *file, int clip) {
    const char *separator = "";
    for (int i = 0; i < fk_clip_get(file->book, clip)->step_count; i++) {
        const fk_step *step = fk_step_get(file->book, clip, i);
        for (int64_t left = fk_step_repeats(step, file->rates[clip]); left > 0; left--) {
            fk_buffer_print(&file->out, "%s", separator);
            put_id(file, "SubResource(", step->drawing, ")");
            separator = ", ";
        }
    }
    return fk_frames_per_second(file->rates[clip]);
}

static void put_animation(resource *file, int clip) {
    fk_buffer *out = &file->out;
    fk_buffer_print(out, "%s{\n\"frames\": [", clip ? ", " : "");
    double speed = file->rates ? put_repeated_frames(file, clip) : put_timed_frames(file, clip);
    fk_buffer_print(out, "],\n\"loop\": %s,\n\"name\": %s",
                    fk_clip_repeats(file->book, clip) ? "true" : "false", file->rates ? "" : "&");
    fk_put_quoted(out, FK_SYNTAX_JSON, fk_clip_get(file->book, clip)->name);
    fk_buffer_print(out, ",\n\"speed\": ");
    fk_put_number(out, speed);
    fk_buffer_print(out, "\n}");
}

static void put_frame_steps(fk_literal *literal, const void *user, int clip) {
    const resource *file = user;
    fk_literal_open(literal, "frame_steps", FK_ARRAY);
    for (int i = 0; i < fk_clip_get(file->book, clip)->step_count; i++) {
        const fk_step *step = fk_step_get(file->book, clip, i);
        for (int64_t left = fk_step_repeats(step, file->rates[clip]); left > 0; left--)
            fk_literal_number(literal, NULL, i);
    }
    fk_literal_close(literal);
}

static void put_metadata(resource *file) {
    fk_literal literal = {.out = &file->out};
    if (file->rates) {
        fk_buffer_print(&file->out, "__meta__ = ");
        fk_literal_open(&literal, NULL, FK_TALL_OBJECT);
        fk_put_clip_table(&literal, "clips", file->book,
                          (fk_clip_fields){.of_clip = put_frame_steps, .user = file});
        fk_literal_close(&literal);
    } else {
        fk_buffer_print(&file->out, "metadata/clips = ");
        fk_put_clip_table(&literal, NULL, file->book, (fk_clip_fields){0});
    }
}

static bool write_resource(fk_export *job, fk_fixed_rate *rates) {
    const fk_book *book = job->book;
    resource file = {book, fk_export_buffer(job), rates};
    int load_steps = fk_page_count(book) + fk_drawing_count(book) + 1;
    fk_buffer_print(&file.out,
                    "[gd_resource type=\"SpriteFrames\" load_steps=%d format=%d]\n"
                    "; " FK_EXPORT_MARK "\n\n",
                    load_steps, rates ? 2 : 3);
    bool ok = put_pages(&file, job);
    for (int i = 0; i < fk_drawing_count(book); i++)
        put_texture(&file, i);
    fk_buffer_print(&file.out, "\n[resource]\nanimations = [");
    for (int i = 0; i < fk_clip_count(book); i++)
        put_animation(&file, i);
    fk_buffer_print(&file.out, "]\n");
    put_metadata(&file);
    return fk_export_add(job, ok ? job->path : NULL, &file.out, fk_is_marked) &&
           fk_export_pages(job, NULL);
}

static bool write_godot4(fk_export *job) {
    return write_resource(job, NULL);
}

static bool write_godot3(fk_export *job) {
    int count = fk_clip_count(job->book);
    fk_fixed_rate *rates = fk_arena_take(job->arena, (size_t)count, sizeof *rates);
    if (!rates)
        return false;
    for (int i = 0; i < count; i++)
        rates[i] = fk_clip_fixed_rate(job->book, i, SHORTEST_FRAME);
    fk_export_warn_of_loss(job, "times to the millisecond", fk_rate_is_inexact, rates);
    return write_resource(job, rates);
}

const fk_writer fk_writer_godot = {.name = "godot",
                                   .title = "Godot",
                                   .extension = "tres",
                                   .plain = true,
                                   .keeps = FK_CLIP_TABLE_FEATURES,
                                   .canvas = FK_CANVAS_CENTRED,
                                   .write = write_godot4};

const fk_writer fk_writer_godot3 = {.name = "godot3",
                                    .title = "Godot 3",
                                    .extension = "tres",
                                    .plain = true,
                                    .keeps = FK_CLIP_TABLE_FEATURES,
                                    .canvas = FK_CANVAS_CENTRED,
                                    .write = write_godot3};
