/* Deciding how each image of a folder is cut. A grid's score from the pixels is the logarithm of
 * its odds. What the name says, the image's shape, and its neighbours' choices add to that. */
#include "book/book.h"
#include "import/draft/draft.h"
#include "import/file_names.h"
#include "system/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SCENERY                                                                                    \
    "background backgrounds backdrop bg sky parallax tileset tilesets tile tiles tilemap "         \
    "tilesheet terrain autotile preview mockup screenshot logo font fonts text palette"
#define ODDMENTS "icon icons button buttons deco decor decorations props objects items levels"

/* What each kind of evidence adds to a score. */
enum {
    COUNT_IN_NAME = 40,
    SIZE_IN_NAME = 24,
    SIZE_IN_FOLDER = 5,
    NEIGHBOURS = 6,  /* for each doubling of those that agree */
    PLAIN_STRIP = 3, /* One row with no gutters is how packs mostly come, and more so a long one. */
    LIKE_A_FRAME = -6,  /* Numbered images of one size are mostly frames. */
    ONE_PICTURE = -20,  /* A button or a banner has ends and a middle, which look like frames. */
    LIKE_SCENERY = -14, /* A strip among scenery may be a waterfall. */
};

enum { MOST_FRAMES = 128, LEAST_CELL = 4, GUESSES_KEPT = 8, SAMPLES = 3, REACH = 32, ROUNDS = 2 };

enum { MOST_LAYERS = 12, NARROWEST_BACKGROUND = 128 };

