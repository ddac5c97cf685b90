/* The `layer` statement: its options, and lining its pictures up with those of its source. */
#include "flick/script.h"

#include <string.h>

enum { CELL, MARGIN, SPACING, KEY, TOLERANCE, PIVOT, LAYERS, FOR, AT, BEHIND, RECOLOUR, RECOLOR };
static const char *const names[] = {"cell",      "margin", "spacing",  "key",
                                    "tolerance", "pivot",  "layers",   "for",
                                    "at",        "behind", "recolour", "recolor"};

typedef struct fk_layer_line {
    fk_words words; /* declaring the line takes those up to the path */
    const fk_source *source;
    fk_location location;
    fk_layer_plan layer;

    unsigned given; /* a bit for each option that the line has */
    fk_source_options options;
    const fk_filter *recolouring;
} fk_layer_line;

/* What the lines of one script share. */
typedef struct layering {
    fk_script *script;
    fk_names point_names; /* filled when a line first uses `at` */
} layering;

static bool has(const fk_layer_line *line, int option) {
    return line->given >> option & 1;
}

static bool at_option_or_end(const fk_words *words) {
    return !fk_words_peek(words) || fk_words_find(words, names, FK_COUNT(names)) != FK_NONE;
}

bool fk_script_declare_layer(fk_script *script, fk_words *words) {
    fk_words at_path = *words;
    at_path.next += 2;
    if (at_option_or_end(&at_path))
        return fk_words_fail(
            words,
            "write a layer as `layer SLOT CHOICE PATH`, for example `layer hat crown crown.png`");
    fk_layer_line line = {
        .words = at_path, .source = script->source, .location = script->context->at};
    line.layer.slot = fk_document_add_slot(script->document, words->all[words->next].text);
    line.layer.choice = words->all[words->next + 1].text;
    fk_layer_line *kept = fk_arena_copy(words->arena, &line, 1, sizeof line);
    return kept && line.layer.slot != FK_NONE && FK_PUSH(words->arena, &script->layers, kept);
}

static bool take_behind(fk_words *words, fk_layer_plan *layer) {
    fk_angles angles = {0};
    while (!at_option_or_end(words)) {
        float angle;
        if (!fk_take_facing(words, &angle) || !FK_PUSH(words->arena, &angles, angle))
            return false;
    }
    layer->behind = !angles.count;
    layer->behind_angles = angles.items;
    layer->behind_angle_count = angles.count;
    return true;
}

static fk_image *take_palette(fk_script *script, fk_words *words) {
    if (at_option_or_end(words)) {
        fk_words_fail(words, "`recolour` takes two images, or pairs of colours with no spaces in "
                             "them, such as #e0b090=#70a050");
        return NULL;
    }
    const char *path = fk_words_take_name(words, "a path");
    const fk_document *read =
        script->files.read_source(script->files.user, path, &(fk_source_options){0});
    if (read && !fk_document_is_sheet(read)) {
        fk_words_fail(words, "`recolour` needs one picture, but '%s' has frames of its own", path);
        return NULL;
    }
    return read ? read->frames.items[0]->image : NULL;
}

static const fk_filter *take_recolouring(fk_script *script, fk_words *words) {
    const fk_word *first = fk_words_peek(words);
    if (!first || first->quoted || !strchr(first->text, '=')) {
        fk_image *from = take_palette(script, words);
        fk_image *to = from ? take_palette(script, words) : NULL;
        return to ? fk_palette_filter(script->context, from, to) : NULL;
    }
    FK_LIST(fk_colour_pair) pairs = {0};
    while (!at_option_or_end(words)) {
        fk_colour_pair pair;
        if (!fk_take_colour_pair(words, &pair) || !FK_PUSH(words->arena, &pairs, pair))
            return NULL;
    }
    return fk_recolour_filter(script->context, pairs.items, pairs.count);
}

static bool take_option(fk_script *script, fk_layer_line *line, int option) {
    fk_words *words = &line->words;
    switch (option) {
    case LAYERS:
        return fk_words_take_names(words, names, FK_COUNT(names), "a layer's name",
                                   &line->options.layers, &line->options.layer_count);
    case FOR:
        return (line->layer.clip = fk_script_take_clip(script, words)) != FK_NONE;
    case AT:
        return (line->layer.point = fk_words_take_name(words, "a point's name")) != NULL;
    case BEHIND:
        return take_behind(words, &line->layer);
    case RECOLOUR:
        return (line->recolouring = take_recolouring(script, words)) != NULL;
    default:
        words->next--;
        return fk_take_source_option(words, &line->options);
    }
}

