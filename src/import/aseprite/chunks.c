/* The header, the frames, and the chunks for tags, slices, user data and colours. */
#include "import/aseprite/aseprite.h"

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { CEL_EXTRA = 0x2006, USER_DATA = 0x2020 };

static bool read_tags(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { REVERSE = 1, PINGPONG = 2 };
    fk_arena *arena = &parser->context->arena;
    int count = fk_ase_word(in);
    fk_ase_take(in, 8);
    for (int i = 0; i < count && !in->cut; i++) {
        fk_tag tag = {0};
        tag.span.first = fk_ase_word(in);
        tag.span.last = fk_ase_word(in);
        int direction = fk_ase_byte(in);
        tag.span.passes = fk_ase_word(in);
        fk_ase_take(in, 10);
        if (!(tag.name = fk_ase_string(in, arena)))
            return false;
        if (direction > (REVERSE | PINGPONG)) {
            fk_ase_warn(parser->sprite, FK_WARNING_GUESS,
                        "tag '%s' has the unknown direction %d, so it plays forward", tag.name,
                        direction);
            direction = 0;
        }
        tag.span.reverse = direction & REVERSE;
        tag.span.pingpong = direction & PINGPONG;
        if (!FK_PUSH(arena, &parser->sprite->tags, tag))
            return false;
    }
    return true;
}

static fk_vec2 read_point(fk_ase_fields *in) {
    float x = (float)fk_ase_long(in);
    return (fk_vec2){x, (float)fk_ase_long(in)};
}

static bool read_slice(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { HAS_CENTRE = 1, HAS_PIVOT = 2 };
    fk_arena *arena = &parser->context->arena;
    uint32_t count = fk_ase_dword(in), flags = fk_ase_dword(in);
    fk_ase_take(in, 4);
    fk_slice slice = {.name = fk_ase_string(in, arena)};
    if (!slice.name)
        return false;
    if (flags & HAS_CENTRE)
        fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                    "the nine-slice centre of '%s' is not read", slice.name);
    for (uint32_t i = 0; i < count && !in->cut; i++) {
        uint32_t frame = fk_ase_dword(in);
        fk_vec2 corner = read_point(in), size = read_point(in);
        fk_slice_key key = {.frame = (int)FK_MIN(frame, INT32_MAX),
                            .bounds = {corner.x, corner.y, size.x, size.y},
                            .has_pivot = flags & HAS_PIVOT};
        fk_ase_take(in, flags & HAS_CENTRE ? 16 : 0);
        if (key.has_pivot)
            key.pivot = read_point(in);
        if (!FK_PUSH(arena, &slice.keys, key))
            return false;
    }
    return FK_PUSH(arena, &parser->sprite->marks.slices, slice);
}

static bool read_user_data(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { HAS_TEXT = 1, HAS_PROPERTIES = 4 };
    uint32_t flags = fk_ase_dword(in);
    if (flags & HAS_PROPERTIES)
        fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                    "custom properties in user data are not read");
    if (!parser->subject || !(flags & HAS_TEXT))
        return true;
    parser->subject->text = fk_ase_string(in, &parser->context->arena);
    return parser->subject->text != NULL;
}

/* A palette holds from its frame until the next. Colours that no pixel can name are dropped. */
static bool set_colour(fk_ase_parser *parser, uint64_t index, fk_colour colour) {
    if (parser->sprite->pixel_size != 1 || index >= FK_ASE_COLOURS)
        return true;
    if (!parser->own_palette) {
        parser->own_palette = fk_arena_copy(&parser->context->arena, parser->frame->palette,
                                            FK_ASE_COLOURS, sizeof colour);
        if (!parser->own_palette)
            return false;
        parser->frame->palette = parser->own_palette;
    }
    parser->own_palette[index] = colour;
    return true;
}

