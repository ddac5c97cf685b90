#include "support/forge.h"

#include "book/fkb.h"
#include "codecs/png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_REAL_PNG = 8192, STAGGER = 128 };

/* Each digit of `sizes` is the bytes of the next int. A size over 4 pads it with zeros. */
static void put(fk_buffer *out, bool big_end_first, const char *sizes, ...) {
    va_list values;
    va_start(values, sizes);
    for (; *sizes; sizes++) {
        if (*sizes == ' ')
            continue;
        uint64_t value = (uint32_t)va_arg(values, int);
        for (int size = *sizes - '0', i = 0; i < size; i++)
            *fk_buffer_extend(out, 1) = (uint8_t)(value >> 8 * (big_end_first ? size - 1 - i : i));
    }
    va_end(values);
}

#define put_little(out, ...) put(out, false, __VA_ARGS__)
#define put_big(out, ...) put(out, true, __VA_ARGS__)

static fk_buffer starting_with(const char *text) {
    fk_buffer out = fk_buffer_start(NULL);
    fk_buffer_print(&out, "%s", text);
    return out;
}

static fk_buffer deflated_zeros(size_t count) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    fk_buffer out = fk_buffer_start(NULL);
    size_t room = count / 64 + 64;
    void *zeros = calloc(count, 1), *packed = fk_buffer_extend(&out, room);
    out.size = libdeflate_zlib_compress(compressor, zeros, count, packed, room);
    free(zeros);
    libdeflate_free_compressor(compressor);
    return out;
}

fk_buffer forge_png(int side, int frames) {
    fk_buffer out = starting_with(FK_PNG_SIGNATURE), dot = deflated_zeros(2);
    fk_buffer all = deflated_zeros(side > LARGEST_REAL_PNG ? 1 : (size_t)side * ((side + 15) / 8));
    size_t chunk = fk_png_begin_chunk(&out, "IHDR");
    put_big(&out, "4414", side, side, 1, 0);
    fk_png_end_chunk(&out, chunk);
    if (frames > 1) {
        chunk = fk_png_begin_chunk(&out, "acTL");
        put_big(&out, "44", frames, 0);
        fk_png_end_chunk(&out, chunk);
    }
    fk_png_put_chunk(&out, "IDAT", all.bytes, all.size);
    for (int i = 0; frames > 1 && i < frames; i++) {
        chunk = fk_png_begin_chunk(&out, "fcTL");
        put_big(&out, "4448222", i * 2, 1, 1, 0, 1, 10, 0);
        fk_png_end_chunk(&out, chunk);
        chunk = fk_png_begin_chunk(&out, "fdAT");
        put_big(&out, "4", i * 2 + 1);
        fk_buffer_append(&out, dot.bytes, dot.size);
        fk_png_end_chunk(&out, chunk);
    }
    fk_png_put_chunk(&out, "IEND", NULL, 0);
    fk_buffer_free(&all);
    fk_buffer_free(&dot);
    return out;
}

fk_buffer forge_gif(int side, int frames) {
    enum { HAS_PALETTE = 0x80, CLEAR_ZERO_END = 0x144 };
    fk_buffer out = starting_with("GIF89a");
    put_little(&out, "2236", side, side, HAS_PALETTE, 0);
    for (int i = 0; i < frames; i++)
        put_little(&out, "14221 1121", ',', 0, 1, 1, 0, 2, 2, CLEAR_ZERO_END, 0);
    put_little(&out, "1", ';');
    return out;
}

fk_buffer forge_webp(int side, int frames) {
    enum { ANIMATED = 2, LOSSLESS = 0x2F, FIVE_CODES_OF_ONE_SYMBOL = 0x88888 };
    fk_buffer out = starting_with("RIFFsizeWEBPVP8X");
    put_little(&out, "4433", 10, ANIMATED, side - 1, side - 1);
    for (int i = 0; i < frames; i++) {
        fk_buffer_print(&out, "ANMF");
        put_little(&out, "4664", 32, 0, 0, 100);
        fk_buffer_print(&out, "VP8L");
        put_little(&out, "453", 8, LOSSLESS, FIVE_CODES_OF_ONE_SYMBOL);
    }
    fk_put_little(out.bytes + 4, 4, out.size - 8);
    return out;
}

fk_buffer forge_bmp(int side, int frames) {
    enum { RLE8 = 1, END_OF_PICTURE = 0x100 };
    (void)frames;
    fk_buffer out = starting_with("BM");
    put_little(&out, "84 444224", 60, 58, 40, side, side, 1, 8, RLE8);
    put_little(&out, "8882", 0, 0, 0, END_OF_PICTURE);
    return out;
}

