/* Packing from end to end: find the pictures, lay them out, paste the pages, build the book. */
#include "pack/pack.h"

#include "book/pixels.h"
#include "pack/layout.h"
#include "pack/pictures.h"
#include "pack/scale.h"

#include <flickbook/detail/bleed.h>

enum { DEFAULT_MAX_SIZE = 4096 };

/* Past this many steps times layers, finding each clip's layers would cost more than it saves. */
enum { MOST_DRESSED_STEPS = 1 << 22 };

typedef struct packer {
    const fk_book *book;
    const fk_pack_options *options;
    fk_builder *builder;
    fk_arena *arena;
    int extrude;
    fk_pictures pictures;
    fk_picture_ref *refs; /* one for each drawing */
    FK_LIST(fk_piece_set) sets;
    FK_LIST(int) open_set; /* the pictures of the set that is being gathered */
    fk_layout layout;      /* has a piece for each picture */
    fk_pack_report report;
} packer;

bool fk_pack_check_options(const fk_pack_options *options, fk_error *error) {
    if (FK_MIN(options->extrude, options->padding) < 0 ||
        FK_MAX(options->extrude, options->padding) > FK_MAX_PADDING)
        return fk_fail(error, FK_ERROR_INVALID, "padding and extrusion must be from 0 to %d",
                       FK_MAX_PADDING);
    return (options->max_size >= 0 && options->max_size <= FK_MAX_PAGE_SIZE) ||
           fk_fail(error, FK_ERROR_INVALID, "a page's size must be from 1 to %d", FK_MAX_PAGE_SIZE);
}

int fk_pack_max_size(const fk_pack_options *options) {
    int size = options->max_size > 0 ? options->max_size : DEFAULT_MAX_SIZE;
    while (options->power_of_two && size & (size - 1))
        size &= size - 1;
    return size;
}

static bool take_options(packer *p, const fk_pack_options *options) {
    int least = options->tight ? 0 : 1;
    p->extrude = FK_MAX(options->extrude, least);
    p->layout = (fk_layout){.max_size = fk_pack_max_size(options),
                            .padding = FK_MAX(options->padding, least),
                            .power_of_two = options->power_of_two,
                            .turn = options->turn};
    return fk_pack_check_options(options, &p->builder->error);
}

static bool add_picture(packer *p, const fk_drawing *drawing) {
    fk_picture_ref *ref = &p->refs[p->report.drawings++];
    p->report.drawing_pixels += (int64_t)drawing->width * drawing->height;
    if (!fk_page_require_pixels(p->book, drawing->page, &p->builder->error) ||
        !fk_pictures_add(&p->pictures, p->book, drawing, ref))
        return false;
    if (ref->picture == FK_NONE)
        return true;
    const fk_picture *picture = &p->pictures.list.items[ref->picture];
    int most = p->layout.max_size;
    const char *file = fk_page_get(p->book, drawing->page)->name;
    return FK_MAX(picture->width, picture->height) <= most ||
           fk_builder_fail(p->builder,
                           "%s%sdrawing '%s' is %dx%d after trimming, which is larger than a page "
                           "of %dx%d; raise the maximum size with --max-size",
                           file, *file ? ": " : "", drawing->name, picture->width, picture->height,
                           most, most);
}

/* The drawing is one of `book`, which is the packer's or a part of it. It may be FK_NONE. */
static bool add_to_set(packer *p, const fk_book *book, int drawing) {
    if (drawing == FK_NONE)
        return true;
    int picture = p->refs[book->first_drawing - p->book->first_drawing + drawing].picture;
    return picture == FK_NONE || FK_PUSH(p->arena, &p->open_set, picture);
}

static bool close_set(packer *p) {
    fk_piece_set set = {.count = p->open_set.count};
    set.pieces = fk_arena_copy(p->arena, p->open_set.items, (size_t)set.count, sizeof(int));
    p->open_set.count = 0;
    return set.pieces && FK_PUSH(p->arena, &p->sets, set);
}

