#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */

#include "tool/system.h"

#ifndef _WIN32

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool cli_identify(const char *path, cli_identity *identity) {
    struct stat facts;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(path, &facts)) != 0)
        return false;
    *identity = (cli_identity){(uint64_t)facts.st_dev, (uint64_t)facts.st_ino};
    return true;
}

FILE *cli_create(const char *path) {
    return fopen(path, "wbx");
}

void cli_remove(const char *path) {
    remove(path);
}

bool cli_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int main(int argc, char **argv) {
    return cli_main(argc - 1, argv + 1);
}

#endif
