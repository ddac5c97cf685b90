/* For tests of Aseprite files and atlases: pictures and clips as short strings. */
#ifndef TESTS_FORMATS_READING_H
#define TESTS_FORMATS_READING_H

#include "support/support.h"

static const char colour_letters[] = ".RGBYCMWK";

/* Clear, the primaries, their mixtures, white and black. */
static inline fk_colour colour_of_letter(char letter) {
    return (fk_colour){strchr("RYMW", letter) ? 255 : 0, strchr("GYCW", letter) ? 255 : 0,
                       strchr("BCMW", letter) ? 255 : 0, letter == '.' ? 0 : 255};
}

static inline char letter_of_colour(fk_colour colour) {
    for (const char *letter = colour_letters; *letter; letter++) {
        fk_colour known = colour_of_letter(*letter);
        if (memcmp(&known, &colour, sizeof colour) == 0)
            return *letter;
    }
    return '?';
}

static inline fk_colour pixel_of(const fk_book *book, int drawing, int index) {
    fk_colour pixels[256];
    const fk_drawing *found = fk_drawing_get(book, drawing);
    assert_non_null(found);
    assert_in_range(found->width * found->height, index + 1, 256);
    assert_true(fk_drawing_read(book, drawing, (uint8_t *)pixels, NULL));
    return pixels[index];
}

/* A drawing's rows, as in "RG/B.". Like the next, the string lasts until the next call. */
static inline const char *picture_of(const fk_book *book, int drawing) {
    static char text[512];
    const fk_drawing *found = fk_drawing_get(book, drawing);
    assert_non_null(found);
    char *at = text;
    for (int i = 0; i < found->width * found->height; i++) {
        if (i && i % found->width == 0)
            *at++ = '/';
        *at++ = letter_of_colour(pixel_of(book, drawing, i));
    }
    *at = '\0';
    return text;
}

/* A clip's drawings, as in "0 1 2 loop" or "2 1 end". */
static inline const char *order_of(const fk_book *book, const char *name) {
    static char text[512];
    int clip = fk_clip_find(book, name), length = 0;
    assert_int_not_equal(clip, FK_NONE);
    for (int i = 0; i < fk_clip_get(book, clip)->step_count && length < 480; i++)
        length += sprintf(text + length, "%d ", fk_step_get(book, clip, i)->drawing);
    sprintf(text + length, fk_clip_get(book, clip)->loop_from == FK_NONE ? "end" : "loop");
    return text;
}

/* A frame's time, boxes, points and events, as in "100ms hit[1 2 3 4] hit(2 2) !foot". */
static inline const char *marks_of(const fk_book *book, int frame) {
    static char text[512];
    const fk_step *step = fk_step_get(book, fk_clip_find(book, "all"), frame);
    assert_non_null(step);
    char *at = text + sprintf(text, "%dms", (int)(step->hold / MS));
    for (int i = 0; i < step->box_count; i++) {
        fk_rect box = step->boxes[i].rect;
        at += sprintf(at, " %s[%g %g %g %g]", step->boxes[i].name, box.x, box.y, box.width,
                      box.height);
    }
    for (int i = 0; i < step->point_count; i++)
        at += sprintf(at, " %s(%g %g)", step->points[i].name, step->points[i].at.x,
                      step->points[i].at.y);
    for (int i = 0; i < step->event_count; i++)
        at += sprintf(at, " !%s", fk_event_name(book, step->events[i]));
    return text;
}

static inline const char *pivot_of(const fk_book *book, int drawing) {
    static char text[64];
    const fk_drawing *found = fk_drawing_get(book, drawing);
    snprintf(text, sizeof text, "%g %g", found->pivot.x, found->pivot.y);
    return found->has_pivot ? text : "none";
}

/* The message of a load that must fail. */
static inline const char *refusal_of(const char *path, const fk_load_options *options) {
    static fk_error error;
    assert_null(fk_load(path, options, &error));
    return error.message;
}

enum { WARNINGS_SIZE = 2048 };

static inline void keep_warning(void *user, const char *message) {
    size_t length = strlen(user);
    snprintf((char *)user + length, WARNINGS_SIZE - length, "%s\n", message);
}

/* The warnings, one a line, of a load that must succeed. */
static inline const char *warnings_of(const char *path) {
    static char text[WARNINGS_SIZE];
    text[0] = '\0';
    fk_book_free(must_load(path, &(fk_load_options){.on_warning = keep_warning, .user = text}));
    return text;
}

/* A clip's pictures and milliseconds, as in "RG:100 BY:50 loop". */
static inline const char *steps_of(const fk_book *book, const char *name) {
    static char text[1024];
    int clip = fk_clip_find(book, name), length = 0;
    assert_int_not_equal(clip, FK_NONE);
    for (int i = 0; i < fk_clip_get(book, clip)->step_count && length < 480; i++) {
        const fk_step *step = fk_step_get(book, clip, i);
        length += sprintf(text + length, "%s:%g ", picture_of(book, step->drawing),
                          (double)step->hold / MS);
    }
    sprintf(text + length, fk_clip_get(book, clip)->loop_from == FK_NONE ? "end" : "loop");
    return text;
}

/* Writes a scratch file, with the atlases' page.png in the same folder. */
static inline const char *beside_page(const char *name, const char *text) {
    scratch_copy("page.png", FIXTURES "atlas/page.png");
    return scratch_text(name, text);
}

typedef struct sample {
    const char *name, *text, *message;
} sample;

static inline void expect_warnings(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_contains(warnings_of(beside_page(samples[i].name, samples[i].text)),
                        samples[i].message);
}

static inline void expect_refusals(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_contains(refusal_of(beside_page(samples[i].name, samples[i].text), NULL),
                        samples[i].message);
}

#endif
