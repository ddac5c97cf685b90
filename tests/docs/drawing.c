/* Runs the examples of docs/drawing.md, and checks what the page says about them. */
#include "page.inc"

#include "raylib.c" /* NOLINT(bugprone-suspicious-include): this is the stand-in. */

#include <assert.h>
#include <flickbook/io.h>

enum { WIDTH = 320, HEIGHT = 180 };

static fk_book *fox;
static fk_player walker;
static fk_sprite body;
static fk_batch *batch;
static fk_colour frame[HEIGHT][WIDTH], other[HEIGHT][WIDTH];
static const fk_canvas canvas = {.pixels = frame, .width = WIDTH, .height = HEIGHT};
static const fk_canvas other_canvas = {.pixels = other, .width = WIDTH, .height = HEIGHT};
static const fk_colour black = {0, 0, 0, 255};

/* What the page's examples have asked of the reader's renderer. */
static struct gpu { int vertices, silhouettes, calls, quads; } gpu;

void upload(const fk_vertex *vertices, int vertex_count, const uint32_t *indices, int index_count) {
    assert(vertices && indices[index_count - 1] == (uint32_t)vertex_count - 1);
    gpu.vertices = vertex_count;
}

void bind_texture(const fk_book *book, int page, bool silhouette) {
    assert(fk_page_get(book, page));
    gpu.silhouettes += silhouette;
}

void draw_indexed(fk_blend blend, int first_index, int index_count) {
    (void)blend;
    assert(first_index == 6 * gpu.quads);
    gpu.calls++;
    gpu.quads += index_count / 6;
}

void engine_add_quad(fk_run run, const fk_vertex *four_vertices) {
    assert(four_vertices[0].x < four_vertices[1].x);
    gpu.silhouettes += run.silhouette;
    gpu.quads++;
}

void draw_instanced(int page, fk_blend blend, const fk_instance *instances, int count) {
    assert(page == 0 && blend == FK_BLEND_OVER && instances[count - 1].drawing == body.drawing);
    gpu.calls++;
    gpu.quads += count;
}

static bool flushes(int quads, int calls, int silhouettes) {
    gpu = (struct gpu){0};
    flush(batch);
    return gpu.vertices == 4 * quads && gpu.quads == quads && gpu.calls == calls &&
           gpu.silhouettes == silhouettes;
}

static bool same(fk_colour a, fk_colour b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A pixel in the middle of the fox, whose feet are at (160, 120). */
static fk_colour fur(void) {
    fk_canvas_clear(&other_canvas, black);
    fk_canvas_draw(&other_canvas, body, fk_at(160, 120), NULL);
    assert(!same(other[110][160], black));
    return other[110][160];
}

static void check_placing(void) {
    fk_book *scenery = fk_load("scenery.flick", NULL, NULL);
    draw_scene(&canvas, scenery, fox, &walker);
    assert(frame[0][0].a == 255 && same(frame[110][160], fur()));
    assert(!same(frame[128][160], frame[128][140]));
    fk_book_free(scenery);

    fk_rect ghost = fk_sprite_bounds(body, place_ghost(100, 100));
    assert(ghost.x == 68 && ghost.y == 40 && ghost.width == 64);
}

static void check_outfits(void) {
    add_farmer(batch, &walker, fox, (fk_vec2){-1, 0});
    fk_mesh mesh;
    assert(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    assert(mesh.vertices[0].x > mesh.vertices[1].x); /* Left is the mirror image of right. */
    assert(flushes(2, 2, 0));

    fk_book *packed = fk_pack(fox, NULL, NULL);
    add_farmer(batch, &walker, packed, (fk_vec2){0, 1});
    assert(flushes(2, 1, 0));
    fk_book_free(packed);

    fk_book *hat = fk_load("village/straw.png", &(fk_load_options){.source.grid = {32, 32}}, NULL);
    add_doll(batch, body, hat, fk_at(0, 0));
    assert(flushes(2, 2, 0));
    fk_book_free(hat);
}

static void check_flashes(void) {
    add_hurt(batch, body, fk_at(0, 0), 1);
    assert(flushes(1, 1, 1));
    add_hurt(batch, body, fk_at(0, 0), 0.5F);
    assert(flushes(2, 2, 1));
    add_outlined(batch, body, fk_at(0, 0), (fk_outfit){0});
    assert(flushes(5, 2, 1));

    gpu = (struct gpu){0};
    fk_place place = fk_at(0, 0);
    place.flash.a = 100;
    add_to_engine(body, place);
    assert(gpu.quads == 2 && gpu.silhouettes == 1);
}

static void check_copies(void) {
    const uint8_t magentas[] = {255, 0, 255, 255, 160, 0, 160, 99};
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 2, .height = 1, .pixels = magentas});
    fk_builder_grid(builder, 0, (fk_grid){.cell_width = 2, .cell_height = 1}, NULL);
    fk_book *soldier = fk_builder_finish(builder, NULL);
    fk_book *blue = paint_team(soldier, (fk_colour){0, 0, 250, 0}, (fk_colour){0, 0, 90, 0}, NULL);
    assert(memcmp(fk_page_get(blue, 0)->pixels, (uint8_t[]){0, 0, 250, 255, 0, 0, 90, 99}, 8) == 0);
    fk_book_free(blue);
    fk_book_free(soldier);

    fk_outfit armed = {0};
    assert(fk_outfit_wear(&armed, fox, "weapon", "sword"));
    fk_book *flat = for_export(fox, armed, NULL);
    assert(fk_slot_count(flat) == 0 && fk_clip_find(flat, "walk_down") != FK_NONE);
    fk_sprite swing = fk_clip_sprite(flat, fk_clip_find(flat, "attack_right"), 2);
    assert(fk_drawing_get(flat, swing.drawing)->width > 32);
    fk_book_free(flat);
}

