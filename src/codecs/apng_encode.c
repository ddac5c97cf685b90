/* Each frame replaces the rectangle that has changed, so no pixel depends on a reader's blending.
 */
#include "codecs/png_encoder.h"
#include "codecs/reel.h"

typedef struct writing {
    fk_reel *reel;
    fk_buffer *out;
    fk_png_encoder encoder;
    uint32_t sequence;
    fk_time owed; /* held by the film, but not yet by the file */
} writing;

static fk_time common_divisor(fk_time a, fk_time b) {
    return b ? common_divisor(b, a % b) : a;
}

/* A fraction of a second in two 16-bit numbers: exact if it can be, else as fine as will fit. */
static void put_delay(writing *job, uint8_t *at, fk_time hold) {
    static const fk_time coarser[] = {60000, 1000, 100, 10, 1};
    job->owed += hold;
    fk_time due = FK_MAX(job->owed, 1), unit = common_divisor(FK_SECOND, due);
    for (int i = 0; i < FK_COUNT(coarser) && FK_MAX(due, FK_SECOND) / unit > UINT16_MAX; i++)
        unit = FK_SECOND / coarser[i];
    fk_time count = FK_MIN(FK_MAX((due + unit / 2) / unit, 1), UINT16_MAX);
    job->owed -= count * unit;
    if (job->owed > FK_SECOND) {
        fk_reel_warn(job->reel, "an APNG's frame lasts 65,535 seconds at most");
        job->owed = 0;
    }
    fk_put_big16(at, (uint32_t)count);
    fk_put_big16(at + 2, (uint32_t)(FK_SECOND / unit));
}

static void put_frame(writing *job, const uint8_t *picture, fk_area area, fk_time hold) {
    bool first = job->sequence == 0;
    uint8_t control[FK_APNG_FRAME_SIZE] = {0};
    const int fields[] = {area.width, area.height, area.x, area.y};
    fk_put_big32(control, job->sequence++);
    for (int i = 0; i < FK_COUNT(fields); i++)
        fk_put_big32(control + 4 + i * 4, (uint32_t)fields[i]);
    put_delay(job, control + 20, hold);
    fk_png_put_chunk(job->out, "fcTL", control, sizeof control);

    size_t begun = fk_png_begin_chunk(job->out, first ? "IDAT" : "fdAT");
    if (!first) {
        uint8_t sequence[4];
        fk_put_big32(sequence, job->sequence++);
        fk_buffer_append(job->out, sequence, sizeof sequence);
    }
    fk_png_put_pixels(&job->encoder, job->out, picture, job->reel->width, area);
    fk_png_end_chunk(job->out, begun);
}

static void put_animation(writing *job, uint8_t *pictures[2]) {
    fk_reel *reel = job->reel;
    uint8_t animation[FK_APNG_ANIMATION_SIZE];
    fk_put_big32(animation, (uint32_t)reel->film.count);
    fk_put_big32(animation + 4, (uint32_t)reel->film.plays);
    fk_png_put_head(&job->encoder, job->out, reel->width, reel->height);
    fk_png_put_chunk(job->out, "acTL", animation, sizeof animation);
    for (int frame = 0; frame < reel->film.count && !job->out->failed; frame++) {
        uint8_t *picture = pictures[frame % 2];
        fk_time hold = fk_reel_paint(reel, frame, picture);
        fk_area area = frame ? fk_reel_changes(reel, pictures[0], pictures[1])
                             : (fk_area){0, 0, reel->width, reel->height};
        put_frame(job, picture, area.width ? area : (fk_area){0, 0, 1, 1}, hold);
    }
    fk_png_put_chunk(job->out, "IEND", NULL, 0);
}

bool fk_apng_encode(fk_buffer *out, fk_reel *reel) {
    uint8_t *pictures[2] = {fk_reel_new_picture(reel), fk_reel_new_picture(reel)};
    if (!pictures[0] || !pictures[1])
        return false;
    fk_palette palette = {0};
    bool fits = true, opaque = true;
    for (int frame = 0; frame < reel->film.count; frame++) {
        fk_reel_paint(reel, frame, pictures[0]);
        fits = fits && fk_palette_gather(&palette, pictures[0], reel->pixels);
        opaque = opaque && fk_pixels_are_opaque(pictures[0], reel->pixels);
    }
    writing job = {
        .reel = reel, .out = out, .encoder = {.palette = fits ? &palette : NULL, .opaque = opaque}};
    job.encoder.whole_bytes = true; /* ffmpeg garbles a changed rectangle of smaller pixels */
    bool started = fk_png_encoder_start(&job.encoder, &out->allocator, reel->arena.error);
    if (started)
        put_animation(&job, pictures);
    fk_png_encoder_free(&job.encoder);
    return started && (!out->failed || fk_fail_memory(reel->arena.error));
}
