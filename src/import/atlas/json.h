/* Reading values from a JSON file, with messages that say where a wrong one is. */
#ifndef FK_IMPORT_ATLAS_JSON_H
#define FK_IMPORT_ATLAS_JSON_H

#include "import/atlas/atlas.h"

#include <jansson.h>

typedef struct fk_json {
    fk_atlas atlas;
    const char *text;
    json_t *root, *meta;
    int first, count;    /* this file's frames among the document's */
    const char *section; /* These three say where the reader is, for messages: "frames", */
    const char *kind;    /* "frame", */
    const char *name;    /* "walk 0" */
    bool failed;
    bool has_marks; /* Each key of "frames" ends in FK_JSON_MARK and a number, since some repeat. */
} fk_json;

enum { FK_JSON_MARK = 1 };

/* Whether a file is a JSON object that has this quoted key somewhere, and is plainly no atlas. */
bool fk_json_is_other_than_atlas(const fk_file *file, const char *key);

/* Parses the atlas's file. The caller releases `root`, even after a failure. */
bool fk_json_parse(fk_json *json);

/* Says what is being read from now on, and gives a copy of its name in the context's arena. */
const char *fk_json_enter(fk_json *json, const char *section, const char *kind, const char *name);

/* Sets `failed`, and says what is wrong with the thing entered: "has no 'w'". The first one stays.
 */
bool fk_json_fail(fk_json *json, const char *format, ...) FK_PRINTF(2, 3);

/* Sets the context's line to where the thing entered is named, as near as can be told. */
void fk_json_locate(const fk_json *json);

/* Members of an object. One that is of the wrong kind, or is needed and absent, fails and gives 0.
 * A number may be written as a string, and null counts as absent. */
json_t *fk_json_member(const json_t *object, const char *key);
json_t *fk_json_list(fk_json *json, const json_t *object, const char *key);
bool fk_json_flag(fk_json *json, const json_t *object, const char *key);
double fk_json_optional(fk_json *json, const json_t *object, const char *key);
double fk_json_number(fk_json *json, const json_t *object, const char *key);
int fk_json_whole(fk_json *json, const json_t *object, const char *key);

static inline const char *fk_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

#endif
