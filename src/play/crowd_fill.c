/* Showing a crowd: one member's sprite, and all of them in a batch. */
#include "play/crowd.h"

#include "draw/batch.h"

fk_sprite fk_crowd_sprite(const fk_crowd *crowd, int member) {
    const fk_book *book = crowd->book;
    if (!fk_crowd_has(crowd, member))
        return (fk_sprite){0};
    uint32_t step = crowd->states[member] & FK_MEMBER_STEP;
    if (crowd->states[member] & FK_MEMBER_BEHIND) {
        fk_player player = fk_crowd_get(crowd, member);
        step = fk_member_step(crowd, member, player.clip, player.step);
    }
    return step < (uint32_t)book->steps.count ? fk_step_sprite(book, &book->steps.items[step])
                                              : (fk_sprite){0};
}

/* Some members, and where their records go in the batch's last run. The loops take a copy, since a
 * compiler must otherwise load every pointer again after each store. */
typedef struct stretch {
    const uint32_t *states;
    const fk_place *places;
    void *records;
    float *depths;
    size_t count;
    int page;
    fk_blend blend;
} stretch;

static stretch stretch_from(const fk_crowd *crowd, const fk_batch *batch, int member,
                            const fk_place *places) {
    int quad = batch->added.count;
    return (stretch){crowd->states + member,
                     places + member,
                     (char *)batch->added.records + (size_t)quad * fk_record_size(batch),
                     batch->depths + quad,
                     (size_t)FK_MIN(crowd->used - member, batch->capacity - quad),
                     batch->last_run.page,
                     batch->last_run.blend};
}

FK_INLINE bool continues_run(const stretch *s, uint32_t state, int page, const fk_place *place) {
    return !(state & FK_MEMBER_BEHIND) && page == s->page && place->blend == s->blend &&
           fk_place_is_visible(place);
}

/* Writes quads for as long as the members are upright and belong in the run. Returns how many. */
FK_OUT_OF_LINE size_t fill_quads(const fk_crowd *crowd, stretch s) {
    const fk_step_info *steps = crowd->steps;
    fk_offset_scale(*placements)[4] = crowd->placements;
    const fk_outline *outlines = crowd->book->outlines;
    const fk_place *place = s.places;
    size_t i = 0;
    for (fk_vertex *vertices = s.records; i < s.count; i++, place++, vertices += 4) {
        size_t step = s.states[i] & FK_MEMBER_STEP;
        if (FK_RARELY(!continues_run(&s, s.states[i], steps[step].page, place) ||
                      !fk_place_is_upright(place) || place->flash.a))
            break;
        fk_lanes local = fk_lanes_load(&placements[step][place->flip & FK_FLIP_XY]);
        fk_upright_vertices(vertices, fk_apply_place(place, local), &outlines[steps[step].drawing],
                            place);
        s.depths[i] = place->depth;
    }
    return i;
}

/* Rotation is left to the GPU, unless it moves the drawing's own pivot. */
FK_INLINE bool rotates_in_place(const fk_place *place, const fk_offset_scale *local) {
    return fk_place_is_upright(place) ||
           (fabsf(place->rotation) < 0x1p100F && local->x == 0 && local->y == 0);
}

/* The same for instances, which may be rotated and flashed. */
FK_OUT_OF_LINE size_t fill_instances(const fk_crowd *crowd, stretch s) {
    fk_instance_template(*templates)[4] = crowd->templates;
    const fk_place *place = s.places;
    size_t i = 0;
    for (fk_instance *instance = s.records; i < s.count; i++, place++, instance++) {
        const fk_instance_template *of_step = templates[s.states[i] & FK_MEMBER_STEP];
        if (FK_RARELY(!continues_run(&s, s.states[i], of_step->run / 2, place)))
            break;
        const fk_instance_template *prepared = &of_step[place->flip & FK_FLIP_XY];
        if (FK_RARELY(!rotates_in_place(place, &prepared->local)))
            break;
        fk_lanes_store(instance, fk_apply_place(place, fk_lanes_load(&prepared->local)));
        instance->rotation = place->rotation;
        instance->drawing = prepared->drawing;
        instance->tint = place->tint;
        instance->flash = place->flash;
        s.depths[i] = place->depth;
    }
    return i;
}

enum { CHUNK = 64 };

