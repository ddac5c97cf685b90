#include "book/fkb_fields.h"

#include "base/text.h"
#include "book/fkb.h"

#include <string.h>

void fk_fields_refuse(fk_fields *in, const char *why) {
    if (fk_builder_ok(in->builder))
        fk_builder_fail(in->builder, "%s", why);
}

const uint8_t *fk_field_bytes(fk_fields *in, uint64_t size) {
    if (size > in->left)
        fk_fields_refuse(in, "it ends within a record");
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
        fk_fields_refuse(in, "a yes or no is neither");
    return value == 1;
}

static float float_field(fk_fields *in) {
    uint32_t bits = (uint32_t)unsigned_field(in, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

fk_vec2 fk_field_vec2(fk_fields *in) {
    float x = float_field(in);
    return (fk_vec2){x, float_field(in)};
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
    fk_fields_refuse(in, "it counts more records than it holds");
    return 0;
}