static bool take_options(fk_script *script, fk_layer_line *line) {
    fk_words *words = &line->words;
    while (fk_words_peek(words)) {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a layer");
        option = option == RECOLOR ? RECOLOUR : option;
        if (option == FK_NONE || !fk_words_note_once(words, &line->given, option) ||
            !take_option(script, line, option))
            return false;
    }
    if (has(line, FOR) && has(line, AT))
        return fk_words_fail(words, "a layer cannot have both `for` and `at`");
    if (has(line, PIVOT) && !has(line, AT))
        fk_context_warn(script->context, FK_WARNING_MISTAKE,
                        "a layer is placed by its character's pivot, so `pivot` does nothing "
                        "without `at`");
    return fk_check_no_guess(words, &line->options);
}

static void inherit_options(fk_layer_line *line, const fk_document *read) {
    const fk_source_options *from = &line->source->options;
    fk_source_options *to = &line->options;
    if (!has(line, KEY)) {
        to->keyed = from->keyed;
        to->key = from->key;
        to->tolerance = has(line, TOLERANCE) ? to->tolerance : from->tolerance;
    }
    /* A folder of sheets is cut as a source that is one too. */
    bool is_like_source = fk_document_is_sheet(read) || (read->loose && !line->source->sheet.image);
    if (has(line, AT) || !is_like_source || (has(line, CELL) && !to->grid.cell_width))
        return;
    fk_grid own = to->grid;
    to->grid = from->grid;
    if (has(line, CELL)) {
        to->grid.cell_width = own.cell_width;
        to->grid.cell_height = own.cell_height;
    }
    to->grid.margin = has(line, MARGIN) ? own.margin : to->grid.margin;
    to->grid.spacing = has(line, SPACING) ? own.spacing : to->grid.spacing;
}

static bool is_same_size(const fk_image *a, const fk_image *b) {
    return a->width == b->width && a->height == b->height;
}

/* Checks that a sheet has a place for each of its source's frames, before it is cut. */
static bool check_lines_up(fk_script *script, const fk_layer_line *line, const fk_image *image) {
    fk_context *context = script->context;
    const fk_source *source = line->source;
    const fk_image *body = source->sheet.image;
    fk_grid grid = line->options.grid;
    int columns = 0, rows = 0;
    if (grid.cell_width && source->columns) {
        if (!fk_grid_fit(grid, image->width, image->height, &columns, &rows, NULL))
            columns = 0;
        return columns == source->columns ||
               fk_invalid(
                   context,
                   "the layer's sheet is %dx%d, which is %d columns of %dx%d, but the "
                   "source's is %dx%d, which is %d columns; check the layer's `cell`, or add `for "
                   "CLIP` if its sheet has only one clip, or `at POINT` if it is one picture",
                   image->width, image->height, columns, grid.cell_width, grid.cell_height,
                   body->width, body->height, source->columns);
    }
    if (grid.cell_width || has(line, CELL) || !source->frame_count)
        return true;
    const fk_drawing *frame = &script->document->frames.items[source->first_frame]->drawing;
    bool has_cuts = body && source->is_cut;
    int width = has_cuts ? body->width : frame->width,
        height = has_cuts ? body->height : frame->height;
    return (image->width == width && image->height == height) ||
           (!has_cuts && source->frame_count == 1) ||
           fk_invalid(context,
                      "the layer's sheet is %dx%d, but the source's %s %dx%d; give the layer a "
                      "`cell`, or use `at`",
                      image->width, image->height, has_cuts ? "is" : "frames are", width, height);
}

/* A sheet that is laid out as its source's has the same `cut` lines too. */
static bool repeat_cuts(const fk_script *script, const fk_layer_line *line, fk_document *pictures,
                        fk_source *sheet) {
    const fk_source *source = line->source;
    if (!source->is_cut || !source->sheet.image || !sheet->sheet.image ||
        !is_same_size(source->sheet.image, sheet->sheet.image) ||
        memcmp(&source->options.grid, &line->options.grid, sizeof(fk_grid)) != 0)
        return true;
    for (int i = source->columns * source->rows; i < source->frame_count; i++) {
        fk_area area = script->document->frames.items[source->first_frame + i]->drawing.area;
        if (!fk_document_cut(pictures, sheet, area, &line->options))
            return false;
    }
    return true;
}

/* Reads and cuts the line's file into `pictures`, a document of its own. */
static fk_source *read_pictures(fk_script *script, fk_layer_line *line, const char *path,
                                fk_document *pictures) {
    const fk_document *read = script->files.read_source(script->files.user, path, &line->options);
    if (!read)
        return NULL;
    inherit_options(line, read);
    bool is_overlay = !has(line, FOR) && !has(line, AT);
    if (is_overlay && fk_document_is_sheet(read) &&
        !check_lines_up(script, line, read->frames.items[0]->image))
        return NULL;
    fk_document frames_only = *read;
    frames_only.clips.count = frames_only.rules.count = frames_only.layers.count = 0;
    fk_source *sheet = fk_document_append(pictures, &frames_only, &line->options);
    if (!sheet || (is_overlay && !repeat_cuts(script, line, pictures, sheet)))
        return NULL;
    return sheet->frame_count || fk_invalid(script->context, "'%s' has no frames", path) ? sheet
                                                                                         : NULL;
}

