#include "export/literal.h"

#include "base/text.h"
#include "export/writer.h"

#include <string.h>

void fk_put_quoted(fk_buffer *out, fk_syntax syntax, const char *text) {
    fk_buffer_print(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fk_buffer_print(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            fk_buffer_print(out, syntax == FK_SYNTAX_LUA ? "\\%03d" : "\\u%04x", *text);
        else
            fk_buffer_append(out, text, 1);
    }
    fk_buffer_print(out, "\"");
}

static bool is_lua_name(const char *text) {
    static const char *const keywords[] = {"and",   "break", "do",       "else", "elseif", "end",
                                           "false", "for",   "function", "goto", "if",     "in",
                                           "local", "nil",   "not",      "or",   "repeat", "return",
                                           "then",  "true",  "until",    "while"};
    for (int i = 0; i < FK_COUNT(keywords); i++)
        if (strcmp(text, keywords[i]) == 0)
            return false;
    return *text && !fk_is_digit(*text) &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyz_" FK_DIGITS)];
}

static void put_key(const fk_literal *literal, const char *key) {
    bool lua = literal->syntax == FK_SYNTAX_LUA;
    if (lua && is_lua_name(key)) {
        fk_buffer_print(literal->out, "%s = ", key);
        return;
    }
    fk_buffer_print(literal->out, "%s", lua ? "[" : "");
    fk_put_quoted(literal->out, literal->syntax, key);
    fk_buffer_print(literal->out, "%s", lua ? "] = " : ": ");
}

static bool is_tall(fk_table_kind kind) {
    return kind == FK_TALL_OBJECT || kind == FK_TALL_ARRAY;
}

static const char *brackets(const fk_literal *literal, fk_table_kind kind) {
    bool array = kind == FK_ARRAY || kind == FK_TALL_ARRAY;
    return array && literal->syntax == FK_SYNTAX_JSON ? "[]" : "{}";
}

static void start_line(const fk_literal *literal) {
    fk_buffer_print(literal->out, "\n%*s", 2 * literal->depth, "");
}

static void start_item(fk_literal *literal, const char *key) {
    bool tall = literal->depth && is_tall(literal->open[literal->depth - 1]);
    if (literal->has_items)
        fk_buffer_print(literal->out, "%s", tall ? "," : ", ");
    if (tall)
        start_line(literal);
    if (key)
        put_key(literal, key);
    literal->has_items = true;
}

void fk_literal_open(fk_literal *literal, const char *key, fk_table_kind kind) {
    start_item(literal, key);
    bool wrapped = literal->in_functions && is_tall(kind);
    fk_buffer_print(literal->out, "%s%c", wrapped ? "(function() return " : "",
                    *brackets(literal, kind));
    literal->open[literal->depth++] = kind;
    literal->has_items = false;
}

void fk_literal_close(fk_literal *literal) {
    fk_table_kind kind = literal->open[--literal->depth];
    if (is_tall(kind) && literal->has_items)
        start_line(literal);
    bool wrapped = literal->in_functions && is_tall(kind);
    fk_buffer_print(literal->out, "%c%s%s", brackets(literal, kind)[1], wrapped ? " end)()" : "",
                    literal->depth ? "" : "\n");
    literal->has_items = true;
}

void fk_literal_text(fk_literal *literal, const char *key, const char *text) {
    start_item(literal, key);
    fk_put_quoted(literal->out, literal->syntax, text);
}

void fk_literal_number(fk_literal *literal, const char *key, double number) {
    start_item(literal, key);
    fk_put_number(literal->out, number);
}

void fk_literal_float(fk_literal *literal, const char *key, float number) {
    start_item(literal, key);
    fk_put_float(literal->out, number);
}

void fk_literal_bool(fk_literal *literal, const char *key, bool value) {
    start_item(literal, key);
    fk_buffer_print(literal->out, "%s", value ? "true" : "false");
}
