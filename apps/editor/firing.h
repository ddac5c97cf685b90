/* Says which rules fired in an advance. An actor reports only the clip that it entered, so the
 * rules are tried on a copy of it, at each instant at which the advance will try them. */
#ifndef FK_EDITOR_FIRING_H
#define FK_EDITOR_FIRING_H

#include "play/rules.h"

/* As fk_actor_advance, for a speed above zero. If any rule fires, `latest` is replaced by
 * the rules of the last such try. */
void advance_and_explain(fk_actor *actor, const fk_book *book, fk_time time,
                         fk_fired_rules *latest);

bool has_fired(const fk_fired_rules *fired, int rule);

bool rule_starts_from(const fk_rule *rule, int clip);
bool test_holds(const fk_actor *actor, const fk_book *book, const fk_test *test);

#endif
