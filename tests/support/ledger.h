/* An allocator that keeps accounts, and can be told to fail. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <flickbook/base.h>

/* Zeroed, it never fails. */
typedef struct ledger {
    long fail_at;  /* refuses this request, counting from 1 */
    bool stay_dry; /* and every one after it */
    long requests;
    size_t held, peak; /* bytes */
} ledger;

fk_allocator ledger_allocator(ledger *accounts);

static inline bool ledger_has_refused(const ledger *accounts) {
    return accounts->fail_at && accounts->requests >= accounts->fail_at;
}

#endif
