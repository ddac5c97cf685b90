/* Books to play with, and their events as text. */
#ifndef TESTS_BOOKS_H
#define TESTS_BOOKS_H

#include "support/support.h"

/* Loads .flick statements that follow, from line 2, a source of 48 cells of 32x32 (the hero's
 * sheet). NULL on failure. */
fk_book *try_flick(const char *statements, const fk_load_options *options, fk_error *error);
fk_book *must_flick(const char *statements);

/* Fails the test if the builder has failed. */
fk_book *must_finish(fk_builder *builder);

/* A builder that has 16 drawings of 8x8, and the events "foot" and "dust". */
fk_builder *sheet_builder(void);

/* Six clips of every kind, with events and movement, and four inputs and some rules. */
fk_book *random_book(uint64_t *seed);

/* The same with smooth movement, "hit" boxes, two buffered triggers, chances and quiet rules. */
fk_book *random_action_book(uint64_t *seed);

/* As "0:step a 0, 0:foot, 100:loop a": milliseconds, and what happened. Lasts until the next call.
 */
const char *events_text(fk_events events, const fk_book *book);

/* A clip's drawings, with "|" where it loops back to: "0 1 |2 3". Lasts until the next call. */
const char *clip_text(const fk_book *book, const char *name);

/* Folds events into a hash, with their times moved on by `start`. */
uint64_t hash_events(uint64_t hash, fk_events events, fk_time start);

/* Collects a load's warnings, a line each, in the buffer of WARNINGS_SIZE bytes that `user` is. */
enum { WARNINGS_SIZE = 4096 };
void collect_lines(void *user, const char *line);

#endif
