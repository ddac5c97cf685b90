/* The part of libdeflate that the readers use, done by the browser's DecompressionStream. */
#ifndef FK_WEB_LIBDEFLATE_H
#define FK_WEB_LIBDEFLATE_H

#include <stddef.h>
#include <stdint.h>

enum libdeflate_result { LIBDEFLATE_SUCCESS, LIBDEFLATE_BAD_DATA };

struct libdeflate_decompressor *libdeflate_alloc_decompressor(void);
void libdeflate_free_decompressor(struct libdeflate_decompressor *inflater);

/* The stream must fill `out` exactly, so `actual_size` must be NULL. */
enum libdeflate_result libdeflate_zlib_decompress(struct libdeflate_decompressor *inflater,
                                                  const void *in, size_t size, void *out,
                                                  size_t out_size, const size_t *actual_size);

uint32_t libdeflate_crc32(uint32_t crc, const void *bytes, size_t size);

#endif
