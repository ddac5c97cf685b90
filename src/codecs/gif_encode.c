/* Fits a film to what a GIF can hold: 256 colours a frame, alpha that is all or nothing, and time
 * in hundredths of a second. */
#include "base/time.h"
#include "codecs/gif_writer.h"
#include "codecs/reduce.h"
#include "codecs/reel.h"

#include <string.h>

enum {
    CENTISECOND = FK_SECOND / 100,
    SHORTEST_DELAY = 2, /* browsers play anything less as a tenth of a second */
    LONGEST_DELAY = UINT16_MAX
};

typedef struct encoding {
    fk_reel *reel;
    fk_gif_writer writer;
    fk_palette shared;
    fk_reducer *reducer; /* for the frames that have too many colours, if any do */
    bool was_soft;
    fk_time length;

    /* A frame waits until the next is known, which may need some of it cleared. */
    uint8_t *screen, *waiting, *next, *scratch;
    int64_t waiting_delay; /* 0 until there is one */
    bool begun;
} encoding;

/* Paints into `next`, moves the clock on, and says whether one palette holds the picture. */
static bool paint(encoding *job, int frame, fk_time *clock) {
    fk_time hold = fk_reel_paint(job->reel, frame, job->next);
    *clock = FK_MIN(*clock + hold, FK_MAX_TIME);
    uint8_t *pixel = job->next;
    for (size_t i = 0; i < job->reel->pixels; i++, pixel += 4) {
        job->was_soft |= pixel[3] != 0 && pixel[3] != 255;
        fk_rgba_put(pixel, pixel[3] < 128 ? 0 : fk_rgba_at(pixel) | FK_OPAQUE);
    }
    fk_palette own = {0};
    return fk_palette_gather(&own, job->next, job->reel->pixels);
}

/* Crowded frames share one reduction, so that what stands still does not flicker. */
static bool choose_colours(encoding *job) {
    fk_reel *reel = job->reel;
    bool all_fit = true;
    for (int frame = 0; frame < reel->film.count; frame++) {
        if (!paint(job, frame, &job->length)) {
            if (!job->reducer)
                job->reducer = fk_reducer_create(&reel->arena);
            if (!job->reducer)
                return false;
            fk_reducer_count(job->reducer, job->next, reel->pixels);
        }
        all_fit = all_fit && fk_palette_gather(&job->shared, job->next, reel->pixels);
    }
    if (job->was_soft)
        fk_reel_warn(reel, "a GIF has no soft alpha; give it a background, or write an APNG");
    if (job->reducer) {
        fk_reel_warn(reel,
                     "a GIF's frame holds 256 colours, so they were reduced; an APNG keeps all");
        fk_reducer_choose(job->reducer, FK_PALETTE_SIZE - 1, &job->shared);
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

/* Where the waiting frame has pixels that the one to follow lacks. */
static fk_area area_to_clear(const encoding *job, const uint8_t *following) {
    for (size_t at = 0; at < job->reel->pixels * 4; at += 4)
        fk_rgba_put(job->scratch + at, following[at + 3] ? fk_rgba_at(job->waiting + at) : 0);
    return fk_reel_changes(job->reel, job->waiting, job->scratch);
}

static void show(encoding *job, int delay, fk_area to_clear) {
    const fk_reel *reel = job->reel;
    fk_area area = job->begun ? fk_reel_changes(reel, job->screen, job->waiting)
                              : (fk_area){0, 0, reel->width, reel->height};
    area = area_around(area, to_clear);
    fk_gif_frame frame = {.before = job->screen,
                          .after = job->waiting,
                          .area = area.width ? area : (fk_area){0, 0, 1, 1},
                          .centiseconds = delay,
                          .then_clear = to_clear.width > 0};
    fk_gif_put_frame(&job->writer, &frame);
    job->begun = true;

    memcpy(job->screen, job->waiting, reel->pixels * 4);
    for (int y = area.y; frame.then_clear && y < area.y + area.height; y++)
        memset(job->screen + ((size_t)y * (size_t)reel->width + (size_t)area.x) * 4, 0,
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

/* It is the running total that is rounded, so a dropped frame's time goes to the next. The last
 * picture is the one that stays, so time is kept back for it. */
static void write_frames(encoding *job, uint8_t *first) {
    const fk_reel *reel = job->reel;
    int64_t whole = FK_MAX(centiseconds(job->length), SHORTEST_DELAY), queued = 0;
    fk_time elapsed = 0;
    for (int frame = 0; frame < reel->film.count && !job->writer.out->failed; frame++) {
        bool fits = paint(job, frame, &elapsed), last = frame == reel->film.count - 1;
        int64_t end = last ? whole : FK_MIN(centiseconds(elapsed), whole - SHORTEST_DELAY);
        if (end - queued < SHORTEST_DELAY)
            continue;
        if (!fits && job->reducer)
            fk_reducer_apply(job->reducer, job->next, reel->pixels);
        if (!queued)
            memcpy(first, job->next, reel->pixels * 4);
        queue_next(job, end - queued);
        queued = end;
    }
    /* Not every reader clears the screen between laps. */
    write_waiting(job, reel->film.plays == 1 ? job->waiting : first);
}

bool fk_gif_encode(fk_buffer *out, fk_reel *reel) {
    encoding job = {.reel = reel,
                    .writer = {.out = out, .width = reel->width, .height = reel->height}};
    job.writer.shared = &job.shared;
    uint8_t *first, **pictures[] = {&first, &job.screen, &job.waiting, &job.next, &job.scratch};
    for (int i = 0; i < FK_COUNT(pictures); i++)
        if (!(*pictures[i] = fk_reel_new_picture(reel)))
            return false;
    job.writer.indices = fk_arena_take(&reel->arena, (size_t)reel->width, 1);
    if (!job.writer.indices || !choose_colours(&job))
        return false;
    fk_gif_begin(&job.writer, reel->film.plays);
    write_frames(&job, first);
    fk_gif_end(&job.writer);
    return !out->failed || fk_fail_memory(reel->arena.error);
}
