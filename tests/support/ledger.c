#include "support/ledger.h"

#include <stdlib.h>

typedef union receipt {
    size_t size;
    max_align_t alignment;
} receipt;

static void *allocate(void *user, size_t size) {
    ledger *accounts = user;
    accounts->requests++;
    if (ledger_has_refused(accounts) &&
        (accounts->stay_dry || accounts->requests == accounts->fail_at))
        return NULL;
    accounts->held += size;
    if (accounts->held > accounts->peak)
        accounts->peak = accounts->held;
    receipt *block = malloc(sizeof *block + size);
    if (!block)
        abort();
    block->size = size;
    return block + 1;
}

static void release(void *user, void *memory) {
    ledger *accounts = user;
    receipt *block = (receipt *)memory - 1;
    accounts->held -= block->size;
    free(block);
}

fk_allocator ledger_allocator(ledger *accounts) {
    return (fk_allocator){allocate, release, accounts};
}
