/* The text atlas of libGDX and Spine, in its old and new syntax. In both, a line with no colon
 * names a page or a region, and the "key: values" lines after it describe that. */
#include "import/atlas/atlas.h"
#include "system/output.h"

#include <math.h>
#include <string.h>

/* A page or a region. Only a region has a position. */
typedef struct record {
    const char *name;
    int line;
    bool after_gap, has_position, has_size, premultiplied;
    int bounds[4];  /* x, y, and the upright width and height */
    int offsets[4]; /* from the left and the bottom, and the untrimmed width and height */
    int degrees;    /* anticlockwise */
    int index;
} record;

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        text[--length] = '\0';
    return text;
}

static bool read_numbers(fk_atlas *atlas, const char *key, const char *value, int *numbers,
                         int count) {
    const char *at = value;
    for (int i = 0; i < count; i++) {
        double number;
        at = fk_atlas_scan(at, &number);
        if (!at || *at++ != (i + 1 < count ? ',' : '\0'))
            return fk_invalid(atlas->context, "%s needs %d number%s, not '%s'", key, count,
                              count > 1 ? "s with commas between" : "", value);
        numbers[i] = (int)lround(number);
    }
    return true;
}

static bool read_flag(fk_atlas *atlas, const char *key, const char *value, bool *flag) {
    *flag = strcmp(value, "true") == 0;
    return *flag || strcmp(value, "false") == 0 ||
           fk_invalid(atlas->context, "%s should be true or false, not '%s'", key, value);
}

static bool read_rotation(fk_atlas *atlas, const char *value, int *degrees) {
    static const struct {
        const char *word;
        int degrees;
    } known[] = {{"false", 0}, {"true", 90}, {"0", 0}, {"90", 90}, {"180", 180}, {"270", 270}};
    for (int i = 0; i < FK_COUNT(known); i++) {
        if (strcmp(value, known[i].word) == 0) {
            *degrees = known[i].degrees;
            return true;
        }
    }
    return fk_invalid(atlas->context, "rotate should be true, false, 0, 90, 180 or 270, not '%s'",
                      value);
}

