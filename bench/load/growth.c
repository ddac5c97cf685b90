/* Shows that the time and memory of a load, or of a pack, grow in step with its input.
 * Usage: loading FOLDER    which it fills with the inputs */
#include "support/forge.h"
#include "support/ledger.h"
#include "system/path.h"

#include <flickbook/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FEW = 2000, MANY = 20000, SIDE = 16, SEQUENCE = 10, TRIES = 5 };

static fk_arena paths;
static fk_error error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void write_file(const char *folder, const char *name, fk_buffer content) {
    fk_outputs outputs = fk_outputs_start(NULL, &error);
    const char *path = fk_arena_print(&paths, "%s/%s", folder, name);
    outputs.force = true;
    check(fk_outputs_finish(&outputs, path && fk_outputs_add(&outputs, path, &content, NULL)));
    fk_buffer_free(&content);
}

/* A clip for every ten frames, and a rule from all of them. */
static fk_buffer clips_and_rules(int frames) {
    fk_buffer text = forge_text("source page.png\ninput go flag\n", "cut 0 0 16 16\n", frames, "");
    for (int i = 0; i < frames; i += SEQUENCE)
        fk_buffer_print(&text, "clip c%d frames %d-%d box b 0 0 4 4\nstep 1 event e%d\n", i, i,
                        i + SEQUENCE - 1, i);
    fk_buffer_print(&text, "rule");
    for (int i = 0; i < frames; i += SEQUENCE)
        fk_buffer_print(&text, " c%d", i);
    fk_buffer_print(&text, " -> c0 if go\n");
    return text;
}

static void write_inputs(const char *folder, int frames) {
    forged_atlas atlas = {.frames = frames, .side = SIDE, .staggered = true};
    write_file(folder, "page.png", forge_png(256, 1));
    write_file(folder, "a.apng", forge_png(SIDE, frames));
    write_file(folder, "a.gif", forge_gif(SIDE, frames));
    write_file(folder, "a.webp", forge_webp(SIDE, frames));
    write_file(folder, "a.aseprite", forge_aseprite(SIDE, frames));
    write_file(folder, "a.json", forge_json(atlas));
    write_file(folder, "a.xml", forge_sparrow(atlas));
    write_file(folder, "a.atlas", forge_libgdx(atlas));
    write_file(folder, "clips.flick", clips_and_rules(frames));
    write_file(folder, "sources.flick",
               forge_text("", "source bmp/%d.bmp key white\n", frames, ""));
    write_file(folder, "patterns.flick",
               forge_text("", "source png/%d_%%d.png\n", frames / SEQUENCE, ""));
    for (int i = 0; i < frames; i++) {
        write_file(folder, fk_arena_print(&paths, "png/%d_%d.png", i / SEQUENCE, i % SEQUENCE),
                   forge_png(SIDE, 1));
        write_file(folder, fk_arena_print(&paths, "bmp/%d.bmp", i), forge_bmp(SIDE, 1));
    }
    const char *script = fk_arena_print(&paths, "%s/clips.flick", folder);
    check(
        fk_pack_files(&script, 1, fk_arena_print(&paths, "%s/a.fkb", folder), NULL, NULL, &error));
}

/* Two folders of .flick files. Those of one have frames of their own, and the others share a sheet.
 */
static void write_packs(const char *folder, int files) {
    write_file(folder, "pack-sheet/sheet.png", forge_png(1024, 1));
    for (int i = 0; i < files; i++) {
        fk_buffer text = fk_buffer_start(NULL);
        fk_buffer_print(&text, "source c%d_%%d.png\nclip walk\n", i);
        write_file(folder, fk_arena_print(&paths, "pack-patterns/c%d.flick", i), text);
        for (int k = 0; k < 4; k++)
            write_file(folder, fk_arena_print(&paths, "pack-patterns/c%d_%d.png", i, k),
                       forge_png(SIDE, 1));
        write_file(folder, fk_arena_print(&paths, "pack-sheet/c%d.flick", i),
                   forge_text("source sheet.png cell 256x256\nclip walk frames 0-3\n", "", 0, ""));
    }
}

typedef struct cost {
    clock_t time;
    size_t peak;
} cost;

/* A folder whose name starts with "pack" is packed, and has a clip for each of its `frames`. Any
 * other input is loaded. */
