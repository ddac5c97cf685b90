/* Errors and warnings. */
#ifndef FK_BASE_ERROR_H
#define FK_BASE_ERROR_H

#include <flickbook/base.h>

#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define FK_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define FK_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FK_PRINTF(text, first)
#endif

/* `error` may be NULL, and the arguments may point into its old message. */
void fk_error_set(fk_error *error, fk_status status, const char *format, ...) FK_PRINTF(3, 4);
void fk_error_set_list(fk_error *error, fk_status status, const char *format, va_list arguments)
    FK_PRINTF(3, 0);

/* A caller's callbacks for warnings. Either may be NULL. */
typedef struct fk_listener {
    void (*on_warning)(void *user, const char *message);
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);
    void *user;
} fk_listener;

/* The message is formatted and made printable in the same way as an error's. */
void fk_warn_listener(fk_listener listener, fk_warning kind, const char *format, ...)
    FK_PRINTF(3, 4);

/* These take a pointer to any of the public options that have the two callbacks. */
#define FK_LISTENER(options)                                                                       \
    ((fk_listener){(options)->on_warning, (options)->on_warning_kind, (options)->user})
#define fk_warn(options, kind, ...) fk_warn_listener(FK_LISTENER(options), kind, __VA_ARGS__)

/* A warning ends with this if it is true of a whole pack, but not of any of its parts. */
#define FK_USE_PARTS "; each part keeps its own, so use fk_book_part or --part"

/* Lets a macro give false in a way that analysers can see and that a statement may ignore. */
static inline bool fk_false(void) {
    return false;
}

/* For `return fk_fail(...)`. */
#define fk_fail(error, status, ...) (fk_error_set(error, status, __VA_ARGS__), fk_false())
#define fk_fail_memory(error) fk_fail(error, FK_ERROR_MEMORY, "out of memory")

#endif
