#include "editor/font.h"

#include <pango/pangocairo.h>

#include <stdlib.h>
#include <string.h>

enum { FONT_SIZE = 12, BASELINE = 12, LINES_KEPT = 4096 };

typedef struct line {
    int width;              /* in pixels */
    cairo_surface_t *drawn; /* or NULL until it is needed */
} line;

typedef struct typesetter {
    PangoLayout *layout;
    GHashTable *lines; /* by their text */
    int density;
} typesetter;

static void free_line(void *kept) {
    cairo_surface_destroy(((line *)kept)->drawn);
    g_free(kept);
}

static void set_size(typesetter *t, int density) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, "system-ui,sans-serif");
    pango_font_description_set_absolute_size(font, FONT_SIZE * density * PANGO_SCALE);
    pango_layout_set_font_description(t->layout, font);
    pango_font_description_free(font);
    g_hash_table_remove_all(t->lines);
    t->density = density;
}

static typesetter *the_typesetter(void) {
    PangoFontMap *fonts = pango_cairo_font_map_get_default();
    typesetter *t = g_object_get_data(G_OBJECT(fonts), "flickbook");
    if (t)
        return t;
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    t = g_new0(typesetter, 1);
    t->layout = pango_layout_new(context);
    t->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_line);
    g_object_unref(context);
    pango_layout_set_single_paragraph_mode(t->layout, TRUE);
    set_size(t, 1);
    g_object_set_data(G_OBJECT(fonts), "flickbook", t);
    return t;
}

void font_set_density(int density) {
    typesetter *t = the_typesetter();
    if (t->density != density)
        set_size(t, density);
}

static PangoLayout *lay_out(const typesetter *t, const char *text) {
    char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(t->layout, valid, -1);
    g_free(valid);
    return t->layout;
}

static line *line_of(const typesetter *t, const char *text) {
    line *found = g_hash_table_lookup(t->lines, text);
    if (found)
        return found;
    if (g_hash_table_size(t->lines) >= LINES_KEPT)
        g_hash_table_remove_all(t->lines);
    found = g_new0(line, 1);
    pango_layout_get_pixel_size(lay_out(t, text), &found->width, NULL);
    g_hash_table_insert(t->lines, g_strdup(text), found);
    return found;
}

int font_width(const char *text) {
    const typesetter *t = the_typesetter();
    return (line_of(t, text)->width + t->density - 1) / t->density;
}

/* Moves back to where a letter starts, so that it is not parted from its accents. */
static size_t letter_start(const char *text, size_t at) {
    while (at && ((text[at] & 0xC0) == 0x80 ||
                  g_unichar_ismark(g_utf8_get_char_validated(text + at, -1))))
        at--;
    return at;
}

size_t font_fit(const char *text, int width, size_t most) {
    size_t low = 0, high = MIN(strlen(text), most);
    for (size_t tried = high; low < high; tried = (low + high + 1) / 2) {
        char *head = g_strndup(text, letter_start(text, tried));
        if (font_width(head) <= width)
            low = tried;
        else
            high = tried - 1;
        g_free(head);
    }
    return letter_start(text, low);
}

mask font_draw(const char *text) {
    const typesetter *t = the_typesetter();
    line *kept = line_of(t, text);
    if (!kept->drawn) {
        kept->drawn =
            cairo_image_surface_create(CAIRO_FORMAT_A8, kept->width, FONT_HEIGHT * t->density);
        cairo_t *pen = cairo_create(kept->drawn);
        cairo_move_to(pen, 0, BASELINE * t->density);
        pango_cairo_show_layout_line(pen, pango_layout_get_line_readonly(lay_out(t, text), 0));
        cairo_destroy(pen);
        cairo_surface_flush(kept->drawn);
    }
    return (mask){
        cairo_image_surface_get_data(kept->drawn), cairo_image_surface_get_width(kept->drawn),
        cairo_image_surface_get_height(kept->drawn), cairo_image_surface_get_stride(kept->drawn)};
}

size_t font_move_caret(const char *text, size_t caret, int way, bool by_word) {
    int count;
    const PangoLogAttr *places =
        pango_layout_get_log_attrs_readonly(lay_out(the_typesetter(), text), &count);
    long at = g_utf8_pointer_to_offset(text, text + caret) + way;
    for (; at > 0 && at < count - 1; at += way) {
        bool ends_word = way < 0 ? places[at].is_word_start : places[at].is_word_end;
        if (by_word ? ends_word : places[at].is_cursor_position)
            break;
    }
    return (size_t)(g_utf8_offset_to_pointer(text, CLAMP(at, 0, count - 1)) - text);
}

int font_caret_x(const char *text, size_t caret) {
    const typesetter *t = the_typesetter();
    PangoRectangle place;
    pango_layout_get_cursor_pos(lay_out(t, text), (int)caret, &place, NULL);
    return PANGO_PIXELS(place.x / t->density);
}

size_t font_caret_at(const char *text, int x) {
    const typesetter *t = the_typesetter();
    int index, trailing;
    pango_layout_xy_to_index(lay_out(t, text), x * t->density * PANGO_SCALE, 0, &index, &trailing);
    return (size_t)(g_utf8_offset_to_pointer(text + index, trailing) - text);
}

char *font_valid_copy(const char *text) {
    return g_utf8_make_valid(text, -1); /* GLib allocates with malloc. */
}

char *font_folded_copy(const char *text) {
    char *valid = g_utf8_make_valid(text, -1), *folded = g_utf8_casefold(valid, -1);
    char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
    g_free(valid);
    g_free(folded);
    return normal;
}
