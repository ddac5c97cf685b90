/* The XML atlas of Sparrow and Starling, which Flixel and Adobe Animate use too. */
#include "import/atlas/atlas.h"

#include <expat.h>
#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct sparrow {
    fk_atlas atlas;
    XML_Parser parser;
    const XML_Char **attributes; /* of the element being read: names and values in turn */
    bool failed;
} sparrow;

static const char *attribute(const sparrow *xml, const char *name) {
    for (const XML_Char **pair = xml->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

/* These two give 0 for an attribute that is absent, and set `failed` for one that is wrong. */
static double number_of(sparrow *xml, const char *name) {
    const char *text = attribute(xml, name);
    double number = 0;
    const char *rest = text && *text ? fk_atlas_scan(text, &number) : "";
    if (rest && !*rest)
        return number;
    fk_invalid(xml->atlas.context, "%s should be a number of pixels, not '%s'", name, text);
    xml->failed = true;
    return 0;
}

static bool flag_of(sparrow *xml, const char *name) {
    static const char *const words[] = {"false", "true", "False", "True",
                                        "FALSE", "TRUE", "0",     "1"};
    const char *text = attribute(xml, name);
    if (!text || !*text)
        return false;
    for (int i = 0; i < FK_COUNT(words); i++)
        if (strcmp(text, words[i]) == 0)
            return i % 2;
    fk_invalid(xml->atlas.context, "%s should be true or false, not '%s'", name, text);
    xml->failed = true;
    return false;
}

static int pixels_of(sparrow *xml, const char *name) {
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
static void read_flips(sparrow *xml, fk_drawing *drawing) {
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

static bool read_sub_texture(sparrow *xml) {
    static const char *const needed[] = {"name", "x", "y", "width", "height"};
    fk_context *context = xml->atlas.context;
    for (int i = 0; i < FK_COUNT(needed); i++) {
        const char *value = attribute(xml, needed[i]);
        if (!value || !*value)
            return fk_invalid(context, "a SubTexture has no %s", needed[i]);
    }
    fk_drawing drawing = {
        .name = fk_context_print(context, "%s", attribute(xml, "name")),
        .area = {pixels_of(xml, "x"), pixels_of(xml, "y"), pixels_of(xml, "width"),
                 pixels_of(xml, "height")},
        .width = pixels_of(xml, "frameWidth"),
        .height = pixels_of(xml, "frameHeight"),
        .trim_x = -pixels_of(xml, "frameX"),
        .trim_y = -pixels_of(xml, "frameY"),
        .turn = flag_of(xml, "rotated") ? FK_TURN_CLOCKWISE : FK_TURN_NONE,
        .has_pivot = attribute(xml, "pivotX") || attribute(xml, "pivotY"),
        .pivot = {(float)number_of(xml, "pivotX"), (float)number_of(xml, "pivotY")},
    };
    read_flips(xml, &drawing);
    if (!drawing.name || xml->failed)
        return false;
    inherit_pivot(xml->atlas.document, &drawing);
    return fk_atlas_add(&xml->atlas, drawing, 0);
}

static bool read_element(sparrow *xml, const char *name) {
    if (!xml->atlas.page) {
        if (strcmp(name, "TextureAtlas") != 0)
            return fk_invalid(xml->atlas.context,
                              "this is no Sparrow atlas: it starts with <%s>, not <TextureAtlas>",
                              name);
        int width = pixels_of(xml, "width"), height = pixels_of(xml, "height");
        return !xml->failed &&
               fk_atlas_open_page(&xml->atlas, attribute(xml, "imagePath"), width, height);
    }
    if (strcmp(name, "SubTexture") == 0)
        return read_sub_texture(xml);
    fk_atlas_warn(&xml->atlas, FK_WARNING_UNSUPPORTED, "the element <%s> is not read", name);
    return true;
}

static void note_line(const sparrow *xml) {
    XML_Size line = XML_GetCurrentLineNumber(xml->parser);
    xml->atlas.context->at.line = (int)FK_MIN(line, INT_MAX);
}

static void XMLCALL on_element(void *user, const XML_Char *name, const XML_Char **attributes) {
    sparrow *xml = user;
    xml->attributes = attributes;
    note_line(xml);
    if (!read_element(xml, name)) {
        xml->failed = true;
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

/* Entities and default attributes let a few bytes stand for any amount, and no packer writes them.
 */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    sparrow *xml = user;
    (void)name, (void)system_id, (void)public_id;
    if (!has_declarations)
        return;
    note_line(xml);
    fk_past_limit(
        xml->atlas.context,
        "entities and other declarations could expand past any limit; remove the <!DOCTYPE>");
    xml->failed = true;
    XML_StopParser(xml->parser, XML_FALSE);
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

static bool parse(sparrow *xml, const fk_buffer *text) {
    fk_context *context = xml->atlas.context;
    if (text->size > INT_MAX)
        return fk_past_limit(context, "past the limit of 2 GiB for XML");
    XML_SetUserData(xml->parser, xml);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetStartElementHandler(xml->parser, on_element);
    if (XML_Parse(xml->parser, (const char *)text->bytes, (int)text->size, XML_TRUE) ==
        XML_STATUS_OK) {
        context->at.line = 0;
        return xml->atlas.document->frames.count ||
               fk_invalid(context, "the atlas has no <SubTexture>");
    }
    if (xml->failed)
        return false;
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return fk_fail_memory(&context->error);
    note_line(xml);
    return fk_invalid(
        context, "the XML is %s: %s",
        code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ? "cut short" : "damaged",
        XML_ErrorString(code));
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
static bool counts_in_four_digits(const fk_document *document) {
    return has_name_ending(document, "0000") && !has_name_ending(document, "9999");
}

static bool read_sparrow(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    if (!fk_admit_text(context, (int64_t)file->size))
        return false;
    sparrow xml = {.atlas = {.context = context, .file = file, .document = document},
                   .parser = XML_ParserCreate(NULL)};
    if (!xml.parser)
        return fk_fail_memory(&context->error);
    fk_buffer text = fk_buffer_start(&context->options.allocator);
    escape_names(file, &text);
    bool ok = text.failed ? fk_fail_memory(&context->error) : parse(&xml, &text);
    fk_buffer_free(&text);
    XML_ParserFree(xml.parser);
    return ok && fk_tag_sequences(document, counts_in_four_digits(document) ? 4 : 0);
}

static bool recognise_sparrow(const fk_file *file) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && file->bytes[start] == '<' &&
           fk_atlas_mentions(file, "<TextureAtlas", 4096);
}

const fk_format fk_format_sparrow = {.name = "Sparrow XML",
                                     .extensions = "xml",
                                     .is_text = true,
                                     .recognise = recognise_sparrow,
                                     .read = read_sparrow};
