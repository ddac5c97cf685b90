/* Writing a folder's entries as the text of a .flick. */
#include "flick/write.h"

#include "book/book.h"
#include "import/draft/draft.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_FOR_A_FOLDER = 3, LINE_WIDTH = 96 };

typedef struct writer {
    fk_draft *draft;
    fk_buffer *out;
    const char *prefix; /* the user's, or "" */
    fk_names clips;     /* that are taken */
} writer;

static bool put_source(writer *w, const char *file, fk_source_options options) {
    const char *path = fk_arena_print(w->draft->arena, "%s%s", w->draft->from_flick, file);
    if (path)
        fk_flick_put_source(w->out, *path ? path : "./", &options);
    if (path && options.hold && !w->out->failed) {
        w->out->size--; /* The hold goes before the end of the line. */
        fk_buffer_print(w->out, " ");
        fk_flick_put_hold(w->out, options.hold, options.in_ticks);
        fk_buffer_print(w->out, "\n");
    }
    return path != NULL;
}

/* Starts a clip's line. A row or an atlas may have taken its name, so it is made unique here. */
static bool put_clip(writer *w, const fk_entry *entry, int row) {
    fk_arena *arena = w->draft->arena;
    const char *name = row == FK_NONE
                           ? fk_arena_print(arena, "%s%s", w->prefix, entry->name)
                           : fk_arena_print(arena, "%s%s/row%d", w->prefix, entry->name, row);
    if (!name || !(name = fk_unique_name(&w->clips, arena, name, '.')))
        return false;
    fk_buffer_print(w->out, "clip ");
    fk_flick_put_word(w->out, name);
    return true;
}

/* Sheets. */

static bool is_blank(const fk_entry *entry, fk_area cell) {
    const fk_colour *key = entry->options.keyed ? &entry->options.key : NULL;
    for (int y = cell.y; y < cell.y + cell.height; y++)
        for (int x = cell.x; x < cell.x + cell.width; x++) {
            const uint8_t *pixel = fk_image_pixel(entry->image, x, y);
            if (pixel[3] && !(key && memcmp(pixel, key, 3) == 0))
                return false;
        }
    return true;
}

static fk_area cell_at(const fk_entry *entry, int index) {
    int columns, rows;
    fk_grid grid = fk_entry_grid(entry, &columns, &rows);
    return fk_grid_cell(grid, index % columns, index / columns);
}

/* Counts some cells without the blank ones at their end. */
static int count_filled(const fk_entry *entry, int first, int count) {
    while (count && is_blank(entry, cell_at(entry, first + count - 1)))
        count--;
    return count;
}

static double difference(const fk_entry *entry, int one, int other) {
    fk_area a = cell_at(entry, one), b = cell_at(entry, other);
    double sum = 0;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++) {
            const uint8_t *p = fk_image_pixel(entry->image, a.x + x, a.y + y);
            const uint8_t *q = fk_image_pixel(entry->image, b.x + x, b.y + y);
            for (int channel = 0; channel < 3; channel++)
                sum += abs(p[channel] * p[3] - q[channel] * q[3]) + 255 * abs(p[3] - q[3]);
        }
    return sum;
}

/* An explosion runs on from the end of one row to the start of the next. In a character's sheet,
 * each row is a loop that comes back to its own start. */
static bool runs_on(const fk_entry *entry, int columns, int rows) {
    double onward = 0, back = 0, along = 0;
    for (int next = columns; next < columns * rows; next += columns) {
        if (count_filled(entry, next - columns, columns) < columns)
            return !count_filled(entry, next, columns * rows - next) && onward < back;
        onward += difference(entry, next - 1, next);
        back += difference(entry, next - 1, next - columns);
        along += difference(entry, next - 2, next - 1);
    }
    return onward < back && onward < 2 * along;
}

