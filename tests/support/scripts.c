#include "support/scripts.h"

void assert_errors(const script_case *cases, int count) {
    for (int i = 0; i < count; i++) {
        fk_error error;
        if (try_flick(cases[i].statements, NULL, &error))
            fail_msg("this was loaded:\n%s", cases[i].statements);
        assert_contains(error.message, cases[i].expected);
    }
}

void assert_warnings(const script_case *cases, int count) {
    for (int i = 0; i < count; i++) {
        char warnings[WARNINGS_SIZE] = "";
        fk_error error;
        fk_load_options options = {.on_warning = collect_lines, .user = warnings};
        fk_book *book = try_flick(cases[i].statements, &options, &error);
        if (!book)
            fail_msg("%s", error.message);
        if (*cases[i].expected)
            assert_contains(warnings, cases[i].expected);
        else
            assert_string_equal(warnings, "");
        fk_book_free(book);
    }
}

fk_sprite facing_sprite(const fk_book *book, const char *clip, int step, const char *facing) {
    fk_vec2 direction = {0, 0};
    assert_true(!facing || fk_facing_parse(facing, &direction, NULL));
    fk_sprite sprite = fk_clip_sprite(book, fk_clip_find(book, clip), step);
    assert_non_null(sprite.step);
    return fk_sprite_facing(sprite, direction);
}

static void print_facings(fk_buffer *out, const fk_book *book, const fk_clip *clip) {
    for (int i = 0; i < clip->facing_count && clip->facings[i].mirror_of == FK_NONE; i++) {
        fk_buffer_print(out, "%s%s:", i ? ", " : "", clip->facings[i].name);
        for (int k = 0; k < clip->step_count; k++) {
            fk_sprite sprite = facing_sprite(book, clip->name, k, clip->facings[i].name);
            fk_buffer_print(out, " %s%d", sprite.flip ? "~" : "", sprite.drawing);
        }
    }
    fk_buffer_extend(out, 1);
}

void assert_clips(const script_case *cases, int count) {
    for (int i = 0; i < count; i++) {
        fk_book *book = must_flick(cases[i].statements);
        const fk_clip *clip = fk_clip_get(book, fk_clip_find(book, "a"));
        fk_buffer text = fk_buffer_start(NULL);
        assert_non_null(clip);
        print_facings(&text, book, clip);
        assert_string_equal(clip->facing_count ? (const char *)text.bytes : clip_text(book, "a"),
                            cases[i].expected);
        fk_buffer_free(&text);
        fk_book_free(book);
    }
}
