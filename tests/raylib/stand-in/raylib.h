/* Debian has no raylib, so this stands in for the few calls that the adapter and its test make. */
#ifndef TESTS_STAND_IN_RAYLIB_H
#define TESTS_STAND_IN_RAYLIB_H

#include <stdbool.h>

#define RAYLIB_VERSION_MAJOR 5
#define RAYLIB_VERSION_MINOR 5

enum { BLEND_ADDITIVE = 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 = 7 };

typedef struct Image {
    void *data;
    int width, height, mipmaps, format;
} Image;

typedef struct Texture2D {
    unsigned id;
    int width, height, mipmaps, format;
} Texture2D;

typedef struct Color {
    unsigned char r, g, b, a;
} Color;

void InitWindow(int width, int height, const char *title);
void CloseWindow(void);
bool IsWindowReady(void);
void *MemAlloc(unsigned size);
void MemFree(void *memory);
Texture2D LoadTextureFromImage(Image image);
Image LoadImageFromTexture(Texture2D texture);
void UnloadTexture(Texture2D texture);
void ClearBackground(Color colour);
Image LoadImageFromScreen(void);
void BeginBlendMode(int mode);
void EndBlendMode(void);

#endif