static uint8_t read_channel(fk_ase_fields *in, int bits) {
    unsigned value = fk_ase_byte(in);
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

static fk_colour read_opaque(fk_ase_fields *in, int bits) {
    uint8_t r = read_channel(in, bits), g = read_channel(in, bits), b = read_channel(in, bits);
    return (fk_colour){r, g, b, 255};
}

static bool read_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { HAS_NAME = 1 };
    parser->has_new_palette = true;
    fk_ase_take(in, 4);
    uint64_t first = fk_ase_dword(in), last = fk_ase_dword(in);
    fk_ase_take(in, 8);
    for (uint64_t index = first; index <= last && !in->cut; index++) {
        int flags = fk_ase_word(in);
        fk_colour colour = read_opaque(in, 8);
        colour.a = fk_ase_byte(in);
        if (flags & HAS_NAME)
            fk_ase_take(in, (size_t)fk_ase_word(in));
        if (!set_colour(parser, index, colour))
            return false;
    }
    return true;
}

/* Beside a new palette, an old one is only a copy without the alpha. */
static bool read_packets(fk_ase_parser *parser, fk_ase_fields *in, int bits) {
    parser->has_old_palette = true;
    uint64_t index = 0;
    for (int packets = fk_ase_word(in); packets > 0 && !parser->has_new_palette; packets--) {
        index += fk_ase_byte(in);
        int count = fk_ase_byte(in);
        for (count = count ? count : FK_ASE_COLOURS; count > 0; count--)
            if (!set_colour(parser, index++, read_opaque(in, bits)) || in->cut)
                return false;
    }
    return true;
}

static bool read_old_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    return read_packets(parser, in, 8);
}

static bool read_six_bit_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    return read_packets(parser, in, 6);
}

static bool read_profile(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { SRGB = 1, HAS_GAMMA = 1 };
    int type = fk_ase_word(in), flags = fk_ase_word(in);
    if (type > SRGB || flags & HAS_GAMMA)
        fk_ase_warn(
            parser->sprite, FK_WARNING_UNSUPPORTED,
            "the colour profile is not applied, so the colours are used as they are stored");
    return true;
}

/* The chunks that have no reader change nothing that is drawn. */
static const struct chunk_kind {
    int type;
    const char *name;
    bool (*read)(fk_ase_parser *parser, fk_ase_fields *in);
} chunk_kinds[] = {
    {0x0004, "palette", read_old_palette},
    {0x0011, "palette", read_six_bit_palette},
    {0x2004, "layer", fk_ase_read_layer},
    {0x2005, "cel", fk_ase_read_cel},
    {CEL_EXTRA, "cel extra", NULL},
    {0x2007, "colour profile", read_profile},
    {0x2008, "external files", NULL},
    {0x2016, "mask", NULL},
    {0x2017, "path", NULL},
    {0x2018, "tags", read_tags},
    {0x2019, "palette", read_palette},
    {USER_DATA, "user data", read_user_data},
    {0x2022, "slice", read_slice},
    {0x2023, "tileset", fk_ase_read_tileset},
};

/* A frame or a chunk, each of which starts with a size that counts itself. */
static fk_ase_fields take_sized(fk_ase_fields *in) {
    uint32_t size = fk_ase_dword(in);
    return fk_ase_take(in, FK_MAX(size, 4) - 4);
}

static bool read_chunk(fk_ase_parser *parser, fk_ase_fields *frame) {
    int number = parser->sprite->frames.count - 1;
    fk_ase_fields in = take_sized(frame);
    int type = fk_ase_word(&in);
    if (in.cut)
        return fk_invalid(parser->context, "a chunk does not fit in frame %d", number);
    if (type != USER_DATA && type != CEL_EXTRA)
        parser->subject = NULL;
    for (int i = 0; i < FK_COUNT(chunk_kinds); i++) {
        const struct chunk_kind *kind = &chunk_kinds[i];
        if (kind->type != type)
            continue;
        bool ok = !kind->read || kind->read(parser, &in);
        if (in.cut && parser->context->error.status != FK_ERROR_MEMORY)
            return fk_invalid(parser->context, "a %s chunk in frame %d is cut short", kind->name,
                              number);
        return ok;
    }
    fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                "a chunk of the unknown type 0x%04X is not read", (unsigned)type);
    return true;
}

