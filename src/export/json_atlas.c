/* Writes a book in TexturePacker's hash form, with Pixi's animations and Aseprite's durations and
 * tags. Each page is a JSON file and a PNG.
 *
 * The form has one duration for each frame, a list of frames for each clip, and a tag for those
 * clips that play a run of frames in a regular way. Aseprite counts a tag's frames by their places,
 * and Phaser takes those numbers for names. So a frame may be listed again under its number. */
#include "base/text.h"
#include "book/book.h"
#include "book/unroll.h"
#include "export/earlier_images.h"
#include "export/losses.h"
#include "export/whole_clips.h"
#include "system/path.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define APP "Flickbook"

/* The longest hold that our own reader accepts is a little over four hours. */
#define LONGEST_HOLD ((1 << 24) * FK_MILLISECOND)

/* With this many digits, every hold reads back exactly, and all C libraries print the same text. */
enum { DIGITS = 15 };

typedef struct json_frame {
    const char *name;          /* unique */
    const fk_drawing *drawing; /* with the frame's own pivot */
    int index;                 /* among its page's frames */
    fk_time hold;              /* 0 if no clip shows it */
} json_frame;

typedef struct json_clip {
    int page; /* whose file lists it, which is the first if the clip is split over several */
    bool split, tagged;
    fk_span tag; /* counted as `index` is */
} json_clip;

typedef struct atlas {
    fk_export *job;
    json_frame *frames; /* There is one for each drawing, and then one for each further pivot. */
    int frame_count;
    int *step_frames; /* for each of the book's steps, its frame */
    json_clip *clips;
    json_t **pages;
    fk_names names;   /* of the frames */
    fk_names further; /* the further frames, by drawing and pivot */
    int *tag_ends;    /* for each page, the place after the last frame that a tag covers */
} atlas;

static const int *frames_of(const atlas *plan, int clip) {
    return &plan->step_frames[plan->job->book->clips.items[clip].first_step];
}

static bool pivots_match(const fk_drawing *a, const fk_drawing *b) {
    return a->has_pivot == b->has_pivot && a->pivot.x == b->pivot.x && a->pivot.y == b->pivot.y;
}

/* Returns FK_NONE if memory runs out. Adding 0 turns a pivot of -0 into 0. */
static int further_frame(atlas *plan, const fk_step *step) {
    const fk_drawing *anchor = step->anchor;
    char key[64];
    snprintf(key, sizeof key, "%d %d %.9g %.9g", step->drawing, anchor->has_pivot,
             anchor->pivot.x + 0.0, anchor->pivot.y + 0.0);
    int known = fk_names_find(&plan->further, key);
    if (known != FK_NONE)
        return known;
    fk_arena *arena = plan->job->arena;
    const char *copy = fk_arena_text(arena, key, strlen(key));
    return copy && fk_names_set(&plan->further, arena, copy, plan->frame_count)
               ? plan->frame_count++
               : FK_NONE;
}

/* A frame's first use gives its time and its pivot. Another pivot takes a further frame. */
static int plan_step(atlas *plan, const fk_step *step) {
    const json_frame *first = &plan->frames[step->drawing];
    bool fits = !first->hold || pivots_match(first->drawing, step->anchor);
    int number = fits ? step->drawing : further_frame(plan, step);
    if (number == FK_NONE)
        return FK_NONE;
    json_frame *frame = &plan->frames[number];
    if (!frame->hold)
        *frame = (json_frame){.drawing = step->anchor, .hold = FK_MIN(step->hold, LONGEST_HOLD)};
    return number;
}

static bool plan_frames(atlas *plan, const fk_book *book, fk_arena *arena) {
    fk_names uses = {0};
    int *listed = fk_arena_take(arena, (size_t)book->pages.count, sizeof *listed);
    if (!listed || !fk_names_set(&uses, arena, "__proto__", 1)) /* JavaScript drops that key. */
        return false;
    for (; plan->frame_count < book->drawings.count; plan->frame_count++)
        plan->frames[plan->frame_count].drawing = fk_drawing_get(book, plan->frame_count);
    for (int i = 0; i < book->steps.count; i++)
        if (!book->steps.items[i].facing &&
            (plan->step_frames[i] = plan_step(plan, &book->steps.items[i])) == FK_NONE)
            return false;
    for (json_frame *frame = plan->frames; frame < plan->frames + plan->frame_count; frame++) {
        frame->index = listed[frame->drawing->page]++;
        if (!(frame->name = fk_unique_name(&uses, arena, frame->drawing->name, '.')) ||
            !fk_names_set(&plan->names, arena, frame->name, (int)(frame - plan->frames)))
            return false;
    }
    return true;
}

