/* The cycles that the report gives are never less than the worst that MAME measures, and never much
 * more. Each small book makes another path of the player the worst one. */
#include "retro/emulated/tools.h"

static char letter(int x, int y) {
    return (x / 2 + y) % 7 ? 'a' : 'b';
}

static void compare(const fk_retro *retro, int reported, long measured) {
    long most = retro->machine == &fk_zx ? measured : measured * 108 / 100 + 4;
    assert_in_range(reported, measured, most);
}

static FILE *run_6502(const fk_retro *retro, bool full) {
    char line[256];
    scratch_copy(FOLDER "/cycles.s", HERE "cycles.s");
    scratch_copy(FOLDER "/cycles.cfg", HERE "cycles.cfg");
    snprintf(line, sizeof line,
             "cd \"$FOLDER\" && ca65 %s -D CHOICE=%d cycles.s && ld65 -C cycles.cfg -o cycles.nes "
             "cycles.o",
             full ? "-D FK_FULL" : "", retro->pictures.recolourings.count);
    run_shell(line);
    return read_mame("nes -cart cycles.nes", "cycles.lua", "");
}

static FILE *run_z80(bool full) {
    char line[256];
    scratch_copy(FOLDER "/program.inc", HERE "cycles.asm");
    snprintf(line, sizeof line,
             "cd \"$FOLDER\" && pasmo %s --bin snapshot.asm cycles.sna && rm program.inc",
             full ? "--equ FK_FULL=1" : "");
    run_shell(line);
    return read_mame("spectrum -dump cycles.sna", "cycles.lua", "");
}

static void check_book(const char *flags, fk_machine machine, fk_retro_options options,
                       const char *clips) {
    const char *path = write_art(96, 42, letter, clips);
    convert(path, flags);
    const fk_retro *retro = must_convert(path, machine, options);
    for (int full = 0; full <= 1; full++) {
        char line[64], *end;
        FILE *stream = machine == FK_MACHINE_ZX ? run_z80(full) : run_6502(retro, full);
        assert_non_null(fgets(line, sizeof line, stream));
        pclose(stream);
        fk_cycles reported = fk_retro_cycles(retro, full);
        compare(retro, reported.tick, strtol(line, &end, 10));
        compare(retro, reported.draw, strtol(end, NULL, 10));
    }
}

#define NES                                                                                        \
    "--machine nes", FK_MACHINE_NES, (fk_retro_options) {                                          \
        0                                                                                          \
    }
#define C64                                                                                        \
    "--machine c64", FK_MACHINE_C64, (fk_retro_options) {                                          \
        0                                                                                          \
    }
#define RECOLOURED "\nlayer base blue art0.png recolour #ffffff=#0000ff\n"

TEST(on_the_nes) {
    check_book(NES, "cell 8x7\nclip a frames 0 1 once");
    check_book(NES, "cell 48x42 pivot 24 42\nclip a frames 0 then b\nclip b frames 1 then a\n"
                    "step 0 event c event d event e event f");
    check_book(NES, "cell 16x21 pivot 8 21" RECOLOURED
                    "facings right up\nclip a rows 0 1 frames 0 1 move 3 -2");
}

TEST(on_the_c64) {
    check_book(C64, "cell 24x21 pivot 12 21\nclip a frames 0 1 move -3 2");
    check_book(C64, "cell 96x42 pivot 48 42\nclip a frames 0 0 0 0 0 hold 4ms move -1 0 then b\n"
                    "clip b frames 0 once");
    check_book(C64, "cell 48x42 pivot 24 42" RECOLOURED "clip a frames 0 1");
}

TEST(on_the_spectrum) {
    check_book("--machine zx --shifts 8", FK_MACHINE_ZX, (fk_retro_options){.shifts = 8},
               "cell 16x14\nclip a frames 0 1 move -3 2\nstep 0 event b");
    check_book("--machine zx --masks after", FK_MACHINE_ZX,
               (fk_retro_options){.masks = FK_MASKS_AFTER},
               "cell 48x7\nclip a frames 0 then b\nclip b frames 1 then a");
    check_book("--machine zx --masks none", FK_MACHINE_ZX,
               (fk_retro_options){.masks = FK_MASKS_NONE},
               "cell 8x21\nclip a frames 0 once move 1 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_nes),
        cmocka_unit_test(on_the_c64),
        cmocka_unit_test(on_the_spectrum),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
