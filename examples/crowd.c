/* 100,000 animated sprites, or as many as the argument says. The frame rate is in the title, and
 * is printed with the processor's time for each part of a frame. */
#include "foxes.h"
#include "window.h"

#include <flickbook/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

enum { ADVANCE, FILL, QUEUE, PARTS };

typedef struct meter {
    Uint64 since, mark, spent[PARTS];
    int frames;
} meter;

static void meter_charge(meter *m, int part) {
    Uint64 now = SDL_GetPerformanceCounter();
    m->spent[part] += now - m->mark;
    m->mark = now;
}

/* Counts a frame, and reports once a second. */
static void meter_frame(meter *m, int sprites) {
    m->mark = SDL_GetPerformanceCounter();
    m->frames++;
    double second = (double)SDL_GetPerformanceFrequency(), passed = (double)(m->mark - m->since);
    if (passed < second)
        return;
    char text[160];
    double ms = 1000 / second / m->frames;
    snprintf(text, sizeof text,
             "%d sprites at %.1f frames a second (advance %.2f ms, fill %.2f ms, queue %.2f ms)",
             sprites, m->frames * second / passed, (double)m->spent[ADVANCE] * ms,
             (double)m->spent[FILL] * ms, (double)m->spent[QUEUE] * ms);
    window_title(text);
    puts(text);
    fflush(stdout);
    *m = (meter){.since = m->mark, .mark = m->mark};
}

static void gather(fk_crowd *crowd, fk_place *places, int count, const fk_book *book) {
    for (int i = 0; i < count; i++) {
        int member = fk_crowd_add(crowd, random_fox(book));
        if (member == FK_NONE)
            return;
        places[member] = fk_at((float)random_below(WIDTH), (float)random_below(HEIGHT + 24));
        places[member].flip = random_below(2) ? FK_FLIP_X : FK_FLIP_NONE;
    }
}

static bool show(SDL_Renderer *renderer, const fk_book *book, int count, fk_error *error) {
    fk_sdl *gfx = fk_sdl_create(renderer, book, error);
    fk_crowd *crowd = gfx ? fk_crowd_create(book, count, NULL, error) : NULL;
    fk_batch *batch = crowd ? fk_batch_create(NULL, error) : NULL;
    fk_place *places = batch ? calloc((size_t)count, sizeof *places) : NULL;
    bool ready = places != NULL;
    if (ready)
        gather(crowd, places, count, book);

    meter m = {.since = SDL_GetPerformanceCounter()};
    for (fk_time time = 0; ready && window_poll(); time = window_show(renderer)) {
        meter_frame(&m, count);
        fk_crowd_advance(crowd, time);
        meter_charge(&m, ADVANCE);
        fk_batch_clear(batch);
        fk_crowd_fill(crowd, batch, places);
        meter_charge(&m, FILL);
        fk_sdl_draw_batch(gfx, batch, FK_ORDER_ADDED);
        meter_charge(&m, QUEUE);
    }
    free(places);
    fk_batch_free(batch);
    fk_crowd_free(crowd);
    fk_sdl_free(gfx);
    return ready;
}

int main(int argc, char **argv) {
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 100000;
    if (count < 1 || count > 2000000) {
        fprintf(stderr, "usage: crowd [COUNT], from 1 to 2000000\n");
        return 2;
    }
    SDL_Renderer *renderer = window_open("Crowd", WIDTH, HEIGHT, 1);
    if (!renderer) {
        fprintf(stderr, "there is no display\n");
        return 1;
    }
    SDL_SetRenderDrawColor(renderer, 143, 180, 165, 255);
    fk_error error = {FK_ERROR_MEMORY, "out of memory"};
    fk_book *book = fk_load(ART "hero.flick", NULL, &error);
    bool shown = book && show(renderer, book, (int)count, &error);
    if (!shown)
        fprintf(stderr, "%s\n", error.message);
    fk_book_free(book);
    window_close(renderer);
    return shown ? 0 : 1;
}
