/* What the commands that print JSON share. Jansson passes a NULL up through each call, so only the
 * whole result is checked. */
#ifndef FK_CLI_JSON_H
#define FK_CLI_JSON_H

#include <flickbook/rules.h>

#include <jansson.h>

/* A whole number is written without a point. */
json_t *cli_json_number(double value);

/* A time, in milliseconds. */
json_t *cli_json_time(fk_time time);

/* A rule's condition, as `input`, `is` and perhaps `value`. */
json_t *cli_json_test(const fk_book *book, const fk_test *test);

/* An object, from each name to its number or text. */
json_t *cli_json_values(fk_values values);

/* The same, but NULL if there are none, for a key that is then left out. */
json_t *cli_json_any_values(fk_values values);

/* Gives `list`, with the item at its end. If either is NULL, it frees both and gives NULL. */
json_t *cli_json_append(json_t *list, json_t *item);

/* Prints one line, frees `json`, and returns the exit status. */
int cli_json_print(json_t *json);

#endif
