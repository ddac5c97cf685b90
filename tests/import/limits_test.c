/* Small files that claim, or expand to, something huge, under the default limits. Each line printed
 * has what a load took; the time is for the reader, and is not judged. */
#include "codecs/png.h"
#include "export/fkb_write.h"
#include "support/forge.h"
#include "support/ledger.h"
#include "support/shelf.h"
#include "support/support.h"

#include <time.h>

enum { MB = 1000 * 1000, MOST = 256 * MB, LITTLE = 16 * MB };

#define SIDE "limit of 32768 pixels in width or height"
#define PIXELS "limit of 268435456 decoded pixels"
#define DRAWINGS "limit of 1048576 drawings"
#define STEPS "limit of 1048576 steps"
#define TEXT "limit of 67108864 bytes for a text file"
#define REPEATS "limit of 67108864 bytes for names"

static shelf files;
static fk_load_options options;

static int clear_away(void **state) {
    (void)state;
    shelf_free(&files);
    options = (fk_load_options){0};
    return 0;
}

/* Replaces any file of that name, and frees the content. */
static const char *with(const char *path, fk_buffer content) {
    shelf_file *old = shelf_find(&files, path);
    if (old)
        *old = files.files.items[--files.files.count];
    shelf_add(&files, path, content.bytes, content.size);
    fk_buffer_free(&content);
    return path;
}

static const char *flick(const char *head, const char *line, int count) {
    return with("a.flick", forge_text(head, line, count, ""));
}

/* `most` bytes must be enough. */
static fk_status load_within(const char *path, size_t most, fk_error *error) {
    ledger accounts = {0};
    options.files = files.files.count ? shelf_files(&files) : (fk_files){0};
    options.allocator = ledger_allocator(&accounts);
    *error = (fk_error){0};
    clock_t start = clock();
    fk_book_free(fk_load(path, &options, error));
    print_message("%4d ms %4d MB  %.120s\n",
                  (int)((double)(clock() - start) * 1000 / CLOCKS_PER_SEC),
                  (int)(accounts.peak / MB), error->status ? error->message : path);
    assert_in_range(accounts.peak, 0, most);
    assert_int_equal(accounts.held, 0);
    return error->status;
}

static void refused(const char *path, const char *limit, size_t most) {
    fk_error error;
    assert_int_equal(load_within(path, most, &error), FK_ERROR_LIMIT);
    assert_contains(error.message, limit);
}

static void loads(const char *path, size_t most) {
    assert_int_equal(load_within(path, most, &(fk_error){0}), FK_OK);
}

static const struct {
    const char *path;
    fk_buffer (*forge)(int side, int frames);
} images[] = {{"a.png", forge_png},
              {"a.gif", forge_gif},
              {"a.aseprite", forge_aseprite},
#if FK_WITH_WEBP
              {"a.webp", forge_webp},
#endif
              {"a.bmp", forge_bmp}};
enum { ANIMATIONS = FK_COUNT(images) - 1 };

static const struct {
    const char *path;
    fk_buffer (*forge)(forged_atlas plan);
} atlases[] = {{"a.json", forge_json}, {"a.xml", forge_sparrow}, {"a.atlas", forge_libgdx}};

TEST(an_image_too_large_is_refused_from_its_header) {
    for (int i = 0; i < FK_COUNT(images); i++) {
        loads(with(images[i].path, images[i].forge(9, 3)), MB);
        refused(with(images[i].path, images[i].forge(32769, 1)), SIDE, MB);
        refused(with(images[i].path, images[i].forge(16385, 1)), PIXELS, MB);
    }
}

TEST(so_are_frames_too_large_together) {
    for (int i = 0; i < ANIMATIONS; i++)
        refused(with(images[i].path, images[i].forge(2048, 65)), PIXELS, MB);
    loads(with("a.fkb", forge_fkb(9, 3)), MB);
    refused(with("a.fkb", forge_fkb(2048, 65)), PIXELS, MB);
    forged_aseprite overhanging = {.side = 1, .frames = 65, .cel_side = 2048};
    refused(with("a.aseprite", forge_aseprite_with(overhanging)), PIXELS, LITTLE);
}