static bool put_sheet(writer *w, const fk_entry *entry) {
    int columns, rows;
    fk_entry_grid(entry, &columns, &rows);
    if (columns == 1 || rows == 1 || runs_on(entry, columns, rows)) {
        int count = count_filled(entry, 0, columns * rows);
        if (!put_clip(w, entry, FK_NONE))
            return false;
        if (count && count < columns * rows)
            fk_buffer_print(w->out, "  frames 0-%d", count - 1);
        fk_buffer_print(w->out, "\n");
        return true;
    }
    for (int row = 0; row < rows; row++) {
        if (!count_filled(entry, row * columns, columns))
            continue;
        if (!put_clip(w, entry, row))
            return false;
        fk_buffer_print(w->out, "  row %d\n", row);
    }
    return true;
}

/* Other entries. */

static bool put_frames(writer *w, const fk_entry *entry) {
    const fk_numbered *numbered = entry->numbered;
    if (!put_source(w, numbered->pattern, entry->options) || !put_clip(w, entry, FK_NONE))
        return false;
    if (numbered->places) {
        fk_buffer_print(w->out, "  ");
        fk_flick_put_frames(w->out, numbered->places, numbered->count);
    }
    fk_buffer_print(w->out, "\n");
    return true;
}

/* A file that names no clips has `all` here, which a source lacks. */
static bool names_its_clips(const fk_entry *entry) {
    const fk_document *document = entry->document;
    bool has_clips = !entry->image && (document->clips.count > 1 || document->complete ||
                                       fk_names_find(&document->clip_names, "all") == FK_NONE);
    return entry->role == FK_ROLE_ANIMATION && (has_clips || document->late_clips.count > 1);
}

/* A `clip` line with one of these names would change that clip instead of making its own. */
static bool reserve_names(writer *w, const fk_entry *entry) {
    const fk_document *document = entry->document;
    int late = document->late_clips.count;
    for (int i = 0; i < late + document->clips.count; i++) {
        const fk_document_clip *clip =
            i < late ? &document->late_clips.items[i] : &document->clips.items[i - late];
        const char *name =
            fk_arena_print(w->draft->arena, "%s%s/%s", w->prefix, entry->name, clip->plan.name);
        if (!name || !fk_unique_name(&w->clips, w->draft->arena, name, '.'))
            return false;
    }
    return true;
}

static bool put_animation(writer *w, const fk_entry *entry) {
    const fk_document *document = entry->document;
    fk_source_options options = entry->options;
    if (names_its_clips(entry))
        return (options.prefix =
                    fk_arena_print(w->draft->arena, "%s%s/", w->prefix, entry->name)) &&
               put_source(w, entry->file, options);
    if (!put_source(w, entry->file, options) || !put_clip(w, entry, FK_NONE))
        return false;
    if (document->plays == 1)
        fk_buffer_print(w->out, "  once");
    else if (document->plays && document->plays <= FK_MOST_PLAYS)
        fk_buffer_print(w->out, "  passes %d", document->plays);
    fk_buffer_print(w->out, "\n");
    return true;
}

static bool put_entry(writer *w, const fk_entry *entry) {
    if (entry->note)
        fk_buffer_print(w->out, "# Check this: %s.\n", entry->note);
    if (entry->role == FK_ROLE_FRAMES)
        return put_frames(w, entry);
    if (entry->role == FK_ROLE_ANIMATION)
        return put_animation(w, entry);
    return put_source(w, entry->file, entry->options) && put_sheet(w, entry);
}

/* Whole folders. One line serves for images that are cut alike and have their clips' names. */

static bool are_alike(const fk_entry *a, const fk_entry *b, fk_grid grid) {
    const fk_source_options *p = &a->options, *q = &b->options;
    int columns, rows;
    if (b->role != FK_ROLE_IMAGE || b->note || !fk_draft_same_folder(a->name, b->name) ||
        strcmp(fk_path_base(b->name), fk_path_base(b->stem)) != 0)
        return false;
    fk_grid own = fk_entry_grid(b, &columns, &rows);
    bool cut_alike = grid.cell_width
                         ? memcmp(&own, &grid, sizeof grid) == 0 && FK_MIN(columns, rows) == 1
                         : !strpbrk(fk_path_base(b->stem), FK_DIGITS);
    return cut_alike && p->pivot_kind == q->pivot_kind && p->pivot.x == q->pivot.x &&
           p->pivot.y == q->pivot.y && p->keyed == q->keyed &&
           (!p->keyed || memcmp(&p->key, &q->key, sizeof p->key) == 0);
}

