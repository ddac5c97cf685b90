/* A confined load, against each way in which one file can lead to another. Every case is first
 * loaded freely, to show that it does get out. */
#include "support/forge.h"
#include "support/shelf.h"
#include "support/support.h"

#include <unistd.h>

#define FRAME "{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}"

static void make_image(const char *name) {
    fk_buffer png = forge_png(1, 1);
    scratch_file(name, png.bytes, png.size);
    fk_buffer_free(&png);
}

static void make_link(const char *name, const char *target) {
    assert_int_equal(symlink(target, scratch_path(name)), 0);
}

/* "mod-secret" starts as "mod" does. */
static int make_files(void **state) {
    (void)state;
    const char *images[] = {"mod/art/in0.png", "mod/mixed/in0.png", "mod/deep/in0.png",
                            "mod-secret/secret0.png"};
    for (int i = 0; i < FK_COUNT(images); i++)
        make_image(images[i]);
    scratch_text("mod-secret/secret.json",
                 "{\"frames\":{\"s\":" FRAME "},\"meta\":{\"image\":\"secret0.png\"}}");
    make_link("mod/door", "../mod-secret");
    make_link("mod/window.png", scratch_path("mod-secret/secret0.png"));
    make_link("mod/named.png", "window.png");
    make_link("mod/mixed/in1.png", "../window.png");
    make_link("mod/deep/door", "../../mod-secret");
    make_link("mod/alias", "art");
    make_link("shortcut", "mod");
    return 0;
}

static void insist_on_inside(void *user, const char *path) {
    (void)user;
    assert_true(!strstr(path, "mod-secret") && !strstr(path, "door"));
}

static const fk_load_options confined = {.confined = true, .on_file = insist_on_inside};

static void assert_kept_in(const char *path, fk_files files) {
    fk_load_options options = confined;
    options.files = files;
    fk_book_free(must_load(path, &(fk_load_options){.files = files}));
    fk_error error;
    if (fk_load(path, &options, &error))
        fail_msg("%s got out", path);
    assert_contains(error.message, "confined");
}

/* Each kind of file that refers to an image, with a place for the reference. */
static const char *const referrers[][2] = {
    {"mod/a.flick", "source %s"},
    {"mod/a.json", "{\"frames\":{\"a\":" FRAME "},\"meta\":{\"image\":\"%s\"}}"},
    {"mod/b.json", "{\"textures\":[{\"image\":\"%s\",\"frames\":[" FRAME "]}]}"},
    {"mod/a.xml", "<TextureAtlas imagePath='%s'><SubTexture name='a' x='0' y='0' width='1' "
                  "height='1'/></TextureAtlas>"},
    {"mod/a.atlas", "%s\nsize:1,1\na\nbounds:0,0,1,1\n"},
};

static const char *write_referrer(const char *name, const char *format, const char *reference) {
    char text[4096];
    snprintf(text, sizeof text, format, reference);
    return scratch_text(name, text);
}

TEST(no_reference_to_an_image_leads_out) {
    const char *ways_out[] = {"../mod-secret/secret0.png", "art/../../mod-secret/secret0.png",
                              "window.png", "door/secret0.png", "door/../mod-secret/secret0.png"};
    for (int i = 0; i < FK_COUNT(referrers); i++)
        for (int k = 0; k < FK_COUNT(ways_out); k++)
            assert_kept_in(write_referrer(referrers[i][0], referrers[i][1], ways_out[k]),
                           (fk_files){0});
    assert_kept_in(scratch_text("mod/named.json", "{\"frames\":[" FRAME "]}"), (fk_files){0});
}

TEST(nor_does_a_source_of_any_kind) {
    const char *ways_out[] = {"..\\mod-secret\\secret0.png",
                              "../mod-secret",
                              "../mod-secret/secret%d.png",
                              "../mod-secret/secret.json",
                              "door",
                              "door/secret%d.png",
                              "mixed",
                              "mixed/in%d.png",
                              "deep",
                              scratch_path("mod-secret/secret0.png"),
                              scratch_path("mod-secret")};
    for (int i = 0; i < FK_COUNT(ways_out); i++)
        assert_kept_in(write_referrer("mod/a.flick", "source \"%s\"", ways_out[i]), (fk_files){0});
}

