/* Holds one sprite to another by drawing both. */
#ifndef TESTS_SHOTS_H
#define TESTS_SHOTS_H

#include "support/support.h"

/* Fails the test unless both give the same pixels. Returns whether they show anything. */
bool assert_shown_alike(const char *label, fk_sprite a, fk_place a_place, fk_sprite b,
                        fk_place b_place);

#endif
