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

static pixman_image_t *open_frame(const draw_frame *frame, bool smooth) {
    int width = frame->area.width;
    pixman_image_t *image = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, frame->area.height,
                                                     frame->premultiplied, width * 4);
    if (image)
        pixman_image_set_filter(image, smooth ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST,
                                NULL, 0);
    return image;
}

/* A flip or a scale is the same for every sprite that shows a frame, so it is set beforehand. */
static void set_transforms(const pixman_peer *peer) {
    const draw_scene *scene = peer->scene;
    double step = 1 / (double)scene->scale, across = scene->effect == FLIP ? -step : step;
    for (const draw_copy *copy = scene->copies; copy < scene->copies + scene->count; copy++) {
        struct pixman_f_transform inverse = {
            {{across, 0, copy->from.x}, {0, step, copy->from.y}, {0, 0, 1}}};
        pixman_transform_t transform;
        pixman_transform_from_pixman_f_transform(&transform, &inverse);
        pixman_image_set_transform(peer->frames[copy->frame], &transform);
    }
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
        peer->frames[i] = open_frame(&scene->frames[i], scene->canvas.smooth);
        opened = peer->frames[i] != NULL;
    }
    if (!opened) {
        close_pixman(peer);
        return NULL;
    }
    set_transforms(peer);
    return peer;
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
    float fringe = peer->scene->canvas.smooth ? 0.5f : 0;
    float width = (float)copy->to.width + 2 * fringe, height = (float)copy->to.height + 2 * fringe;
    float pivot_x = (float)copy->pivot_x, pivot_y = (float)copy->pivot_y;
    float x = sine * (pivot_y + fringe) - cosine * (pivot_x + fringe);
    float y = -sine * (pivot_x + fringe) - cosine * (pivot_y + fringe);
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
