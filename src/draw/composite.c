#include "draw/composite.h"

#include "draw/canvas.h"

#include <string.h>

/* Returns how many drawings to keep. Those that are left out are the layers' own, which follow all
 * that a step shows or a layer goes over. */
static int count_character_drawings(const fk_book *book) {
    int used = 0, count = book->drawings.count;
    for (int i = 0; i < book->steps.count; i++)
        used = FK_MAX(used, book->steps.items[i].drawing + 1);
    for (int i = 0; i < book->layers.count; i++) {
        const fk_layer_plan *layer = &book->layers.items[i].layer;
        if (!layer->drawings && !layer->point)
            used = FK_MAX(used, layer->over + layer->count);
    }
    for (int i = 0; i < book->layers.count; i++) {
        const fk_layer_plan *layer = &book->layers.items[i].layer;
        const int *shown = layer->drawings ? layer->drawings : &layer->first;
        for (int k = 0; k < FK_MAX(fk_layer_table_size(book, layer), 1); k++)
            count = shown[k] >= used ? FK_MIN(count, shown[k]) : count;
    }
    return count;
}

bool fk_compositor_start(fk_compositor *compositor, fk_builder *builder, const fk_book *book,
                         fk_outfit outfit) {
    *compositor = (fk_compositor){.builder = builder, .book = book, .outfit = outfit};
    int count = count_character_drawings(book);
    if (!FK_RESERVE(&builder->scratch, &compositor->by_number, count))
        return false;
    while (compositor->by_number.count < count)
        compositor->by_number.items[compositor->by_number.count++] = FK_NONE;
    return true;
}

/* The layers are placed around the unflipped character, with its top left at the origin. A dressed
 * character flips as one picture, so the composite serves for every flip. */
static fk_layers layers_of(const fk_compositor *compositor, const fk_composite *composite) {
    static const fk_drawing origin = {.has_pivot = true};
    fk_sprite sprite = {compositor->book, composite->step, &origin, composite->drawing,
                        FK_FLIP_NONE};
    return fk_sprite_dress(sprite, fk_at(0, 0), compositor->outfit);
}

/* Coordinates and sides are limited, so these stay far within an int. */
static fk_area grown_to_hold(fk_area area, fk_rect rect) {
    int left = FK_MIN(area.x, (int)floorf(rect.x)), top = FK_MIN(area.y, (int)floorf(rect.y));
    int right = FK_MAX(area.x + area.width, (int)ceilf(rect.x + rect.width));
    int bottom = FK_MAX(area.y + area.height, (int)ceilf(rect.y + rect.height));
    return (fk_area){left, top, right - left, bottom - top};
}

/* Fills in `bounds` and `bare`, and writes a text that only equal composites share. */
static void measure_composite(const fk_compositor *compositor, fk_composite *composite,
                              fk_buffer *key) {
    const fk_drawing *character = fk_drawing_get(compositor->book, composite->drawing);
    composite->bounds = (fk_area){0, 0, character->width, character->height};
    int count = 0;
    fk_buffer_print(key, "%d", composite->drawing);
    fk_sprite sprite;
    fk_place place;
    for (fk_layers layers = layers_of(compositor, composite);
         fk_layers_next(&layers, &sprite, &place);) {
        composite->bounds = grown_to_hold(composite->bounds, fk_sprite_bounds(sprite, place));
        composite->bare = ++count == 1 && sprite.drawing == composite->drawing;
        unsigned bits[3]; /* The core prints no floats, since the web's small printf cannot. */
        memcpy(bits, (float[]){place.x, place.y, place.rotation}, sizeof bits);
        fk_buffer_print(key, ";%d %x %x %x", sprite.drawing, bits[0], bits[1], bits[2]);
    }
    fk_buffer_extend(key, 1);
}

/* The first composite of a drawing takes that drawing's number. */
static int add_composite(fk_compositor *compositor, fk_composite composite, const fk_buffer *key) {
    fk_arena *scratch = &compositor->builder->scratch;
    bool first = compositor->by_number.items[composite.drawing] == FK_NONE;
    composite.number = first ? composite.drawing : compositor->by_number.count;
    int index = compositor->composites.count;
    const char *name = fk_arena_copy(scratch, key->bytes, key->size, 1);
    if (!name || !fk_names_set(&compositor->by_layers, scratch, name, index) ||
        !FK_PUSH(scratch, &compositor->composites, composite) ||
        (!first && !FK_PUSH(scratch, &compositor->by_number, index)))
        return FK_NONE;
    compositor->by_number.items[composite.number] = index;
    return index;
}

static const fk_composite *find_composite(fk_compositor *compositor, int drawing,
                                          const fk_step *step) {
    fk_composite composite = {.step = step, .drawing = drawing};
    fk_buffer key = fk_buffer_start(&compositor->builder->scratch.allocator);
    measure_composite(compositor, &composite, &key);
    int index = FK_NONE;
    if (key.failed)
        fk_fail_memory(&compositor->builder->error);
    else if ((index = fk_names_find(&compositor->by_layers, (const char *)key.bytes)) == FK_NONE)
        index = add_composite(compositor, composite, &key);
    fk_buffer_free(&key);
    return index == FK_NONE ? NULL : &compositor->composites.items[index];
}

