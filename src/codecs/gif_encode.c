/* Fits a film to what a GIF can hold: 256 colours a frame, alpha that is all or nothing, and time
 * in hundredths of a second. */
#include "base/time.h"
#include "codecs/encoder.h"
#include "codecs/palette.h"

#include <gif_lib.h>
#include <limits.h>
#include <string.h>

enum {
    CENTISECOND = FK_SECOND / 100,
    SHORTEST_DELAY = 2, /* browsers play anything less as a tenth of a second */
    LONGEST_DELAY = UINT16_MAX
};

enum { COLOUR_DEPTH = 8, NEVER = INT_MAX };

/* The first half of this file writes records through giflib, from pictures in which every pixel is
 * opaque or 0. Any failure is for want of memory, and shows in `out`. */
typedef struct gif_writer {
    fk_buffer *out;
    int width, height;
    const fk_palette *shared; /* may be empty */
    uint8_t *indices;         /* room for a row */
    GifFileType *file;
} gif_writer;

typedef struct gif_frame {
    const uint8_t *before; /* what is on the screen */
    const uint8_t *after;  /* of 256 colours at most; clear only where `before` is */
    fk_area area;          /* holds all that differs */
    int centiseconds;
    bool then_clear; /* the area, once it has been shown */
} gif_frame;

/* A palette in the form that giflib takes. */
typedef struct colour_table {
    ColorMapObject map;
    GifColorType colours[FK_PALETTE_SIZE];
} colour_table;

static const ColorMapObject *colour_table_of(const fk_palette *palette, colour_table *room) {
    int bits = fk_palette_bits(palette->count);
    *room = (colour_table){
        .map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = room->colours}};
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

static void put_header(gif_writer *writer, int plays) {
    int code, background = FK_MAX(fk_palette_find(writer->shared, 0), 0);
    colour_table room;
    writer->file = EGifOpen(writer->out, append_bytes, &code);
    if (writer->file)
        EGifSetGifVersion(writer->file, true);
    if (!writer->file ||
        !EGifPutScreenDesc(writer->file, writer->width, writer->height, COLOUR_DEPTH, background,
                           colour_table_of(writer->shared, &room)) ||
        !put_plays(writer->file, plays))
        writer->out->failed = true;
}

static size_t row_offset(const gif_writer *writer, fk_area area, int row) {
    return ((size_t)(area.y + row) * (size_t)writer->width + (size_t)area.x) * 4;
}

