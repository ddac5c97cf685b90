#include "import/atlas/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Passes a string, from its opening quote to its closing one or the end of the text. */
static const char *end_of_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at;
}

/* Gives each key of the object "frames" an ending of its own, which starts with FK_JSON_MARK. */
static void mark_frame_keys(const char *text, fk_buffer *out) {
    const char *copied = text;
    bool in_frames = false;
    int depth = 0, count = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at != '"')
            continue;
        if (depth == 1)
            in_frames = strncmp(at, "\"frames\"", 8) == 0;
        if (!*(at = end_of_string(at)))
            break;
        if (depth == 2 && in_frames && at[1 + strspn(at + 1, " \t\n")] == ':') {
            fk_buffer_append(out, copied, (size_t)(at - copied));
            fk_buffer_print(out, "\\u%04x%d", FK_JSON_MARK, count++);
            copied = at;
        }
    }
    fk_buffer_append(out, copied, strlen(copied) + 1);
}

/* Of two equal keys the later wins, as in JavaScript. But that would lose a frame, and shift the
 * numbers of those after it, so the frames' keys are first made to differ. */
static bool load(fk_json *json, json_error_t *error) {
    json->root = json_loads(json->text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, error);
    if (json->root || json_error_code(error) != json_error_duplicate_key)
        return true;
    fk_buffer marked = fk_buffer_start(&json->atlas.context->options.allocator);
    mark_frame_keys(json->text, &marked);
    json->has_marks = !marked.failed;
    if (json->has_marks)
        json->root = json_loads((const char *)marked.bytes, JSON_DECODE_INT_AS_REAL, error);
    fk_buffer_free(&marked);
    return json->has_marks || fk_fail_memory(&json->atlas.context->error);
}

bool fk_json_parse(fk_json *json) {
    fk_context *context = json->atlas.context;
    json_error_t error;
    if (!(json->text = fk_file_text(json->atlas.file)) || !load(json, &error))
        return false;
    json->meta = json_object_get(json->root, "meta");
    if (json->root)
        return true;
    context->at.line = FK_MAX(error.line, 0);
    switch (json_error_code(&error)) {
    case json_error_out_of_memory:
        return fk_fail_memory(&context->error);
    case json_error_stack_overflow:
        return fk_past_limit(context, "the JSON nests past the limit of %d levels",
                             JSON_PARSER_MAX_DEPTH);
    case json_error_premature_end_of_input:
        return fk_invalid(context, "the JSON is cut short: %s", error.text);
    default:
        return fk_invalid(context, "the JSON is damaged: %s", error.text);
    }
}

bool fk_json_is_other_than_atlas(const fk_file *file, const char *key) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && file->bytes[start] == '{' &&
           fk_atlas_mentions(file, key, file->size) &&
           !(fk_atlas_mentions(file, "\"frames\"", file->size) &&
             fk_atlas_mentions(file, "\"w\"", file->size));
}

const char *fk_json_enter(fk_json *json, const char *section, const char *kind, const char *name) {
    json->section = section;
    json->kind = kind;
    json->name = fk_context_print(json->atlas.context, "%s", name ? name : "");
    json->failed |= !json->name;
    return json->name;
}

static const char *find_quoted(const char *text, const char *word) {
    char quoted[256];
    snprintf(quoted, sizeof quoted, "\"%s\"", word);
    return strstr(text, quoted);
}

/* jansson keeps no positions, so the name is looked for in the text. */
void fk_json_locate(const fk_json *json) {
    const char *section = json->name ? find_quoted(json->text, json->section) : NULL;
    const char *place = section ? find_quoted(section, json->name) : NULL;
    if (!place)
        return;
    int line = 1;
    for (const char *at = json->text; at < place; at++)
        line += *at == '\n';
    json->atlas.context->at.line = line;
}

bool fk_json_fail(fk_json *json, const char *format, ...) {
    if (json->failed)
        return false;
    json->failed = true;
    fk_error fault;
    va_list arguments;
    va_start(arguments, format);
    fk_error_set_list(&fault, FK_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return fk_invalid(json->atlas.context, "%s '%s' %s", json->kind, json->name, fault.message);
}

json_t *fk_json_member(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

json_t *fk_json_list(fk_json *json, const json_t *object, const char *key) {
    json_t *value = fk_json_member(object, key);
    if (!value || json_is_array(value))
        return value;
    fk_json_fail(json, "needs a list for '%s'", key);
    return NULL;
}

bool fk_json_flag(fk_json *json, const json_t *object, const char *key) {
    const json_t *value = fk_json_member(object, key);
    if (!value || json_is_boolean(value))
        return json_is_true(value);
    return fk_json_fail(json, "needs true or false for '%s'", key);
}

double fk_json_optional(fk_json *json, const json_t *object, const char *key) {
    const json_t *value = fk_json_member(object, key);
    double number = json_number_value(value);
    if (json_is_string(value)) {
        const char *rest = fk_atlas_scan(json_string_value(value), &number);
        if (rest && !*rest)
            return number;
    } else if (!value || (json_is_number(value) && fk_atlas_in_range(number))) {
        return number;
    }
    fk_json_fail(json, "needs a number, of at most 2^24, for '%s'", key);
    return 0;
}

double fk_json_number(fk_json *json, const json_t *object, const char *key) {
    if (!fk_json_member(object, key))
        fk_json_fail(json, "has no '%s'", key);
    return fk_json_optional(json, object, key);
}

int fk_json_whole(fk_json *json, const json_t *object, const char *key) {
    return (int)lround(fk_json_number(json, object, key));
}
