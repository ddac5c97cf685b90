/* Runs the examples of docs/api.md, and checks what the page says about them. */
#include "page.inc"

#include <assert.h>
#include <string.h>
#include <threads.h>

static fk_book *fox, *gunner;
static fk_batch *batch;
static int most_percent, bullets, uploaded[2];

void show_progress(const char *task, int percent) {
    assert(*task && percent >= 0 && percent < 100);
    most_percent = percent > most_percent ? percent : most_percent;
}

/* The gunner is at (100, 100), and flipped. */
void spawn_bullet(fk_vec2 position, fk_vec2 direction) {
    assert(position.x == 88 && position.y == 83 && direction.y == -1);
    bullets++;
}

void upload_drawing_numbers(const int *drawings, int count) {
    memcpy(uploaded, drawings, (size_t)count * sizeof *drawings);
}

static int take_quads(void) {
    fk_mesh mesh;
    assert(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    fk_batch_clear(batch);
    return mesh.quad_count;
}

static bool has_line(FILE *log, const char *text) {
    char line[256];
    rewind(log);
    bool found = fgets(line, sizeof line, log) && strstr(line, text);
    fclose(log);
    return found;
}

static void check_loading(void) {
    FILE *log = tmpfile();
    fk_book *bat = load_frames("bat", log, NULL);
    assert(fk_drawing_count(bat) == 6 && most_percent > 50 && ftell(log) == 0);
    fk_book_free(bat);
    fk_book_free(load_frames("no-previews", log, NULL));
    assert(has_line(log, "*.gif")); /* The pattern matches nothing there. */

    log = tmpfile();
    log_versions(log);
    assert(has_line(log, "running with " FK_VERSION));
}

static void check_building(void) {
    fk_book *hero = build_hero(NULL, NULL);
    assert(fk_clip_get(hero, fk_clip_find(hero, "jump"))->next == fk_clip_find(hero, "idle"));
    fk_book_free(hero);

    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 8, .height = 1});
    fk_builder_grid(builder, 0, (fk_grid){.cell_width = 1, .cell_height = 1}, NULL);
    add_dancer(builder);
    fk_book *book = fk_builder_finish(builder, NULL);
    fk_actor dancer = fk_actor_start(book, 0);
    fk_actor_set(&dancer, book, 0, 1);
    fk_actor_advance(&dancer, book, 150 * FK_MILLISECOND);
    assert(dancer.player.step == 0); /* The press waited for step 1, and restarted the clip. */

    fk_outfit outfit = {0};
    assert(fk_outfit_wear(&outfit, book, "hat", "cap"));
    fk_sprite sprite = fk_sprite_facing(fk_player_sprite(&dancer.player, book), (fk_vec2){1, 0});
    fk_place place = fk_at(0, 0);
    fk_layers layers = fk_sprite_dress(sprite, place, outfit);
    assert(fk_layers_next(&layers, &sprite, &place) && sprite.drawing == 2);
    assert(fk_layers_next(&layers, &sprite, &place) && sprite.drawing == 6);
    fk_book_free(book);
}

static void check_boxes(void) {
    fk_player player = fk_player_start(gunner, 0);
    fk_place place = fk_at(100, 100);
    place.flip = FK_FLIP_X;
    shoot(&player, gunner, place, FK_SECOND);
    assert(bullets == 1);
    fk_sprite sprite = fk_player_sprite(&player, gunner);
    assert(picks_up(sprite, place, sprite, fk_at(113, 100)));
    assert(!picks_up(sprite, place, sprite, fk_at(114, 100)));
}

static void check_saving(void) {
    fk_actor saved = fk_actor_start(fox, 2), loaded;
    FILE *file = tmpfile();
    assert(save_actor(&saved, file) && ftell(file) == 64 && sizeof saved.player == 24);
    rewind(file);
    assert(load_actor(&loaded, fox, file) && memcmp(&saved, &loaded, sizeof saved) == 0);
    rewind(file);
    assert(!load_actor(&loaded, gunner, file));
    fclose(file);
}

static void write_live(const char *clips) {
    FILE *file = fopen("live.flick", "w");
    assert(file);
    fprintf(file, "source hero.png cell 32x32\n%s", clips);
    fclose(file);
}

static void check_reloading(void) {
    write_live("clip walk row 1\n");
    fk_watcher *watcher = fk_watcher_create("live.flick", NULL, NULL);
    fk_actor hero = fk_actor_start(fk_watcher_book(watcher), 0);
    write_live("clip idle row 0\nclip walk row 1\n");
    while (fk_clip_count(current_book(watcher, &hero)) == 1)
        thrd_sleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    assert(hero.player.clip == 1);
    fk_watcher_free(watcher);
}

static void check_crowds(void) {
    fk_crowd *sparks = fk_crowd_create(gunner, 2, NULL, NULL);
    const fk_place places[] = {fk_at(0, 0), fk_at(0, 0)};
    fk_crowd_add(sparks, fk_player_start(gunner, 0));
    update_sparks(sparks, places, batch, 0);
    send_to_gpu(sparks, 2);
    assert(take_quads() == 1 && uploaded[0] == 32 && uploaded[1] == FK_NONE);
    update_sparks(sparks, places, batch, FK_SECOND);
    assert(take_quads() == 0 && fk_crowd_count(sparks) == 0);
    fk_crowd_free(sparks);

    fk_crowd *guards = fk_crowd_create(fox, 1, NULL, NULL);
    int guard = add_guard(guards, fox, "up");
    assert(fk_crowd_sprite(guards, guard).drawing == 16);
    send_guard(guards, fox, guard, (fk_vec2){1, 0});
    hurry_guard(guards, guard);
    fk_crowd_advance(guards, 2 * fk_book_tick(fox));
    assert(fk_crowd_sprite(guards, guard).drawing == 33);
    send_guard(guards, fox, guard, (fk_vec2){0, 0});
    fk_crowd_advance(guards, 0);
    assert(fk_crowd_sprite(guards, guard).drawing == 8);
    fk_crowd_free(guards);
}

/* api.after.sh looks at the files. */
static void check_writing(void) {
    fk_book *scout = fk_load("8bit/scout.flick", NULL, NULL);
    assert(export_hero("village", NULL));
    assert(save_backs(fox, NULL));
    assert(convert_for_nes(scout, NULL));
    fk_book_free(scout);
}

static void check_bindings(void) {
    fk_player player = fk_player_start(fox, 0);
    advance_and_add(&player, fox, batch);
    assert(take_quads() == 1 && fk_player_time(&player, fox) == fk_book_tick(fox));
}

int main(void) {
    fox = fk_load("village/hero.flick", NULL, NULL);
    gunner = fk_load("gunner.flick", NULL, NULL);
    batch = fk_batch_create(NULL, NULL);
    assert(fox && gunner && batch);
    check_loading();
    check_building();
    check_boxes();
    check_saving();
    check_reloading();
    check_crowds();
    check_writing();
    check_bindings();
    fk_batch_free(batch);
    fk_book_free(gunner);
    fk_book_free(fox);
}