static cost load_here(const char *path, int frames) {
    ledger accounts = {0};
    clock_t start = clock();
    if (strncmp(fk_path_base(path), "pack", 4) == 0) {
        fk_pack_options options = {.load.allocator = ledger_allocator(&accounts)};
        fk_pack_report report;
        const char *output = fk_arena_print(&paths, "%s.fkb", path);
        check(fk_pack_files(&path, 1, output, &options, &report, &error) && report.clips == frames);
        return (cost){clock() - start, accounts.peak};
    }
    fk_book *book =
        fk_load(path, &(fk_load_options){.allocator = ledger_allocator(&accounts)}, &error);
    cost taken = {clock() - start, accounts.peak};
    check(book && fk_drawing_count(book) == frames);
    fk_book_free(book);
    return taken;
}

/* In one process a small load would reuse the last one's pages, while a large one got fresh. */
static cost load_in_child(const char *path, int frames) {
    int ends[2];
    cost taken = {0};
    fflush(stdout);
    check(pipe(ends) == 0);
    if (fork() == 0) {
        taken = load_here(path, frames);
        _exit(write(ends[1], &taken, sizeof taken) != sizeof taken);
    }
    close(ends[1]);
    check(read(ends[0], &taken, sizeof taken) == sizeof taken);
    close(ends[0]);
    wait(NULL);
    return taken;
}

static void measure(const char *folder, const char *input, int frames) {
    const char *path = fk_arena_print(&paths, "%s/%d/%s", folder, frames, input);
    cost least = load_in_child(path, frames);
    for (int i = 1; i < TRIES; i++) {
        cost taken = load_in_child(path, frames);
        least = taken.time < least.time ? taken : least;
    }
    printf(" %.1f ms, %.1f MB |", (double)least.time * 1e3 / CLOCKS_PER_SEC,
           (double)least.peak / 1e6);
}

static void measure_packs(const char *folder) {
    static const int counts[] = {200, 300, 2000};
    static const char *const packs[][2] = {{"Each has a pattern of four frames", "pack-patterns"},
                                           {"All cut one sheet of 1024x1024", "pack-sheet"}};
    printf("\n| `.flick` files in one folder |");
    for (int i = 0; i < FK_COUNT(counts); i++) {
        write_packs(fk_arena_print(&paths, "%s/%d", folder, counts[i]), counts[i]);
        printf(" %d files |", counts[i]);
    }
    printf("\n|---|---|---|---|\n");
    for (int i = 0; i < FK_COUNT(packs); i++) {
        printf("| %s |", packs[i][0]);
        for (int k = 0; k < FK_COUNT(counts); k++)
            measure(folder, packs[i][1], counts[k]);
        printf("\n");
    }
}

int main(int count, char **words) {
    static const char *const inputs[][2] = {{"APNG", "a.apng"},
                                            {"GIF", "a.gif"},
                                            {"WebP", "a.webp"},
                                            {"Aseprite", "a.aseprite"},
                                            {"JSON", "a.json"},
                                            {"Sparrow", "a.xml"},
                                            {"libGDX", "a.atlas"},
                                            {"`.fkb`", "a.fkb"},
                                            {"A folder of PNGs", "png"},
                                            {"A pattern of BMPs", "bmp/%d.bmp"},
                                            {"`.flick`: cuts and clips", "clips.flick"},
                                            {"`.flick`: a keyed source a frame", "sources.flick"},
                                            {"`.flick`: a pattern a clip", "patterns.flick"}};
    if (count != 2) {
        fprintf(stderr, "usage: loading FOLDER\n");
        return 2;
    }
    write_inputs(fk_arena_print(&paths, "%s/%d", words[1], FEW), FEW);
    write_inputs(fk_arena_print(&paths, "%s/%d", words[1], MANY), MANY);
    printf("| Input | %d frames | %d frames |\n|---|---|---|\n", FEW, MANY);
    for (int i = 0; i < FK_COUNT(inputs); i++) {
        printf("| %s |", inputs[i][0]);
        measure(words[1], inputs[i][1], FEW);
        measure(words[1], inputs[i][1], MANY);
        printf("\n");
    }
    measure_packs(words[1]);
    fk_arena_free(&paths);
    return 0;
}
