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

/* The two loops below write records for as long as the members are ordinary and belong in the
 * batch's last run, and return how many they wrote. They copy the crowd's pointers, which a
 * compiler must otherwise load again after every store. */

FK_INLINE bool continues_run(uint32_t state, const fk_stamp *stamp, const fk_place *place,
                             const fk_run *run) {
    return !(state & FK_MEMBER_BEHIND) && stamp->page == run->page && place->blend == run->blend &&
           fk_place_is_visible(place);
}

FK_OUT_OF_LINE size_t fill_quads(const fk_crowd *crowd, fk_batch *batch, const uint32_t *states,
                                 const fk_place *place, size_t most) {
    const fk_stamp *stamps = crowd->stamps;
    const fk_frames *frames = crowd->quad_frames;
    const fk_outline *outlines = crowd->book->outlines;
    const fk_run run = batch->last_run;
    fk_vertex *vertices = (fk_vertex *)batch->added.records + 4 * (size_t)batch->added.count;
    float *depths = batch->depths + batch->added.count;
    size_t i = 0;
    for (; i < most; i++, place++, vertices += 4) {
        size_t step = states[i] & FK_MEMBER_STEP;
        if (!continues_run(states[i], &stamps[step], place, &run) || !fk_place_is_upright(place) ||
            place->flash.a)
            break;
        fk_lanes frame = fk_lanes_load(frames[step].by_flip[place->flip & FK_FLIP_XY]);
        fk_upright_vertices(vertices, fk_place_frame(place, frame), &outlines[stamps[step].drawing],
                            place);
        depths[i] = place->depth;
    }
    return i;
}

/* Rotation is left to the GPU, unless it moves the drawing's own pivot. */
FK_INLINE bool turns_in_place(const fk_place *place, const float frame[4]) {
    return fk_place_is_upright(place) ||
           (fabsf(place->rotation) < 0x1p100F && frame[0] == 0 && frame[1] == 0);
}

FK_OUT_OF_LINE size_t fill_instances(const fk_crowd *crowd, fk_batch *batch, const uint32_t *states,
                                     const fk_place *place, size_t most) {
    const fk_stamp *stamps = crowd->stamps;
    const fk_frames *frames = crowd->instance_frames;
    const int first_drawing = crowd->book->first_drawing;
    const fk_run run = batch->last_run;
    fk_instance *instance = (fk_instance *)batch->added.records + batch->added.count;
    float *depths = batch->depths + batch->added.count;
    size_t i = 0;
    for (; i < most; i++, place++, instance++) {
        size_t step = states[i] & FK_MEMBER_STEP;
        if (!continues_run(states[i], &stamps[step], place, &run))
            break;
        const float *frame = frames[step].by_flip[place->flip & FK_FLIP_XY];
        if (!turns_in_place(place, frame))
            break;
        fk_lanes_store(instance, fk_place_frame(place, fk_lanes_load(frame)));
        instance->rotation = place->rotation;
        instance->drawing = first_drawing + stamps[step].drawing;
        instance->tint = place->tint;
        instance->flash = place->flash;
        depths[i] = place->depth;
    }
    return i;
}

/* Adds as many members from `first` on as one of those loops can, and returns how many. */
static int fill_run(const fk_crowd *crowd, fk_batch *batch, int first, const fk_place *places) {
    if (batch->last_run.book != crowd->book->whole || batch->last_run.silhouette)
        return 0;
    size_t most = (size_t)FK_MIN(crowd->used - first, batch->capacity - batch->added.count);
    int count = (int)(batch->instanced ? fill_instances : fill_quads)(
        crowd, batch, crowd->states + first, places + first, most);
    batch->added.count += count;
    return count;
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
