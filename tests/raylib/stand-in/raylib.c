/* This behaves as raylib does on Mesa. A texture that is too large gets an id but no pixels, and
 * most framebuffer calls leave the screen as the target. */
#include <raylib.h>
#include <rlgl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURE_SIZE = 16384, MAX_IDS = 64, OPENGL_33 = 3 };

static bool window_open;
static void *textures[MAX_IDS];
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