TEST(so_are_files_too_large_together) {
    char name[32];
    for (int i = 0; i < 17; i++) {
        snprintf(name, sizeof name, "in/%d.png", i);
        with(name, (i % 2 ? forge_bmp : forge_gif)(4100, 1));
    }
    refused("in", PIXELS, MB);
    refused("in/%d.png", PIXELS, MB);
    refused(flick("", "source in/%d.png\n", 17),
            "a.flick:16: in/15.png: an image of 4100x4100 takes the load past the " PIXELS, MB);
    refused(with("a.atlas", forge_text("", "\nin/%d.png\nsize:0,0\n", 17, "")), PIXELS, MB);
    refused(with("a.json", forge_text("{\"textures\":[", "{\"image\":\"in/%d.png\",\"frames\":[]},",
                                      17, "{}]}")),
            PIXELS, MB);
}

TEST(so_are_packed_books) {
    char name[32];
    for (int i = 0; i < 3; i++) {
        snprintf(name, sizeof name, "%d.fkb", i);
        with(name, forge_fkb(2048, 22));
    }
    refused(flick("", "source %d.fkb\n", 3), "a.flick:3: 2.fkb: an image of 2048x2048", MB);
    with("a.png", forge_png(2048, 1));
    fk_book *book = must_load("a.png", &(fk_load_options){.files = shelf_files(&files)});
    fk_buffer packed = fk_buffer_start(NULL);
    assert_true(fk_fkb_write(&packed, book, false, NULL));
    fk_book_free(book);
    with("a.fkb", packed);
    loads(flick("", "source a.fkb prefix a%d\n", 64), 3 * LITTLE); /* They share its page. */
    refused(flick("", "source a.fkb prefix a%d key white tolerance %d\n", 64),
            "a.flick:64: an image", MB);
    with("small.fkb", forge_fkb(32, 1));
    options.limits.pixels = 32 * 32;
    loads(flick("source small.fkb\n", "", 0), MB);
}

TEST(so_are_the_images_of_a_folder_to_pack) {
    char name[32];
    for (int i = 0; i < 17; i++) {
        snprintf(name, sizeof name, "in/%d.gif", i);
        with(name, forge_gif(4100, 1));
    }
    ledger accounts = {0};
    fk_pack_options packing = {
        .load = {.files = shelf_files(&files), .allocator = ledger_allocator(&accounts)}};
    fk_error error;
    assert_false(fk_pack_files((const char *[]){"in"}, 1, scratch_text("a.fkb", ""), &packing, NULL,
                               &error));
    assert_contains(error.message,
                    "in/15.gif: an image of 4100x4100 takes the load past the " PIXELS);
    assert_in_range(accounts.peak, 0, MB);
    assert_int_equal(accounts.held, 0);
}

TEST(so_are_copies_of_one_image) {
    with("a.png", forge_png(2048, 1));
    refused(flick("", "source a.png key white tolerance %d\n", 65), PIXELS, MB);
    with("a.atlas", forge_text("", "\na.png\npma:true\nr\nbounds:0,0,1,1\n", 65, ""));
    loads("a.atlas", 3 * LITTLE); /* Equal copies are one image. */
    options.limits.pixels = 2048 * 2048;
    refused("a.atlas", "limit of 4194304 decoded pixels", MB);
    options.limits.pixels = 0;
    with("a.aseprite", forge_aseprite(2048, 1));
    refused(flick("", "source a.aseprite layers a\n", 65), PIXELS, MB);
}

static void count_call(void *calls, const char *text) {
    (void)text;
    ++*(int *)calls;
}

TEST(a_large_load_within_the_limit_reports_each_thing_once) {
    int calls = 0;
    options = (fk_load_options){.on_warning = count_call, .on_file = count_call, .user = &calls};
    with("big.png", forge_bmp(4100, 1));
    with("page.png", forge_png(9, 1));
    with("a.atlas", forge_text("page.png\nsize:1,1\n", "a\nbounds:0,0,1,1\n", 1, ""));
    loads(flick("source big.png\nsource a.atlas\n", "", 0), MOST / 3);
    assert_int_equal(calls, 4 + 1); /* the files, and the page's wrong size */
}

TEST(tiny_cells_are_counted_before_they_are_cut) {
    options.source.grid = (fk_grid){1, 1, 0, 0};
    refused(with("a.png", forge_png(1025, 1)), DRAWINGS, LITTLE);
    refused(with("a.png", forge_png(1024, 1)), STEPS, MOST);
    with("in/a.png", forge_png(1000, 1));
    with("in/b.png", forge_png(1000, 1));
    refused("in", DRAWINGS, LITTLE);
    refused(flick("", "source in/a.png cell 1x1\n", 2), DRAWINGS, MOST);
}