/* A folder as a source brings every image under it, so nothing else may be there. */
static bool holds_only(fk_draft *draft, const fk_entry *first, int count, bool *only) {
    const char *folder = fk_path_folder(draft->arena, first->path);
    fk_listing *listing;
    if (!folder || !fk_folder_list(draft->loader, folder, &listing))
        return false;
    int others = listing ? listing->names.count - count : 1;
    for (int i = 0; listing && i < listing->names.count; i++)
        others -= fk_path_has_extension(listing->names.items[i], "txt md flick meta import");
    *only = !others;
    return true;
}

static bool put_folder(writer *w, const fk_entry *first, const fk_entry *end, fk_grid grid) {
    fk_arena *arena = w->draft->arena;
    fk_source_options options = first->options;
    const char *file = fk_path_folder(arena, first->file);
    const char *prefix = fk_arena_print(
        arena, "%s%.*s", w->prefix, (int)(fk_path_base(first->name) - first->name), first->name);
    options.grid = grid;
    options.prefix = prefix && *prefix ? prefix : NULL;
    if (!file || !prefix || !put_source(w, file, options))
        return false;
    size_t line = w->out->size;
    fk_buffer_print(w->out, "# Its clips:");
    for (const fk_entry *entry = first; entry < end; entry++) {
        if (w->out->size - line + strlen(fk_path_base(entry->name)) > LINE_WIDTH) {
            line = w->out->size;
            fk_buffer_print(w->out, "\n#");
        }
        fk_buffer_print(w->out, " %s%s", fk_path_base(entry->name), entry + 1 < end ? "," : "\n");
    }
    return true;
}

static bool put_group(writer *w, const fk_entry *first, const fk_entry *end) {
    fk_grid grid = {0};
    for (const fk_entry *entry = first; entry < end && !grid.cell_width; entry++)
        grid = entry->options.grid;
    bool as_one = end - first >= FEWEST_FOR_A_FOLDER;
    for (const fk_entry *entry = first; as_one && entry < end; entry++) {
        const char *name = fk_arena_print(w->draft->arena, "%s%s", w->prefix, entry->name);
        if (!name)
            return false;
        as_one = are_alike(first, entry, grid) && fk_names_find(&w->clips, name) == FK_NONE;
    }
    if (as_one && !holds_only(w->draft, first, (int)(end - first), &as_one))
        return false;
    if (as_one)
        return put_folder(w, first, end, grid);
    for (const fk_entry *entry = first; entry < end; entry++)
        if (!put_entry(w, entry))
            return false;
    return true;
}

bool fk_draft_write(fk_draft *draft, fk_buffer *out) {
    writer w = {draft, out, draft->stated.prefix ? draft->stated.prefix : "", {0}};
    for (const fk_entry *entry = draft->entries; entry < draft->end; entry++)
        if (names_its_clips(entry) && !reserve_names(&w, entry))
            return false;
    fk_buffer_print(
        out,
        "# Animation for the art below. `flickbook view` plays this file as you edit it.\n"
        "# A clip loops, at 10 frames a second unless its file has times. Its line can also take:\n"
        "#   fps 12   hold 120ms   pingpong   once   then idle   flip x\n");
    for (const fk_entry *first = draft->entries, *end; first < draft->end; first = end) {
        for (end = first + 1; end < draft->end && fk_draft_same_folder(first->file, end->file);)
            end++;
        if (first == draft->entries || !fk_draft_same_folder(first[-1].name, first->name))
            fk_buffer_print(out, "\n");
        if (!put_group(&w, first, end))
            return false;
    }
    return true;
}
