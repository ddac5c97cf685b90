#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */

#include "system/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32

#include <limits.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* Returns this program's file with links followed, for the caller to free, or NULL. */
static char *own_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

/* On a system that does not say where a program is, the other is looked for in PATH. */
void fk_program_hand_over(const char *name, const char *command, char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    char *own = own_path();
    int folder = own ? (int)(strrchr(own, '/') + 1 - own) : 0;
    size_t size = (size_t)folder + strlen(name) + 1;
    char *path = malloc(size), **all = calloc(count + 3, sizeof *all);
    if (path && all) {
        snprintf(path, size, "%.*s%s", folder, own ? own : "", name);
        all[0] = path;
        all[1] = (char *)command;
        memcpy(all + 2, words, count * sizeof *all);
        execvp(path, all);
    }
    int reason = errno;
    free(all);
    free(path);
    free(own);
    errno = reason;
}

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
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

bool fk_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

void fk_sleep(int milliseconds) {
    Sleep((DWORD)milliseconds);
}

/* Quotes a word so that CommandLineToArgvW gives it back: backslashes are doubled only before a
 * quotation mark. It takes at most twice the word's length and three bytes. */
static char *put_quoted(char *out, const char *word) {
    *out++ = '"';
    for (; *word; word++) {
        char after = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after == '"' || !after)))
            *out++ = '\\';
        *out++ = *word;
    }
    *out++ = '"';
    *out++ = ' ';
    return out;
}

/* Returns a command line for the caller to free, or NULL. */
static wchar_t *command_line(const char *name, const char *command, char *const *words) {
    size_t size = 2 * (strlen(name) + strlen(command)) + 7;
    for (char *const *word = words; *word; word++)
        size += 2 * strlen(*word) + 3;
    char *line = calloc(size, 1);
    wchar_t *wide = line ? calloc(size, sizeof *wide) : NULL;
    if (wide) {
        char *end = put_quoted(put_quoted(line, name), command);
        for (; *words; words++)
            end = put_quoted(end, *words);
        MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, (int)size);
    }
    free(line);
    return wide;
}

void fk_program_hand_over(const char *name, const char *command, char *const *words) {
    enum { LONGEST_PATH = 32768 };
    wchar_t path[LONGEST_PATH + MAX_PATH] = L"";
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wchar_t *slash = wcsrchr(path, L'\\'), *line = command_line(name, command, words);
    MultiByteToWideChar(CP_UTF8, 0, name, -1, slash ? slash + 1 : path, MAX_PATH - 4);
    wcscat(path, L".exe");
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    if (line && CreateProcessW(path, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        DWORD status = EXIT_FAILURE;
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        exit((int)status);
    }
    int reason = !line ? ENOMEM : GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
    free(line);
    errno = reason;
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