static void check_sdl(void) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(frame, WIDTH, HEIGHT, 32, 4 * WIDTH,
                                                              SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    fk_sdl *gfx = start_sdl(renderer, fox, NULL);
    fk_canvas_clear(&canvas, black);
    draw_with_sdl(gfx, &walker, fox);
    SDL_RenderFlush(renderer);
    assert(same(frame[110][160], fur()));

    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 256, .height = 384});
    fk_builder_grid(builder, 0, (fk_grid){.cell_width = 32, .cell_height = 32}, NULL);
    fk_book *bare = fk_builder_finish(builder, NULL);
    fk_place place = fk_at(144, 90);
    place.flash = (fk_colour){255, 0, 0, 255};
    assert(fk_sdl_add(gfx, bare, NULL));
    assert(lend_textures(gfx, bare, fk_sdl_texture(gfx, fox, 0), fk_sdl_silhouette(gfx, fox, 0)));
    assert(fk_sdl_draw(gfx, fk_drawing_sprite(bare, body.drawing), place));
    SDL_RenderFlush(renderer);
    assert(same(frame[110][160], place.flash));

    fk_sdl_free(gfx);
    fk_book_free(bare);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

static void check_raylib(void) {
    InitWindow(64, 64, "drawing");
    fk_raylib *gfx = start_raylib(fox, NULL);
    assert(gfx && gfx->silhouettes[0].id);
    ClearBackground((Color){0, 0, 0, 255});
    draw_with_raylib(gfx, &walker, fox);
    Image image = LoadImageFromScreen();
    assert(same(((fk_colour *)image.data)[38 * image.width + 32], fur()));
    MemFree(image.data);
    fk_raylib_free(gfx);
    CloseWindow();
}

static void check_instances(void) {
    fk_crowd *crowd = fk_crowd_create(fox, 2, NULL, NULL);
    fk_batch *instanced = fk_batch_create_instanced(NULL, NULL);
    fk_place places[] = {fk_at(0, 0), fk_at(9, 9)};
    places[1].flash.a = 100;
    fk_crowd_add(crowd, walker);
    fk_crowd_add(crowd, walker);
    gpu = (struct gpu){0};
    draw_crowd(crowd, places, instanced);
    assert(gpu.quads == 2 && gpu.calls == 1);
    static_assert(sizeof(fk_instance) == 32 && 4 * sizeof(fk_vertex) == 80, "bytes of a sprite");
    fk_batch_free(instanced);
    fk_crowd_free(crowd);
}

static void check_software(void) {
    fk_colour rgba = fur();
    paint(frame, body);
    assert(same(frame[80][160], (fk_colour){rgba.b, rgba.g, rgba.r, rgba.a}));

    fk_painter *painter = fk_painter_create(fox, NULL, NULL);
    fk_place place = fk_at(160, 120);
    fk_canvas_clear(&canvas, black);
    for (int thread = 0; thread < 5; thread++)
        paint_band(painter, &canvas, thread, 5, &body, &place, 1);
    assert(memcmp(frame, other, sizeof frame) == 0);

    fk_canvas_clear(&canvas, black);
    paint_smoke(painter, canvas, body, place);
    assert(memcmp(frame, other, sizeof frame) == 0);
    place.x += 0.25F;
    paint_smoke(painter, canvas, body, place);
    assert(memcmp(frame, other, sizeof frame) != 0);
    fk_painter_free(painter);
}

int main(void) {
    fox = fk_load("village/hero.flick", NULL, NULL);
    batch = fk_batch_create(NULL, NULL);
    assert(fox && batch);
    walker = fk_player_start(fox, fk_clip_find(fox, "walk"));
    body = fk_player_sprite(&walker, fox);
    check_placing();
    check_outfits();
    check_flashes();
    check_copies();
    check_sdl();
    check_raylib();
    check_instances();
    check_software();
    fk_batch_free(batch);
    fk_book_free(fox);
}