/* Gives the shared palette if it has the frame's colours, and otherwise `own`. */
static const fk_palette *choose_palette(const gif_writer *writer, const gif_frame *frame,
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

/* A pixel that is already on the screen can be written with its colour or as clear. Clear
 * compresses better where the picture is busy, so a run of such pixels is made clear if it has
 * `edges` changes of colour. */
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

static bool put_image(const gif_writer *writer, GifFileType *file, const gif_frame *frame,
                      const fk_palette *palette, bool with_table, int edges) {
    fk_area area = frame->area;
    colour_table room;
    bool ok = EGifPutImageDesc(file, area.x, area.y, area.width, area.height, false,
                               with_table ? colour_table_of(palette, &room) : NULL);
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

/* Says whether any opaque pixel of the area is on the screen already. */
static bool repeats_pixels(const gif_writer *writer, const gif_frame *frame) {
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
static int best_edges(const gif_writer *writer, const gif_frame *frame, const fk_palette *palette) {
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

static void put_frame(gif_writer *writer, const gif_frame *frame) {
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

/* The second half chooses the colours, the times and what each frame must change. */
typedef struct encoding {
    fk_encoder *encoder;
    gif_writer writer;
    fk_palette shared;
    fk_quantiser *quantiser; /* for the frames that have too many colours, if any do */
    bool was_soft;
    fk_time length;

    /* A frame waits until the next is known, which may need some of it cleared. */
    uint8_t *shown, *waiting, *next, *scratch;
    int64_t waiting_delay; /* 0 until there is one */
    bool begun;
} encoding;

/* Paints into `next`, moves the clock on, and says whether one palette holds the picture. */
static bool paint(encoding *job, int frame, fk_time *clock) {
    fk_time hold = fk_encoder_paint(job->encoder, frame, job->next);
    *clock = FK_MIN(*clock + hold, FK_MAX_TIME);
    uint8_t *pixel = job->next;
    for (size_t i = 0; i < job->encoder->pixels; i++, pixel += 4) {
        job->was_soft |= pixel[3] != 0 && pixel[3] != 255;
        fk_rgba_put(pixel, pixel[3] < 128 ? 0 : fk_rgba_at(pixel) | FK_OPAQUE);
    }
    fk_palette own = {0};
    return fk_palette_gather(&own, job->next, job->encoder->pixels);
}

/* Frames with too many colours share one reduction, so that what stands still does not flicker. */
static bool choose_colours(encoding *job) {
    fk_encoder *encoder = job->encoder;
    bool all_fit = true;
    for (int frame = 0; frame < encoder->film.count; frame++) {
        if (!paint(job, frame, &job->length)) {
            if (!job->quantiser)
                job->quantiser = fk_quantiser_create(&encoder->arena);
            if (!job->quantiser)
                return false;
            fk_quantiser_count(job->quantiser, job->next, encoder->pixels);
        }
        all_fit = all_fit && fk_palette_gather(&job->shared, job->next, encoder->pixels);
    }
    if (job->was_soft)
        fk_warn(
            &encoder->options, FK_WARNING_LOSS,
            "a GIF cannot hold partly transparent pixels; give it a background, or write an APNG");
    if (job->quantiser) {
        fk_warn(&encoder->options, FK_WARNING_LOSS,
                "a GIF's frame holds at most 256 colours, so the colours were reduced; write an "
                "APNG to keep them all");
        fk_quantiser_choose(job->quantiser, FK_PALETTE_SIZE - 1, &job->shared);
    } else if (!all_fit) {
        job->shared = (fk_palette){0};
    }
    fk_palette_add(&job->shared, 0);
    return true;
}

static fk_area area_around(fk_area a, fk_area b) {
    if (!a.width || !b.width)
        return a.width ? a : b;
    int x = FK_MIN(a.x, b.x), y = FK_MIN(a.y, b.y);
    return (fk_area){x, y, FK_MAX(a.x + a.width, b.x + b.width) - x,
                     FK_MAX(a.y + a.height, b.y + b.height) - y};
}

/* Finds where the waiting frame has pixels that the one to follow lacks. */
static fk_area area_to_clear(const encoding *job, const uint8_t *following) {
    for (size_t at = 0; at < job->encoder->pixels * 4; at += 4)
        fk_rgba_put(job->scratch + at, following[at + 3] ? fk_rgba_at(job->waiting + at) : 0);
    return fk_encoder_changes(job->encoder, job->waiting, job->scratch);
}

static void show(encoding *job, int delay, fk_area to_clear) {
    const fk_encoder *encoder = job->encoder;
    fk_area area = job->begun ? fk_encoder_changes(encoder, job->shown, job->waiting)
                              : (fk_area){0, 0, encoder->width, encoder->height};
    area = area_around(area, to_clear);
    gif_frame frame = {.before = job->shown,
                       .after = job->waiting,
                       .area = area.width ? area : (fk_area){0, 0, 1, 1},
                       .centiseconds = delay,
                       .then_clear = to_clear.width > 0};
    put_frame(&job->writer, &frame);
    job->begun = true;

    memcpy(job->shown, job->waiting, encoder->pixels * 4);
    for (int y = area.y; frame.then_clear && y < area.y + area.height; y++)
        memset(job->shown + ((size_t)y * (size_t)encoder->width + (size_t)area.x) * 4, 0,
               (size_t)area.width * 4);
}

static void write_waiting(encoding *job, const uint8_t *following) {
    for (; job->waiting_delay > LONGEST_DELAY; job->waiting_delay -= LONGEST_DELAY / 2)
        show(job, LONGEST_DELAY / 2, (fk_area){0});
    if (job->waiting_delay)
        show(job, (int)job->waiting_delay, area_to_clear(job, following));
}

static void queue_next(encoding *job, int64_t delay) {
    write_waiting(job, job->next);
    uint8_t *spare = job->waiting;
    job->waiting = job->next;
    job->waiting_delay = delay;
    job->next = spare;
}

static int64_t centiseconds(fk_time time) {
    return (time + CENTISECOND / 2) / CENTISECOND;
}

/* The running total is rounded, and not each hold, so a dropped frame's time goes to the next
 * frame. Some time is kept for the last picture, because that one stays on the screen. */
static void write_frames(encoding *job, uint8_t *first) {
    const fk_encoder *encoder = job->encoder;
    int64_t whole = FK_MAX(centiseconds(job->length), SHORTEST_DELAY), queued = 0;
    fk_time elapsed = 0;
    for (int frame = 0; frame < encoder->film.count && !job->writer.out->failed; frame++) {
        bool fits = paint(job, frame, &elapsed), last = frame == encoder->film.count - 1;
        int64_t end = last ? whole : FK_MIN(centiseconds(elapsed), whole - SHORTEST_DELAY);
        if (end - queued < SHORTEST_DELAY)
            continue;
        if (!fits && job->quantiser)
            fk_quantiser_apply(job->quantiser, job->next, encoder->pixels);
        if (!queued)
            memcpy(first, job->next, encoder->pixels * 4);
        queue_next(job, end - queued);
        queued = end;
    }
    /* Not every reader clears the screen between laps. */
    write_waiting(job, encoder->film.plays == 1 ? job->waiting : first);
}

bool fk_gif_encode(fk_buffer *out, fk_encoder *encoder) {
    encoding job = {.encoder = encoder,
                    .writer = {.out = out, .width = encoder->width, .height = encoder->height}};
    job.writer.shared = &job.shared;
    uint8_t *first, **pictures[] = {&first, &job.shown, &job.waiting, &job.next, &job.scratch};
    for (int i = 0; i < FK_COUNT(pictures); i++)
        if (!(*pictures[i] = fk_encoder_new_frame(encoder)))
            return false;
    job.writer.indices = fk_arena_take(&encoder->arena, (size_t)encoder->width, 1);
    if (!job.writer.indices || !choose_colours(&job))
        return false;
    put_header(&job.writer, encoder->film.plays);
    write_frames(&job, first);
    if (job.writer.file)
        EGifCloseFile(job.writer.file, &(int){0});
    return !out->failed || fk_fail_memory(encoder->arena.error);
}
