/* A small platform game. Arrows or A and D run, Space jumps, X strikes, and holding R rewinds. Save
 * art/courier.flick or any of its images while it runs, and the game changes.
 *
 *     courier [FILE.flick]
 *     courier --script 40r 1rx 30      no window: holds buttons for so many ticks, prints the score
 *
 * A script's buttons are l(eft), r(ight), j(ump), x (strike) and b(ack in time). */
#include "../window.h"
#include "game.h"

#include <flickbook/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { REMEMBERED = 600 }; /* ticks */

/* A ring of the latest states. */
static game history[REMEMBERED];
static int now, past;

static fk_watcher *watcher;
static const fk_book *book;

static void tick(unsigned buttons) {
    if (!(buttons & REWIND)) {
        int next = (now + 1) % REMEMBERED;
        history[next] = history[now];
        game_tick(&history[next], book, buttons);
        now = next;
        past = SDL_min(past + 1, REMEMBERED - 1);
    } else if (past > 0) {
        now = (now + REMEMBERED - 1) % REMEMBERED;
        past--;
    }
}

static bool follow_script(char **words) {
    static const char letters[] = "lrjxb"; /* in the order of the buttons' bits */
    for (char *rest; *words; words++) {
        long ticks = strtol(*words, &rest, 10);
        if (ticks <= 0 || rest[strspn(rest, letters)]) {
            fprintf(stderr, "each word of a script is a number of ticks, then any of %s\n",
                    letters);
            return false;
        }
        unsigned buttons = 0;
        for (; *rest; rest++)
            buttons |= 1U << (strchr(letters, *rest) - letters);
        while (ticks--)
            tick(buttons);
    }
    const game *g = &history[now];
    printf("hits %d, coins %d, hurts %d\n", g->hits, g->coins, g->hurts);
    return true;
}

static unsigned read_buttons(void) {
    return (key_held(SDL_SCANCODE_LEFT) || key_held(SDL_SCANCODE_A) ? LEFT : 0U) |
           (key_held(SDL_SCANCODE_RIGHT) || key_held(SDL_SCANCODE_D) ? RIGHT : 0U) |
           (key_pressed(SDL_SCANCODE_SPACE) ? JUMP : 0U) |
           (key_pressed(SDL_SCANCODE_X) ? STRIKE : 0U) | (key_held(SDL_SCANCODE_R) ? REWIND : 0U);
}

static void say(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

/* Whatever goes wrong, the old book plays on. */
static void watch_files(fk_sdl *gfx) {
    fk_error error;
    fk_reload result = fk_watcher_update(watcher, &error);
    const fk_book *fresh = fk_watcher_book(watcher);
    if (result == FK_RELOAD_DONE && fk_sdl_add(gfx, fresh, &error)) {
        for (int i = 0; i < REMEMBERED; i++)
            game_reload(&history[i], book, fresh);
        fk_sdl_remove(gfx, book);
        book = fresh;
        say(NULL, "reloaded");
    } else if (result != FK_RELOAD_NONE) {
        fk_watcher_revert(watcher);
        say(NULL, error.message);
    }
}

static void loop(SDL_Renderer *renderer, fk_sdl *gfx, fk_batch *batch) {
    const fk_colour plain = {255, 255, 255, 255}, faded = {200, 190, 255, 255};
    unsigned taps = 0; /* kept until a tick has seen them */
    for (fk_time owed = 0; window_poll();) {
        unsigned buttons = read_buttons(), held = buttons & (LEFT | RIGHT | REWIND);
        for (taps |= buttons ^ held; owed >= fk_book_tick(book); taps = 0) {
            tick(held | taps);
            owed -= fk_book_tick(book);
        }
        fk_batch_clear(batch);
        game_draw(&history[now], book, held & REWIND ? faded : plain, batch);
        fk_sdl_draw_batch(gfx, batch, FK_ORDER_DEPTH);
        owed += window_show(renderer);
        watch_files(gfx);
    }
}

static bool play(void) {
    const char *title = "Courier: arrows run, Space jumps, X strikes, R rewinds";
    SDL_Renderer *renderer = window_open(title, VIEW_WIDTH, VIEW_HEIGHT, 3);
    if (!renderer) {
        fprintf(stderr, "there is no display; try --script 200r\n");
        return false;
    }
    fk_error error;
    fk_sdl *gfx = fk_sdl_create(renderer, book, &error);
    fk_batch *batch = gfx ? fk_batch_create(NULL, &error) : NULL;
    bool ready = batch != NULL;
    if (ready)
        loop(renderer, gfx, batch);
    else
        fprintf(stderr, "%s\n", error.message);
    fk_batch_free(batch);
    fk_sdl_free(gfx);
    window_close(renderer);
    return ready;
}

int main(int argc, char **argv) {
    bool scripted = argc > 1 && strcmp(argv[1], "--script") == 0;
    const char *path = argc > 1 && !scripted ? argv[1] : ART "courier.flick";
    fk_error error;
    watcher = fk_watcher_create(path, &(fk_load_options){.on_warning = say}, &error);
    if (!watcher) {
        say(NULL, error.message);
        return 1;
    }
    book = fk_watcher_book(watcher);
    game_start(&history[now], book);
    bool ran = scripted ? follow_script(argv + 2) : play();
    fk_watcher_free(watcher);
    return ran ? 0 : 1;
}
