/* The SDL adapter, and the copy calls that it replaces, on one renderer and one texture. */
#include "draw/queue.h"

#include <flickbook/sdl.h>

typedef struct copy_call {
    SDL_Rect from;
    SDL_FRect to;
} copy_call;

typedef struct queue_state {
    const draw_scene *scene;
    SDL_Renderer *renderer;
    SDL_Texture *target;
    fk_sdl *gfx;
    fk_batch *batch;
    copy_call calls[];
} queue_state;

static void close_queue(void *state) {
    queue_state *queue = state;
    fk_batch_free(queue->batch);
    fk_sdl_free(queue->gfx);
    if (queue->renderer)
        SDL_DestroyRenderer(queue->renderer);
    SDL_free(queue);
    SDL_Quit();
}

static copy_call call_for(const draw_scene *scene, const draw_copy *copy) {
    fk_area cell = fk_drawing_get(scene->book, copy->frame)->area, to = copy->to;
    fk_area part = scene->frames[copy->frame].area;
    return (copy_call){{cell.x + part.x, cell.y + part.y, part.width, part.height},
                       {(float)to.x, (float)to.y, (float)to.width, (float)to.height}};
}

static void *open_queue(const draw_scene *scene) {
    queue_state *queue = SDL_calloc(1, sizeof *queue + (size_t)scene->count * sizeof(copy_call));
    if (!queue)
        return NULL;
    queue->scene = scene;
    for (int i = 0; i < scene->count; i++)
        queue->calls[i] = call_for(scene, &scene->copies[i]);

    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = SDL_CreateWindow("bench", 0, 0, 64, 64, SDL_WINDOW_HIDDEN);
    queue->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    queue->target = SDL_CreateTexture(queue->renderer, SDL_PIXELFORMAT_ARGB8888,
                                      SDL_TEXTUREACCESS_TARGET, SCENE_WIDTH, SCENE_HEIGHT);
    queue->gfx = fk_sdl_create(queue->renderer, scene->book, NULL);
    queue->batch = fk_batch_create(NULL, NULL);
    if (queue->target && queue->gfx && queue->batch &&
        SDL_SetRenderTarget(queue->renderer, queue->target) == 0)
        return queue;
    close_queue(queue);
    return NULL;
}

static void copy_each(void *state) {
    const queue_state *queue = state;
    SDL_Texture *texture = fk_sdl_texture(queue->gfx, queue->scene->book, 0);
    const copy_call *end = queue->calls + queue->scene->count;
    for (const copy_call *call = queue->calls; call < end; call++)
        SDL_RenderCopyF(queue->renderer, texture, &call->from, &call->to);
}

static void fill_and_submit(void *state) {
    const queue_state *queue = state;
    const draw_sprite *end = queue->scene->sprites + queue->scene->count;
    fk_batch_clear(queue->batch);
    for (const draw_sprite *each = queue->scene->sprites; each < end; each++)
        fk_batch_add_call(queue->batch, &each->sprite, &each->place);
    fk_sdl_draw_batch(queue->gfx, queue->batch, FK_ORDER_ADDED);
}

/* SDL clips as it draws, not as it queues, so a clip of one pixel spares only the drawing. */
static void discard(void *state) {
    const queue_state *queue = state;
    SDL_RenderFlush(queue->renderer);
    SDL_RenderSetClipRect(queue->renderer, &(SDL_Rect){0, 0, 1, 1});
}

static void photograph(void *state, void (*way)(void *state), void *pixels) {
    const queue_state *queue = state;
    SDL_RenderSetClipRect(queue->renderer, NULL);
    SDL_SetRenderDrawColor(queue->renderer, 0, 0, 0, 0);
    SDL_RenderClear(queue->renderer);
    way(state);
    SDL_RenderReadPixels(queue->renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, SCENE_WIDTH * 4);
}

const draw_queue sdl_queue = {open_queue,      close_queue, copy_each,
                              fill_and_submit, discard,     photograph};