/* A pinned picture is left out. Every clip shows it, so it would ask them all to share a page. */
static int worn_drawing(const fk_book *book, const fk_layer_plan *layer, const fk_step *step) {
    return layer->point ? FK_NONE : fk_layer_overlay(book, layer, step->drawing, step);
}

/* Adds a set for each clip, of all its facings and of what the first `layers` layers show on it. */
static bool add_clip_sets(packer *p, const fk_book *book, int layers) {
    bool ok = true;
    for (int clip = 0; ok && clip < fk_clip_count(book); clip++) {
        const fk_step *step = fk_clip_steps(book, clip),
                      *end = step + fk_clip_own_steps(book, clip);
        for (; ok && step < end; step++) {
            ok = add_to_set(p, book, step->drawing);
            for (int i = 0; ok && i < layers; i++)
                ok = add_to_set(p, book, worn_drawing(book, &book->layers.items[i].layer, step));
        }
        ok = ok && close_set(p);
    }
    return ok;
}

/* An outfit takes one draw call if the character shares a page with all its layers. If they do not
 * fit one page, each clip should share a page with its own layers. */
static bool add_character_sets(packer *p, const fk_book *book) {
    if (!book->layers.count)
        return true;
    for (int i = 0; i < fk_drawing_count(book); i++)
        if (!add_to_set(p, book, i))
            return false;
    bool few = (int64_t)book->steps.count * book->layers.count <= MOST_DRESSED_STEPS;
    return close_set(p) && (!few || add_clip_sets(p, book, book->layers.count));
}

static bool add_sets(packer *p) {
    for (int i = 0; i < fk_part_count(p->book); i++)
        if (!add_character_sets(p, p->book->parts.items[i]))
            return false;
    return add_character_sets(p, p->book) && add_clip_sets(p, p->book, 0);
}

static bool find_pictures(packer *p, bool plain) {
    int count = fk_drawing_count(p->book);
    bool ok = (p->refs = fk_arena_take(p->arena, (size_t)count, sizeof *p->refs)) &&
              fk_pictures_start(&p->pictures, p->arena, count, plain);
    for (int i = 0; ok && i < count; i++) {
        fk_pack_progress(p->options, "trimming", i, count);
        ok = add_picture(p, fk_drawing_get(p->book, i));
    }
    return ok && add_sets(p);
}

/* A picture as wide or as tall as the page has no neighbours on that axis, so it needs no extrusion
 * there. */
static int piece_side(const packer *p, int side) {
    return FK_MIN(side + 2 * p->extrude, p->layout.max_size) + p->layout.padding;
}

static bool lay_out(packer *p) {
    fk_layout *layout = &p->layout;
    layout->piece_count = p->report.pictures = p->pictures.list.count;
    layout->sets = p->sets.items;
    layout->set_count = p->sets.count;
    if (!(layout->pieces = fk_arena_take(p->arena, (size_t)layout->piece_count, sizeof(fk_piece))))
        return false;
    for (int i = 0; i < layout->piece_count; i++) {
        const fk_picture *picture = &p->pictures.list.items[i];
        layout->pieces[i].width = piece_side(p, picture->width);
        layout->pieces[i].height = piece_side(p, picture->height);
        p->report.picture_pixels += (int64_t)picture->width * picture->height;
    }
    fk_pack_progress(p->options, "placing", 0, 1);
    return fk_layout_solve(layout, p->arena) &&
           (layout->pages.count || FK_PUSH(p->arena, &layout->pages, (fk_extent){1, 1}));
}

static fk_area area_at(const fk_piece *piece, int width, int height) {
    return (fk_area){piece->x, piece->y, piece->turned ? height : width,
                     piece->turned ? width : height};
}

/* What a picture covers with its extrusion, and without. */
static fk_area cell_of(const packer *p, int picture) {
    const fk_piece *piece = &p->layout.pieces[picture];
    return area_at(piece, piece->width - p->layout.padding, piece->height - p->layout.padding);
}

