/* Says which rules fired in an advance. An actor reports only the clip that it left and the clip
 * that it entered, so this finds the rules that led from one to the other. */
#ifndef FK_EDITOR_FIRING_H
#define FK_EDITOR_FIRING_H

#include <flickbook/actor.h>

/* The rules of one try, in the order in which they fired. Each enters another clip. */
typedef struct firing {
    int rules[FK_MAX_RULES];
    int count;
} firing;

/* As fk_actor_advance. If any rule fires, `latest` is replaced by those of the last such try. */
void advance_and_explain(fk_actor *actor, const fk_book *book, fk_time time, firing *latest);

bool firing_has(const firing *f, int rule);

bool rule_starts_from(const fk_rule *rule, int clip);
bool test_holds(const fk_actor *actor, const fk_book *book, const fk_test *test);

#endif
