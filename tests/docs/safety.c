#include "page.inc"

#include <assert.h>

_Static_assert(FK_MAX_RULES == 1024 && FK_MAX_INPUTS == 32 && FK_MAX_NUMBERS == 8, "rules");
_Static_assert(FK_MAX_BUFFER / FK_MILLISECOND == 3000 && FK_MAX_HOLD / FK_SECOND == 86400, "times");
_Static_assert(FK_MAX_MOVE == 32767 && FK_MAX_FACINGS == 64, "clips");
_Static_assert(FK_MAX_SLOTS == 16 && FK_MAX_CHOICES == 65535, "outfits");
_Static_assert(FK_MAX_PAGE_SIZE == 32768 && FK_MAX_PADDING == 256 && FK_MAX_SCALE == 64, "packing");

int main(void) {
    fk_limits limits = fk_default_limits();
    assert(limits.image_side == 32768 && limits.pixels == 1 << 28 && limits.text_bytes == 64 << 20);
    assert(limits.drawings == 1 << 20 && limits.steps == 1 << 20);

    fk_error error;
    fk_book *book = load_mod("mod/hero.flick", &error);
    assert(book);
    fk_book_free(book);
    assert(!load_mod("mod/thief.flick", &error));
    assert(!load_mod("mod/greedy.flick", &error) && error.status == FK_ERROR_LIMIT);
    return 0;
}
