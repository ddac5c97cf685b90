/* Delays Ctrl-C, and other requests to end the process, until temporary files have been removed.
 * No handler is installed, and a request that the program handles or ignores is left alone. */
#ifndef FK_SYSTEM_INTERRUPTS_H
#define FK_SYSTEM_INTERRUPTS_H

#include <stdbool.h>

/* Zeroed, it holds nothing back. */
typedef struct fk_interrupts {
    unsigned signals; /* POSIX: a bit for each signal that is blocked */
    void *busy;       /* Windows: the mutex that the tool's handler waits for */
} fk_interrupts;

fk_interrupts fk_interrupts_hold(void);
bool fk_interrupts_pending(fk_interrupts held);

/* The process ends here if a request is pending. */
void fk_interrupts_release(fk_interrupts held);

#ifdef _WIN32
/* Windows cannot hold Ctrl-C back, so a program calls this from its own handler. It makes the
 * request pending, and returns once the temporary files are gone. */
void fk_interrupts_request(void);
#endif

#endif