static fk_area area_of(const packer *p, int picture) {
    const fk_picture *stored = &p->pictures.list.items[picture];
    fk_area cell = cell_of(p, picture);
    fk_area area = area_at(&p->layout.pieces[picture], stored->width, stored->height);
    area.x += (cell.width - area.width) / 2;
    area.y += (cell.height - area.height) / 2;
    return area;
}

static uint8_t *add_clear_page(packer *p, fk_extent size) {
    fk_builder *builder = p->builder;
    if (!fk_limits_admit_image(&builder->limits, size.width, size.height, &p->report.page_pixels,
                               &builder->error))
        return NULL;
    fk_arena holder = fk_arena_start(&p->arena->allocator, &builder->error);
    uint8_t *pixels = fk_arena_take_alone(&holder, (size_t)size.height, (size_t)size.width * 4);
    fk_page page = {.width = size.width, .height = size.height, .pixels = pixels};
    fk_builder_adopt_page(builder, &page, &holder);
    fk_arena_free(&holder);
    return fk_builder_ok(builder) ? pixels : NULL;
}

static bool add_pages(packer *p) {
    const fk_extent *sizes = p->layout.pages.items;
    int count = p->report.pages = p->layout.pages.count;
    uint8_t **pages = fk_arena_take(p->arena, (size_t)count, sizeof *pages);
    if (!pages)
        return false;
    for (int i = 0; i < count; i++)
        if (!(pages[i] = add_clear_page(p, sizes[i])))
            return false;
    for (int i = 0; i < p->layout.piece_count; i++) {
        const fk_piece *piece = &p->layout.pieces[i];
        fk_picture_paste(&p->pictures.list.items[i], piece->turned, pages[piece->page],
                         sizes[piece->page].width, area_of(p, i), cell_of(p, i));
    }
    for (int i = 0; i < count; i++) {
        fk_pack_progress(p->options, "pasting", i, count);
        fk_bleed(pages[i], sizes[i].width, sizes[i].height);
    }
    return true;
}

static void add_drawing(packer *p, const fk_drawing *old, fk_picture_ref ref) {
    fk_drawing drawing = {.name = old->name,
                          .width = old->width,
                          .height = old->height,
                          .trim_x = ref.trim_x,
                          .trim_y = ref.trim_y,
                          .mirror = ref.mirror,
                          .has_pivot = old->has_pivot,
                          .pivot = old->pivot};
    if (ref.picture != FK_NONE) {
        drawing.page = p->layout.pieces[ref.picture].page;
        drawing.area = area_of(p, ref.picture);
        drawing.turn = p->layout.pieces[ref.picture].turned ? FK_TURN_CLOCKWISE : FK_TURN_NONE;
    }
    fk_builder_drawing(p->builder, &drawing);
}

fk_book *fk_pack_book(const fk_book *book, const fk_pack_options *options, bool plain,
                      fk_pack_report *report, fk_error *error) {
    packer p = {.book = book,
                .options = options,
                .builder = fk_builder_create(&options->load.allocator, &options->load.limits),
                .report.clips = fk_clip_count(book)};
    p.arena = p.builder ? &p.builder->scratch : NULL;
    if (p.builder && take_options(&p, options) && find_pictures(&p, plain) && lay_out(&p) &&
        add_pages(&p)) {
        for (int i = 0; i < fk_drawing_count(book); i++)
            add_drawing(&p, fk_drawing_get(book, i), p.refs[i]);
        fk_builder_copy_animation(p.builder, book);
    }
    *report = p.report;
    return fk_builder_finish(p.builder, error);
}

fk_book *fk_pack(const fk_book *book, const fk_pack_options *options, fk_error *error) {
    const fk_pack_options defaults = {0};
    options = options ? options : &defaults;
    if (!fk_pack_scales(options))
        return fk_pack_book(book, options, false, &(fk_pack_report){0}, error);
    fk_book *scaled = fk_scale(book, options, error);
    fk_book *packed =
        scaled ? fk_pack_book(scaled, options, false, &(fk_pack_report){0}, error) : NULL;
    fk_book_free(scaled);
    return packed;
}
