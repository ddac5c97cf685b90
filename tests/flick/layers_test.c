#include "support/alike.h"
#include "support/scripts.h"

#define HERO "\"" ART "hero.png\""
#define COIN "\"" ART "coin.png\""
#define SLASH "facings up down\nclip slash rows 2-3 frames 1-3\n"
#define SWORD "layer w x sword.png cell 64x64 for "

static void write_image(const char *name, int width, int height, const fk_colour *pixels) {
    static const fk_colour clear[256 * 128];
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_page page = {
        .width = width, .height = height, .pixels = (const uint8_t *)(pixels ? pixels : clear)};
    fk_builder_grid(builder, fk_builder_page(builder, &page), (fk_grid){width, height, 0, 0}, NULL);
    fk_book *book = must_finish(builder);
    remove(scratch_path(name));
    assert_true(fk_save_drawing(book, 0, scratch_path(name), NULL, NULL));
    fk_book_free(book);
}

/* The sword has 2 rows of 4 cells of 64x64. The hat has the hero's first row. */
static void write_sheets(void) {
    write_image("sword.png", 256, 128, NULL);
    write_image("hat.png", 256, 32, NULL);
}

/* The drawings of each step from back to front, with choice "x" in every slot that has one. */
static const char *worn(const fk_book *book, const char *clip, const char *facing) {
    static char text[256];
    fk_outfit outfit = {0};
    for (int i = 0; i < fk_slot_count(book); i++)
        fk_outfit_wear(&outfit, book, fk_slot_get(book, i)->name, "x");
    size_t length = 0;
    for (int i = 0; i < fk_clip_get(book, fk_clip_find(book, clip))->step_count; i++) {
        fk_sprite sprite = facing_sprite(book, clip, i, facing);
        fk_place place = fk_at(0, 0);
        fk_layers layers = fk_sprite_dress(sprite, place, outfit);
        for (char joiner = ' '; fk_layers_next(&layers, &sprite, &place); joiner = '+')
            length += (size_t)snprintf(text + length, sizeof text - length, "%c%d", joiner,
                                       sprite.drawing);
    }
    return text + 1;
}

TEST(layers_give_these_pictures_when_facing_down) {
    static const script_case cases[] = {
        {"layer h x hat.png\nclip a frames 7-8", "7+55 8"},
        {"layer h x hat.png\nclip a frames 1\nsource " COIN, "1+50"},
        {"layer h x hat.png\nlayer b x hat.png behind\nlayer h x hat.png\nclip a frames 0",
         "56+0+48+64"},
        {"layer base x hat.png\nclip a frames 7-8", "55 8"},
        {"layer h x hat.png\nclip a frames 0-1\n step 1 behind h", "0+48 49+1"},
        {"layer h x " HERO " behind up south margin 0\nfacings up down\nclip a rows 0-1 frames 0",
         "56+8"},
        {"layer g x " COIN " pivot 1 1 at hand\nclip a frames 0-1\n step 1 point hand 0 0",
         "0 1+48"},
        {"cut 0 0 9 9\nlayer h x " HERO "\nclip a frames 48", "48+97"},
        {"source " COIN "\ncut 4 4 9 9\ncut 0 0 9 9\nlayer h x " COIN "\nclip a", "48+50 49+51"},
        {"layer h x \"" ART "bat\"\nclip a frames 5-6", "5+53 6"},
        {SLASH SWORD "slash\nclip a like slash", "25+53 26+54 27+55"},
        {SLASH SWORD "slash\nclip b like slash steps 2 0\nclip a like b reverse", "25+53 27+55"},
        {SLASH SWORD "slash\nclip a like slash row 3 frames 0 4", "24+52 28"},
        {SLASH SWORD "slash\nclip a like slash rows 0-1 frames 1", "9"},
        {SLASH SWORD "slash\nclip a rows 2-3 frames 1", "25"},
        {SLASH SWORD "a\nclip a like slash steps 1", "26+54"},
        {"facings up down\nclip a rows 0 0 frames 1\n" SWORD "a", "1+53"},
        {"clip a frames 2-3\nlayer w x hat.png for a", "2+50 3+51"},
        {"clip b frames 24-29\nclip a like b steps 1-2\nlayer w x hat.png for a", "25+49 26+50"},
        {"clip s_up frames 1-2\nclip s_down frames 9-10\nclip a like s_*\n" SWORD "a",
         "9+52 10+53"},
        {"clip s_up frames 1\nclip s_down frames 9\nclip a like s_*\nlayer w x hat.png for s_down",
         "9+48"},
    };
    write_sheets();
    for (int i = 0; i < FK_COUNT(cases); i++) {
        fk_book *book = must_flick(cases[i].statements);
        assert_string_equal(worn(book, "a", "down"), cases[i].expected);
        fk_book_free(book);
    }
}