/* The frame that a tag shows at a step, however long it plays. */
static int frame_at(fk_span tag, int step) {
    int length = tag.last - tag.first + 1, lap = FK_MAX(tag.pingpong ? 2 * length - 2 : length, 1);
    int along = step % lap < length ? step % lap : lap - step % lap;
    return tag.reverse ? tag.last - along : tag.first + along;
}

/* Sets the tag's passes, and says whether it then plays just as the clip does. */
static bool fit_tag(const atlas *plan, const fk_clip *clip, const int *frames, fk_span *tag) {
    int count = clip->step_count, pass = tag->last - tag->first + !tag->pingpong;
    if (!pass)
        return false;
    for (int i = 0; i < count; i++)
        if (plan->frames[frames[i]].index != frame_at(*tag, i))
            return false;
    if (clip->loop_from != FK_NONE)
        return count == (tag->pingpong ? 2 * pass : pass);
    tag->passes = (count - tag->pingpong) / pass;
    return (count - tag->pingpong) % pass == 0;
}

static json_clip plan_clip(const atlas *plan, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number);
    const int *frames = frames_of(plan, number);
    int page = plan->frames[*frames].drawing->page, start = plan->frames[*frames].index;
    fk_span tag = {.first = start, .last = start};
    for (int i = 1; i < clip->step_count; i++) {
        if (plan->frames[frames[i]].drawing->page != page)
            return (json_clip){.split = true};
        tag.first = FK_MIN(tag.first, plan->frames[frames[i]].index);
        tag.last = FK_MAX(tag.last, plan->frames[frames[i]].index);
    }
    tag.reverse = start != tag.first;
    bool tagged = fit_tag(plan, clip, frames, &tag);
    if (!tagged) {
        tag.pingpong = true;
        tag.passes = 0;
        tagged = fit_tag(plan, clip, frames, &tag);
    }
    return (json_clip){.page = page, .tagged = tagged, .tag = tag};
}

/* Aseprite plays a tag that lies inside another in its own way, which would change the outer clip.
 * `ends` holds, by frame, the least end of such a tag that starts there, counted from 1. */
static bool holds_odd_tag(const atlas *plan, const fk_book *book, int clip, const int *ends) {
    fk_span tag = plan->clips[clip].tag;
    for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++) {
        int frame = frames_of(plan, clip)[i];
        int last = plan->frames[frame].index == tag.first ? tag.last - 1 : tag.last;
        if (ends[frame] && ends[frame] - 1 <= last)
            return true;
    }
    return false;
}

/* To a tag that goes backwards, even a plain tag inside it is an odd one. */
static bool drop_outer_tags(atlas *plan, const fk_book *book, fk_arena *arena) {
    int *odd_ends = fk_arena_take(arena, (size_t)plan->frame_count, sizeof(int));
    int *any_ends = fk_arena_take(arena, (size_t)plan->frame_count, sizeof(int));
    if (!odd_ends || !any_ends)
        return false;
    for (int i = 0; i < book->clips.count; i++) {
        fk_span tag = plan->clips[i].tag;
        if (!plan->clips[i].tagged)
            continue;
        int start = frames_of(plan, i)[tag.reverse ? tag.last - tag.first : 0];
        bool odd = tag.reverse || tag.pingpong || tag.passes > 1;
        if (!any_ends[start] || tag.last < any_ends[start])
            any_ends[start] = tag.last + 1;
        if (odd && (!odd_ends[start] || tag.last < odd_ends[start]))
            odd_ends[start] = tag.last + 1;
    }
    for (int i = 0; i < book->clips.count; i++) {
        json_clip *clip = &plan->clips[i];
        bool goes_back = clip->tag.reverse || clip->tag.pingpong;
        clip->tagged =
            clip->tagged && !holds_odd_tag(plan, book, i, goes_back ? any_ends : odd_ends);
    }
    return true;
}

