#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */

#include "system/program.h"

#ifndef _WIN32

#include <time.h>
#include <unistd.h>

bool fk_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void fk_sleep(int milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000L}, NULL);
}

int fk_program_run(int argc, char **argv, int (*run)(int count, char **words)) {
    return run(argc - 1, argv + 1);
}

#else

#include "system/interrupts.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

bool fk_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

void fk_sleep(int milliseconds) {
    Sleep((DWORD)milliseconds);
}

/* Returns the pointers and then their text, in one block for the caller to free. */
static char **as_utf8(int count, wchar_t **words) {
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += wcslen(words[i]) * 3 + 1;
    char **utf8 = calloc(1, ((size_t)count + 1) * sizeof *utf8 + size);
    if (!utf8)
        return NULL;
    char *text = (char *)(utf8 + count + 1), *end = text + size;
    for (int i = 0; i < count; i++) {
        utf8[i] = text;
        text += WideCharToMultiByte(CP_UTF8, 0, words[i], -1, text, (int)(end - text), NULL, NULL);
    }
    return utf8;
}

static BOOL WINAPI on_interrupt(DWORD kind) {
    (void)kind;
    fk_interrupts_request();
    return FALSE; /* The system's own handler then ends the process. */
}

/* `argv` has lost whatever the system's code page cannot hold, so the words are fetched again. */
int fk_program_run(int argc, char **argv, int (*run)(int count, char **words)) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    argv = wide ? as_utf8(argc, wide) : NULL;
    LocalFree(wide);
    if (!argv) {
        fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (!fk_is_terminal(stdout)) /* A saved trace is then the same bytes on every system. */
        _setmode(_fileno(stdout), _O_BINARY);
    int status = run(argc - 1, argv + 1);
    SetConsoleOutputCP(code_page);
    free(argv);
    return status;
}

#endif
