/* What the readers ask of JavaScript; ../src/readers/ has the other side.
 *
 * C cannot wait. So whatever takes time is noted as wanted, and the run goes on without it. The
 * result of such a run is thrown away, and it is made again once all that it wanted has come. */
#ifndef FK_WEB_HOST_H
#define FK_WEB_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define FK_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define FK_EXPORT(name) __attribute__((export_name(#name))) name
#else /* for the linter */
#define FK_IMPORT(name) name
#define FK_EXPORT(name) name
#endif

/* Whether the server has been asked for this file, whatever it answered. */
bool FK_IMPORT(host_has_asked)(const char *path);
void FK_IMPORT(host_want_file)(const char *path);

/* Gives a copy of the file for the caller to free, or NULL if it could not be fetched. */
void *FK_IMPORT(host_open)(const char *path, size_t *size);

/* Where the file really is, after redirects. Like all the host's text, it lasts for the run. */
const char *FK_IMPORT(host_location)(const char *path);

void FK_IMPORT(host_warn)(const char *message);

/* Whether this run has wanted anything, and so will be made again. */
bool FK_IMPORT(host_is_waiting)(void);

/* Fails unless the zlib stream holds exactly `out_size` bytes. They are zeros until they come. */
bool FK_IMPORT(host_inflate)(const void *stream, size_t size, void *out, size_t out_size);

typedef struct host_image {
    int32_t width, height, frames, plays;
} host_image;

/* Has the browser decode an image, and corrects `image`, which is what its header says, once that
 * is done. Returns why it cannot be decoded, or NULL. The other two calls are for that image. */
const char *FK_IMPORT(host_decode)(const void *bytes, size_t size, bool is_gif, host_image *image);
double FK_IMPORT(host_frame_seconds)(int frame);
void FK_IMPORT(host_copy_frame)(int frame, uint8_t *rgba);

#endif
