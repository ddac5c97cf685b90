/* The header of a .fkb, which tells a sound file from a damaged one. */
#include "base/error.h"
#include "book/fkb.h"

#include <string.h>

enum { CRC_STRIDE = 8 };

/* CRC-32 as in PNG and zlib, which the core cannot link. table[n] advances a byte by n more, so
 * that a raw page is checked eight bytes at a time. */
static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    uint32_t table[CRC_STRIDE][256], crc = 0xFFFFFFFFU;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8 * CRC_STRIDE; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320U : 0);
            table[bit / 8][byte] = remainder;
        }
    }
    for (; size >= CRC_STRIDE; size -= CRC_STRIDE, bytes += CRC_STRIDE)
        crc = table[7][bytes[0] ^ (crc & 255)] ^ table[6][bytes[1] ^ (crc >> 8 & 255)] ^
              table[5][bytes[2] ^ (crc >> 16 & 255)] ^ table[4][bytes[3] ^ crc >> 24] ^
              table[3][bytes[4]] ^ table[2][bytes[5]] ^ table[1][bytes[6]] ^ table[0][bytes[7]];
    for (; size; size--, bytes++)
        crc = table[0][*bytes ^ (crc & 255)] ^ crc >> 8;
    return ~crc;
}

static uint32_t fkb_checksum(const uint8_t *bytes, size_t size) {
    return crc32_of(bytes + FK_FKB_SIZE_AT, size - FK_FKB_SIZE_AT);
}

bool fk_fkb_has_signature(const uint8_t *bytes, size_t size) {
    return size >= FK_FKB_VERSION_AT && memcmp(bytes, FK_FKB_SIGNATURE, FK_FKB_VERSION_AT) == 0;
}

bool fk_fkb_check_header(const uint8_t *bytes, size_t size, fk_error *error) {
    if (!fk_fkb_has_signature(bytes, size))
        return fk_fail(error, FK_ERROR_INVALID,
                       "it is not a .fkb, or is damaged: the signature is wrong");
    if (size < FK_FKB_BODY_AT)
        return fk_fail(error, FK_ERROR_INVALID, "the .fkb is damaged: it is cut short");
    unsigned long long version = fk_get_little(bytes + FK_FKB_VERSION_AT, 4),
                       stated = fk_get_little(bytes + FK_FKB_SIZE_AT, 8), found = size;
    if (version > FK_FKB_VERSION)
        return fk_fail(error, FK_ERROR_INVALID,
                       "the .fkb is of version %llu, and Flickbook " FK_VERSION
                       " reads up to version %d; use a newer Flickbook, or pack it again",
                       version, FK_FKB_VERSION);
    if (!version)
        return fk_fail(error, FK_ERROR_INVALID, "the .fkb is damaged: there is no version 0");
    if (stated != found)
        return fk_fail(error, FK_ERROR_INVALID, "the .fkb is damaged: %s %llu bytes, not %llu",
                       found < stated ? "it is cut short at" : "it has", found, stated);
    return fk_get_little(bytes + FK_FKB_CHECKSUM_AT, 4) == fkb_checksum(bytes, size) ||
           fk_fail(error, FK_ERROR_INVALID, "the .fkb is damaged: its checksum is wrong");
}

void fk_fkb_seal(uint8_t *bytes, size_t size) {
    memcpy(bytes, FK_FKB_SIGNATURE, FK_FKB_VERSION_AT);
    fk_put_little(bytes + FK_FKB_VERSION_AT, 4, FK_FKB_VERSION);
    fk_put_little(bytes + FK_FKB_SIZE_AT, 8, size);
    fk_put_little(bytes + FK_FKB_CHECKSUM_AT, 4, fkb_checksum(bytes, size));
}
