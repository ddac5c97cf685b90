/* Filters that replace colours, from a list of pairs or from two images. */
#include "book/recolour.h"
#include "document/image.h"

#include <string.h>

typedef struct recolouring {
    fk_filter filter;
    const fk_colour_pair *pairs;
    int count;
} recolouring;

static bool apply_pairs(fk_context *context, const void *settings, uint8_t *rgba, size_t count) {
    const recolouring *map = settings;
    return fk_recolour_pixels(rgba, count, false, map->pairs, map->count,
                              &context->options.allocator, &context->error);
}

/* Pairs are spelt as text, so that they can be names in a table. */
enum { COLOUR_LETTERS = 6, PAIR_LETTERS = 2 * COLOUR_LETTERS };

static void spell_pair(fk_colour_pair pair, char *letters) {
    const uint8_t channels[] = {pair.from.r, pair.from.g, pair.from.b,
                                pair.to.r,   pair.to.g,   pair.to.b};
    for (int i = 0; i < PAIR_LETTERS; i++)
        letters[i] = "0123456789abcdef"[i % 2 ? channels[i / 2] & 15 : channels[i / 2] >> 4];
}

static const fk_filter *make_filter(fk_context *context, const char *name,
                                    const fk_colour_pair *pairs, int count) {
    recolouring *made = name ? fk_arena_take(&context->arena, 1, sizeof *made) : NULL;
    if (!made)
        return NULL;
    *made = (recolouring){{name, apply_pairs, made}, pairs, count};
    return &made->filter;
}

const fk_filter *fk_recolour_filter(fk_context *context, const fk_colour_pair *pairs, int count) {
    char *name = fk_context_take(context, count + 1, PAIR_LETTERS);
    for (int i = 0; name && i < count; i++)
        spell_pair(pairs[i], name + (ptrdiff_t)i * PAIR_LETTERS);
    return make_filter(context, name, pairs, count);
}

/* How often one colour lies where the other image has another. */
typedef struct tally {
    fk_colour_pair pair;
    size_t first_pixel, count;
} tally;

typedef struct survey {
    fk_context *context;
    fk_arena arena;
    FK_LIST(tally) tallies; /* in the order of their first pixels */
    fk_names numbers;
} survey;

static tally *find_tally(survey *s, fk_colour_pair pair, size_t pixel) {
    char letters[PAIR_LETTERS + 1] = "";
    spell_pair(pair, letters);
    int known = fk_names_find(&s->numbers, letters);
    if (known != FK_NONE)
        return &s->tallies.items[known];
    const char *name = fk_arena_text(&s->arena, letters, PAIR_LETTERS);
    bool ok = name && fk_context_spend(s->context, sizeof(tally) + sizeof letters) &&
              fk_names_set(&s->numbers, &s->arena, name, s->tallies.count) &&
              FK_PUSH(&s->arena, &s->tallies, (tally){pair, pixel, 0});
    return ok ? &s->tallies.items[s->tallies.count - 1] : NULL;
}

/* A pixel that is clear in either image is not counted. */
static bool count_pairs(survey *s, const fk_image *from, const fk_image *to) {
    tally *latest = NULL;
    for (size_t i = 0; i < (size_t)from->width * (size_t)from->height; i++) {
        const uint8_t *a = from->pixels + i * 4, *b = to->pixels + i * 4;
        fk_colour_pair pair = {{a[0], a[1], a[2], 255}, {b[0], b[1], b[2], 255}};
        if (!a[3] || !b[3])
            continue;
        if (!(latest && memcmp(&latest->pair, &pair, sizeof pair) == 0) &&
            !(latest = find_tally(s, pair, i)))
            return false;
        latest->count++;
    }
    return true;
}

static void warn_of_conflict(fk_context *context, const tally *a, const tally *b, size_t width) {
    char first[PAIR_LETTERS + 1] = "", second[PAIR_LETTERS + 1] = "";
    spell_pair(a->pair, first);
    spell_pair(b->pair, second);
    fk_context_warn(context, FK_WARNING_MISTAKE,
                    "`recolour` maps #%.6s to #%s at pixel %d,%d but to #%s at pixel %d,%d; where "
                    "a colour has several replacements, the most common one is used",
                    first, first + COLOUR_LETTERS, (int)(a->first_pixel % width),
                    (int)(a->first_pixel / width), second + COLOUR_LETTERS,
                    (int)(b->first_pixel % width), (int)(b->first_pixel / width));
}

/* Leaves only the commonest tally of each colour. A tie goes to the earlier. */
static bool keep_commonest(survey *s, size_t width) {
    fk_names places = {0};
    tally *tallies = s->tallies.items;
    int kept = 0;
    bool warned = false;
    for (int i = 0; i < s->tallies.count; i++) {
        char letters[PAIR_LETTERS];
        spell_pair(tallies[i].pair, letters);
        const char *colour = fk_arena_text(&s->arena, letters, COLOUR_LETTERS);
        int place = fk_names_find(&places, colour);
        if (place == FK_NONE) {
            if (!colour || !fk_names_set(&places, &s->arena, colour, kept))
                return false;
            tallies[kept++] = tallies[i];
            continue;
        }
        if (!warned)
            warn_of_conflict(s->context, &tallies[place], &tallies[i], width);
        warned = true;
        if (tallies[i].count > tallies[place].count)
            tallies[place] = tallies[i];
    }
    s->tallies.count = kept;
    return true;
}

static const fk_filter *compare_images(fk_context *context, const char *name, fk_image *from,
                                       fk_image *to) {
    survey s = {context, fk_arena_start(&context->options.allocator, &context->error), {0}, {0}};
    /* A few images can be paired in many ways, so each comparison counts as an image. */
    bool ok = fk_context_admit_pixels(context, from->width, from->height, 1) &&
              fk_image_load(context, from) && fk_image_load(context, to) &&
              count_pairs(&s, from, to) && keep_commonest(&s, (size_t)from->width);
    fk_colour_pair *pairs = ok ? fk_context_take(context, s.tallies.count, sizeof *pairs) : NULL;
    for (int i = 0; pairs && i < s.tallies.count; i++)
        pairs[i] = s.tallies.items[i].pair;
    fk_arena_free(&s.arena);
    return pairs ? make_filter(context, name, pairs, s.tallies.count) : NULL;
}

const fk_filter *fk_palette_filter(fk_context *context, fk_image *from, fk_image *to) {
    fk_arena *arena = &context->arena;
    if (from->width != to->width || from->height != to->height) {
        fk_invalid(context,
                   "`recolour` needs two images of one size, but these are %dx%d and %dx%d",
                   from->width, from->height, to->width, to->height);
        return NULL;
    }
    const char *name = fk_context_print(context, "palette %p %p", (void *)from, (void *)to);
    int known = fk_names_find(&context->palette_names, name);
    if (!name || known != FK_NONE)
        return name ? context->palettes.items[known] : NULL;
    const fk_filter *filter = compare_images(context, name, from, to);
    bool ok = filter &&
              fk_names_set(&context->palette_names, arena, name, context->palettes.count) &&
              FK_PUSH(arena, &context->palettes, filter);
    return ok ? filter : NULL;
}