/* What comes once, in the first frame. Returns the number of chunks. */
static int put_aseprite_opening(fk_buffer *out, forged_aseprite plan) {
    put_little(out, "42 88 21", 25, 0x2004, 1, 0, 1, 'a');
    put_little(out, "42 28", 16 + plan.tags * 19, 0x2018, plan.tags, 0);
    for (int i = 0; i < plan.tags; i++)
        put_little(out, "221 48 2", plan.nested ? i : 0, plan.frames - 1, 0, plan.repeats, 0, 0);
    for (int i = 0; i < plan.slices; i++)
        put_little(out, "42 48 21 4844", 41, 0x2022, 1, 0, 1, 'a', 0, 0, 1, 1);
    return 2 + plan.slices;
}

fk_buffer forge_aseprite_with(forged_aseprite plan) {
    enum { COMPRESSED = 2 };
    int cel_side = FK_MAX(plan.cel_side, 1);
    fk_buffer out = fk_buffer_start(NULL), cel = deflated_zeros((size_t)cel_side * cel_side);
    put_little(&out, "422222", 0, 0xA5E0, plan.frames, plan.side, plan.side, 8);
    fk_buffer_extend(&out, 128 - out.size);
    for (int i = 0; i < plan.frames; i++) {
        size_t start = out.size;
        put_little(&out, "448", 0, 0xF1FA, 100);
        int chunks = 1 + (i ? 0 : put_aseprite_opening(&out, plan));
        put_little(&out, "42 6127 22", 26 + (int)cel.size, 0x2005, 0, 255, COMPRESSED, 0, cel_side,
                   cel_side);
        fk_buffer_append(&out, cel.bytes, cel.size);
        fk_put_little(out.bytes + start, 4, out.size - start);
        fk_put_little(out.bytes + start + 12, 4, (uint64_t)chunks);
    }
    fk_buffer_free(&cel);
    return out;
}

fk_buffer forge_aseprite(int side, int frames) {
    return forge_aseprite_with((forged_aseprite){.side = side, .frames = frames});
}

fk_buffer forge_fkb(int side, int frames) {
    fk_buffer out = fk_buffer_start(NULL), png = forge_png(side, 1);
    fk_buffer_extend(&out, FK_FKB_BODY_AT);
    put_little(&out, "84", (int)(FK_SECOND / 60), frames);
    for (int i = 0; i < frames; i++) {
        put_little(&out, "144 88 118", 0, side, side, 0, 0, 0, FK_FKB_PNG, (int)png.size);
        fk_buffer_append(&out, png.bytes, png.size);
    }
    fk_buffer_extend(&out, 5 * sizeof(int32_t)); /* no drawings, events, clips, inputs or rules */
    fk_fkb_seal(out.bytes, out.size);
    fk_buffer_free(&png);
    return out;
}

/* `frame` is a format for the sequence, the number, x, y, and two sizes. */
static fk_buffer forge_atlas(forged_atlas plan, const char *head, const char *frame,
                             const char *between) {
    fk_buffer out = starting_with(head);
    int whole = plan.untrimmed ? plan.untrimmed : plan.side;
    for (int i = 0; i < plan.frames; i++) {
        int place = plan.staggered ? i : 0;
        fk_buffer_print(&out, "%s", i ? between : "");
        fk_buffer_print(&out, frame, i / 10, i % 10, place % STAGGER, place / STAGGER, plan.side,
                        plan.side, whole, whole);
    }
    return out;
}

fk_buffer forge_json(forged_atlas plan) {
    fk_buffer out = forge_atlas(plan, "{\"frames\":{",
                                "\"%d_%d\":{\"frame\":{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d},"
                                "\"sourceSize\":{\"w\":%d,\"h\":%d}}",
                                ",\n");
    fk_buffer_print(&out, "},\"meta\":{\"image\":\"page.png\",\"frameTags\":[");
    for (int i = 0; i < plan.tags; i++)
        fk_buffer_print(&out, "%s{\"from\":0,\"to\":%d}", i ? "," : "", plan.frames - 1);
    fk_buffer_print(&out, "]}}");
    return out;
}

fk_buffer forge_sparrow(forged_atlas plan) {
    fk_buffer out = forge_atlas(plan, "<TextureAtlas imagePath='page.png'>",
                                "<SubTexture name='%d_%d' x='%d' y='%d' width='%d' height='%d' "
                                "frameWidth='%d' frameHeight='%d'/>",
                                "\n");
    fk_buffer_print(&out, "</TextureAtlas>");
    return out;
}

fk_buffer forge_libgdx(forged_atlas plan) {
    return forge_atlas(plan, "page.png\nfilter:Nearest\n",
                       "%d_%d\nbounds:%d,%d,%d,%d\noffsets:0,0,%d,%d\n", "");
}

fk_buffer forge_text(const char *head, const char *line, int count, const char *tail) {
    fk_buffer out = starting_with(head);
    for (int i = 0; i < count; i++)
        fk_buffer_print(&out, line, i, i + 1);
    fk_buffer_print(&out, "%s", tail);
    return out;
}
