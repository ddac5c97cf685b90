/* The XML atlas of Sparrow and Starling, which Flixel and Adobe Animate use too, and
 * TexturePacker's generic XML, which differs in its names. */
#include "import/atlas/xml.h"

#include <math.h>
#include <string.h>

/* These two give 0 for an attribute that is absent, and set `failed` for one that is wrong. */
static double number_of(fk_xml *xml, const char *name) {
    const char *text = fk_xml_attribute(xml, name);
    double number = 0;
    const char *rest = text && *text ? fk_atlas_scan(text, &number) : "";
    if (rest && !*rest)
        return number;
    fk_invalid(xml->atlas->context, "%s should be a number of pixels, not '%s'", name, text);
    xml->failed = true;
    return 0;
}

static bool flag_of(fk_xml *xml, const char *name) {
    static const char *const words[] = {"false", "true", "False", "True", "FALSE",
                                        "TRUE",  "0",    "1",     "n",    "y"};
    const char *text = fk_xml_attribute(xml, name);
    if (!text || !*text)
        return false;
    for (int i = 0; i < FK_COUNT(words); i++)
        if (strcmp(text, words[i]) == 0)
            return i % 2;
    fk_invalid(xml->atlas->context, "%s should be true or false, not '%s'", name, text);
    xml->failed = true;
    return false;
}

static int pixels_of(fk_xml *xml, const char *name) {
    return (int)lround(number_of(xml, name));
}

static size_t length_before_number(const char *name) {
    size_t length = strlen(name);
    while (length && name[length - 1] >= '0' && name[length - 1] <= '9')
        length--;
    return length;
}

/* Animate states a pivot only on the first frame of an animation. */
static void inherit_pivot(const fk_document *document, fk_drawing *drawing) {
    if (drawing->has_pivot || !document->frames.count)
        return;
    const fk_drawing *before = &document->frames.items[document->frames.count - 1]->drawing;
    size_t length = length_before_number(drawing->name);
    if (length == length_before_number(before->name) &&
        memcmp(drawing->name, before->name, length) == 0) {
        drawing->has_pivot = before->has_pivot;
        drawing->pivot = before->pivot;
    }
}

/* Flixel's flips mirror the whole frame, and so move the stored part within it. */
static void read_flips(fk_xml *xml, fk_drawing *drawing) {
    fk_area upright = fk_atlas_stored(drawing->area, drawing->turn);
    if (flag_of(xml, "flipX")) {
        drawing->mirror |= FK_FLIP_X;
        drawing->trim_x = drawing->width ? drawing->width - upright.width - drawing->trim_x : 0;
    }
    if (flag_of(xml, "flipY")) {
        drawing->mirror |= FK_FLIP_Y;
        drawing->trim_y = drawing->height ? drawing->height - upright.height - drawing->trim_y : 0;
    }
}

static bool has(const fk_xml *xml, const char *name) {
    const char *value = fk_xml_attribute(xml, name);
    return value && *value;
}

/* The usual name of an attribute, unless the element has only the short one. */
static const char *either(const fk_xml *xml, const char *usual, const char *brief) {
    return has(xml, usual) || !has(xml, brief) ? usual : brief;
}

/* Animate gives an empty frame an offset of about 2^31 twentieths of a pixel. */
static void read_trim(fk_xml *xml, fk_drawing *drawing) {
    drawing->width = pixels_of(xml, either(xml, "frameWidth", "oW"));
    drawing->height = pixels_of(xml, either(xml, "frameHeight", "oH"));
    const char *offset = fk_xml_attribute(xml, "frameX");
    if (offset && !drawing->area.width && !drawing->area.height &&
        !fk_atlas_scan(offset, &(double){0}))
        return;
    drawing->trim_x = pixels_of(xml, "oX") - pixels_of(xml, "frameX");
    drawing->trim_y = pixels_of(xml, "oY") - pixels_of(xml, "frameY");
}

/* The generic pivot is a fraction of the untrimmed size. */
static void read_pivot(fk_xml *xml, fk_drawing *drawing) {
    fk_area upright = fk_atlas_stored(drawing->area, drawing->turn);
    double x = number_of(xml, "pX") * (drawing->width ? drawing->width : upright.width);
    double y = number_of(xml, "pY") * (drawing->height ? drawing->height : upright.height);
    drawing->has_pivot =
        fk_xml_attribute(xml, "pivotX") || fk_xml_attribute(xml, "pivotY") || has(xml, "pX");
    drawing->pivot =
        (fk_vec2){(float)(x + number_of(xml, "pivotX")), (float)(y + number_of(xml, "pivotY"))};
}

