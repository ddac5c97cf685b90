#include "tool/system.h"

#ifdef _WIN32

#include "tool/cli.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

/* Lasts until the next call. A path that is too long becomes "", which names no file. */
static const wchar_t *wide(const char *path) {
    static wchar_t text[LONGEST_PATH];
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, text, LONGEST_PATH) ? text : L"";
}

static bool identify_handle(HANDLE file, cli_identity *identity) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(file, &facts))
        return false;
    *identity = (cli_identity){facts.dwVolumeSerialNumber,
                               (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
    return true;
}

bool cli_identify(const char *path, cli_identity *identity) {
    if (strcmp(path, "-") == 0)
        return identify_handle(GetStdHandle(STD_INPUT_HANDLE), identity);
    HANDLE file = CreateFileW(wide(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool found = identify_handle(file, identity);
    CloseHandle(file);
    return found;
}

FILE *cli_create(const char *path) {
    int file = _wopen(wide(path), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

void cli_remove(const char *path) {
    _wremove(wide(path));
}

bool cli_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

/* The pointers and then their text, in one block for the caller to free. */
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

/* The arguments of a plain main have lost whatever the system's code page cannot hold. */
int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv) {
    char **words = as_utf8(argc - 1, argv + 1);
    if (!words)
        return cli_bad_input("out of memory");
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (!cli_is_terminal(stdout)) /* so that a saved trace is the same bytes on every system */
        _setmode(_fileno(stdout), _O_BINARY);
    int status = cli_main(argc - 1, words);
    SetConsoleOutputCP(code_page);
    free(words);
    return status;
}

#endif
