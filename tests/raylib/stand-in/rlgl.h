/* This stands in for raylib's layer over OpenGL. */
#ifndef TESTS_STAND_IN_RLGL_H
#define TESTS_STAND_IN_RLGL_H

#include <stdbool.h>

enum { RL_ATTACHMENT_COLOR_CHANNEL0 = 0, RL_QUADS = 7, RL_ATTACHMENT_TEXTURE2D = 100 };

int rlGetVersion(void);
unsigned rlLoadFramebuffer(void);
void rlUnloadFramebuffer(unsigned id);
void rlFramebufferAttach(unsigned id, unsigned texture, int attachment, int type, int level);
bool rlFramebufferComplete(unsigned id);
void rlEnableFramebuffer(unsigned id);
unsigned rlGetActiveFramebuffer(void);

void rlDrawRenderBatchActive(void);
void rlSetTexture(unsigned id);
void rlBegin(int mode);
void rlEnd(void);
void rlColor4ub(unsigned char r, unsigned char g, unsigned char b, unsigned char a);
void rlNormal3f(float x, float y, float z);
void rlTexCoord2f(float u, float v);
void rlVertex2f(float x, float y);

#endif
