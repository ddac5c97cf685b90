#include "import/godot/parse.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_VALUE = 64 };

typedef struct parser {
    fk_context *context;
    char *at;
    fk_godot_sections *sections;
    fk_names external, internal; /* from the id of a resource to its place in `sections` */
    int kept;                    /* values so far */
} parser;

/* Passes blanks and comments, and gives the character after them. */
static char peek(parser *p) {
    for (;; p->at++) {
        if (*p->at == ';')
            p->at += strcspn(p->at, "\n");
        if (!*p->at || (unsigned char)*p->at > ' ')
            return *p->at;
        p->context->at.line += *p->at == '\n';
    }
}

static bool take(parser *p, char wanted) {
    bool found = peek(p) == wanted;
    p->at += found;
    return found;
}

static bool expected(parser *p, const char *what) {
    if (!peek(p))
        return fk_invalid(p->context, "the file is cut short: %s should come next", what);
    if (strncmp(p->at, "<<<<<<<", 7) == 0)
        return fk_invalid(p->context, "it has a merge conflict that is not resolved");
    return fk_invalid(p->context, "expected %s, not '%.*s'", what,
                      (int)FK_MIN(strcspn(p->at, "\n"), 24), p->at);
}

/* Reads the digits of "\u00e9", and writes that character as UTF-8. */
static char *put_code(parser *p, char *out, int digits) {
    char hex[8] = {0};
    for (int i = 0; i < digits && *p->at && *p->at != '"'; i++)
        hex[i] = *p->at++;
    unsigned long code = strtoul(hex, NULL, 16);
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(more ? (0xFF80U >> more) | (code >> (6 * more)) : code);
    while (more--)
        *out++ = (char)(0x80 | ((code >> (6 * more)) & 0x3F));
    return out;
}

/* The text is unescaped where it lies. */
static bool parse_text(parser *p, const char **text) {
    static const char letters[] = "btnfr", meanings[] = "\b\t\n\f\r";
    char *out = p->at;
    *text = out;
    while (*p->at != '"') {
        char c = *p->at;
        if (!c || (c == '\\' && !p->at[1]))
            return fk_invalid(p->context, "the file is cut short inside quotes");
        bool escaped = *p->at++ == '\\';
        if (escaped)
            c = *p->at++;
        p->context->at.line += c == '\n';
        const char *letter = escaped ? strchr(letters, c) : NULL;
        if (escaped && fk_lower(c) == 'u')
            out = put_code(p, out, c == 'u' ? 4 : 6);
        else
            *out++ = (char)(letter ? meanings[letter - letters] : c);
    }
    p->at++;
    *out = '\0';
    return true;
}

/* strtod would depend on the game's locale. */
static double parse_number(parser *p) {
    double sign = *p->at == '-' ? -1 : 1, digits = 0, places = 0;
    for (p->at += sign < 0; fk_is_digit(*p->at); p->at++)
        digits = digits * 10 + (*p->at - '0');
    if (*p->at == '.')
        for (p->at++; fk_is_digit(*p->at); p->at++, places++)
            digits = digits * 10 + (*p->at - '0');
    if (fk_lower(*p->at) == 'e')
        places -= (double)strtol(p->at + 1, &p->at, 10);
    double number = sign * digits / pow(10, places);
    return isfinite(number) ? number : 0;
}

static size_t word_length(const char *at) {
    const char *end = at;
    while (fk_is_digit(*end) || *end == '_' || fk_is_letter(*end))
        end++;
    return (size_t)(end - at);
}

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool append(parser *p, const fk_godot_value ***end, fk_godot_value value) {
    fk_godot_value *kept = fk_context_take(p->context, 1, sizeof *kept);
    if (!kept)
        return false;
    *kept = value;
    **end = kept;
    *end = &kept->next;
    p->kept++;
    return true;
}

static bool parse_value(parser *p, fk_godot_value *value, int depth);

static bool parse_list(parser *p, fk_godot_value *list, char close, bool keep, int depth) {
    *list = (fk_godot_value){.kind = FK_GODOT_LIST, .key = "", .first = NULL};
    const fk_godot_value **end = &list->first;
    while (!take(p, close)) {
        fk_godot_value item;
        if (!parse_value(p, &item, depth + 1))
            return false;
        if (take(p, ':')) {
            const char *key = fk_godot_text(&item);
            if (!parse_value(p, &item, depth + 1))
                return false;
            item.key = key;
        }
        if (keep && !append(p, &end, item))
            return false;
        if (!take(p, ',') && peek(p) != close)
            return expected(p, "a comma or a closing bracket");
    }
    return true;
}

/* An id is a number in version 3, and text in version 4. */
static const char *id_of(parser *p, const fk_godot_value *id) {
    return id && id->kind == FK_GODOT_NUMBER ? fk_context_print(p->context, "%.0f", id->number)
                                             : fk_godot_text(id);
}

static bool link_resource(parser *p, fk_godot_value *value, const fk_names *ids) {
    const char *id = id_of(p, value->first);
    int place = fk_names_find(ids, id);
    if (place == FK_NONE)
        return id && fk_invalid(p->context, "no resource above this line has the id '%s'", id);
    value->kind = FK_GODOT_RESOURCE;
    value->resource = p->sections->items[place];
    return true;
}

/* Tile maps and meshes are huge packed arrays, and of those only the times of keys are needed. */
static bool is_bulk(const char *word) {
    return (starts(word, "Packed") && !starts(word, "PackedFloat")) ||
           (starts(word, "Pool") && !starts(word, "PoolReal"));
}