/* The frames that no step can show are left out. They were cut all the same, so they are counted.
 */
static bool add_frames(fk_script *script, const fk_layer_line *line, const fk_document *pictures,
                       int count) {
    if (!fk_context_spend(script->context,
                          (pictures->frames.count - count) * (int64_t)sizeof(fk_frame)))
        return false;
    for (int i = 0; i < count; i++) {
        fk_frame frame = {
            pictures->frames.items[i]->image, pictures->frames.items[i]->drawing, {0}};
        const fk_image *plain = frame.image;
        if (line->recolouring &&
            !(frame.image = fk_image_filtered(script->context, frame.image, line->recolouring)))
            return false;
        frame.image->grid = plain->grid;
        frame.image->named_at = plain->named_at;
        frame.drawing.name = NULL;
        if (!fk_document_add_frame(script->document, frame))
            return false;
    }
    return true;
}

static bool find_point_names(layering *l) {
    const fk_document *document = l->script->document;
    for (int i = 0; i < document->clips.count; i++) {
        const fk_document_clip *clip = &document->clips.items[i];
        for (int k = 0; k < fk_clip_step_total(clip); k++) {
            fk_step step = fk_document_clip_step(document, clip, k);
            if (!fk_script_search(l->script, 1 + (int64_t)step.point_count))
                return false;
            for (int p = 0; p < step.point_count; p++)
                if (!fk_names_set(&l->point_names, &document->context->arena, step.points[p].name,
                                  0))
                    return false;
        }
    }
    return true;
}

static bool check_point(layering *l, const char *name) {
    if (!l->point_names.count && !find_point_names(l))
        return false;
    if (fk_names_find(&l->point_names, name) == FK_NONE)
        fk_context_warn(l->script->context, FK_WARNING_MISTAKE,
                        "no step has a point named '%s', so this layer never shows", name);
    return true;
}

/* How many columns the pictures for a clip have, or 0 if they lack a row for each of its facings.
 */
static int count_columns(fk_script *script, const fk_layer_line *line, const fk_source *sheet) {
    const fk_document_clip *clip = &script->document->clips.items[line->layer.clip];
    const fk_image *image = sheet->sheet.image;
    int sides = fk_clip_sides(clip);
    if (sheet->rows ? sheet->rows == sides : sheet->frame_count % sides == 0)
        return sheet->frame_count / sides;
    if (sheet->rows)
        fk_invalid(script->context,
                   "the layer's sheet is %dx%d, which is %d rows of %dx%d, but clip '%s' needs %d: "
                   "one for each facing; check the layer's `cell`",
                   image->width, image->height, sheet->rows, line->options.grid.cell_width,
                   line->options.grid.cell_height, clip->plan.name, sides);
    else
        fk_invalid(script->context,
                   "the layer's %d frames cannot be shared among the %d facings of clip '%s'",
                   sheet->frame_count, sides, clip->plan.name);
    return 0;
}

static bool add_line(layering *l, fk_layer_line *line) {
    fk_script *script = l->script;
    fk_document *pictures = fk_document_create(script->context);
    const char *path = fk_words_take_name(&line->words, "a path");
    const fk_source *sheet =
        pictures && take_options(script, line) ? read_pictures(script, line, path, pictures) : NULL;
    if (!sheet)
        return false;
    fk_layer_plan *layer = &line->layer;
    layer->first = script->document->frames.count;
    if (has(line, FOR)) {
        int columns = count_columns(script, line, sheet);
        return columns && add_frames(script, line, pictures, sheet->frame_count) &&
               fk_script_add_clip_layer(script, *layer, columns);
    }
    if (!has(line, AT)) {
        layer->over = line->source->first_frame;
        layer->count = FK_MIN(sheet->frame_count, line->source->frame_count);
    }
    return (!has(line, AT) || check_point(l, layer->point)) &&
           add_frames(script, line, pictures, has(line, AT) ? 1 : layer->count) &&
           fk_document_add_layer(script->document, (fk_document_layer){.layer = *layer});
}

bool fk_script_add_layers(fk_script *script) {
    layering l = {.script = script};
    bool ok = fk_script_refit_clip_layers(script);
    for (int i = 0; ok && i < script->layers.count; i++) {
        script->context->at = script->layers.items[i]->location;
        ok = add_line(&l, script->layers.items[i]);
    }
    return ok;
}
