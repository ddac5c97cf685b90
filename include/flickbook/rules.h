/* A book's inputs, and the rules that change clip by them. actor.h runs them. */
#ifndef FLICKBOOK_RULES_H
#define FLICKBOOK_RULES_H

#include "book.h"

FK_BEGIN_C

#define FK_MAX_INPUTS 32
#define FK_MAX_NUMBERS 8
#define FK_MAX_RULES 1024
#define FK_MAX_BUFFER (3 * FK_SECOND)

typedef enum fk_input_kind {
    FK_INPUT_FLAG,
    FK_INPUT_NUMBER,
    FK_INPUT_TRIGGER /* holds only for the next try of the rules, and the first to fire on it */
} fk_input_kind;

typedef struct fk_input {
    const char *name;
    fk_input_kind kind;
    fk_time buffer; /* A trigger with a buffer waits this long for a rule to fire on it. */
} fk_input;

typedef enum fk_comparison {
    FK_IS_SET, /* is not 0 */
    FK_IS_CLEAR,
    FK_IS_LESS,
    FK_IS_AT_MOST,
    FK_IS_EQUAL,
    FK_IS_AT_LEAST,
    FK_IS_MORE
} fk_comparison;

typedef struct fk_test {
    int input;
    fk_comparison is;
    int32_t value;
} fk_test;

typedef struct fk_rule {
    const int *from; /* clips; none means every clip, and implies `any` */
    int from_count;
    bool any; /* While it holds and `to` is already playing, later `any` rules are not tried. */
    int to;
    const fk_test *tests; /* all must hold */
    int test_count;
    bool during; /* holds only from position `first` to `last` */
    int first, last;
    bool at_end; /* holds only as the clip finishes or would loop, and while it stays finished */
    bool keep_phase;
    bool quiet;      /* With `keep_phase`, the step that is entered does not repeat its events. */
    bool has_chance; /* When all else holds, it fires only `chance` times in 100. */
    int chance;
} fk_rule;

FK_API int fk_input_count(const fk_book *book);
FK_API const fk_input *fk_input_get(const fk_book *book, int input);
FK_API int fk_input_find(const fk_book *book, const char *name);

FK_API int fk_rule_count(const fk_book *book);
FK_API const fk_rule *fk_rule_get(const fk_book *book, int rule);

FK_END_C
#endif