TEST(nor_a_related_pack_nor_a_folder_given_directly) {
    const char *format = "{\"frames\":[" FRAME
                         "],\"meta\":{\"image\":\"art/in0.png\",\"related_multi_packs\":[\"%s\"]}}";
    assert_kept_in(write_referrer("mod/a.json", format, "../mod-secret/secret.json"),
                   (fk_files){0});
    assert_kept_in(write_referrer("mod/a.json", format, "door/secret.json"), (fk_files){0});
    assert_kept_in(scratch_path("mod/deep"), (fk_files){0});
    assert_kept_in(scratch_path("mod/mixed/in%d.png"), (fk_files){0});
}

TEST(what_stays_inside_is_allowed_even_through_links) {
    for (int i = 0; i < FK_COUNT(referrers); i++) {
        fk_book_free(must_load(write_referrer(referrers[i][0], referrers[i][1], "alias/in0.png"),
                               &confined));
        fk_book_free(must_load(
            write_referrer(referrers[i][0], referrers[i][1], "../mod/art/in0.png"), &confined));
    }
    fk_book_free(must_load(scratch_text("shortcut/a.flick", "source alias"), &confined));
}

TEST(files_from_a_callback_are_confined_too) {
    const char *cases[][2] = {{"mod/a.flick", "source ../frames/walk1.png"},
                              {"mod/b.flick", "source ../frames"},
                              {"mod/c.flick", "source x/../../frames/walk%d.png"},
                              {"a.flick", "source ../up.png"},
                              {"b.flick", "source /top.png"},
                              {"c.flick", "source C:\\top.png"}};
    const char *elsewhere[] = {"../up.png", "/top.png", "C:/top.png"};
    shelf files = {0};
    shelf_add_folder(&files, "", FIXTURES);
    shelf_file image = *shelf_find(&files, "frames/walk1.png");
    for (int i = 0; i < FK_COUNT(elsewhere); i++)
        shelf_add(&files, elsewhere[i], image.bytes, image.size);
    for (int i = 0; i < FK_COUNT(cases); i++) {
        shelf_add(&files, cases[i][0], cases[i][1], strlen(cases[i][1]));
        assert_kept_in(cases[i][0], shelf_files(&files));
    }
    shelf_free(&files);
}

TEST(every_command_that_reads_obeys_the_flag) {
    const char *commands[] = {"info",
                              "trace",
                              "render -o out/a.gif",
                              "unpack -o out",
                              "pack -o out/a.fkb",
                              "retro --machine zx -o out"};
    scratch_text("mod/a.flick", "source window.png\nclip a");
    for (int i = 0; i < FK_COUNT(commands); i++) {
        assert_int_equal(run_tool("%s mod/a.flick", commands[i]).status, 0);
        assert_contains(run_tool("%s mod/a.flick --confined", commands[i]).err, "confined to");
    }
    assert_int_equal(run_tool("pack mod/deep -o out/a.fkb").status, 0);
    assert_contains(run_tool("pack mod/deep -o out/a.fkb --confined").err, "confined to");
}

TEST(links_cannot_make_a_folder_endless) {
    char name[64], target[64];
    for (int depth = 0; depth <= 15; depth++) {
        snprintf(name, sizeof name, "maze/%d/notes.txt", depth);
        scratch_text(name, "");
        snprintf(target, sizeof target, "../%d", depth + 1);
        for (int way = 0; way < 4; way++) {
            snprintf(name, sizeof name, "maze/%d/way%d", depth, way);
            make_link(name, target);
        }
    }
    make_image("ring/a.png");
    make_link("ring/again", ".");
    const char *endless[] = {"maze/0", "ring"};
    for (int i = 0; i < FK_COUNT(endless); i++) {
        fk_error error;
        assert_null(fk_load(scratch_path(endless[i]), NULL, &error));
        assert_int_equal(error.status, FK_ERROR_LIMIT);
        assert_contains(run_tool("pack %s -o out/a.fkb", endless[i]).err, " link");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_reference_to_an_image_leads_out),
        cmocka_unit_test(nor_does_a_source_of_any_kind),
        cmocka_unit_test(nor_a_related_pack_nor_a_folder_given_directly),
        cmocka_unit_test(what_stays_inside_is_allowed_even_through_links),
        cmocka_unit_test(files_from_a_callback_are_confined_too),
        cmocka_unit_test(every_command_that_reads_obeys_the_flag),
        cmocka_unit_test(links_cannot_make_a_folder_endless),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