const fk_composite *fk_compositor_find(fk_compositor *compositor, const fk_step *step) {
    return find_composite(compositor, step->drawing, step);
}

/* Blends with straight alpha. The canvas's premultiplied blending would change the colours of faint
 * pixels. */
static void blend_straight(uint8_t *under, const uint8_t *art, bool premultiplied) {
    uint8_t over[4];
    memcpy(over, art, sizeof over);
    if (premultiplied)
        fk_unpremultiply(over, 1);
    int front = over[3] * 255, back = under[3] * (255 - over[3]), both = front + back;
    for (int i = 0; front && i < 3; i++)
        under[i] = (uint8_t)((over[i] * front + under[i] * back + both / 2) / both);
    under[3] = (uint8_t)((both + 127) / 255);
}

static bool blend_layer(const fk_canvas *canvas, fk_sprite sprite, fk_place place,
                        fk_error *error) {
    fk_view view;
    fk_sampling sampling;
    if (!fk_sprite_sampling(canvas, sprite, place, &view, &sampling, error))
        return false;
    for (int y = sampling.edges.top; y < sampling.edges.bottom; y++)
        for (int x = sampling.edges.left; x < sampling.edges.right; x++) {
            const uint8_t *art = fk_sample(&view, &sampling, x, y);
            if (art)
                blend_straight(fk_canvas_pixel(canvas, x, y), art, view.premultiplied);
        }
    return true;
}

static int add_composite_page(const fk_compositor *compositor, const fk_composite *composite) {
    fk_builder *builder = compositor->builder;
    fk_area bounds = composite->bounds;
    int64_t pixels = builder->pixels;
    if (!fk_limits_admit_image(&builder->limits, bounds.width, bounds.height, &pixels,
                               &builder->error))
        return FK_NONE;
    fk_arena holder = fk_arena_start(&builder->scratch.allocator, &builder->error);
    fk_canvas canvas = {.width = bounds.width, .height = bounds.height};
    canvas.pixels = fk_arena_take_alone(&holder, (size_t)bounds.height, (size_t)bounds.width * 4);
    fk_layers layers = layers_of(compositor, composite);
    fk_sprite sprite;
    fk_place place;
    while (fk_builder_ok(builder) && fk_layers_next(&layers, &sprite, &place)) {
        place.x -= (float)bounds.x;
        place.y -= (float)bounds.y;
        blend_layer(&canvas, sprite, place, &builder->error);
    }
    fk_page page = {.width = bounds.width, .height = bounds.height, .pixels = canvas.pixels};
    int number = fk_builder_adopt_page(builder, &page, &holder);
    fk_arena_free(&holder);
    return number;
}

static fk_drawing dressed_drawing(const fk_compositor *compositor, const fk_composite *composite) {
    const fk_drawing *character = fk_drawing_get(compositor->book, composite->drawing);
    fk_area bounds = composite->bounds;
    bool grown = bounds.width != character->width || bounds.height != character->height;
    return (fk_drawing){
        .name = character->name,
        .page = add_composite_page(compositor, composite),
        .area = {0, 0, bounds.width, bounds.height},
        .has_pivot = character->has_pivot || grown,
        .pivot = {character->pivot.x - (float)bounds.x, character->pivot.y - (float)bounds.y}};
}

/* `pages` holds the number of each page's copy, counted from 1. */
static fk_drawing bare_drawing(const fk_compositor *compositor, int number, int *pages) {
    fk_drawing drawing = *fk_drawing_get(compositor->book, number);
    if (!pages[drawing.page])
        pages[drawing.page] =
            1 + fk_builder_page(compositor->builder, fk_page_get(compositor->book, drawing.page));
    drawing.page = pages[drawing.page] - 1;
    return drawing;
}

/* A drawing that only a dropped facing shows is still dressed as it was there. */
static void find_dropped_steps(fk_compositor *compositor) {
    const fk_book *book = compositor->book;
    for (int i = 0; fk_builder_ok(compositor->builder) && i < book->steps.count; i++)
        if (compositor->by_number.items[book->steps.items[i].drawing] == FK_NONE)
            fk_compositor_find(compositor, &book->steps.items[i]);
}

bool fk_compositor_add_drawings(fk_compositor *compositor) {
    find_dropped_steps(compositor);
    fk_builder *builder = compositor->builder;
    int *pages =
        fk_arena_take(&builder->scratch, (size_t)compositor->book->pages.count, sizeof *pages);
    for (int i = 0; fk_builder_ok(builder) && i < compositor->by_number.count; i++) {
        int index = compositor->by_number.items[i];
        const fk_composite *composite = index == FK_NONE ? find_composite(compositor, i, NULL)
                                                         : &compositor->composites.items[index];
        if (!composite)
            return false;
        fk_drawing drawing = composite->bare ? bare_drawing(compositor, composite->drawing, pages)
                                             : dressed_drawing(compositor, composite);
        if (composite->drawing != i)
            drawing.name = NULL;
        fk_builder_drawing(builder, &drawing);
    }
    return fk_builder_ok(builder);
}
