/* Runs the fuzzers' kept inputs, which include every one that has found a fault. */
#include "fuzz/targets.h"
#include "support/shelf.h"
#include "support/support.h"

TEST(kept_inputs_cause_no_fault) {
    shelf inputs = {0};
    shelf_add_folder(&inputs, "", PROJECT_DIR "/tests/fuzz/inputs");
    int accepted = 0;
    for (int i = 0; i < inputs.files.count; i++) {
        const shelf_file *input = &inputs.files.items[i];
        print_message("%s\n", input->path);
        accepted +=
            fuzz_target_run(fk_arena_text(&inputs.arena, input->path, strcspn(input->path, "/")),
                            input->bytes, input->size);
    }
    assert_true(accepted > 0);
    shelf_free(&inputs);
}

/* A target that refused everything would fuzz nothing. */
TEST(each_target_accepts_a_sound_input) {
    static const char *const seeds[][2] = {
        {"png", "fixtures/image/disposal.apng"},
        {"bmp", "fixtures/image/rle4.bmp"},
        {"gif", "fixtures/image/disposal.gif"},
#if FK_WITH_WEBP
        {"webp", "fixtures/image/animated.webp"},
#endif
        {"aseprite", "fixtures/aseprite/tiles.aseprite"},
        {"json", "fixtures/atlas/pixi-0.json"},
        {"sparrow", "fixtures/atlas/sparrow.xml"},
        {"libgdx", "fixtures/atlas/new.atlas"},
        {"godot", "fixtures/godot/scenes/heir.tscn"},
#if FK_WITH_JPEG
        {"jpeg", "fixtures/image/progressive.jpg"},
#endif
        {"tiled", "fixtures/tiled/map.json"},
        {"plist", "fixtures/atlas/cocos.plist"},
        {"phaser", "fixtures/atlas/anims.json"},
        {"text", "fixtures/atlas/page.txt"},
        {"flick", "fixtures/flick/sources.flick"},
        {"flick", "tool/cases/tags/nested.flick"},
        {"fkb", "fixtures/fkb/png.fkb"},
        {"sheet", "fuzz/inputs/sheet/grid"},
        {"names", "fuzz/inputs/names/pattern"},
        {"edit", "fuzz/inputs/edit/plain"},
        {"edit", "fuzz/inputs/edit/facings"},
        {"edit", "fuzz/inputs/edit/shared"},
        {"edit", "fuzz/inputs/edit/brought"},
        {"palette", "fuzz/inputs/palette/vice"},
        {"palette", "fuzz/inputs/palette/raw"},
        {"web", "fixtures/image/interlaced16.png"},
        {"web", "fixtures/image/blink.gif"},
        {"web", "fixtures/image/grey.jpg"},
        {"web", "fixtures/image/still.webp"},

    };
    for (int i = 0; i < FK_COUNT(seeds); i++) {
        char path[4096];
        snprintf(path, sizeof path, PROJECT_DIR "/tests/%s", seeds[i][1]);
        size_t size = 0;
        char *bytes = read_whole_file(path, &size);
        if (!fuzz_target_run(seeds[i][0], (const uint8_t *)bytes, size))
            fail_msg("%s was refused", path);
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_inputs_cause_no_fault),
        cmocka_unit_test(each_target_accepts_a_sound_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