/* An export for libGDX has these fields, which are for the game's code. */
static bool is_exported_field(const fk_atlas *atlas, const char *key) {
    static const char *const keys[] = {"note", "pivot", "micros", "loop"};
    for (int i = 0; i < FK_COUNT(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return fk_atlas_mentions(atlas->file, FK_EXPORT_MARK, FK_EXPORT_MARK_REACH);
    return false;
}

static bool read_field(fk_atlas *atlas, record *into, const char *key, const char *value) {
    const struct {
        const char *key;
        int *numbers, count;
    } lists[] = {{"bounds", into->bounds, 4},   {"xy", into->bounds, 2},
                 {"size", into->bounds + 2, 2}, {"offsets", into->offsets, 4},
                 {"offset", into->offsets, 2},  {"orig", into->offsets + 2, 2},
                 {"index", &into->index, 1}};
    into->has_position |= strcmp(key, "bounds") == 0 || strcmp(key, "xy") == 0;
    into->has_size |= strcmp(key, "bounds") == 0 || strcmp(key, "size") == 0;
    for (int i = 0; i < FK_COUNT(lists); i++)
        if (strcmp(key, lists[i].key) == 0)
            return read_numbers(atlas, key, value, lists[i].numbers, lists[i].count);
    if (strcmp(key, "rotate") == 0)
        return read_rotation(atlas, value, &into->degrees);
    if (strcmp(key, "pma") == 0)
        return read_flag(atlas, key, value, &into->premultiplied);

    if (strcmp(key, "split") == 0 || strcmp(key, "pad") == 0)
        fk_atlas_warn(atlas, FK_WARNING_UNSUPPORTED, "nine-patch splits and pads are not read");
    else if (strcmp(key, "format") != 0 && strcmp(key, "filter") != 0 &&
             strcmp(key, "repeat") != 0 && !is_exported_field(atlas, key))
        fk_atlas_warn(atlas, FK_WARNING_UNSUPPORTED, "the field '%s' is not read", key);
    return true;
}

static bool add_region(fk_atlas *atlas, const record *region) {
    if (!atlas->page)
        return fk_invalid(atlas->context, "region '%s' comes before any page", region->name);
    if (!region->has_position || !region->has_size)
        return fk_invalid(atlas->context, "region '%s' needs bounds, or xy and size", region->name);
    fk_area upright = {region->bounds[0], region->bounds[1], region->bounds[2], region->bounds[3]};
    fk_drawing drawing = {.name = region->name,
                          .width = region->offsets[2],
                          .height = region->offsets[3],
                          .trim_x = region->offsets[0],
                          .mirror = region->degrees == 180 ? FK_FLIP_XY : FK_FLIP_NONE,
                          .turn = region->degrees == 90    ? FK_TURN_ANTICLOCKWISE
                                  : region->degrees == 270 ? FK_TURN_CLOCKWISE
                                                           : FK_TURN_NONE};
    drawing.area = fk_atlas_stored(upright, drawing.turn);
    if (drawing.height)
        drawing.trim_y = drawing.height - upright.height - region->offsets[1];
    if (region->index >= 0) /* the name that the packer took the index from */
        drawing.name = fk_context_print(atlas->context, "%s_%d", region->name, region->index);
    return drawing.name && fk_atlas_add(atlas, drawing, 0);
}

/* Spine may put fields before the first name, and those belong to nothing. */
static bool finish_record(fk_atlas *atlas, const record *done) {
    if (!done->name)
        return true;
    atlas->context->at.line = done->line;
    if (done->has_position || (atlas->page && !done->after_gap))
        return add_region(atlas, done);
    return fk_atlas_open_page(atlas, done->name, done->bounds[2], done->bounds[3]) &&
           (!done->premultiplied || fk_atlas_straighten_page(atlas));
}

/* A page may be named by a path such as C:\art\hero.png. */
static char *colon_of_field(char *line) {
    char *colon = strchr(line, ':');
    return colon && colon[1] != '\\' && colon[1] != '/' ? colon : NULL;
}

static bool read_lines(fk_atlas *atlas, char *text) {
    record current = {0};
    bool gap = false;
    for (int number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\n");
        text = end + (*end != '\0');
        *end = '\0';
        line = trimmed(line);
        atlas->context->at.line = number;
        char *colon = colon_of_field(line);
        if (colon) {
            *colon = '\0';
            if (!read_field(atlas, &current, trimmed(line), trimmed(colon + 1)))
                return false;
        } else if (*line) {
            if (!finish_record(atlas, &current))
                return false;
            current = (record){.name = line, .line = number, .after_gap = gap, .index = -1};
        }
        gap = !*line;
    }
    return finish_record(atlas, &current);
}

static bool read_libgdx(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    fk_atlas atlas = {.context = context, .file = file, .document = document};
    char *text = fk_file_text(file);
    if (!text || !read_lines(&atlas, text))
        return false;
    context->at.line = 0;
    return (document->frames.count || fk_invalid(context, "the atlas has no regions")) &&
           fk_tag_sequences(document, 0);
}

/* An atlas starts with a name, and then a field that a page has. */
static bool recognise_libgdx(const fk_file *file) {
    static const char *const keys[] = {"size:", "format:", "filter:", "repeat:", "pma:"};
    size_t at = fk_atlas_text_start(file);
    while (at < file->size && file->bytes[at] >= ' ')
        at++;
    if (at == file->size)
        return false;
    fk_file rest = {.bytes = file->bytes + at, .size = file->size - at};
    size_t start = fk_atlas_text_start(&rest);
    for (int i = 0; i < FK_COUNT(keys); i++)
        if (fk_atlas_mentions(&rest, keys[i], start + strlen(keys[i])))
            return true;
    return false;
}

const fk_format fk_format_libgdx = {.name = "libGDX atlas",
                                    .extensions = "atlas pack",
                                    .is_text = true,
                                    .recognise = recognise_libgdx,
                                    .read = read_libgdx};
