#include "host.h"

#include <flickbook/io.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct host {
    const host_game *game;
    fk_watcher *watcher;
    fk_batch *batch;
    SDL_Renderer *renderer;
    fk_sdl *gfx;
    char **script;
    fk_error error;
} host;

static const fk_book *book_of(const host *h) {
    return fk_watcher_book(h->watcher);
}

static bool fail(host *h, const char *message) {
    snprintf(h->error.message, sizeof h->error.message, "%s", message);
    return false;
}

static bool has_parts(host *h) {
    for (int i = 0; i < MOST_PARTS && h->game->parts[i]; i++) {
        if (!fk_book_part(book_of(h), h->game->parts[i])) {
            snprintf(h->error.message, sizeof h->error.message, "the art has no %s.flick",
                     h->game->parts[i]);
            return false;
        }
    }
    return true;
}

static void draw(host *h) {
    fk_batch_clear(h->batch);
    h->game->draw(book_of(h), h->batch);
    fk_sdl_draw_batch(h->gfx, h->batch, FK_ORDER_DEPTH);
}

/* In a window */

/* Whatever goes wrong, the old book plays on. */
static void reload(host *h) {
    const fk_book *old_book = book_of(h);
    fk_reload outcome = fk_watcher_update(h->watcher, &h->error);
    if (outcome == FK_RELOAD_NONE)
        return;
    if (outcome == FK_RELOAD_DONE && has_parts(h) && fk_sdl_add(h->gfx, book_of(h), &h->error)) {
        h->game->reload(old_book, book_of(h));
        fk_sdl_remove(h->gfx, old_book);
        fprintf(stderr, "reloaded\n");
    } else {
        fk_watcher_revert(h->watcher);
        fprintf(stderr, "%s\n", h->error.message);
    }
}

static unsigned read_buttons(const host_game *game, bool tapped) {
    bool (*is_down)(SDL_Scancode) = tapped ? key_pressed : key_held;
    unsigned buttons = 0;
    for (int i = 0; i < MOST_BUTTONS; i++) {
        host_button b = game->buttons[i];
        if (b.letter && b.tapped == tapped &&
            (is_down(b.key) || (b.other_key && is_down(b.other_key))))
            buttons |= 1U << i;
    }
    return buttons;
}

static bool play(host *h) {
    const host_game *game = h->game;
    h->renderer = window_open(game->title, game->width, game->height, game->zoom);
    if (!h->renderer)
        return fail(h, "there is no display; try --script 200r");
    h->gfx = fk_sdl_create(h->renderer, book_of(h), &h->error);
    bool ready = h->gfx != NULL;
    unsigned taps = 0; /* They are kept until a tick has seen them. */
    for (fk_time owed = 0; ready && window_poll(); owed += window_show(h->renderer)) {
        reload(h);
        fk_time tick = fk_book_tick(book_of(h));
        for (taps |= read_buttons(game, true); owed >= tick; owed -= tick, taps = 0)
            game->tick(book_of(h), read_buttons(game, false) | taps);
        draw(h);
    }
    fk_sdl_free(h->gfx);
    window_close(h->renderer);
    return ready;
}

/* From a script */

/* Returns the word's number of ticks, or 0 if it is not a word of a script. */
static int read_word(const host_game *game, const char *word, unsigned *buttons) {
    char *letters;
    long ticks = strtol(word, &letters, 10);
    size_t known = 0;
    *buttons = 0;
    for (int i = 0; i < MOST_BUTTONS && game->buttons[i].letter; i++) {
        if (strchr(letters, game->buttons[i].letter)) {
            *buttons |= 1U << i;
            known++;
        }
    }
    return ticks > 0 && ticks <= 1000000 && known == strlen(letters) ? (int)ticks : 0;
}

/* Runs those ticks of the script that lie in a range. Returns its whole length, or 0 if it is
 * empty or has a bad word. */
static Sint64 follow(host *h, Sint64 from, Sint64 to) {
    Sint64 length = 0;
    for (char **word = h->script; *word; word++) {
        unsigned buttons;
        int ticks = read_word(h->game, *word, &buttons);
        if (ticks == 0)
            return 0;
        for (Sint64 tick = SDL_max(from, length); tick < SDL_min(to, length + ticks); tick++)
            h->game->tick(book_of(h), buttons);
        length += ticks;
    }
    return length;
}

enum { TICKS_A_FRAME = 2 };

static fk_time paint_frame(void *user, int frame, uint8_t *rgba) {
    host *h = user;
    if (frame == 0)
        h->game->start(book_of(h));
    follow(h, frame * TICKS_A_FRAME, (frame + 1) * TICKS_A_FRAME);
    draw(h);
    SDL_RenderReadPixels(h->renderer, NULL, SDL_PIXELFORMAT_RGBA32, rgba, 4 * h->game->width);
    return TICKS_A_FRAME * fk_book_tick(book_of(h));
}

static bool record(host *h, Sint64 ticks, const char *path) {
    fk_film film = {.width = h->game->width,
                    .height = h->game->height,
                    .count = (int)((ticks + TICKS_A_FRAME - 1) / TICKS_A_FRAME),
                    .paint = paint_frame,
                    .user = h};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, film.width, film.height, 32, SDL_PIXELFORMAT_RGB888);
    h->renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (h->renderer)
        h->gfx = fk_sdl_create(h->renderer, book_of(h), &h->error);
    else
        fail(h, SDL_GetError());
    bool saved = h->gfx && fk_save_film(&film, path, &(fk_save_options){.scale = 2}, &h->error);
    fk_sdl_free(h->gfx);
    SDL_DestroyRenderer(h->renderer);
    SDL_FreeSurface(surface);
    return saved;
}

static bool run_script(host *h, const char *film_path) {
    Sint64 ticks = follow(h, 0, 0);
    if (ticks == 0) {
        char letters[MOST_BUTTONS + 1] = "";
        for (int i = 0; i < MOST_BUTTONS; i++)
            letters[i] = h->game->buttons[i].letter;
        snprintf(h->error.message, sizeof h->error.message,
                 "each word of a script is a number of ticks, then any of %s", letters);
        return false;
    }
    if (!film_path)
        follow(h, 0, ticks);
    else if (!record(h, ticks, film_path))
        return false;
    h->game->report(book_of(h));
    return true;
}

static void print_warning(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

int host_run(const host_game *game, int argc, char **argv) {
    host h = {.game = game};
    const char *art = game->art, *film_path = NULL;
    if (argc > 2 && strcmp(argv[1], "--film") == 0) {
        film_path = argv[2];
        h.script = argv + 3;
    } else if (argc > 1 && strcmp(argv[1], "--script") == 0) {
        h.script = argv + 2;
    } else if (argc > 1) {
        art = argv[1];
    }
    fk_load_options options = {.on_warning = print_warning};
    h.watcher = fk_watcher_create_assets(&art, 1, &options, &h.error);
    h.batch = h.watcher && has_parts(&h) ? fk_batch_create(NULL, &h.error) : NULL;
    if (h.batch)
        game->start(book_of(&h));
    bool ran = h.batch && (h.script ? run_script(&h, film_path) : play(&h));
    if (!ran)
        fprintf(stderr, "%s\n", h.error.message);
    fk_batch_free(h.batch);
    fk_watcher_free(h.watcher);
    return ran ? 0 : 1;
}
