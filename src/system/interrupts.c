#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */

#include "system/interrupts.h"

#include "base/memory.h"

#ifndef _WIN32

#include <signal.h>

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};

/* Unlike pthread_sigmask, sigprocmask needs no thread library. */
static void change_mask(int how, fk_interrupts held) {
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; i < FK_COUNT(fatal_signals); i++)
        if (held.signals >> i & 1)
            sigaddset(&signals, fatal_signals[i]);
    sigprocmask(how, &signals, NULL);
}

fk_interrupts fk_interrupts_hold(void) {
    fk_interrupts held = {0};
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int i = 0; i < FK_COUNT(fatal_signals); i++) {
        struct sigaction action;
        sigaction(fatal_signals[i], NULL, &action);
        if (action.sa_handler == SIG_DFL && !sigismember(&blocked, fatal_signals[i]))
            held.signals |= 1U << i;
    }
    change_mask(SIG_BLOCK, held);
    return held;
}

bool fk_interrupts_pending(fk_interrupts held) {
    sigset_t pending;
    sigpending(&pending);
    for (int i = 0; i < FK_COUNT(fatal_signals); i++)
        if (held.signals >> i & 1 && sigismember(&pending, fatal_signals[i]))
            return true;
    return false;
}

void fk_interrupts_release(fk_interrupts held) {
    change_mask(SIG_UNBLOCK, held);
}

#else

#include <stdio.h>
#include <windows.h>

/* The handler and the writer find each other by the names of two objects. The handler makes both,
 * or finds the mutex that the writer made, so that no global variable is needed. */
typedef struct object_name {
    char text[48];
} object_name;

static object_name name_of(const char *purpose) {
    object_name name;
    snprintf(name.text, sizeof name.text, "flickbook-%s-%lu", purpose, GetCurrentProcessId());
    return name;
}

fk_interrupts fk_interrupts_hold(void) {
    HANDLE busy = CreateMutexA(NULL, FALSE, name_of("busy").text);
    WaitForSingleObject(busy, 0); /* Another thread's writing must not delay this one. */
    return (fk_interrupts){.busy = busy};
}

bool fk_interrupts_pending(fk_interrupts held) {
    HANDLE request = held.busy ? OpenEventA(SYNCHRONIZE, FALSE, name_of("stop").text) : NULL;
    return request && CloseHandle(request);
}

void fk_interrupts_release(fk_interrupts held) {
    if (held.busy) {
        ReleaseMutex(held.busy);
        CloseHandle(held.busy);
    }
}

void fk_interrupts_request(void) {
    CreateEventA(NULL, TRUE, TRUE, name_of("stop").text);
    WaitForSingleObject(CreateMutexA(NULL, FALSE, name_of("busy").text), INFINITE);
}

#endif
