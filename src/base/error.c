#include "base/error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

void fk_error_set_list(fk_error *error, fk_status status, const char *format, va_list arguments) {
    if (!error)
        return;
    char message[sizeof error->message];
    vsnprintf(message, sizeof message, format, arguments);
    fk_text_make_printable(message);
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}

void fk_error_set(fk_error *error, fk_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fk_error_set_list(error, status, format, arguments);
    va_end(arguments);
}

void fk_warn_listener(fk_listener listener, fk_warning kind, const char *format, ...) {
    fk_error warning;
    va_list arguments;
    va_start(arguments, format);
    fk_error_set_list(&warning, FK_OK, format, arguments);
    va_end(arguments);
    if (listener.on_warning)
        listener.on_warning(listener.user, warning.message);
    if (listener.on_warning_kind)
        listener.on_warning_kind(listener.user, kind, warning.message);
}
