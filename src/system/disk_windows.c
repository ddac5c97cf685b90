#include "system/disk.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

/* A path is measured in UTF-16 units, and each takes at most three bytes of UTF-8. */
enum { LONGEST_PATH = 4096, UTF8_BYTES = 3 };

static int last_error_as_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

/* Passes on whether a call to Windows worked, and its reason if not. */
static bool worked(bool result) {
    if (!result)
        errno = last_error_as_errno();
    return result;
}

static bool widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    return worked(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH));
}

static bool narrow(const wchar_t *wide, char *path, int size) {
    return worked(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, size, NULL, NULL));
}

/* A handle that can only ask about a file or folder, with links followed. NULL on failure. */
static HANDLE open_to_ask(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide))
        return NULL;
    HANDLE entry = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                               NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return worked(entry != INVALID_HANDLE_VALUE) ? entry : NULL;
}

fk_entry_kind fk_disk_look(const char *path, int64_t *size) {
    HANDLE entry = open_to_ask(path);
    if (!entry)
        return FK_ENTRY_MISSING;
    BY_HANDLE_FILE_INFORMATION info = {0};
    bool on_disk = GetFileType(entry) == FILE_TYPE_DISK && GetFileInformationByHandle(entry, &info);
    CloseHandle(entry);
    if (size)
        *size = (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    if (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return FK_ENTRY_FOLDER;
    return on_disk ? FK_ENTRY_FILE : FK_ENTRY_OTHER;
}

bool fk_disk_identify(const char *path, fk_file_id *id) {
    bool is_piped = strcmp(path, "-") == 0;
    HANDLE entry = is_piped ? GetStdHandle(STD_INPUT_HANDLE) : open_to_ask(path);
    BY_HANDLE_FILE_INFORMATION info = {0};
    bool found = entry && worked(GetFileInformationByHandle(entry, &info));
    if (entry && !is_piped)
        CloseHandle(entry);
    *id = (fk_file_id){info.dwVolumeSerialNumber,
                       (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    return found;
}

static int64_t microseconds(FILETIME time) {
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10;
}

fk_stamp fk_disk_stamp(const char *path) {
    wchar_t wide[LONGEST_PATH];
    WIN32_FILE_ATTRIBUTE_DATA info;
    if (!widen(path, wide) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &info))
        return (fk_stamp){0};
    return (fk_stamp){microseconds(info.ftLastWriteTime), microseconds(info.ftCreationTime),
                      (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow, 0};
}

int64_t fk_disk_time(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return microseconds(now);
}

bool fk_disk_list(const char *path, void (*add)(void *names, const char *name), void *names) {
    wchar_t pattern[LONGEST_PATH + 2];
    if (!widen(path, pattern))
        return false;
    size_t length = wcslen(pattern);
    wcscat(pattern, !length || wcschr(L"/\\:", pattern[length - 1]) ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE folder = FindFirstFileW(pattern, &entry);
    if (folder == INVALID_HANDLE_VALUE) /* an empty drive has not even a "." */
        return worked(GetLastError() == ERROR_FILE_NOT_FOUND);
    do {
        char name[MAX_PATH * UTF8_BYTES];
        if (narrow(entry.cFileName, name, sizeof name))
            add(names, name);
    } while (FindNextFileW(folder, &entry));
    bool whole = worked(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(folder);
    return whole;
}

FILE *fk_disk_open(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

FILE *fk_disk_standard_input(void) {
    if (_fileno(stdin) >= 0) /* a program with no console has none */
        _setmode(_fileno(stdin), _O_BINARY);
    return stdin;
}

/* The older C runtime, which MinGW may use, has no "x" for fopen. */
FILE *fk_disk_create(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide))
        return NULL;
    int file = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *stream = file < 0 ? NULL : _fdopen(file, "wb");
    if (file >= 0 && !stream)
        _close(file);
    return stream;
}

bool fk_disk_make_folder(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) && _wmkdir(wide) == 0;
}

void fk_disk_remove_empty_folder(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide))
        _wrmdir(wide);
}

bool fk_disk_replace(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    return widen(from, wide_from) && widen(to, wide_to) &&
           worked(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
}

void fk_disk_remove(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide))
        _wremove(wide);
}

/* Windows answers with \\?\C:\folder, or \\?\UNC\server\folder. */
static char *without_prefix(char *path) {
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (strncmp(path, "//?/UNC/", 8) == 0)
        return memcpy(path + 6, "//", 2);
    return strncmp(path, "//?/", 4) == 0 ? path + 4 : path;
}

char *fk_disk_resolve(fk_arena *arena, const char *path) {
    HANDLE entry = open_to_ask(path);
    if (!entry)
        return NULL;
    wchar_t wide[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(entry, wide, LONGEST_PATH, 0);
    if (length >= LONGEST_PATH)
        SetLastError(ERROR_INSUFFICIENT_BUFFER);
    bool found = worked(length && length < LONGEST_PATH);
    CloseHandle(entry);
    size_t size = (size_t)length * UTF8_BYTES + 1;
    char *real = found ? fk_arena_take(arena, size, 1) : NULL;
    return real && narrow(wide, real, (int)size) ? without_prefix(real) : NULL;
}

/* Windows follows a link only to a file that exists, so a missing one is made for a moment. */
const char *fk_disk_follow(fk_arena *arena, const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide))
        return NULL;
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return path;
    HANDLE made = CreateFileW(wide, 0, 0, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    bool was_missing = made != INVALID_HANDLE_VALUE && GetLastError() != ERROR_ALREADY_EXISTS;
    CloseHandle(made);
    const char *target = fk_disk_resolve(arena, path);
    if (target && was_missing)
        fk_disk_remove(target);
    return target;
}

/* Windows cannot lock a folder. One mutex serves them all, since it is held only briefly. */
intptr_t fk_disk_lock(const char *folder) {
    (void)folder;
    HANDLE lock = CreateMutexW(NULL, FALSE, L"flickbook-outputs");
    WaitForSingleObject(lock, FK_LOCK_SECONDS * 1000);
    return (intptr_t)lock;
}

void fk_disk_unlock(intptr_t lock) {
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

#endif
