#include "codecs/gif_writer.h"

#include <gif_lib.h>
#include <limits.h>

enum { COLOUR_DEPTH = 8, NEVER = INT_MAX };

/* A palette as giflib takes it. */
typedef struct table {
    ColorMapObject map;
    GifColorType colours[FK_PALETTE_SIZE];
} table;

static const ColorMapObject *table_of(const fk_palette *palette, table *room) {
    int bits = fk_palette_bits(palette->count);
    *room =
        (table){.map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = room->colours}};
    for (int i = 0; i < palette->count; i++) {
        fk_rgba colour = palette->colours[i];
        room->colours[i] = (GifColorType){fk_rgba_channel(colour, 0), fk_rgba_channel(colour, 1),
                                          fk_rgba_channel(colour, 2)};
    }
    return palette->count ? &room->map : NULL;
}

static int append_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    fk_buffer_append(file->UserData, bytes, (size_t)count);
    return count;
}

static int count_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    (void)bytes;
    *(size_t *)file->UserData += (size_t)count;
    return count;
}

static bool put_plays(GifFileType *file, int plays) {
    int repeats = FK_MIN(FK_MAX(plays - 1, 0), UINT16_MAX);
    const GifByteType block[] = {1, (GifByteType)repeats, (GifByteType)(repeats >> 8)};
    return plays == 1 ||
           (EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(file, sizeof block, block) && EGifPutExtensionTrailer(file));
}

void fk_gif_begin(fk_gif_writer *writer, int plays) {
    int code, background = FK_MAX(fk_palette_find(writer->shared, 0), 0);
    table room;
    writer->file = EGifOpen(writer->out, append_bytes, &code);
    if (writer->file)
        EGifSetGifVersion(writer->file, true);
    if (!writer->file ||
        !EGifPutScreenDesc(writer->file, writer->width, writer->height, COLOUR_DEPTH, background,
                           table_of(writer->shared, &room)) ||
        !put_plays(writer->file, plays))
        writer->out->failed = true;
}

void fk_gif_end(fk_gif_writer *writer) {
    int code;
    if (writer->file)
        EGifCloseFile(writer->file, &code);
}

static size_t row_offset(const fk_gif_writer *writer, fk_area area, int row) {
    return ((size_t)(area.y + row) * (size_t)writer->width + (size_t)area.x) * 4;
}

/* The shared palette if it has the frame's colours, and otherwise `own`. */
static const fk_palette *choose_palette(const fk_gif_writer *writer, const fk_gif_frame *frame,
                                        fk_palette *own) {
    for (int row = 0; row < frame->area.height; row++)
        fk_palette_gather(own, frame->after + row_offset(writer, frame->area, row),
                          (size_t)frame->area.width);
    for (int i = 0; i < own->count; i++)
        if (fk_palette_find(writer->shared, own->colours[i]) == FK_NONE) {
            fk_palette_add(own, 0);
            return own;
        }
    return writer->shared;
}

/* A pixel that is on the screen already may be written as itself or as clear. Clear is better
 * where the picture is busy, so a run of such pixels turns clear if it holds `edges` changes of
 * colour. */
static void index_row(const fk_palette *palette, const uint8_t *before, const uint8_t *after,
                      int count, int edges, uint8_t *indices) {
    int clear = fk_palette_find(palette, 0), index = 0, run_start = 0, run_edges = 0;
    for (int x = 0; x < count; x++) {
        fk_rgba colour = fk_rgba_at(after + x * 4);
        bool edge = !x || colour != fk_rgba_at(after + x * 4 - 4);
        if (edge)
            index = fk_palette_find(palette, colour);
        indices[x] = (uint8_t)index;
        if (colour != fk_rgba_at(before + x * 4)) {
            run_start = x + 1;
            run_edges = 0;
        } else if ((run_edges += edge) >= edges) {
            while (run_start <= x)
                indices[run_start++] = (uint8_t)clear;
        }
    }
}

static bool put_image(const fk_gif_writer *writer, GifFileType *file, const fk_gif_frame *frame,
                      const fk_palette *palette, bool with_table, int edges) {
    fk_area area = frame->area;
    table room;
    bool ok = EGifPutImageDesc(file, area.x, area.y, area.width, area.height, false,
                               with_table ? table_of(palette, &room) : NULL);
    for (int row = 0; ok && row < area.height; row++) {
        size_t offset = row_offset(writer, area, row);
        index_row(palette, frame->before + offset, frame->after + offset, area.width, edges,
                  writer->indices);
        ok = EGifPutLine(file, writer->indices, area.width);
    }
    GifFreeMapObject(file->Image.ColorMap); /* giflib would leak its copy at the next image */
    file->Image.ColorMap = NULL;
    return ok;
}

/* Whether any opaque pixel of the area is on the screen already. */
static bool repeats_pixels(const fk_gif_writer *writer, const fk_gif_frame *frame) {
    for (int row = 0; row < frame->area.height; row++) {
        size_t at = row_offset(writer, frame->area, row);
        for (int x = 0; x < frame->area.width; x++, at += 4)
            if (frame->after[at + 3] &&
                fk_rgba_at(frame->after + at) == fk_rgba_at(frame->before + at))
                return true;
    }
    return false;
}

/* Compresses the frame each way, only to count the bytes. */
static int best_edges(const fk_gif_writer *writer, const fk_gif_frame *frame,
                      const fk_palette *palette) {
    static const int choices[] = {NEVER, 0, 2, 8};
    size_t size = 0, least = SIZE_MAX;
    int code, best = NEVER;
    GifFileType *trial = EGifOpen(&size, count_bytes, &code);
    bool ok = trial != NULL;
    for (int i = 0; ok && i < FK_COUNT(choices); i++) {
        size = 0;
        ok = put_image(writer, trial, frame, palette, true, choices[i]);
        if (size < least) {
            least = size;
            best = choices[i];
        }
    }
    if (trial)
        EGifCloseFile(trial, &code);
    writer->out->failed |= !ok;
    return best;
}

void fk_gif_put_frame(fk_gif_writer *writer, const fk_gif_frame *frame) {
    if (writer->out->failed)
        return;
    fk_palette own = {0};
    const fk_palette *palette = choose_palette(writer, frame, &own);
    int clear = fk_palette_find(palette, 0);
    GraphicsControlBlock control = {
        .DisposalMode = frame->then_clear ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = frame->centiseconds,
        .TransparentColor = clear == FK_NONE ? NO_TRANSPARENT_COLOR : clear};
    GifByteType block[4];
    EGifGCBToExtension(&control, block);
    int edges = clear != FK_NONE && repeats_pixels(writer, frame)
                    ? best_edges(writer, frame, palette)
                    : NEVER;
    if (!EGifPutExtension(writer->file, GRAPHICS_EXT_FUNC_CODE, sizeof block, block) ||
        !put_image(writer, writer->file, frame, palette, palette == &own, edges))
        writer->out->failed = true;
}