static bool parse_word(parser *p, fk_godot_value *value, int depth) {
    const char *word = p->at += *p->at == '-';
    if (!word_length(word))
        return expected(p, "a value");
    p->at += word_length(word);
    bool typed = *p->at == '['; /* as in Array[int]([1, 2]) */
    if (typed && !parse_value(p, value, depth + 1))
        return false;
    if (!take(p, '(')) {
        value->kind =
            starts(word, "true") || starts(word, "false") ? FK_GODOT_NUMBER : FK_GODOT_NULL;
        value->number = *word == 't';
        return true;
    }
    if (!parse_list(p, value, ')', !is_bulk(word), depth))
        return false;
    if (typed && value->first)
        value->first = fk_godot_items(value->first);
    if (starts(word, "ExtResource") || starts(word, "SubResource"))
        return link_resource(p, value, *word == 'E' ? &p->external : &p->internal);
    return true;
}

static bool parse_value(parser *p, fk_godot_value *value, int depth) {
    *value = (fk_godot_value){.key = ""};
    if (depth > DEEPEST_VALUE)
        return fk_past_limit(p->context, "values nest past the limit of %d levels", DEEPEST_VALUE);
    char first = peek(p);
    if (take(p, '[') || take(p, '{'))
        return parse_list(p, value, first == '[' ? ']' : '}', true, depth);
    p->at += first && strchr("&@^", first) && p->at[1] == '"'; /* These mark kinds of name. */
    if (take(p, '"')) {
        value->kind = FK_GODOT_TEXT;
        return parse_text(p, &value->text);
    }
    if (!fk_is_digit(p->at[first == '-']))
        return parse_word(p, value, depth);
    value->kind = FK_GODOT_NUMBER;
    value->number = parse_number(p);
    return true;
}

static bool parse_key(parser *p, const char **key) {
    if (take(p, '"'))
        return parse_text(p, key);
    size_t length = strcspn(p->at, "=\n");
    if (p->at[length] != '=')
        return expected(p, "a name and '='");
    while (length && (unsigned char)p->at[length - 1] <= ' ')
        length--;
    *key = fk_arena_text(&p->context->arena, p->at, length);
    p->at += length;
    return *key != NULL;
}

/* Reads "name = value" up to the character `stop`, or the end of the text. */
static bool parse_pairs(parser *p, fk_godot_value *list, char stop) {
    *list = (fk_godot_value){.kind = FK_GODOT_LIST, .key = "", .first = NULL};
    const fk_godot_value **end = &list->first;
    while (peek(p) && peek(p) != stop) {
        const char *key = NULL;
        fk_godot_value value;
        if (!parse_key(p, &key) || !(take(p, '=') || expected(p, "'='")) ||
            !parse_value(p, &value, 0))
            return false;
        value.key = key;
        p->kept += (int)FK_MIN(strlen(key) / 16, 1024);
        if (!append(p, &end, value))
            return false;
    }
    return true;
}

static bool parse_section(parser *p) {
    fk_arena *arena = &p->context->arena;
    if (!take(p, '['))
        return expected(p, "a heading such as [gd_scene]");
    fk_godot_section *section = fk_context_take(p->context, 1, sizeof *section);
    if (!section || !(section->tag = fk_arena_text(arena, p->at, word_length(p->at))))
        return false;
    section->location = p->context->at;
    p->at += strlen(section->tag);
    p->kept = 0;
    if (!parse_pairs(p, &section->attributes, ']') || !(take(p, ']') || expected(p, "']'")) ||
        !parse_pairs(p, &section->properties, '['))
        return false;
    section->size = p->kept;
    section->type = fk_godot_text(fk_godot_get(&section->attributes, "type"));
    if (strcmp(section->tag, "resource") == 0 && p->sections->count)
        section->type = p->sections->items[0]->type;
    const char *id = id_of(p, fk_godot_get(&section->attributes, "id"));
    fk_names *ids = strcmp(section->tag, "ext_resource") == 0 ? &p->external : &p->internal;
    return id && (!*id || fk_names_set(ids, arena, id, p->sections->count)) &&
           FK_PUSH(arena, p->sections, section);
}

bool fk_godot_parse(const fk_file *file, fk_godot_sections *sections) {
    if (file->size >= 4 && (!memcmp(file->bytes, "RSRC", 4) || !memcmp(file->bytes, "RSCC", 4)))
        return fk_invalid(file->context, "it is in Godot's binary form; save it as .tres or .tscn");
    parser p = {.context = file->context, .at = fk_file_text(file), .sections = sections};
    if (!p.at)
        return false;
    file->context->at.line = 1;
    do {
        if (!parse_section(&p))
            return false;
    } while (peek(&p));
    file->context->at.line = 0;
    return true;
}

const fk_godot_value *fk_godot_items(const fk_godot_value *list) {
    return list && list->kind == FK_GODOT_LIST ? list->first : NULL;
}

const fk_godot_value *fk_godot_get(const fk_godot_value *list, const char *key) {
    const fk_godot_value *item = fk_godot_items(list);
    while (item && strcmp(item->key, key) != 0)
        item = item->next;
    return item;
}

double fk_godot_number(const fk_godot_value *value, double otherwise) {
    return value && value->kind == FK_GODOT_NUMBER ? value->number : otherwise;
}

const char *fk_godot_text(const fk_godot_value *value) {
    if (fk_godot_items(value))
        value = value->first;
    return value && value->kind == FK_GODOT_TEXT ? value->text : "";
}

double fk_godot_component(const fk_godot_value *list, int index) {
    const fk_godot_value *item = fk_godot_items(list);
    while (item && index--)
        item = item->next;
    return fmax(-0x1p24, fmin(fk_godot_number(item, 0), 0x1p24));
}
