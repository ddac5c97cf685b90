/* The header and the fields of a .fkb. The header has a checksum, which shows any damage. */
#include "book/fkb.h"

#include "base/text.h"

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

void fk_fields_refuse(fk_fields *in, const char *why) {
    if (fk_builder_ok(in->builder))
        fk_builder_fail(in->builder, "%s", why);
}

const uint8_t *fk_field_bytes(fk_fields *in, uint64_t size) {
    if (size > in->left)
        fk_fields_refuse(in, "it ends in the middle of a record");
    if (!fk_builder_ok(in->builder))
        return NULL;
    in->left -= (size_t)size;
    in->next += size;
    return in->next - size;
}

static uint64_t unsigned_field(fk_fields *in, int size) {
    const uint8_t *bytes = fk_field_bytes(in, (uint64_t)size);
    return bytes ? fk_get_little(bytes, size) : 0;
}

uint64_t fk_field_u64(fk_fields *in) {
    return unsigned_field(in, 8);
}

int fk_field_u8(fk_fields *in) {
    return (int)unsigned_field(in, 1);
}

int32_t fk_field_i32(fk_fields *in) {
    return (int32_t)((int64_t)(unsigned_field(in, 4) ^ 0x80000000U) - 0x80000000);
}

bool fk_field_bool(fk_fields *in) {
    int value = fk_field_u8(in);
    if (value > 1)
        fk_fields_refuse(in, "a flag is neither 0 nor 1");
    return value == 1;
}

float fk_field_f32(fk_fields *in) {
    uint32_t bits = (uint32_t)unsigned_field(in, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double fk_field_f64(fk_fields *in) {
    uint64_t bits = fk_field_u64(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

fk_vec2 fk_field_vec2(fk_fields *in) {
    float x = fk_field_f32(in);
    return (fk_vec2){x, fk_field_f32(in)};
}

const char *fk_field_name(fk_fields *in) {
    const uint8_t *end = memchr(in->next, 0, in->left);
    size_t length = end ? (size_t)(end - in->next) : in->left;
    const char *name = (const char *)fk_field_bytes(in, (uint64_t)length + 1);
    if (name && fk_text_valid_length(name, length) != length)
        fk_fields_refuse(in, "a name is not UTF-8");
    return name ? name : "";
}

int fk_field_count(fk_fields *in, size_t least) {
    int32_t count = fk_field_i32(in);
    if (count >= 0 && (size_t)count <= in->left / least)
        return count;
    fk_fields_refuse(in, "it has fewer records than it says");
    return 0;
}