TEST(a_mistake_in_a_layer_is_named) {
    static const script_case cases[] = {
        {"layer hat hat.png", ":2: write a layer as `layer SLOT CHOICE PATH`"},
        {"layer hat hat.png behind up", "write a layer as"},
        {"layer h x " COIN " cell 64x16",
         ":2: the layer's sheet is 128x16, which is 2 columns of 64x16, but the "
         "source's is 256x192, which is 8 columns; check the layer's `cell`, or add `for CLIP`"},
        {"source \"" ART "bat\"\nlayer h x hat.png",
         "the layer's sheet is 256x32, but the source's frames are"},
        {"source " COIN "\ncut 0 0 1 1\nlayer h x hat.png",
         "is 256x32, but the source's is 128x16"},
        {SLASH "layer w x sword.png for slash",
         "256x128, which is 4 rows of 32x32, but clip 'slash' needs 2"},
        {SLASH "layer w x sword.png cell whole for slash", "1 frames cannot be shared among the 2"},
        {SLASH SWORD "slahs", "did you mean 'slash'?"},
        {SLASH SWORD "slash at hand", "cannot have both `for` and `at`"},
        {"layer h x hat.png cell auto", "cannot use `cell auto`"},
        {"layer h x hat.png behind above", "'above' is not a facing"},
        {"layer h x hat.png recolour #fff = #000", "`recolour` takes two images, or pairs"},
        {"layer h x hat.png recolour #ffff=#000", "a pair of colours such as"},
        {"layer h x hat.png recolour hat.png sword.png", "these are 256x32 and 256x128"},
        {"layer h x hat.png recolour hat.png \"" ART "bat\"", "has frames of its own"},
        {"layer hat x hat.png\nclip a\n step 0 behind hta",
         ":4: no `layer` line has the slot 'hta'; did you mean 'hat'?"},
    };
    write_sheets();
    assert_errors(cases, FK_COUNT(cases));
}

TEST(a_layer_that_may_not_be_meant_is_warned_of) {
    static const script_case cases[] = {
        {"layer g x " COIN " at hnad\nclip a point hand 0 0", "no step has a point named 'hnad'"},
        {"layer g x " HERO " pivot 0 0", "`pivot` does nothing without `at`"},
        {"include unarmed.flick", ""},
    };
    scratch_text("unarmed.flick", "clip a behind weapon");
    assert_warnings(cases, FK_COUNT(cases));
}

TEST(recolouring_takes_the_commonest_colour_and_keeps_alpha) {
    const fk_colour red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};
    const fk_colour white = {255, 255, 255, 255};
    write_image("art.png", 4, 1, (fk_colour[]){{255, 0, 0, 128}, green, blue, white});
    write_image("from.png", 5, 1, (fk_colour[]){red, red, green, red, {0, 0, 255, 0}});
    write_image("to.png", 5, 1, (fk_colour[]){blue, green, red, green, red});
    char warnings[WARNINGS_SIZE] = "";
    const char *path = scratch_text(
        "colours.flick", "source art.png key white\n"
                         "layer a x art.png recolour from.png to.png\n"
                         "layer a y art.png recolour #f00=#00f, blue=red key #0f0 # = #\n"
                         "layer b x art.png recolor from.png to.png behind\n");
    fk_book *book =
        must_load(path, &(fk_load_options){.on_warning = collect_lines, .user = warnings});
    assert_contains(
        warnings,
        ":2: `recolour` maps #ff0000 to #0000ff at pixel 0,0 but to #00ff00 at pixel 1,0");
    assert_int_equal(fk_page_count(book), 3);
    assert_memory_equal(fk_page_get(book, 1)->pixels,
                        ((fk_colour[]){{0, 255, 0, 128}, red, blue, {0}}), 16);
    assert_memory_equal(fk_page_get(book, 2)->pixels,
                        ((fk_colour[]){{0, 0, 255, 128}, {0}, red, white}), 16);
    fk_book_free(book);
}