static bool plan_atlas(atlas *plan) {
    const fk_book *book = plan->job->book;
    fk_arena *arena = plan->job->arena;
    size_t steps = (size_t)book->steps.count, most_frames = (size_t)book->drawings.count + steps;
    plan->frames = fk_arena_take(arena, most_frames, sizeof *plan->frames);
    plan->step_frames = fk_arena_take(arena, steps, sizeof *plan->step_frames);
    plan->clips = fk_arena_take(arena, (size_t)book->clips.count, sizeof *plan->clips);
    plan->tag_ends = fk_arena_take(arena, (size_t)book->pages.count, sizeof *plan->tag_ends);
    if (!plan->frames || !plan->tag_ends || !plan->step_frames || !plan->clips ||
        !plan_frames(plan, book, arena))
        return false;
    for (int i = 0; i < book->clips.count; i++)
        plan->clips[i] = plan_clip(plan, book, i);
    if (!drop_outer_tags(plan, book, arena))
        return false;
    for (const json_clip *clip = plan->clips; clip < plan->clips + book->clips.count; clip++)
        if (clip->tagged)
            plan->tag_ends[clip->page] = FK_MAX(plan->tag_ends[clip->page], clip->tag.last + 1);
    return true;
}

typedef struct number_name {
    char text[16];
} number_name;

static number_name name_of_place(const json_frame *frame) {
    number_name name;
    snprintf(name.text, sizeof name.text, "%d", frame->index);
    return name;
}

/* Finds the frame, on any page, whose name is this frame's number. Returns FK_NONE if there is
 * none. */
static int namesake(const atlas *a, int frame) {
    return fk_names_find(&a->names, name_of_place(&a->frames[frame]).text);
}

static bool misleads_phaser(const void *user, int clip) {
    const atlas *a = user;
    for (int i = 0; a->clips[clip].tagged && i < fk_clip_get(a->job->book, clip)->step_count; i++) {
        int frame = frames_of(a, clip)[i];
        if (namesake(a, frame) != FK_NONE && namesake(a, frame) != frame)
            return true;
    }
    return false;
}

static bool lacks_tag(const void *user, int clip) {
    return !((const atlas *)user)->clips[clip].tagged;
}

static bool loses_times(const void *user, int clip) {
    const atlas *a = user;
    const fk_step *steps = fk_clip_steps(a->job->book, clip);
    for (int i = 0; i < fk_clip_get(a->job->book, clip)->step_count; i++)
        if (steps[i].hold != a->frames[frames_of(a, clip)[i]].hold)
            return true;
    return false;
}

static bool loses_ending(const void *user, int clip) {
    const atlas *a = user;
    return fk_clip_get(a->job->book, clip)->loop_from == FK_NONE && !a->clips[clip].tagged;
}

static bool is_split(const void *user, int clip) {
    return ((const atlas *)user)->clips[clip].split;
}

static void warn_of_losses(const atlas *a) {
    fk_export_warn_of_features(a->job);
    fk_export_warn_of_loss(a->job, "two durations for one frame, or a duration of over four hours",
                           loses_times, a);
    fk_export_warn_of_loss(a->job, "the ending of a clip that has no frameTags entry", loses_ending,
                           a);
    fk_export_warn_of_loss(a->job,
                           "an animation over several pages, except as a list of names in the "
                           "first file (use --format pixi)",
                           is_split, a);
    fk_export_warn_of_loss(
        a->job,
        "a frameTags entry for frames that are not consecutive (--format phaser needs none)",
        lacks_tag, a);
    fk_export_warn_of_loss(
        a->job, "frame numbers that Phaser reads correctly on several pages (use --format phaser)",
        misleads_phaser, a);
}

static const char *json_path(const atlas *a, int page) {
    return fk_export_page_path(a->job, page, fk_path_extension(a->job->path));
}

static json_t *file_name(const char *path) {
    return path ? json_string(fk_path_base(path)) : NULL;
}

static json_t *member(const atlas *a, int page, const char *key) {
    return json_object_get(a->pages[page], key);
}