static bool read_frame(fk_ase_parser *parser, fk_ase_fields *file, int usual_ms) {
    static const fk_colour no_palette[FK_ASE_COLOURS];
    fk_ase_sprite *sprite = parser->sprite;
    int number = sprite->frames.count;
    fk_ase_fields in = take_sized(file);
    if (file->cut)
        return fk_invalid(parser->context, "the file is cut short in frame %d", number);
    int magic = fk_ase_word(&in), few_chunks = fk_ase_word(&in), ms = fk_ase_word(&in);
    fk_ase_take(&in, 2);
    uint32_t chunks = fk_ase_dword(&in);
    if (in.cut || magic != FRAME_MAGIC)
        return fk_invalid(parser->context, "the header of frame %d is damaged", number);

    fk_ase_frame frame = {.hold = (ms ? ms : usual_ms) * FK_MILLISECOND,
                          .palette = parser->frame ? parser->frame->palette : no_palette};
    if (!FK_PUSH(&parser->context->arena, &sprite->frames, frame))
        return false;
    parser->frame = &sprite->frames.items[number];
    parser->own_palette = NULL;
    parser->subject = NULL;
    for (chunks = chunks ? chunks : (uint32_t)few_chunks; chunks > 0; chunks--)
        if (!read_chunk(parser, &in))
            return false;
    return fk_ase_sort_cels(parser);
}

static bool read_header(fk_ase_sprite *sprite, fk_ase_fields in, int *frames, int *usual_ms) {
    enum { HAS_OPACITY = 1, COMPOSES_GROUPS = 2 };
    fk_ase_take(&in, 6);
    *frames = fk_ase_word(&in);
    sprite->width = fk_ase_word(&in);
    sprite->height = fk_ase_word(&in);
    int bits = fk_ase_word(&in);
    uint32_t flags = fk_ase_dword(&in);
    *usual_ms = fk_ase_word(&in);
    fk_ase_take(&in, 8);
    sprite->clear_index = fk_ase_byte(&in);
    fk_ase_take(&in, 5);
    int pixel_width = fk_ase_byte(&in), pixel_height = fk_ase_byte(&in);

    if (in.cut)
        return fk_invalid(sprite->context, "the file is cut short in its header");
    if (bits != 8 && bits != 16 && bits != 32)
        return fk_invalid(sprite->context, "a pixel has %d bits, not 8, 16 or 32", bits);
    if (pixel_width && pixel_height && pixel_width != pixel_height)
        fk_ase_warn(sprite, FK_WARNING_UNSUPPORTED, "the pixel ratio of %d:%d is not applied",
                    pixel_width, pixel_height);
    sprite->pixel_size = bits / 8;
    sprite->has_opacity = flags & HAS_OPACITY;
    sprite->composes_groups = flags & COMPOSES_GROUPS;
    return *frames > 0 || fk_invalid(sprite->context, "the file has no frames");
}

/* A file does not say which version saved it, but none since 1.3.5 has saved both kinds of palette.
 * The artist of such a file saw two of the modes as they were then. */
static void use_old_modes(fk_ase_sprite *sprite) {
    for (int i = 0; i < sprite->layers.count; i++) {
        fk_ase_mode *mode = &sprite->layers.items[i].mode;
        if (*mode == FK_ASE_HUE)
            *mode = FK_ASE_OLD_HUE;
        else if (*mode == FK_ASE_SATURATION)
            *mode = FK_ASE_OLD_SATURATION;
    }
}

bool fk_ase_recognise(const fk_file *file) {
    return file->size >= 6 && fk_ase_unsigned(file->bytes + 4, 2) == FILE_MAGIC;
}

bool fk_ase_parse(fk_ase_sprite *sprite, const fk_file *file) {
    if (!fk_ase_recognise(file))
        return fk_invalid(sprite->context, "it is not an Aseprite file: its signature is wrong");
    fk_ase_parser parser = {.sprite = sprite, .context = sprite->context, .start = file->bytes};
    fk_ase_fields in = {file->bytes, file->size, false};
    int frames, usual_ms;
    if (!read_header(sprite, fk_ase_take(&in, HEADER_SIZE), &frames, &usual_ms))
        return false;
    while (sprite->frames.count < frames)
        if (!read_frame(&parser, &in, usual_ms))
            return false;
    if (parser.has_new_palette && parser.has_old_palette)
        use_old_modes(sprite);
    return fk_ase_find_tiles(sprite);
}
