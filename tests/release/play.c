/* Players, actors and crowds, and the bytes that 1.0.0 saved. */
#include "release.h"

#include <string.h>

static void show_player(const char *label, fk_player player) {
    printf("%s: clip %d step %d left %lld speed %d remainder %d paused %d finished %d\n", label,
           (int)player.clip, (int)player.step, (long long)player.left, (int)player.speed,
           player.remainder, fk_player_is_paused(&player), fk_player_is_finished(&player));
}

static void show_events(fk_events events) {
    printf("move %g %g\n", events.move.x, events.move.y);
    for (fk_event event; fk_events_next(&events, &event);)
        printf("  kind %d at %lld clip %d step %d id %d '%s'\n", (int)event.kind,
               (long long)event.at, event.clip, event.step, event.id, event.name);
}

static void use_player(const fk_book *book) {
    fk_player player = fk_player_start(book, fk_clip_find(book, "walk"));
    SHOW(player.speed == FK_SPEED_NORMAL);
    show_events(fk_player_advance(&player, book, fk_seconds(0.45)));
    show_events(fk_player_advance(&player, book, FK_MILLISECOND));
    show_events(fk_player_walk(&player, book, 5.5));
    fk_player_play(&player, book, player.clip);
    show_player("play", player);
    fk_player_switch(&player, book, fk_clip_find(book, "left"));
    show_player("switch", player);
    show_events(fk_player_advance_call(&player, book, 0));
    fk_player_restart(&player, book, fk_clip_find(book, "attack"));
    fk_player_seek(&player, book, 170 * FK_MILLISECOND);
    SHOW(fk_player_time(&player, book));
    SHOW(fk_player_sprite(&player, book).drawing);
    fk_player_pause(&player, true);
    show_events(fk_player_advance(&player, book, FK_SECOND));
    show_player("pause", player);
    fk_player_pause(&player, false);
    fk_player_set_speed(&player, 1.37);
    fk_player_stop_at_end(&player, book, true);
    show_events(fk_player_advance(&player, book, FK_SECOND));
    show_player("stop", player);
    SHOW(fk_player_reload(&player, book, book));
    SHOW(fk_player_is_valid(&player, book));
    player.step = 99;
    SHOW(fk_player_is_valid(&player, book));
}

static void use_actor(const fk_book *book) {
    fk_actor actor = fk_actor_start(book, 0);
    show_events(fk_actor_advance(&actor, book, 200 * FK_MILLISECOND));
    fk_actor_set(&actor, book, fk_input_find(book, "moving"), 5);
    SHOW(fk_actor_get(&actor, book, fk_input_find(book, "moving")));
    show_events(fk_actor_advance(&actor, book, 250 * FK_MILLISECOND));
    SHOW(fk_actor_reload(&actor, book, book));
    SHOW(fk_actor_is_valid(&actor, book));
    show_player("actor", actor.player);
}

static void use_crowd(const fk_book *book) {
    fk_allocator allocator = counting_allocator();
    fk_crowd *crowd = fk_crowd_create(book, 3, &allocator, NULL);
    fk_batch *batch = fk_batch_create(NULL, NULL);
    NEED(crowd && batch);
    for (int i = 0; i < 4; i++)
        SHOW(fk_crowd_add(crowd, fk_player_start(book, 1)));
    fk_crowd_remove(crowd, 1);
    SHOW(fk_crowd_count(crowd));
    fk_player fast = fk_crowd_get(crowd, 0);
    fk_player_set_speed(&fast, 2);
    SHOW(fk_crowd_set(crowd, 0, fast));
    fk_crowd_play(crowd, 2, fk_clip_find(book, "attack"));
    fk_crowd_advance(crowd, 300 * FK_MILLISECOND);
    fk_events events, heard[3];
    memset(heard, 0, sizeof heard);
    for (int member; fk_crowd_next(crowd, &member, &events);)
        heard[member] = events;
    for (int member = 0; member < 3; member += 2) {
        show_events(heard[member]);
        show_player("member", fk_crowd_get(crowd, member));
        SHOW(fk_crowd_sprite(crowd, member).drawing);
    }
    SHOW(fk_crowd_get(crowd, 1).clip);
    fk_crowd_fill(crowd, batch, (fk_place[]){fk_at(0, 0), fk_at(20, 0), fk_at(40, 0)});
    fk_mesh mesh;
    NEED(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL) && mesh.quad_count == 2);
    SHOW(mesh.vertices[4].x);
    fk_batch_free(batch);
    fk_crowd_free(crowd);
}

void use_players(const fk_book *book) {
    use_player(book);
    use_actor(book);
    use_crowd(book);
}

/* The files are little-endian, so on other machines each field's bytes are reversed. */
static void read_saved(const char *path, void *into, size_t size) {
    static const size_t widths[] = {8, 4, 4, 4, 2, 2};
    const uint16_t one = 1;
    bool little = *(const uint8_t *)&one;
    size_t stored = 0;
    const uint8_t *bytes = read_file(path, &stored);
    NEED(stored == size);
    for (size_t at = 0, field = 0; bytes && at < size; field++) {
        size_t width = field < 6 ? widths[field] : 4;
        for (size_t i = 0; i < width; i++)
            ((uint8_t *)into)[at + i] = bytes[at + (little ? i : width - 1 - i)];
        at += width;
    }
}

void use_saved_bytes(const fk_book *book) {
    /* This player was paused in `left`, at a speed of 1.37, and told to stop at the end. */
    fk_player player = {.left = 0};
    read_saved("stored/player.bin", &player, sizeof player);
    NEED(fk_player_is_valid(&player, book));
    show_player("saved player", player);
    fk_player_pause(&player, false);
    show_events(fk_player_advance(&player, book, FK_SECOND));
    show_player("later", player);

    /* This actor was walking, and `pace` and `strike` had just been set. */
    fk_actor actor = fk_actor_start(book, 0);
    read_saved("stored/actor.bin", &actor, sizeof actor);
    NEED(fk_actor_is_valid(&actor, book));
    show_player("saved actor", actor.player);
    for (int input = 0; input < fk_input_count(book); input++)
        SHOW(fk_actor_get(&actor, book, input));
    show_events(fk_actor_advance(&actor, book, 500 * FK_MILLISECOND));
    show_player("later", actor.player);
}
