#include "host.h"

#include <libdeflate.h>
#include <stdlib.h>

/* It holds nothing, but the readers take NULL for a lack of memory. */
struct libdeflate_decompressor *libdeflate_alloc_decompressor(void) {
    return malloc(1);
}

void libdeflate_free_decompressor(struct libdeflate_decompressor *inflater) {
    free(inflater);
}

enum libdeflate_result libdeflate_zlib_decompress(struct libdeflate_decompressor *inflater,
                                                  const void *in, size_t size, void *out,
                                                  size_t out_size, const size_t *actual_size) {
    (void)inflater;
    return !actual_size && host_inflate(in, size, out, out_size) ? LIBDEFLATE_SUCCESS
                                                                 : LIBDEFLATE_BAD_DATA;
}

/* Browsers offer no CRC. */
uint32_t libdeflate_crc32(uint32_t crc, const void *bytes, size_t size) {
    uint32_t table[16];
    for (uint32_t i = 0; i < 16; i++) {
        table[i] = i;
        for (int bit = 0; bit < 4; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        crc = crc >> 4 ^ table[crc & 15];
        crc = crc >> 4 ^ table[crc & 15];
    }
    return ~crc;
}