TEST(every_format_keeps_to_a_lower_limit_of_drawings) {
    options.limits.drawings = 99;
    for (int i = 0; i < ANIMATIONS; i++)
        refused(with(images[i].path, images[i].forge(1, 100)), "limit of 99 drawings", MB);
    with("page.png", forge_png(1, 1));
    for (int i = 0; i < FK_COUNT(atlases); i++)
        refused(with(atlases[i].path, atlases[i].forge((forged_atlas){.frames = 100, .side = 1})),
                "limit of 99 drawings", MB);
    refused(flick("source page.png\n", "cut 0 0 1 1\n", 100), "limit of 99 drawings", MB);
    options.limits = (fk_limits){.drawings = 2};
    shelf_free(&files);
    refused(FIXTURES "fkb/png.fkb", "limit of 2 drawings", MB);
    options.limits = (fk_limits){.steps = 2};
    refused(FIXTURES "fkb/png.fkb", "limit of 2 steps", MB);
}

TEST(a_source_cannot_be_repeated_without_end) {
    with("a.gif", forge_gif(1, 2000));
    refused(flick("", "source a.gif\n", 600), DRAWINGS, MOST);
    with("a.aseprite",
         forge_aseprite_with((forged_aseprite){.side = 1, .frames = 500, .slices = 100}));
    refused(flick("", "source a.aseprite layers a\n", 600), REPEATS, MOST);
    fk_buffer padded = forge_aseprite(1, 1);
    fk_buffer_extend(&padded, MB);
    with("a.aseprite", padded);
    refused(flick("", "source a.aseprite layers a\n", 1100), REPEATS, LITTLE);
}

TEST(an_overlong_palette_is_not_copied_for_every_frame) {
    enum { HEAD = FK_PNG_SIGNATURE_SIZE + FK_PNG_CHUNK_OVERHEAD + FK_PNG_HEADER_SIZE };
    fk_buffer sound = forge_png(1, 20), bloated = fk_buffer_start(NULL);
    fk_buffer_append(&bloated, sound.bytes, HEAD);
    size_t chunk = fk_png_begin_chunk(&bloated, "PLTE");
    fk_buffer_extend(&bloated, MB);
    fk_png_end_chunk(&bloated, chunk);
    fk_buffer_append(&bloated, sound.bytes + HEAD, sound.size - HEAD);
    fk_buffer_free(&sound);
    loads(with("a.png", bloated), MB / 2);
}

TEST(a_pattern_finds_its_files_among_many_like_them) {
    const char *names[] = {"a.png",     "a1.png",   "a01.png", "a15.png", "a1_2.png", "a01_3.png",
                           "a1_10.png", "a100.png", "a2.png",  "a_1.png", "7.png"};
    const struct {
        const char *pattern;
        int count;
    } cases[] = {{"a%d.png", 5},  {"a1%d.png", 2},  {"a1_%d.png", 2},
                 {"a0%d.png", 1}, {"a%d_3.png", 1}, {"%d.png", 1}};
    for (int i = 0; i < FK_COUNT(names); i++)
        with(names[i], forge_gif(1, 1));
    for (int i = 0; i < FK_COUNT(cases); i++) {
        fk_book *book =
            must_load(cases[i].pattern, &(fk_load_options){.files = shelf_files(&files)});
        assert_int_equal(fk_drawing_count(book), cases[i].count);
        fk_book_free(book);
    }
}

TEST(tags_are_counted_before_they_become_steps) {
    with("page.png", forge_png(1, 1));
    refused(with("a.json", forge_json((forged_atlas){.frames = 1100, .side = 1, .tags = 1100})),
            STEPS, LITTLE);
    const struct {
        forged_aseprite plan;
        const char *limit;
    } cases[] = {{{1, 1100, .tags = 1100}, STEPS},
                 {{1, 17, .tags = 1, .repeats = 65535}, STEPS},
                 {{1, 40, .tags = 40, .nested = true, .repeats = 2}, STEPS},
                 {{1, 70, .tags = 70, .nested = true}, "limit of 64 tags within tags"},
                 {{1, 1100, .slices = 1100}, STEPS}};
    for (int i = 0; i < FK_COUNT(cases); i++)
        refused(with("a.aseprite", forge_aseprite_with(cases[i].plan)), cases[i].limit, 2 * LITTLE);
}

#define SHEET "source a.png cell 1x1\n"

