/* The smallest program again, drawn by raylib. Hold the left arrow to turn him round. */
#include <flickbook/io.h>
#include <flickbook/raylib.h>
#include <stdio.h>

int main(void) {
    InitWindow(320, 320, "Fox");
    SetTargetFPS(60);

    fk_error error;
    fk_book *book = fk_load(ART "hero.flick", NULL, &error);
    fk_raylib *gfx = book ? fk_raylib_create(book, &error) : NULL;
    if (!gfx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    fk_player hero = fk_player_start(book, fk_clip_find(book, "walk"));
    fk_place place = fk_at(160, 240);
    place.scale_x = place.scale_y = 5;

    while (!WindowShouldClose()) {
        fk_player_advance(&hero, book, fk_seconds(GetFrameTime()));
        place.flip = IsKeyDown(KEY_LEFT) ? FK_FLIP_X : FK_FLIP_NONE;
        BeginDrawing();
        ClearBackground((Color){180, 216, 214, 255});
        fk_raylib_draw(gfx, fk_player_sprite(&hero, book), place);
        EndDrawing();
    }
    fk_raylib_free(gfx);
    fk_book_free(book);
    CloseWindow();
    return 0;
}
