/* The part of jansson that the readers use. ../../src/readers/json.ts does it with JSON.parse, and
 * keeps the values until the run ends, so a pointer to one is only a number and is not counted. */
#ifndef FK_WEB_JANSSON_H
#define FK_WEB_JANSSON_H

#include "../host.h"

typedef struct json_t json_t;

enum { JSON_REJECT_DUPLICATES = 1, JSON_DECODE_INT_AS_REAL = 8 };
enum { JSON_PARSER_MAX_DEPTH = 2048 };

enum json_error_code {
    json_error_invalid_syntax,
    json_error_duplicate_key,
    json_error_stack_overflow,
    json_error_premature_end_of_input,
    json_error_out_of_memory
};

/* The host sets the three words in this order. */
typedef struct json_error_t {
    enum json_error_code code;
    int line;
    const char *text;
} json_error_t;

static inline enum json_error_code json_error_code(const json_error_t *error) {
    return error->code;
}

json_t *FK_IMPORT(json_loads)(const char *text, size_t flags, json_error_t *error);

static inline json_t *json_incref(json_t *value) {
    return value;
}

static inline void json_decref(const json_t *value) {
    (void)value;
}

bool FK_IMPORT(json_is_object)(const json_t *value);
bool FK_IMPORT(json_is_array)(const json_t *value);
bool FK_IMPORT(json_is_string)(const json_t *value);
bool FK_IMPORT(json_is_number)(const json_t *value);
bool FK_IMPORT(json_is_true)(const json_t *value);
bool FK_IMPORT(json_is_false)(const json_t *value);
bool FK_IMPORT(json_is_boolean)(const json_t *value);
bool FK_IMPORT(json_is_null)(const json_t *value);

const char *FK_IMPORT(json_string_value)(const json_t *string);
double FK_IMPORT(json_number_value)(const json_t *number);
size_t FK_IMPORT(json_array_size)(const json_t *array);
json_t *FK_IMPORT(json_array_get)(const json_t *array, size_t index);
size_t FK_IMPORT(json_object_size)(const json_t *object);
json_t *FK_IMPORT(json_object_get)(const json_t *object, const char *key);

void *FK_IMPORT(json_object_iter)(json_t *object);
void *FK_IMPORT(json_object_iter_next)(json_t *object, void *member);
const char *FK_IMPORT(json_object_iter_key)(void *member);
json_t *FK_IMPORT(json_object_iter_value)(void *member);

json_t *FK_IMPORT(json_object)(void);
json_t *FK_IMPORT(json_array)(void);
json_t *FK_IMPORT(json_string)(const char *text);
json_t *FK_IMPORT(json_boolean)(bool value);
int FK_IMPORT(json_object_set)(json_t *object, const char *key, json_t *value);
int FK_IMPORT(json_array_append)(json_t *array, json_t *value);
#define json_object_set_new json_object_set
#define json_array_append_new json_array_append

#endif
