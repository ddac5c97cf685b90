/* How pixman draws a scene. */
#include "draw/scene.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct pixman_peer {
    const draw_scene *scene;
    pixman_image_t *canvas;
    pixman_image_t *frames[];
} pixman_peer;

static void close_pixman(void *state) {
    pixman_peer *peer = state;
    for (int i = 0; i < peer->scene->frame_count; i++)
        if (peer->frames[i])
            pixman_image_unref(peer->frames[i]);
    if (peer->canvas)
        pixman_image_unref(peer->canvas);
    free(peer);
}

/* A flip or a scale is the same for every sprite of a scene, so it is set beforehand. */
static pixman_image_t *open_frame(const draw_frame *frame, draw_effect effect) {
    int width = frame->area.width;
    pixman_image_t *image = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, frame->area.height,
                                                     frame->premultiplied, width * 4);
    if (!image)
        return NULL;
    pixman_transform_t transform;
    pixman_transform_init_identity(&transform);
    if (effect == FLIP) {
        transform.matrix[0][0] = -pixman_fixed_1;
        transform.matrix[0][2] = pixman_int_to_fixed(width);
    } else if (effect == SCALE) {
        pixman_transform_init_scale(&transform, pixman_fixed_1 / 3, pixman_fixed_1 / 3);
    }
    pixman_image_set_transform(image, &transform);
    pixman_image_set_filter(image, PIXMAN_FILTER_NEAREST, NULL, 0);
    return image;
}

static void *open_pixman(const draw_scene *scene, unsigned format) {
    pixman_peer *peer =
        calloc(1, sizeof *peer + (size_t)scene->frame_count * sizeof(pixman_image_t *));
    if (!peer)
        return NULL;
    peer->scene = scene;
    peer->canvas = pixman_image_create_bits(format, SCENE_WIDTH, SCENE_HEIGHT, scene->canvas.pixels,
                                            SCENE_WIDTH * 4);
    bool opened = peer->canvas != NULL;
    for (int i = 0; opened && i < scene->frame_count; i++) {
        peer->frames[i] = open_frame(&scene->frames[i], scene->effect);
        opened = peer->frames[i] != NULL;
    }
    if (opened)
        return peer;
    close_pixman(peer);
    return NULL;
}

static void composite(const pixman_peer *peer, pixman_op_t operation, int frame,
                      pixman_image_t *mask, fk_area to) {
    pixman_image_composite32(operation, peer->frames[frame], mask, peer->canvas, 0, 0, 0, 0, to.x,
                             to.y, to.width, to.height);
}

/* A coloured mask would tint the alpha too, so this cuts a hole and then adds the colours. */
static void draw_tinted(const pixman_peer *peer, const draw_copy *copy) {
    pixman_color_t tint = {(uint16_t)(copy->tint.r * 257), (uint16_t)(copy->tint.g * 257),
                           (uint16_t)(copy->tint.b * 257), UINT16_MAX};
    pixman_image_t *mask = pixman_image_create_solid_fill(&tint);
    pixman_image_set_component_alpha(mask, true);
    composite(peer, PIXMAN_OP_OUT_REVERSE, copy->frame, NULL, copy->to);
    composite(peer, PIXMAN_OP_ADD, copy->frame, mask, copy->to);
    pixman_image_unref(mask);
}

static void draw_rotated(const pixman_peer *peer, const draw_copy *copy) {
    float angle = copy->rotation * 0.017453293f, cosine = cosf(angle), sine = sinf(angle);
    float width = (float)copy->to.width, height = (float)copy->to.height;
    float pivot_x = (float)copy->pivot_x, pivot_y = (float)copy->pivot_y;
    float x = sine * pivot_y - cosine * pivot_x, y = -sine * pivot_x - cosine * pivot_y;
    float left = floorf(x + fminf(cosine * width, 0) + fminf(-sine * height, 0));
    float top = floorf(y + fminf(sine * width, 0) + fminf(cosine * height, 0));
    float right = ceilf(x + fmaxf(cosine * width, 0) + fmaxf(-sine * height, 0));
    float bottom = ceilf(y + fmaxf(sine * width, 0) + fmaxf(cosine * height, 0));

    struct pixman_f_transform inverse = {{{cosine, sine, cosine * left + sine * top + pivot_x},
                                          {-sine, cosine, cosine * top - sine * left + pivot_y},
                                          {0, 0, 1}}};
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &inverse);
    pixman_image_set_transform(peer->frames[copy->frame], &transform);
    fk_area to = {copy->to.x + copy->pivot_x + (int)left, copy->to.y + copy->pivot_y + (int)top,
                  (int)(right - left), (int)(bottom - top)};
    composite(peer, PIXMAN_OP_OVER, copy->frame, NULL, to);
}

static void draw_pixman(void *state) {
    const pixman_peer *peer = state;
    const draw_scene *scene = peer->scene;
    for (const draw_copy *copy = scene->copies; copy < scene->copies + scene->count; copy++)
        if (scene->effect == TINT)
            draw_tinted(peer, copy);
        else if (scene->effect == ROTATE)
            draw_rotated(peer, copy);
        else
            composite(peer, PIXMAN_OP_OVER, copy->frame, NULL, copy->to);
}

const draw_way draw_ways[] = {
    {"pixman", ~0U, PIXMAN_x8r8g8b8, open_pixman, draw_pixman, close_pixman},
    {"pixman, ARGB", ~0U, PIXMAN_a8r8g8b8, open_pixman, draw_pixman, close_pixman},
    {0},
};
