/** @file
 * A book's inputs, and the rules that use them to change from one clip to another.
 *
 * An actor follows the rules: see actor.h. The book owns everything that these calls point to, and
 * any thread may make them. */
#ifndef FLICKBOOK_RULES_H
#define FLICKBOOK_RULES_H

#include "book.h"

FK_BEGIN_C

/** The most inputs that a book can have. */
#define FK_MAX_INPUTS 32

/** The most inputs that can be numbers. If a book has buffered triggers, they share one of these
 * numbers. If it has rules with a chance, they share another. */
#define FK_MAX_NUMBERS 8

/** The most rules that a book can have. */
#define FK_MAX_RULES 1024

/** The longest buffer that a trigger can have. */
#define FK_MAX_BUFFER (3 * FK_SECOND)

/** What an input holds. */
typedef enum fk_input_kind {
    FK_INPUT_FLAG,   /**< A flag is on or off until the game changes it. */
    FK_INPUT_NUMBER, /**< A number is a 32-bit integer. */

    /** A trigger is a press. Unless it has a buffer, it lasts only until the rules are next
     * checked. The first rule that fires on it uses it up. */
    FK_INPUT_TRIGGER
} fk_input_kind;

/** Something that the game tells an actor, such as its speed or the press of a button. */
typedef struct fk_input {
    const char *name;   /**< The name. */
    fk_input_kind kind; /**< What the input holds. */
    fk_time buffer;     /**< How long a trigger waits for a rule to fire on it, or 0. */
} fk_input;

/** How a test compares an input. */
typedef enum fk_comparison {
    FK_IS_SET,      /**< The input is not 0. */
    FK_IS_CLEAR,    /**< The input is 0. */
    FK_IS_LESS,     /**< The input is less than the value. */
    FK_IS_AT_MOST,  /**< The input is less than or equal to the value. */
    FK_IS_EQUAL,    /**< The input is equal to the value. */
    FK_IS_AT_LEAST, /**< The input is greater than or equal to the value. */
    FK_IS_MORE      /**< The input is greater than the value. */
} fk_comparison;

/** One condition of a rule. */
typedef struct fk_test {
    int input;        /**< The input to test. */
    fk_comparison is; /**< How to compare it. */
    int32_t value;    /**< The value to compare it with. */
} fk_test;

/** A change of clip, and the conditions for it. A rule *matches* when all of its conditions are
 * true, and it *fires* when it changes the clip. */
typedef struct fk_rule {
    const int *from; /**< The clips in which the rule applies. */
    int from_count;  /**< The length of `from`. 0 means every clip, and implies `any`. */

    /** Marks an `any` rule. While such a rule matches and its `to` clip is already playing, later
     * `any` rules are not checked. */
    bool any;

    int to;               /**< The clip to change to. */
    const fk_test *tests; /**< The tests, which must all be true. */
    int test_count;       /**< The length of `tests`. */
    bool during;          /**< Makes the rule match only from position `first` to `last`. */
    int first, last;      /**< The positions for `during`, as in fk_step.position. */

    /** Makes the rule match only when the clip finishes or is about to loop, and for as long as it
     * stays finished. */
    bool at_end;

    bool keep_phase; /**< Enters the new clip at the same fraction of its length. */
    bool quiet;      /**< With `keep_phase`, enters the step as fk_player_switch_quietly() does. */
    bool has_chance; /**< Whether `chance` is set. */
    int chance;      /**< How many times in 100 the rule fires when it matches. */
} fk_rule;

/** Returns the number of inputs. */
FK_API int fk_input_count(const fk_book *book);

/** Returns an input, or NULL if the book has no such input. */
FK_API const fk_input *fk_input_get(const fk_book *book, int input);

/** Returns the number of the input with this name, or FK_NONE. */
FK_API int fk_input_find(const fk_book *book, const char *name);

/** Returns the number of rules. */
FK_API int fk_rule_count(const fk_book *book);

/** Returns a rule, or NULL if the book has no such rule. */
FK_API const fk_rule *fk_rule_get(const fk_book *book, int rule);

FK_END_C
#endif