static bool start_page(atlas *a, int number) {
    const fk_book *book = a->job->book;
    const fk_page *page = fk_page_get(book, number);
    a->pages[number] = json_pack("{s{ss so ss s{sisi} ss s[]} s{} s{}}", "meta", "app", APP,
                                 "image", file_name(fk_export_page_path(a->job, number, ".png")),
                                 "format", "RGBA8888", "size", "w", page->width, "h", page->height,
                                 "scale", "1", "frameTags", "frames", "animations");
    if (number || book->pages.count == 1)
        return a->pages[number] != NULL;
    json_t *others = json_array();
    bool ok = !json_object_set_new(member(a, 0, "meta"), "related_multi_packs", others);
    for (int i = 1; ok && i < book->pages.count; i++)
        ok = !json_array_append_new(others, file_name(json_path(a, i)));
    return ok;
}

static json_t *rectangle(int x, int y, int width, int height) {
    return json_pack("{sisisisi}", "x", x, "y", y, "w", width, "h", height);
}

static json_t *duration(fk_time hold) {
    fk_time per_ms = FK_MILLISECOND;
    return hold % per_ms ? json_real((double)hold / (double)per_ms) : json_integer(hold / per_ms);
}

/* Pixi calls the pivot an anchor. */
static bool add_pivot(json_t *frame, const fk_drawing *drawing) {
    json_t *pivot = json_pack("{sfsf}", "x", (double)drawing->pivot.x / drawing->width, "y",
                              (double)drawing->pivot.y / drawing->height);
    return !json_object_set_new(frame, "pivot", pivot) && !json_object_set(frame, "anchor", pivot);
}

static bool add_frame(atlas *a, int number) {
    json_frame planned = a->frames[number];
    const fk_drawing *drawing = planned.drawing;
    fk_area part = fk_drawing_trimmed(drawing);
    json_t *frame =
        json_pack("{so sb sb so s{sisi}}", "frame",
                  rectangle(drawing->area.x, drawing->area.y, part.width, part.height), "rotated",
                  drawing->turn != FK_TURN_NONE, "trimmed",
                  part.width != drawing->width || part.height != drawing->height,
                  "spriteSourceSize", rectangle(part.x, part.y, part.width, part.height),
                  "sourceSize", "w", drawing->width, "h", drawing->height);
    return !json_object_set_new(member(a, drawing->page, "frames"), planned.name, frame) &&
           (!planned.hold || !json_object_set_new(frame, "duration", duration(planned.hold))) &&
           (!drawing->has_pivot || add_pivot(frame, drawing));
}

static bool add_alias(atlas *a, int number) {
    const json_frame *frame = &a->frames[number];
    if (frame->index >= a->tag_ends[frame->drawing->page] || namesake(a, number) != FK_NONE)
        return true;
    json_t *frames = member(a, frame->drawing->page, "frames");
    json_t *alias = json_copy(json_object_get(frames, frame->name));
    return !json_object_set_new(frames, name_of_place(frame).text, alias) &&
           !json_object_set_new(alias, "aliasOf", json_string(frame->name));
}

static bool add_tag(json_t *tags, const char *name, fk_span span) {
    static const char *const directions[2][2] = {{"forward", "reverse"},
                                                 {"pingpong", "pingpong_reverse"}};
    json_t *tag = json_pack("{sssisiss}", "name", name, "from", span.first, "to", span.last,
                            "direction", directions[span.pingpong][span.reverse]);
    return !json_array_append_new(tags, tag) &&
           (!span.passes || !json_object_set_new(tag, "repeat", json_sprintf("%d", span.passes)));
}

static bool add_clip(atlas *a, int number) {
    const fk_book *book = a->job->book;
    const fk_clip *clip = fk_clip_get(book, number);
    json_clip planned = a->clips[number];
    json_t *names = json_array();
    bool ok = !json_object_set_new(member(a, planned.page, "animations"), clip->name, names);
    for (int i = 0; ok && i < clip->step_count; i++) {
        const char *name = a->frames[frames_of(a, number)[i]].name;
        ok = !json_array_append_new(names, json_string(name));
    }
    json_t *tags = json_object_get(member(a, planned.page, "meta"), "frameTags");
    return ok && (!planned.tagged || add_tag(tags, clip->name, planned.tag));
}

