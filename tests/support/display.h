/* A private X display, for tests that need a real window, real key presses and screenshots. */
#ifndef TESTS_DISPLAY_H
#define TESTS_DISPLAY_H

#include "support/support.h"

/* Starts Xvfb and points DISPLAY and SDL at it, until the test program ends. Call it from main.
 * Without Xvfb or xdotool it exits: as skipped, or as failed if CI is "true". */
void display_start(int width, int height);

/* Starts a program, in place of any earlier one; `arguments` begins with its path and ends with
 * NULL. What it prints goes to the scratch file "display.log". */
void display_launch(const char *const *arguments);

/* Waits for that program to end, and gives its exit status. Fails the test if it runs on. */
int display_wait_for_exit(void);

/* Runs xdotool with words such as "keydown Right" or "key space". */
void display_input(const char *words);

typedef struct screenshot {
    int width, height;
    const uint32_t *pixels; /* 0xRRGGBB, until the next screenshot */
} screenshot;

screenshot display_screenshot(void);

/* Takes screenshots until one passes, and returns it. A screen may be caught half drawn, and a busy
 * machine is slow, so prefer this to one look after a pause. Fails the test after 30 seconds. */
screenshot display_wait_until(bool (*passes)(screenshot shot, void *user), void *user);

/* Waits likewise for the program to print some text. */
void display_wait_for_text(const char *text);

#endif
