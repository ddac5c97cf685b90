/* This behaves as raylib does on Mesa. A texture that is too large gets an id but no pixels, and
 * most framebuffer calls leave the screen as the target. It draws only quads that are
 * parallelograms, with the nearest texel. */
#include <raylib.h>
#include <rlgl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURE_SIZE = 16384, MAX_IDS = 1024, SCREEN_SIDE = 64, OPENGL_33 = 3 };

static bool window_open;
static void *textures[MAX_IDS];
static int widths[MAX_IDS], heights[MAX_IDS];
static unsigned attached[MAX_IDS], last_id, target;

void InitWindow(int width, int height, const char *title) {
    window_open = width > 0 && height > 0 && title;
}

void CloseWindow(void) {
    window_open = false;
}

bool IsWindowReady(void) {
    return window_open;
}

void *MemAlloc(unsigned size) {
    return calloc(size, 1);
}

void MemFree(void *memory) {
    free(memory);
}

static void *copy_pixels(const void *pixels, int width, int height) {
    size_t size = (size_t)width * (size_t)height * 4;
    void *copy = malloc(size);
    return copy ? memcpy(copy, pixels, size) : NULL;
}

Texture2D LoadTextureFromImage(Image image) {
    Texture2D texture = {++last_id, image.width, image.height, image.mipmaps, image.format};
    widths[texture.id] = image.width;
    heights[texture.id] = image.height;
    if (image.width <= MAX_TEXTURE_SIZE && image.height <= MAX_TEXTURE_SIZE)
        textures[texture.id] = copy_pixels(image.data, image.width, image.height);
    return texture;
}

Image LoadImageFromTexture(Texture2D texture) {
    void *pixels = copy_pixels(textures[texture.id], texture.width, texture.height);
    return (Image){pixels, texture.width, texture.height, texture.mipmaps, texture.format};
}

void UnloadTexture(Texture2D texture) {
    free(textures[texture.id]);
    textures[texture.id] = NULL;
}

int rlGetVersion(void) {
    return OPENGL_33;
}

unsigned rlLoadFramebuffer(void) {
    target = 0;
    return ++last_id;
}

void rlUnloadFramebuffer(unsigned id) {
    target = attached[id] = 0;
}

void rlFramebufferAttach(unsigned id, unsigned texture, int attachment, int type, int level) {
    target = 0;
    if (attachment == RL_ATTACHMENT_COLOR_CHANNEL0 && type == RL_ATTACHMENT_TEXTURE2D && !level)
        attached[id] = texture;
}

bool rlFramebufferComplete(unsigned id) {
    target = 0;
    return textures[attached[id]] != NULL;
}

void rlEnableFramebuffer(unsigned id) {
    target = id;
}

unsigned rlGetActiveFramebuffer(void) {
    return target;
}

typedef struct corner {
    float x, y, u, v;
} corner;

static Color screen[SCREEN_SIDE][SCREEN_SIDE], tint;
static corner corners[4];
static int corner_count;
static unsigned bound;
static bool adding;

void ClearBackground(Color colour) {
    for (int i = 0; i < SCREEN_SIDE * SCREEN_SIDE; i++)
        screen[i / SCREEN_SIDE][i % SCREEN_SIDE] = colour;
}

Image LoadImageFromScreen(void) {
    return (Image){copy_pixels(screen, SCREEN_SIDE, SCREEN_SIDE), SCREEN_SIDE, SCREEN_SIDE, 1,
                   PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
}

void BeginBlendMode(int mode) {
    adding = mode == BLEND_ADDITIVE;
}

void EndBlendMode(void) {
    adding = false;
}

void rlDrawRenderBatchActive(void) {
}

void rlSetTexture(unsigned id) {
    bound = id;
}

void rlBegin(int mode) {
    (void)mode;
    corner_count = 0;
}

void rlColor4ub(unsigned char r, unsigned char g, unsigned char b, unsigned char a) {
    tint = (Color){r, g, b, a};
}

void rlNormal3f(float x, float y, float z) {
    (void)x, (void)y, (void)z;
}

void rlTexCoord2f(float u, float v) {
    corners[corner_count].u = u;
    corners[corner_count].v = v;
}

void rlVertex2f(float x, float y) {
    corners[corner_count].x = x;
    corners[corner_count++].y = y;
}

static void blend(unsigned char *under, int colour, double alpha) {
    double sum = colour / 255.0 * alpha + *under * (adding ? 1 : 1 - alpha) + 0.5;
    *under = sum < 255 ? (unsigned char)sum : 255;
}

static void shade(Color *pixel, double u, double v) {
    int x = (int)(u * widths[bound]), y = (int)(v * heights[bound]);
    Color texel = ((const Color *)textures[bound])[y * widths[bound] + x];
    double alpha = texel.a * tint.a / (255.0 * 255);
    blend(&pixel->r, texel.r * tint.r, alpha);
    blend(&pixel->g, texel.g * tint.g, alpha);
    blend(&pixel->b, texel.b * tint.b, alpha);
}

static corner from_first(int index) {
    corner to = corners[index], from = corners[0];
    return (corner){to.x - from.x, to.y - from.y, to.u - from.u, to.v - from.v};
}

/* A quad that winds clockwise on the screen is culled. */
void rlEnd(void) {
    corner a = from_first(1), b = from_first(3);
    double area = a.x * b.y - a.y * b.x;
    for (int row = 0; area < 0 && row < SCREEN_SIDE; row++)
        for (int column = 0; column < SCREEN_SIDE; column++) {
            double x = column + 0.5 - corners[0].x, y = row + 0.5 - corners[0].y;
            double s = (x * b.y - y * b.x) / area, t = (y * a.x - x * a.y) / area;
            if (s >= 0 && s < 1 && t >= 0 && t < 1)
                shade(&screen[row][column], corners[0].u + s * a.u + t * b.u,
                      corners[0].v + s * a.v + t * b.v);
        }
}
