/* 100,000 animated sprites in one instanced draw call, or as many as the argument says. Hold Q to
 * draw them as quads instead. The frame rate is in the title. */
#include "../foxes.h"
#include "renderer.h"

#include <flickbook/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

/* The foxes stand in order from the back to the front, so the batch needs no sorting. */
static void gather(fk_crowd *crowd, fk_place *places, int count, const fk_book *book) {
    for (int i = 0; i < count; i++) {
        fk_crowd_add(crowd, random_fox(book));
        places[i] = fk_at((float)random_below(WIDTH), (float)i * (HEIGHT + 24) / (float)count);
        places[i].flip = random_below(2) ? FK_FLIP_X : FK_FLIP_NONE;
    }
}

/* Each fox that has just stepped moves on by as much as its feet did. */
static void update(fk_crowd *crowd, fk_place *places, fk_time time) {
    fk_crowd_advance(crowd, time);
    int member;
    for (fk_events events; fk_crowd_next(crowd, &member, &events);) {
        fk_place *place = &places[member];
        place->x = SDL_fmodf(place->x + fk_place_vector(*place, events.move).x + WIDTH, WIDTH);
    }
}

static void draw(const fk_crowd *crowd, const fk_place *places, fk_batch *batch, bool as_quads) {
    glClearColor(0.56F, 0.71F, 0.65F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    fk_batch_clear(batch);
    fk_crowd_fill(crowd, batch, places);
    fk_mesh mesh;
    fk_instances instances;
    if (as_quads && fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL))
        renderer_draw_mesh(&mesh);
    if (!as_quads && fk_batch_instances(batch, FK_ORDER_ADDED, &instances, NULL))
        renderer_draw_instances(&instances);
}

static void count_frame(SDL_Window *window, int count, bool as_quads) {
    static Uint64 since;
    static int frames;
    Uint64 passed = SDL_GetTicks64() - since;
    frames++;
    if (passed < 1000)
        return;
    char text[80];
    snprintf(text, sizeof text, "%d %s at %.1f frames a second", count,
             as_quads ? "quads" : "instances", frames * 1000.0 / (double)passed);
    SDL_SetWindowTitle(window, text);
    puts(text);
    fflush(stdout);
    since += passed;
    frames = 0;
}

static bool keep_running(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

static bool show(SDL_Window *window, const fk_book *book, int count) {
    fk_crowd *crowd = fk_crowd_create(book, count, NULL, NULL);
    fk_batch *instances = fk_batch_create_instanced(NULL, NULL),
             *quads = fk_batch_create(NULL, NULL);
    fk_place *places = calloc((size_t)count, sizeof *places);
    bool ready = crowd && instances && quads && places;
    if (ready)
        gather(crowd, places, count, book);
    else
        SDL_OutOfMemory();
    SDL_GL_SetSwapInterval(1);
    for (Uint64 before = SDL_GetTicks64(), now; ready && keep_running(); before = now) {
        bool as_quads = SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromKey(SDLK_q)];
        now = SDL_GetTicks64();
        update(crowd, places, (fk_time)SDL_min(now - before, 250) * FK_MILLISECOND);
        draw(crowd, places, as_quads ? quads : instances, as_quads);
        SDL_GL_SwapWindow(window);
        count_frame(window, count, as_quads);
    }
    free(places);
    fk_batch_free(quads);
    fk_batch_free(instances);
    fk_crowd_free(crowd);
    return ready;
}

int main(int argc, char **argv) {
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 100000;
    if (count < 1 || count > 2000000) {
        fprintf(stderr, "usage: opengl [COUNT], from 1 to 2000000\n");
        return 2;
    }
    fk_error error;
    fk_book *book = fk_load(ART "hero.flick", NULL, &error);
    SDL_Window *window = book ? renderer_open("Instances", WIDTH, HEIGHT, book) : NULL;
    bool shown = window && show(window, book, (int)count);
    if (!shown)
        fprintf(stderr, "%s\n", book ? SDL_GetError() : error.message);
    renderer_close();
    fk_book_free(book);
    return shown ? 0 : 1;
}