static bool same_grid(fk_grid a, fk_grid b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Only the image's own folder is searched for the word, because a whole pack may be called a tile
 * set. */
static bool says(const fk_entry *entry, const char *words) {
    const char *start = fk_path_base(entry->stem);
    start -= start > entry->stem;
    while (start > entry->stem && start[-1] != '/')
        start--;
    return fk_name_find_word(start, words) != NULL;
}

static bool is_one_picture(const fk_survey *survey) {
    return survey->blob_count == 1 &&
           survey->ink < (int64_t)survey->across.length * survey->down.length;
}

/* Only a grid that leaves nothing over loads with no warning. */
static bool tiles(const fk_image *image, fk_grid grid, int *columns, int *rows) {
    if (!grid.cell_width || !fk_grid_fit(grid, image->width, image->height, columns, rows, NULL))
        return false;
    fk_area last = fk_grid_cell(grid, *columns - 1, *rows - 1);
    return fk_grid_divides(grid, image->width, last.x + last.width) &&
           fk_grid_divides(grid, image->height, last.y + last.height);
}

/* The grid that the file's name states, or a zeroed one. It may not fit. */
static fk_grid stated_grid(const fk_entry *entry, int *weight) {
    const fk_image *image = entry->image;
    int count = fk_name_count(entry->stem, NULL), width, height;
    *weight = COUNT_IN_NAME;
    if (count && image->width % count == 0)
        return (fk_grid){image->width / count, image->height, 0, 0};
    *weight = SIZE_IN_NAME;
    if (!fk_name_size(entry->stem, &width, &height, NULL))
        return (fk_grid){0};
    if (FK_MAX(width, height) >= 2 * LEAST_CELL && FK_MIN(width, height) >= LEAST_CELL)
        return (fk_grid){width, height, 0, 0};
    *weight = SIZE_IN_FOLDER; /* "boom_4x2" counts columns and rows. */
    return (fk_grid){image->width / width, image->height / height, 0, 0};
}

static double own_evidence(const fk_entry *entry, fk_grid grid, int columns, int rows) {
    int weight;
    bool is_stated = same_grid(grid, stated_grid(entry, &weight));
    bool is_strip = (rows == 1 || columns == 1) && !grid.margin && !grid.spacing;
    if (says(entry, SCENERY) && !is_strip)
        return -INFINITY;
    const fk_axis *across = &entry->survey->across;
    /* Frames that touch each other would reach the image's ends too. */
    bool has_free_ends = !across->lines[0].ink && !across->lines[across->length - 1].ink;
    double aspect = (double)entry->image->width / entry->image->height;
    char size[32];
    snprintf(size, sizeof size, "%dx%d", grid.cell_width, grid.cell_height);
    return (is_stated                   ? weight
            : strstr(entry->path, size) ? SIZE_IN_FOLDER
                                        : 0) +
           (is_strip && rows == 1 ? PLAIN_STRIP * fmax(log2(aspect), 1) : 0) +
           (fk_name_find_word(entry->stem, SCENERY) ? LIKE_SCENERY : 0) +
           (!is_stated && is_one_picture(entry->survey) && (columns * rows <= 4 || has_free_ends)
                ? ONE_PICTURE
                : 0) +
           (entry->numbered && entry->numbered->same_size ? LIKE_A_FRAME : 0);
}

static bool consider(fk_draft *draft, fk_entry *entry, fk_grid grid) {
    int columns, rows;
    if (!tiles(entry->image, grid, &columns, &rows) || (columns == 1 && rows == 1))
        return true;
    for (int i = 0; i < entry->candidates.count; i++)
        if (same_grid(entry->candidates.items[i].grid, grid))
            return true;
    fk_candidate added = {grid, 0};
    fk_arena scratch = fk_arena_start(&draft->arena->allocator, &draft->context->error);
    bool ok = fk_score_grid(&scratch, entry->survey, &added);
    fk_arena_free(&scratch);
    added.score += own_evidence(entry, grid, columns, rows);
    return ok && FK_PUSH(draft->arena, &entry->candidates, added);
}

static bool list_candidates(fk_draft *draft, fk_entry *entry) {
    const fk_image *image = entry->image;
    fk_shortlist ranking;
    fk_arena scratch = fk_arena_start(&draft->arena->allocator, &draft->context->error);
    bool ok = fk_rank_grids(&scratch, entry->survey, &ranking);
    fk_arena_free(&scratch);
    int weight;
    fk_grid stated = stated_grid(entry, &weight);
    bool is_one = stated.cell_width == image->width && stated.cell_height == image->height;
    ok = ok &&
         FK_PUSH(draft->arena, &entry->candidates, (fk_candidate){.score = is_one ? weight : 0}) &&
         consider(draft, entry, stated);
    for (int i = 0; ok && i < FK_MIN(ranking.count, GUESSES_KEPT); i++)
        ok = consider(draft, entry, ranking.best[i].grid);
    for (int count = 2; ok && count <= FK_MIN(MOST_FRAMES, image->width / LEAST_CELL); count++)
        ok = consider(draft, entry, (fk_grid){image->width / count, image->height, 0, 0});
    return ok;
}

static bool measure(fk_draft *draft, fk_entry *entry) {
    int weight;
    if (entry->survey)
        return true;
    /* The pixels of a JPEG mislead the guess, so it is cut only if its name asks. */
    if (!entry->document->plain && !stated_grid(entry, &weight).cell_width) {
        entry->is_scenery |= says(entry, SCENERY);
        return true;
    }
    fk_image *image = entry->image;
    if (draft->stated.keyed) {
        const fk_filter *key =
            fk_key_filter(draft->context, draft->stated.key, draft->stated.tolerance);
        image = key ? fk_image_filtered(draft->context, image, key) : NULL;
    }
    const fk_load_options *options = &draft->context->options;
    if (options->on_progress)
        options->on_progress(options->user, "measuring", (int)(entry - draft->entries),
                             (int)(draft->end - draft->entries));
    return image && (entry->survey = fk_arena_take(draft->arena, 1, sizeof *entry->survey)) &&
           fk_image_load(draft->context, image) &&
           fk_survey_take(draft->arena, image, entry->survey) &&
           (entry->survey->ink ? list_candidates(draft, entry)
                               : FK_PUSH(draft->arena, &entry->candidates, (fk_candidate){0}));
}

/* Neighbours. */

/* One character's strips are in one folder, or else in folders side by side. */
static double closeness(const fk_entry *a, const fk_entry *b) {
    if (fk_draft_same_folder(a->file, b->file))
        return 1;
    size_t shared = 0;
    while (a->file[shared] && a->file[shared] == b->file[shared])
        shared++;
    const char *ours = strchr(a->file + shared, '/'), *theirs = strchr(b->file + shared, '/');
    return (!ours || !strchr(ours + 1, '/')) && (!theirs || !strchr(theirs + 1, '/')) ? 0.3 : 0;
}

/* How strongly another image's grid supports this one. An uncut image supports a cell of its own
 * size. */
static double vote(const fk_entry *entry, fk_grid grid, const fk_entry *other) {
    int columns, rows, other_columns, other_rows;
    fk_entry tried = {.image = entry->image, .options.grid = grid};
    if (other == entry || !other->survey || other->is_scenery ||
        !same_grid(fk_entry_grid(&tried, &columns, &rows),
                   fk_entry_grid(other, &other_columns, &other_rows)))
        return 0;
    bool laid_out_alike = (rows == 1 && other_rows == 1) || (columns == 1 && other_columns == 1) ||
                          (rows > 1 && other_rows > 1);
    bool is_cut = other->options.grid.cell_width > 0;
    bool is_fellow =
        entry->numbered && entry->numbered == other->numbered && entry->numbered->same_size;
    if (is_fellow || (!is_cut && grid.cell_width && is_one_picture(entry->survey)))
        return 0;
    return closeness(entry, other) * (laid_out_alike ? 1 : 0.2) * (is_cut ? 1 : 0.5) *
           fmin(0.25 + other->lead / 8, 1);
}

/* Only nearby images in the list get a vote, so that the work is linear in the size of the
 * folder. */
static bool choose(fk_draft *draft, fk_entry *entry, int reach) {
    const fk_entry *first = entry - FK_MIN(reach, entry - draft->entries);
    const fk_entry *end = entry + FK_MIN(reach + 1, draft->end - entry);
    for (const fk_entry *other = first; other < end; other++)
        if (entry->survey->ink && closeness(entry, other) > 0 &&
            !consider(draft, entry, other->options.grid))
            return false;
    fk_candidate best = {.score = -INFINITY}, second = best;
    for (int i = 0; i < entry->candidates.count; i++) {
        fk_candidate tried = entry->candidates.items[i];
        double votes = 0;
        for (const fk_entry *other = first; other < end; other++)
            votes += vote(entry, tried.grid, other);
        tried.score += NEIGHBOURS * log2(1 + votes);
        second = tried.score > best.score ? best : tried.score > second.score ? tried : second;
        best = tried.score > best.score ? tried : best;
    }
    entry->options.grid = best.grid;
    entry->runner_up = second.grid;
    entry->lead = best.score - second.score;
    return true;
}

/* Tiles fill their cells, and a figure does not. */
static bool has_solid_cells(const fk_entry *entry) {
    int columns, rows, used = 0, solid = 0;
    fk_grid grid = fk_entry_grid(entry, &columns, &rows);
    for (int i = 0; i < columns * rows; i++) {
        fk_area cell = fk_grid_cell(grid, i % columns, i / columns);
        int64_t ink = 0;
        for (int y = cell.y; y < cell.y + cell.height; y++)
            for (int x = cell.x; x < cell.x + cell.width; x++)
                ink += fk_survey_colour(entry->survey, x, y) != 0;
        used += ink > 0;
        solid += ink == (int64_t)cell.width * cell.height;
    }
    return solid * 4 > used;
}

static bool decide(fk_draft *draft, fk_entry *entry, int reach) {
    if (!entry->survey || entry->is_settled)
        return true;
    if (!choose(draft, entry, reach))
        return false;
    int columns, rows;
    fk_grid grid = fk_entry_grid(entry, &columns, &rows);
    int weight;
    bool may_be_solid =
        FK_MIN(columns, rows) == 1 && (same_grid(grid, stated_grid(entry, &weight)) ||
                                       (grid.cell_width == grid.cell_height && columns * rows > 2));
    bool is_tile_set = columns * rows > 1 && !may_be_solid && has_solid_cells(entry);
    entry->is_scenery = is_tile_set || (columns * rows == 1 && says(entry, SCENERY));
    if (is_tile_set)
        entry->options.grid = (fk_grid){0};
    return true;
}

/* Each image first decides alone. */
static bool decide_all(fk_draft *draft) {
    for (int round = 0; round <= ROUNDS; round++)
        for (fk_entry *entry = draft->entries; entry < draft->end; entry++)
            if (!decide(draft, entry, round ? REACH : 0))
                return false;
    return true;
}

/* Numbered images. Only a few of them are measured, unless those prove to be strips. */

static bool measure_numbered(fk_draft *draft, const fk_numbered *numbered, int most) {
    int count = FK_MIN(numbered->count, most);
    for (int i = 0; i < count; i++)
        if (!measure(draft, numbered->members[(int64_t)i * numbered->count / count]))
            return false;
    return true;
}

/* Images of one size are decided by the majority. If the sizes differ, one long strip shows that
 * they are not frames. */
static bool are_strips(const fk_numbered *numbered) {
    int cut = 0, whole = 0;
    for (int i = 0; i < numbered->count; i++) {
        const fk_entry *member = numbered->members[i];
        bool is_cut = member->options.grid.cell_width > 0;
        if (is_cut && !numbered->same_size && member->image->width >= 3 * member->image->height)
            return true;
        cut += is_cut;
        whole += !is_cut && member->survey;
    }
    return cut > whole || (cut && cut == whole && !numbered->same_size);
}

/* The layers of a background are not frames, and nor are props of quite different sizes. */
static bool are_stills(const fk_numbered *numbered) {
    const fk_entry *first = numbered->members[0];
    int64_t least = INT64_MAX, most = 0;
    for (int i = 0; i < numbered->count; i++) {
        const fk_image *image = numbered->members[i]->image;
        least = FK_MIN(least, (int64_t)image->width * image->height);
        most = FK_MAX(most, (int64_t)image->width * image->height);
    }
    return numbered->count <= MOST_LAYERS &&
           ((first->is_scenery && first->image->width >= NARROWEST_BACKGROUND) ||
            (numbered->count <= 3 && most > 2 * least));
}

static bool settle_numbered(fk_draft *draft, fk_numbered *numbered) {
    if (are_strips(numbered))
        return !numbered->members[0]->survey || measure_numbered(draft, numbered, numbered->count);
    for (int i = 0; i < numbered->count; i++) {
        fk_entry *member = numbered->members[i];
        member->options.grid = (fk_grid){0};
        member->is_scenery = numbered->members[0]->is_scenery;
        member->is_settled = true;
    }
    fk_entry *first = numbered->members[0];
    if (are_stills(numbered))
        return true;
    return fk_draft_join_frames(draft, numbered) &&
           (first->role != FK_ROLE_FRAMES || !says(first, SCENERY " " ODDMENTS) ||
            fk_draft_doubt(draft, first,
                           "it and %d more are used as frames of one animation, but they may be "
                           "separate pictures",
                           numbered->count - 1));
}

/* Doubts. */

static bool report_doubts(fk_draft *draft, fk_entry *entry) {
    int weight, columns, rows;
    fk_grid stated = stated_grid(entry, &weight), grid = fk_entry_grid(entry, &columns, &rows);
    fk_phrase chosen = fk_describe_grid(entry->options.grid, 0);
    int count = fk_name_count(entry->stem, NULL);
    if (entry->is_scenery || entry->is_settled)
        return true;
    if (count && count != columns * rows)
        return fk_draft_doubt(draft, entry, "guessed %s, but its name says %d frames", chosen.text,
                              count);
    if (weight == SIZE_IN_NAME && stated.cell_width && !same_grid(stated, grid))
        return fk_draft_doubt(draft, entry, "guessed %s, but its name says %dx%d", chosen.text,
                              stated.cell_width, stated.cell_height);
    if (entry->lead < FK_UNSURE)
        return fk_draft_doubt(draft, entry,
                              "guessed %s, but the guess is unsure; the second choice is %s",
                              chosen.text, fk_describe_grid(entry->runner_up, 0).text);
    fk_area *pictures;
    if (columns * rows > 1)
        return true;
    return fk_survey_pictures(draft->arena, entry->survey, &pictures, &count) &&
           (count < 4 || fk_draft_doubt(draft, entry,
                                        "it is left whole, because its %d pictures are not on a "
                                        "grid; run `flickbook init` on this file to cut them",
                                        count));
}

/* If the images beside this one have clear backgrounds, the artist meant this one to be solid. */
static bool has_clear_neighbour(const fk_draft *draft, const fk_entry *entry) {
    const fk_entry *first = entry - FK_MIN(REACH, entry - draft->entries);
    const fk_entry *end = entry + FK_MIN(REACH + 1, draft->end - entry);
    for (const fk_entry *other = first; other < end; other++)
        if (other->image && other->image->pixels && !fk_image_pixel(other->image, 0, 0)[3] &&
            fk_draft_same_folder(entry->file, other->file) &&
            strcmp(fk_path_extension(entry->file), fk_path_extension(other->file)) == 0)
            return true;
    return false;
}

/* Scenery is never keyed, because a sky can surround the rest of the picture as a background does.
 * A still picture's border is usually its outline, so it is keyed only if it is magenta. */
static bool find_key(fk_draft *draft, fk_entry *entry) {
    if (!fk_image_load(draft->context, entry->image))
        return false;
    fk_page page = fk_entry_page(entry);
    if (entry->is_scenery || entry->options.keyed || !entry->document->plain)
        return true;
    fk_draft_key(&page, &entry->options);
    fk_colour key = entry->options.key;
    bool is_evident = key.r == 255 && key.g == 0 && key.b == 255;
    entry->options.keyed &=
        is_evident || entry->role == FK_ROLE_FRAMES || entry->options.grid.cell_width;
    if (!entry->options.keyed || is_evident)
        return true;
    entry->options.keyed = !has_clear_neighbour(draft, entry);
    if (!entry->options.keyed)
        return fk_draft_doubt(
            draft, entry, "its background is kept; add `key #%02x%02x%02x` to make it transparent",
            key.r, key.g, key.b);
    return fk_draft_doubt(
        draft, entry,
        "#%02x%02x%02x seems to be its background, so that colour is made transparent", key.r,
        key.g, key.b);
}

/* With a cell from the user nothing is guessed. Images that it does not fit stay whole. */
static bool apply_stated_grid(fk_draft *draft, fk_entry *entry) {
    int columns, rows;
    if (!tiles(entry->image, draft->stated.grid, &columns, &rows))
        return !draft->stated.grid.cell_width || entry->numbered ||
               fk_draft_doubt(draft, entry,
                              "it is left whole, because the cell does not divide it");
    if (columns * rows > 1)
        entry->options.grid = draft->stated.grid;
    return true;
}

static bool look_at(fk_draft *draft, fk_entry *entry) {
    if (entry->is_scenery)
        return true;
    if (draft->stated.grid.cell_width || draft->stated.whole)
        return apply_stated_grid(draft, entry);
    if (!entry->numbered)
        return measure(draft, entry);
    return entry != entry->numbered->members[0] ||
           measure_numbered(draft, entry->numbered, SAMPLES);
}

bool fk_draft_grids(fk_draft *draft) {
    bool ok = true;
    for (fk_entry *entry = draft->entries; ok && entry < draft->end; entry++)
        ok = entry->role != FK_ROLE_IMAGE || look_at(draft, entry);
    ok = ok && decide_all(draft);
    for (fk_entry *entry = draft->entries; ok && entry < draft->end; entry++)
        if (entry->numbered && entry == entry->numbered->members[0])
            ok = settle_numbered(draft, entry->numbered);
    ok = ok && decide_all(draft);
    for (fk_entry *entry = draft->entries; ok && entry < draft->end; entry++)
        if (entry->image && entry->role != FK_ROLE_NONE)
            ok = find_key(draft, entry) && (!entry->survey || report_doubts(draft, entry));
    return ok;
}
