/* Lining up one character's animations. Each gets the pivot under its feet as it stands, so the
 * character neither jumps when its clip changes nor slides when it turns round. */
#include "book/book.h"
#include "import/draft/draft.h"
#include "import/file_names.h"
#include "system/path.h"

#include <math.h>
#include <string.h>

#define STANDING "idle stand standing"
#define MOVING "walk walking run running move fly flying swim"

enum { REACH = 64, SEARCH = 12, MOST_SAMPLES = 24 };

/* The first frame of an animation. */
typedef struct figure {
    const fk_entry *entry;
    fk_area cell;
    int left, top, right, bottom; /* of its ink in the cell, with the last two just outside it */
    double middle;                /* of its body, across */
} figure;

static uint32_t colour_at(const figure *of, int x, int y) {
    if (x < 0 || y < 0 || x >= of->cell.width || y >= of->cell.height)
        return 0;
    const fk_source_options *options = &of->entry->options;
    const uint8_t *pixel = fk_image_pixel(of->entry->image, of->cell.x + x, of->cell.y + y);
    uint32_t colour;
    memcpy(&colour, pixel, sizeof colour);
    return pixel[3] < 128 || (options->keyed && memcmp(pixel, &options->key, 3) == 0) ? 0 : colour;
}

/* Tall columns count most, and the top third not at all, so a weapon weighs little. */
static double weigh_column(const figure *of, int x) {
    double ink = 0;
    for (int y = of->top + (of->bottom - of->top) / 3; y < of->bottom; y++)
        ink += colour_at(of, x, y) != 0;
    return ink * ink;
}

static double find_middle(const figure *of) {
    double total = 0, moment = 0;
    for (int x = of->left; x < of->right; x++) {
        double weight = weigh_column(of, x);
        total += weight;
        moment += weight * (x + 0.5);
    }
    return moment / fmax(total, 1);
}

static figure first_figure(const fk_entry *entry) {
    int columns, rows;
    figure found = {entry, fk_grid_cell(fk_entry_grid(entry, &columns, &rows), 0, 0), 0, 0, 0, 0,
                    0};
    found.left = found.cell.width;
    found.top = found.cell.height;
    for (int y = 0; y < found.cell.height; y++)
        for (int x = 0; x < found.cell.width; x++) {
            if (!colour_at(&found, x, y))
                continue;
            found.left = FK_MIN(found.left, x);
            found.top = FK_MIN(found.top, y);
            found.right = FK_MAX(found.right, x + 1);
            found.bottom = y + 1;
        }
    found.middle = find_middle(&found);
    return found;
}

/* An artist who has put the figure about in the middle meant it to be there. */
static fk_vec2 feet_of(const figure *standing) {
    int width = standing->cell.width;
    if (!standing->bottom)
        return (fk_vec2){(float)width / 2, (float)standing->cell.height};
    bool centred =
        fabs(standing->middle - width / 2.0) <= 1 + (standing->right - standing->left) / 16.0;
    return (fk_vec2){centred ? (float)width / 2 : (float)round(standing->middle),
                     (float)standing->bottom};
}

/* The share of the model's ink that has its own colour in the other figure, when moved so. */
static double likeness(const figure *model, const figure *other, int dx, int dy) {
    int step = 1 + FK_MAX(model->right - model->left, model->bottom - model->top) / MOST_SAMPLES;
    int tried = 1, alike = 0;
    for (int y = model->top; y < model->bottom; y += step)
        for (int x = model->left; x < model->right; x += step) {
            uint32_t colour = colour_at(model, x, y);
            tried += colour != 0;
            alike += colour && colour == colour_at(other, x + dx, y + dy);
        }
    return (double)alike / tried;
}

/* In a cell of another size, the figure is found again by its colours. */
static fk_vec2 carry_over(const figure *model, const figure *other) {
    fk_vec2 pivot = feet_of(model), found = feet_of(other);
    int dx = (int)round(other->middle - model->middle), dy = other->bottom - model->bottom;
    double best = 0.3;
    for (int x = dx - SEARCH; x <= dx + SEARCH; x++) {
        double alike = likeness(model, other, x, dy);
        if (alike > best) {
            best = alike;
            found = (fk_vec2){pivot.x + (float)x, pivot.y + (float)dy};
        }
    }
    return found;
}

static bool is_figure(const fk_entry *entry) {
    return entry->image && !entry->is_scenery;
}

static bool is_animated(const fk_entry *entry) {
    return entry->role != FK_ROLE_IMAGE || entry->options.grid.cell_width;
}

static bool same_cell(const fk_entry *a, const fk_entry *b) {
    int columns, rows;
    fk_grid one = fk_entry_grid(a, &columns, &rows), other = fk_entry_grid(b, &columns, &rows);
    return one.cell_width == other.cell_width && one.cell_height == other.cell_height;
}

/* Rates another entry as a model for this one's pivot, with 0 for no use at all. The text before
 * the action names the character: "cat_idle" is a model for "cat_run", and "Idle" for everything in
 * its folder. */
static int rank_as_model(const fk_entry *entry, const fk_entry *other) {
    if (!is_figure(other) || !fk_draft_same_folder(entry->name, other->name))
        return 0;
    const char *own = fk_path_base(entry->name), *name = fk_path_base(other->name);
    const char *standing = fk_name_find_word(name, STANDING);
    const char *action = standing ? standing : fk_name_find_word(name, MOVING);
    bool alike = same_cell(entry, other);
    if (!action)
        return 0;
    bool related = strncmp(own, name, (size_t)(action - name)) == 0;
    if (!alike && !(related && is_animated(entry)))
        return 0;
    return 2 + (standing != NULL) + 2 * alike + 4 * (related ? 1 + (action > name) : 0);
}

static const fk_entry *find_model(const fk_draft *draft, const fk_entry *entry) {
    const fk_entry *model = NULL, *end = entry + FK_MIN(REACH, draft->end - entry);
    int best = 0;
    for (const fk_entry *other = entry - FK_MIN(REACH, entry - draft->entries); other < end;
         other++) {
        int rank = rank_as_model(entry, other);
        if (rank > best) {
            best = rank;
            model = other;
        }
    }
    return model;
}

/* Frames of several sizes have been trimmed, and no one point suits them all. */
static void set_pivot(fk_entry *entry, const fk_entry *model) {
    figure standing = first_figure(model), own = first_figure(entry);
    fk_vec2 pivot = same_cell(entry, model) ? feet_of(&standing) : carry_over(&standing, &own);
    bool is_trimmed = entry->role == FK_ROLE_FRAMES && !entry->numbered->same_size;
    bool at_bottom = pivot.x * 2 == (float)own.cell.width && pivot.y == (float)own.cell.height;
    entry->options.pivot_kind = is_trimmed || at_bottom ? FK_PIVOT_BOTTOM : FK_PIVOT_AT;
    entry->options.pivot = pivot;
}

void fk_draft_pivots(fk_draft *draft) {
    for (fk_entry *entry = draft->entries; entry < draft->end; entry++) {
        const fk_entry *model =
            is_figure(entry) && !draft->stated.pivot_kind ? find_model(draft, entry) : NULL;
        if (model)
            set_pivot(entry, model);
    }
}
