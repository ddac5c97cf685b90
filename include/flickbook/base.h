/* What every other header needs: time, errors, memory and limits.
 *
 * These hold throughout the library:
 * - NULL or zeroed options mean the defaults.
 * - A call that can fail takes an fk_error last, which may be NULL, and returns NULL or false.
 * - Clips, drawings, pages, events and inputs are numbered from 0; FK_NONE is no such thing.
 * - Nothing is global. Any thread may read a const object; a call that changes an object needs
 *   that object to itself. */
#ifndef FLICKBOOK_BASE_H
#define FLICKBOOK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FK_VERSION "1.1.0"

#if defined(_WIN32) && defined(FK_BUILDING_SHARED)
#define FK_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(FK_BUILDING_SHARED)
#define FK_API __attribute__((visibility("default")))
#else
#define FK_API
#endif

#ifdef __cplusplus
#define FK_BEGIN_C extern "C" {
#define FK_END_C }
#else
#define FK_BEGIN_C
#define FK_END_C
#endif

FK_BEGIN_C

#define FK_NONE (-1)

/* The FK_VERSION of the library that the program runs with. */
FK_API const char *fk_version(void);

/* A count of flicks. A millisecond, and a frame at 24, 25, 30, 50, 60, 120 or 144 Hz, is a whole
 * number of them: `FK_SECOND / 60` is exact. */
typedef int64_t fk_time;

#define FK_SECOND ((fk_time)705600000)
#define FK_MILLISECOND ((fk_time)705600)

/* To the nearest flick. Not-a-number gives 0, and anything past 200 years gives 200 years. */
FK_API fk_time fk_seconds(double seconds);

typedef enum fk_status {
    FK_OK,
    FK_ERROR_INVALID, /* a damaged file, or an argument that makes no sense */
    FK_ERROR_FILE,    /* a file could not be read or written */
    FK_ERROR_LIMIT,   /* past one of fk_limits */
    FK_ERROR_MEMORY
} fk_status;

/* Belongs to the caller, and is written only when a call fails, except by fk_pixels_touch. */
typedef struct fk_error {
    fk_status status;
    char message[512]; /* "file:line: what is wrong", in UTF-8 with no control characters */
} fk_error;

/* A warning does not stop a call. Its text may change between releases, but its kind does not. */
typedef enum fk_warning {
    FK_WARNING_GUESS,       /* something was not stated or not found, so it was guessed */
    FK_WARNING_MISTAKE,     /* the input is valid, but is probably not what its author meant */
    FK_WARNING_DAMAGE,      /* a file is damaged, and was read as far as possible */
    FK_WARNING_UNSUPPORTED, /* a file uses a feature that is not read */
    FK_WARNING_SKIPPED,     /* a file, or a part of an image, was left out */
    FK_WARNING_RENAMED,     /* a name was changed, to be unique or valid */
    FK_WARNING_LOSS,        /* an output cannot hold something that the book has */
    FK_WARNING_LEFTOVER     /* a file of an earlier output is no longer needed */
} fk_warning;

/* Zeroed, it means malloc and free. Objects keep a copy, so only `user` must outlive them. */
typedef struct fk_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc, or NULL */
    void (*release)(void *user, void *memory);
    void *user;
} fk_allocator;

/* A load past one of these is refused before the memory is taken. 0 means the default. */
typedef struct fk_limits {
    int image_side;     /* 32,768 */
    int drawings;       /* 2^20 */
    int steps;          /* 2^20, after unrolling */
    int64_t pixels;     /* 2^28 decoded in one load */
    int64_t text_bytes; /* 64 MiB in one file */
} fk_limits;

/* The limits that zeroed ones stand for. */
FK_API fk_limits fk_default_limits(void);

FK_END_C
#endif
