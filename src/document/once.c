#include "document/once.h"

#include <stdio.h>
#include <string.h>

void fk_warn_once(fk_loader *loader, fk_once *once, const char *format, ...) {
    for (int i = 0; i < once->count; i++)
        if (strcmp(once->formats[i], format) == 0)
            return;
    if (once->count < FK_COUNT(once->formats))
        once->formats[once->count++] = format;

    char message[sizeof loader->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fk_loader_warn(loader, "%s", message);
}