static bool describe(atlas *a) {
    const fk_book *book = a->job->book;
    bool ok = true;
    for (int i = 0; ok && i < book->pages.count; i++)
        ok = start_page(a, i);
    for (int i = 0; ok && i < a->frame_count; i++)
        ok = add_frame(a, i);
    for (int i = 0; ok && i < a->frame_count; i++)
        ok = add_alias(a, i);
    for (int i = 0; ok && i < book->clips.count; i++)
        ok = add_clip(a, i);
    return ok || fk_fail_memory(a->job->arena->error);
}

static int append_text(const char *text, size_t size, void *buffer) {
    fk_buffer_append(buffer, text, size);
    return 0;
}

/* Gives the size of the page that an earlier atlas describes. The JSON is parsed, since a formatter
 * may have rewritten it. */
static bool read_earlier_atlas(const fk_old_file *old, int *width, int *height) {
    json_t *root = json_loadb(old->bytes, old->size, 0, NULL);
    const char *app = NULL;
    bool ours = json_unpack(root, "{s{ss s{sisi}}}", "meta", "app", &app, "size", "w", width, "h",
                            height) == 0 &&
                strcmp(app, APP) == 0;
    json_decref(root);
    return ours;
}

static bool is_earlier_atlas(const fk_old_file *old) {
    static const char start[] = "{\n \"meta\": {\n  \"app\": \"" APP "\"";
    return strncmp(old->bytes, start, strlen(start)) == 0 ||
           read_earlier_atlas(old, &(int){0}, &(int){0});
}

/* A page may have been through an optimiser, so the atlas beside it is asked first. */
static bool is_earlier_page(const fk_old_file *old) {
    const char *stem = fk_path_stem(old->arena, old->path);
    fk_old_file json =
        fk_old_file_read(old->arena, stem ? fk_arena_print(old->arena, "%s.json", stem) : NULL);
    int width, height, listed_width, listed_height;
    return (json.bytes && read_earlier_atlas(&json, &listed_width, &listed_height) &&
            fk_old_png_size(old, &width, &height) && width == listed_width &&
            height == listed_height) ||
           fk_is_own_png(old);
}

static bool add_json_file(const atlas *a, int page) {
    fk_buffer out = fk_export_buffer(a->job);
    size_t style = JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS);
    if (json_dump_callback(a->pages[page], append_text, &out, style))
        out.failed = true;
    fk_buffer_print(&out, "\n");
    return fk_export_add(a->job, json_path(a, page), &out, is_earlier_atlas);
}

static bool add_files(fk_export *job) {
    int count = fk_page_count(job->book);
    atlas a = {.job = job, .pages = fk_arena_take(job->arena, (size_t)count, sizeof(json_t *))};
    if (!a.pages || !plan_atlas(&a))
        return false;
    warn_of_losses(&a);
    bool ok = describe(&a) && fk_export_pages(job, is_earlier_page);
    for (int i = 0; i < count; i++) {
        ok = ok && add_json_file(&a, i);
        json_decref(a.pages[i]);
    }
    if (ok)
        fk_export_find_leftovers(job, fk_path_extension(job->path), is_earlier_atlas);
    return ok;
}

static bool has_split_clip(const fk_book *book) {
    for (int i = 0; i < fk_clip_count(book); i++)
        if (fk_clip_is_split(book, i))
            return true;
    return false;
}

static bool write_atlas(fk_export *job) {
    const char *name = fk_path_base(job->path);
    if (fk_text_valid_length(name, strlen(name)) != strlen(name))
        return fk_fail(job->arena->error, FK_ERROR_INVALID,
                       "%s: JSON must name its image, so this name must be UTF-8", job->path);
    if (!has_split_clip(job->book))
        return add_files(job);
    const fk_book *packed = job->book;
    fk_book *whole = fk_make_clips_whole(job); /* Pixi looks for a clip's frames on one page. */
    job->book = whole;
    bool ok = whole && add_files(job);
    job->book = packed;
    fk_book_free(whole);
    return ok;
}

const fk_writer fk_writer_json = {.name = "json",
                                  .title = "JSON",
                                  .native = true,
                                  .turns = true,
                                  .extension = "json",
                                  .plain = true,
                                  .write = write_atlas};