#if defined(__SSE2__) || defined(_M_X64)
/* What a chunk's instances had in common. `any` and `least` are of their second halves. */
typedef struct chunk_summary {
    __m128 sum;
    __m128i least_exponents, any, least;
} chunk_summary;

static bool chunk_was_ordinary(chunk_summary summary, uint32_t run) {
    uint32_t exponents[4], any[4], least[4];
    memcpy(exponents, &summary.least_exponents, sizeof exponents);
    memcpy(any, &summary.any, sizeof any);
    memcpy(least, &summary.least, sizeof least);
    bool shows = fk_lanes_between(summary.sum, fk_lanes_all(-0x1p100F), fk_lanes_all(0x1p100F)) &&
                 exponents[2] >> 24 && exponents[3] >> 24 && least[2] >> 24;
    return shows && !any[0] && any[3] == run && least[3] == run;
}

/* Writes CHUNK instances with no branch, and asks only afterwards whether all of them were upright,
 * visible and in the run. Asking of each, as fill_instances does, takes half as long again. */
FK_OUT_OF_LINE bool fill_chunk(const fk_crowd *crowd, stretch s) {
    uint32_t states = 0;
    for (size_t i = 0; i < CHUNK; i++)
        states |= s.states[i];
    if (states & FK_MEMBER_BEHIND)
        return false;
    fk_instance_template(*templates)[4] = crowd->templates;
    const __m128i all = _mm_set1_epi32(-1), not_flip = _mm_setr_epi32(-1, 0, -1, -1);
    chunk_summary seen = {_mm_setzero_ps(), all, _mm_setzero_si128(), all};
    const fk_place *place = s.places;
    fk_instance *instance = s.records;
    FK_UNROLL
    for (size_t i = 0; i < CHUNK; i++, place++, instance++) {
        const fk_instance_template *prepared =
            &templates[s.states[i] & FK_MEMBER_STEP][place->flip & FK_FLIP_XY];
        __m128 first = fk_apply_place(place, _mm_loadu_ps(&prepared->local.x));
        __m128i second =
            _mm_or_si128(_mm_and_si128(_mm_loadu_si128((const void *)&place->rotation), not_flip),
                         _mm_loadu_si128((const void *)&prepared->rotation));
        _mm_storeu_ps(&instance->x, first);
        _mm_storeu_si128((void *)&instance->rotation, second);
        instance->flash = place->flash;
        s.depths[i] = place->depth;
        seen.sum = _mm_add_ps(seen.sum, first);
        seen.least_exponents =
            _mm_min_epu8(seen.least_exponents, _mm_slli_epi32(_mm_castps_si128(first), 1));
        seen.any = _mm_or_si128(seen.any, second);
        seen.least = _mm_min_epu8(seen.least, second);
    }
    return chunk_was_ordinary(seen, 2 * (uint32_t)s.page + s.blend);
}
#else
static bool fill_chunk(const fk_crowd *crowd, stretch s) {
    s.count = CHUNK;
    return fill_instances(crowd, s) == CHUNK;
}
#endif

/* Adds members from `first` on to the batch's last run while it can, and returns how many. A chunk
 * that fails is work lost, so chunks are tried only after a long stretch of ordinary members. */
static int fill_run(const fk_crowd *crowd, fk_batch *batch, int first, const fk_place *places) {
    enum { LONG_STRETCH = 4 * CHUNK };
    if (batch->last_run.book != crowd->book->whole || batch->last_run.silhouette)
        return 0;
    stretch s = stretch_from(crowd, batch, first, places);
    if (batch->instanced)
        s.count = FK_MIN(s.count, LONG_STRETCH);
    int count = (int)(batch->instanced ? fill_instances(crowd, s) : fill_quads(crowd, s));
    batch->added.count += count;
    if (!batch->instanced || count < LONG_STRETCH)
        return count;
    for (;; count += CHUNK, batch->added.count += CHUNK) {
        s = stretch_from(crowd, batch, first + count, places);
        if (s.count < CHUNK || !fill_chunk(crowd, s))
            return count;
    }
}

void fk_crowd_fill(const fk_crowd *crowd, fk_batch *batch, const fk_place *places) {
    for (int member = 0; member < crowd->used; member++) {
        fk_sprite sprite = fk_crowd_sprite(crowd, member);
        if (sprite.book) {
            fk_batch_add_call(batch, &sprite, &places[member]);
            member += fill_run(crowd, batch, member + 1, places);
        }
    }
}
