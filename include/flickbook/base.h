/** @file
 * Time, errors, memory and limits, which every other header needs.
 *
 * These rules apply throughout the library:
 * - Options that are NULL or zeroed mean the defaults.
 * - A call that can fail takes an fk_error as its last argument, which may be NULL. The call
 *   returns NULL or false when it fails.
 * - Clips, drawings, pages, events and inputs are numbered from 0. FK_NONE means that there is no
 *   such thing.
 * - There is no global state. Any number of threads may read a const object. While a call changes
 *   an object, no other thread may use that object. */
#ifndef FLICKBOOK_BASE_H
#define FLICKBOOK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The version of these headers. */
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

/** Stands in place of a number when there is no such clip, drawing or other thing. */
#define FK_NONE (-1)

/** Returns the version of the library that the program is running with. Do not free the text. */
FK_API const char *fk_version(void);

/** A length of time, counted in flicks. A millisecond is a whole number of flicks, and so is one
 * frame at 24, 25, 30, 50, 60, 120 or 144 Hz. For example, `FK_SECOND / 60` is exact. */
typedef int64_t fk_time;

#define FK_SECOND ((fk_time)705600000)   /**< One second, in flicks. */
#define FK_MILLISECOND ((fk_time)705600) /**< One millisecond, in flicks. */

/** Converts seconds to the nearest flick. NaN gives 0, and over 200 years gives 200 years. */
FK_API fk_time fk_seconds(double seconds);

/** The kind of an error. */
typedef enum fk_status {
    FK_OK,            /**< There was no error. */
    FK_ERROR_INVALID, /**< A file is damaged, or an argument makes no sense. */
    FK_ERROR_FILE,    /**< A file could not be read or written. */
    FK_ERROR_LIMIT,   /**< Something is past a limit, such as one of fk_limits. */
    FK_ERROR_MEMORY   /**< Memory ran out. */
} fk_status;

/** The reason why a call failed. It belongs to the caller. A call writes to it only when it fails,
 * except for fk_pixels_touch(). */
typedef struct fk_error {
    fk_status status; /**< The kind of the error. */

    /** Text in the form "file:line: what is wrong". It is UTF-8 with no control characters. */
    char message[512];
} fk_error;

/** The kind of a warning. A warning does not stop a call. Its text may change between releases, but
 * its kind does not. */
typedef enum fk_warning {
    FK_WARNING_GUESS,       /**< Something was not stated or not found, so it was guessed. */
    FK_WARNING_MISTAKE,     /**< The input is valid, but is probably not what its author meant. */
    FK_WARNING_DAMAGE,      /**< A file is damaged, and was read as far as possible. */
    FK_WARNING_UNSUPPORTED, /**< A file uses a feature that Flickbook does not read. */
    FK_WARNING_SKIPPED,     /**< A file, or a part of an image, was left out. */
    FK_WARNING_RENAMED,     /**< A name was changed to make it unique or valid. */
    FK_WARNING_LOSS,        /**< An output cannot hold something that the book has. */
    FK_WARNING_LEFTOVER     /**< A file of an earlier output is no longer needed. */
} fk_warning;

/** Where the library gets its memory. A zeroed allocator means `malloc` and `free`. Each object
 * keeps its own copy of the allocator, so only `user` must outlive the object. */
typedef struct fk_allocator {
    /** Returns memory that is aligned as `malloc` aligns it, or NULL if there is none. */
    void *(*allocate)(void *user, size_t size);

    /** Frees memory that `allocate` returned. */
    void (*release)(void *user, void *memory);

    void *user; /**< The first argument of both functions. */
} fk_allocator;

/** The most that one load may take. A load that would pass a limit is refused before it takes the
 * memory. A field that is 0 has its default value. */
typedef struct fk_limits {
    int image_side;     /**< The width or height of an image. The default is 32,768. */
    int drawings;       /**< The number of drawings. The default is 2^20. */
    int steps;          /**< The number of steps, with passes written out. The default is 2^20. */
    int64_t pixels;     /**< The number of pixels that one load decodes. The default is 2^28. */
    int64_t text_bytes; /**< The size of one text file. The default is 64 MiB. */
} fk_limits;

/** Returns the default value of each limit. */
FK_API fk_limits fk_default_limits(void);

FK_END_C
#endif
