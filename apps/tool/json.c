#include "tool/json.h"

#include "tool/cli.h"
#include "tool/text.h"

#include <math.h>
#include <stdlib.h>

json_t *cli_json_number(double value) {
    bool is_whole = fabs(value) < 0x1p53 && value == floor(value);
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *cli_json_time(fk_time time) {
    return cli_json_number((double)time / (double)FK_MILLISECOND);
}

json_t *cli_json_test(const fk_book *book, const fk_test *test) {
    const char *sign = cli_test_sign(test), *state = test->is == FK_IS_SET ? "set" : "clear";
    return json_pack("{ss ss so*}", "input", fk_input_get(book, test->input)->name, "is",
                     sign ? sign : state, "value", sign ? json_integer(test->value) : NULL);
}

json_t *cli_json_values(fk_values values) {
    json_t *object = json_object();
    for (int i = 0; object && i < values.count; i++) {
        const fk_value *value = &values.items[i];
        json_t *item = value->text ? json_string(value->text) : cli_json_number(value->number);
        if (json_object_set_new(object, value->name, item) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

json_t *cli_json_any_values(fk_values values) {
    return values.count ? cli_json_values(values) : NULL;
}

json_t *cli_json_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

int cli_json_print(json_t *json) {
    /* The text is ASCII, so that no name can hold a character that a terminal would obey. */
    char *text = json ? json_dumps(json, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12)) : NULL;
    json_decref(json);
    if (!text)
        return cli_bad_input("out of memory");
    for (const char *at = text; *at; at++) {
        if (*at == 0x7F) /* JSON itself lets this one through. */
            fputs("\\u007F", stdout);
        else
            putchar(*at);
    }
    putchar('\n');
    free(text);
    return CLI_OK;
}