TEST(a_packed_character_is_whole_as_a_source) {
    fk_book *book = must_load(FIXTURES "flick/character.flick", NULL);
    assert_true(fk_pack_save(book, scratch_path("whole.fkb"), NULL, NULL, NULL));
    fk_book *again = must_load(scratch_text("again.flick", "source whole.fkb"), NULL);
    assert_books_alike(book, again);
    fk_book_free(again);
    fk_book_free(book);
}

TEST(a_packed_layer_follows_changes_to_its_clip) {
    write_sheets();
    fk_book *book = must_flick(SLASH " step 0 behind w\n" SWORD "slash");
    assert_true(fk_pack_save(book, scratch_path("slash.fkb"), NULL, NULL, NULL));
    fk_book_free(book);
    book =
        must_flick("layer first y hat.png\nsource slash.fkb\nclip slash steps 2 0 pingpong once\n"
                   "clip a like slash steps 1");
    assert_string_equal(worn(book, "slash", "down"), "75+103 101+73 75+103");
    assert_string_equal(worn(book, "a", "up"), "97+65");
    fk_book_free(book);
}

/* Loads two characters, each with a pinned gun and so many other slots of its own. */
static fk_book *load_pair(int slots, char *warnings) {
    const char *paths[2];
    for (int i = 0; i < 2; i++) {
        fk_buffer text = fk_buffer_start(NULL);
        fk_buffer_print(&text, "source " COIN "\nclip a point hand 0 0 behind gun\n");
        for (int k = 0; k < slots; k++)
            fk_buffer_print(&text, "layer s%d-%d y " COIN "\n", i, k);
        fk_buffer_print(&text, "layer gun x " COIN " at hand\n");
        paths[i] = scratch_file(i ? "two.flick" : "one.flick", text.bytes, text.size);
        fk_buffer_free(&text);
    }
    return fk_load_assets(paths, 2,
                          &(fk_load_options){.on_warning = collect_lines, .user = warnings}, NULL);
}

TEST(a_pack_joins_slots_by_name_where_they_fit) {
    char warnings[WARNINGS_SIZE] = "";
    fk_book *book = load_pair(2, warnings);
    assert_true(fk_slot_count(book) == 5 && fk_slot_get(book, 2)->choice_count == 1 && !*warnings);
    assert_string_equal(worn(book, "one/a", NULL), "3+0");
    assert_string_equal(worn(book, "two/a", NULL), "7+4");
    fk_book_free(book);

    book = load_pair(15, warnings);
    assert_int_equal(fk_slot_count(book), 0);
    assert_contains(warnings, "the whole book has no outfits; each part keeps its own");
    assert_string_equal(worn(fk_book_part(book, "two"), "a", NULL), "16+0");
    fk_book_free(book);
    assert_null(load_pair(16, warnings));
}

TEST(layers_count_against_the_limits) {
    static const char *const lines[] = {"layer a b " HERO "\n",
                                        "layer a b " HERO " at p recolour #000=#%03d\n"};
    for (int i = 0; i < FK_COUNT(lines); i++) {
        char text[8000] = "";
        for (int k = 0; k < 30; k++)
            snprintf(text + strlen(text), sizeof text - strlen(text), lines[i], k);
        fk_error error;
        assert_null(try_flick(
            text, &(fk_load_options){.limits = {.drawings = 999, .pixels = 999999}}, &error));
        assert_contains(error.message, i ? "999999 decoded pixels" : "999 drawings");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_give_these_pictures_when_facing_down),
        cmocka_unit_test(a_mistake_in_a_layer_is_named),
        cmocka_unit_test(a_layer_that_may_not_be_meant_is_warned_of),
        cmocka_unit_test(recolouring_takes_the_commonest_colour_and_keeps_alpha),
        cmocka_unit_test(a_packed_character_is_whole_as_a_source),
        cmocka_unit_test(a_packed_layer_follows_changes_to_its_clip),
        cmocka_unit_test(a_pack_joins_slots_by_name_where_they_fit),
        cmocka_unit_test(layers_count_against_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