TEST(a_few_lines_of_flick_cannot_multiply) {
    with("a.png", forge_png(32, 1));
    refused(flick(SHEET "clip a passes 2147483647", "", 0), STEPS, 2 * LITTLE);
    refused(flick(SHEET, "clip a%d passes 1000 pingpong\n", 2), STEPS, LITTLE);
    refused(flick(SHEET "clip a frames", " 0-1023", 1025), STEPS, MB);
    refused(flick(SHEET "clip 0\n", "clip a%d like 0\n", 1025), STEPS, MOST / 2);
    refused(flick(SHEET "clip 1000\n", "clip %d like %d\n", 1000), "limit of 100 clips", LITTLE);
    refused(flick(SHEET "clip a\n", "step 0-1023 hold 1t\n", 4100), "limit of 4194304 changes",
            LITTLE);
    refused(flick(SHEET "clip a\n", "step 0-1023 box b 0 0 1 1\n", 100), REPEATS, MOST / 2);
    refused(flick(SHEET "clip a passes 1000", " box b 0 0 1 1", 4), REPEATS, LITTLE);
}

TEST(a_long_name_cannot_be_multiplied) {
    with("page.png", forge_png(1, 1));
    refused(flick("source page.png prefix ", "x", 1025), "limit of 1024 bytes", MB);
    with("a.atlas", forge_text("page.png\nsize:1,1\n", "x", 100000, "\nbounds:0,0,1,1"));
    refused(flick("", "source a.atlas\n", 1000), REPEATS, LITTLE);
}

TEST(atlas_frames_may_share_pixels_but_not_multiply_them) {
    with("page.png", forge_png(1200, 1));
    for (int i = 0; i < FK_COUNT(atlases); i++) {
        const char *path = atlases[i].path;
        fk_buffer (*forge)(forged_atlas) = atlases[i].forge;
        loads(with(path, forge((forged_atlas){1000, 1024, .untrimmed = 2048})), LITTLE);
        refused(with(path, forge((forged_atlas){.frames = 5000, .side = 1024})), PIXELS,
                2 * LITTLE);
        refused(with(path, forge((forged_atlas){20, 1, .untrimmed = 16000})), PIXELS, LITTLE);
        refused(with(path, forge((forged_atlas){1000, 1024, .staggered = true})), PIXELS, LITTLE);
        refused(with(path, forge((forged_atlas){1, 1, .untrimmed = 32769})), SIDE, LITTLE);
        refused(with(path, forge((forged_atlas){1, 1, .untrimmed = 16385})), PIXELS, LITTLE);
    }
}

TEST(markup_cannot_expand_or_nest_without_end) {
    refused(with("a.json", forge_text("{\"frames\":", "[", 100000, "")), "nests past the limit",
            MB);
    fk_buffer xml = forge_text("<!DOCTYPE a [<!ENTITY e0 'ha'>", "", 0, "");
    for (int i = 0; i < 40; i++)
        fk_buffer_print(&xml, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    fk_buffer_print(&xml, "]><TextureAtlas imagePath='&e40;'/>");
    refused(with("a.xml", xml), "expand past any limit", MB);
}

TEST(long_text_is_refused_unread) {
    const char *names[] = {"a.flick", "a.json", "a.xml", "a.atlas"};
    for (int i = 0; i < FK_COUNT(names); i++) {
        const char *path = scratch_text(names[i], "");
        FILE *file = fopen(path, "wb");
        assert_non_null(file);
        fseek(file, 64 << 20, SEEK_SET);
        fputc('\n', file);
        fclose(file);
        refused(path, TEXT, MB);
    }
}

#define CASE(name) cmocka_unit_test_teardown(name, clear_away)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_image_too_large_is_refused_from_its_header),
        CASE(so_are_frames_too_large_together),
        CASE(so_are_files_too_large_together),
        CASE(so_are_packed_books),
        CASE(so_are_the_images_of_a_folder_to_pack),
        CASE(so_are_copies_of_one_image),
        CASE(a_large_load_within_the_limit_reports_each_thing_once),
        CASE(tiny_cells_are_counted_before_they_are_cut),
        CASE(every_format_keeps_to_a_lower_limit_of_drawings),
        CASE(a_source_cannot_be_repeated_without_end),
        CASE(an_overlong_palette_is_not_copied_for_every_frame),
        CASE(a_pattern_finds_its_files_among_many_like_them),
        CASE(tags_are_counted_before_they_become_steps),
        CASE(a_few_lines_of_flick_cannot_multiply),
        CASE(a_long_name_cannot_be_multiplied),
        CASE(atlas_frames_may_share_pixels_but_not_multiply_them),
        CASE(markup_cannot_expand_or_nest_without_end),
        CASE(long_text_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