static bool read_frame(fk_xml *xml, const char *element) {
    fk_context *context = xml->atlas->context;
    const char *name = either(xml, "name", "n"), *width = either(xml, "width", "w"),
               *height = either(xml, "height", "h");
    const char *needed[] = {name, "x", "y", width, height};
    for (int i = 0; i < FK_COUNT(needed); i++)
        if (!has(xml, needed[i]))
            return fk_invalid(context, "a %s has no %s", element, needed[i]);
    fk_drawing drawing = {.name = fk_context_print(context, "%s", fk_xml_attribute(xml, name)),
                          .area = {pixels_of(xml, "x"), pixels_of(xml, "y"), pixels_of(xml, width),
                                   pixels_of(xml, height)},
                          .turn = flag_of(xml, either(xml, "rotated", "r")) ? FK_TURN_CLOCKWISE
                                                                            : FK_TURN_NONE};
    read_trim(xml, &drawing);
    read_pivot(xml, &drawing);
    read_flips(xml, &drawing);
    if (!drawing.name || xml->failed)
        return false;
    inherit_pivot(xml->atlas->document, &drawing);
    return fk_atlas_add(xml->atlas, drawing, 0);
}

static bool read_element(fk_xml *xml, const char *name) {
    if (!xml->depth) {
        if (strcmp(name, "TextureAtlas") != 0)
            return fk_invalid(
                xml->atlas->context,
                "this is not a Sparrow atlas: it starts with <%s>, not <TextureAtlas>", name);
        int width = pixels_of(xml, "width"), height = pixels_of(xml, "height");
        return !xml->failed &&
               fk_atlas_open_page(xml->atlas, fk_xml_attribute(xml, "imagePath"), width, height);
    }
    bool *is_sparrow = xml->user;
    *is_sparrow |= strcmp(name, "SubTexture") == 0;
    if (strcmp(name, *is_sparrow ? "SubTexture" : "sprite") == 0)
        return read_frame(xml, name);
    fk_atlas_warn(xml->atlas, FK_WARNING_UNSUPPORTED, "the element <%s> is not read", name);
    return true;
}

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *words) {
    return (size_t)(end - at) >= strlen(words) && memcmp(at, words, strlen(words)) == 0;
}

/* Whether an ampersand starts one of XML's references, such as "&amp;" or "&#38;". */
static bool starts_reference(const uint8_t *at, const uint8_t *end) {
    static const char *const references[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (int i = 0; i < FK_COUNT(references); i++)
        if (starts_with(at, end, references[i]))
            return true;
    return false;
}

/* Animate writes a symbol's name as it is, though XML allows no bare < or & there. */
static void escape_names(const fk_file *file, fk_buffer *out) {
    static const char opening[] = " name=\"";
    const uint8_t *copied = file->bytes, *end = file->bytes + file->size;
    for (const uint8_t *at = copied; at < end; at++) {
        if (!starts_with(at, end, opening))
            continue;
        for (at += strlen(opening); at < end && *at != '"' && *at != '\n'; at++) {
            if (*at != '<' && (*at != '&' || starts_reference(at, end)))
                continue;
            fk_buffer_append(out, copied, (size_t)(at - copied));
            fk_buffer_append(out, *at == '<' ? "&#60;" : "&#38;", 5);
            copied = at + 1;
        }
        if (at == end)
            break;
    }
    fk_buffer_append(out, copied, (size_t)(end - copied));
}

static bool has_name_ending(const fk_document *document, const char *ending) {
    for (int i = 0; i < document->frames.count; i++) {
        const char *name = document->frames.items[i]->drawing.name;
        if (strlen(name) >= strlen(ending) &&
            strcmp(name + strlen(name) - strlen(ending), ending) == 0)
            return true;
    }
    return false;
}

/* Animate puts four digits, from 0000, straight after a name: "splash 20000" starts the clip
 * "splash 2". A count that really passes 9999 is another program's. */
static bool counts_in_four_digits(const fk_document *document, const fk_file *file) {
    return (has_name_ending(document, "0000") ||
            fk_atlas_mentions(file, "Created with Adobe", 512)) &&
           !has_name_ending(document, "9999");
}

static bool read_sparrow(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    if (!fk_admit_text(context, (int64_t)file->size))
        return false;
    fk_atlas atlas = {.context = context, .file = file, .document = document};
    fk_xml xml = {.atlas = &atlas, .user = &(bool){false}, .on_start = read_element};
    fk_buffer text = fk_buffer_start(&context->options.allocator);
    escape_names(file, &text);
    bool ok =
        text.failed ? fk_fail_memory(&context->error) : fk_xml_parse(&xml, text.bytes, text.size);
    fk_buffer_free(&text);
    return ok && fk_tag_sequences(document, counts_in_four_digits(document, file) ? 4 : 0);
}

static bool recognise_sparrow(const fk_file *file) {
    return fk_xml_opens_with(file, "<TextureAtlas");
}

const fk_format fk_format_sparrow = {.name = "Sparrow XML",
                                     .extensions = "xml",
                                     .is_text = true,
                                     .if_empty = "the atlas has no <SubTexture>",
                                     .recognise = recognise_sparrow,
                                     .read = read_sparrow};
