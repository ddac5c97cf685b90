#include "fuzz/targets.h"

#include "book/fkb.h"
#include "codecs/bytes.h"
#include "codecs/image.h"
#include "codecs/png.h"
#include "fuzz/trial.h"
#include "import/format.h"
#include "support/ledger.h"
#include "support/shelf.h"

#include <libdeflate.h>

/* Low limits keep runs short, and make any large use of memory a fault. */
static const fk_limits limits = {
    .image_side = 1024, .drawings = 512, .steps = 2048, .pixels = 1 << 16};
enum { MOST_MEMORY = 32 << 20 };

typedef struct target {
    const char *name;
    const char *path; /* where the input stands among the fixtures */
    fk_book *(*load)(trial *run);
    bool (*try_input)(trial *run); /* in place of `load`, for a target that makes no book */
} target;

static shelf *fixtures(void) {
    static shelf files;
    if (!files.files.count) {
        shelf_add_folder(&files, "", FIXTURES);
        shelf_add_folder(&files, "", PROJECT_DIR "/tests/tool/cases");
        shelf_add_folder(&files, "flick/", PROJECT_DIR "/tests/tool/cases/tags");
    }
    return &files;
}

static fk_book *load_file(trial *run) {
    fk_file file = {.path = run->target->path, .bytes = run->bytes, .size = run->size};
    const fk_codec *codec = fk_codec_of(file.bytes, file.size);
    const fk_format *format = fk_format_of(&file), *wanted = fk_format_of_path(file.path);
    bool has_no_extension = format && !format->extensions && format->is_text;
    if ((format == wanted || (has_no_extension && wanted == &fk_format_json)) &&
        (!codec || codec == fk_codec_of_path(file.path)))
        return fk_load_memory(file.bytes, file.size, file.path, &run->options, &run->error);
    run->error = (fk_error){FK_ERROR_INVALID, "it is for another target"};
    return NULL;
}

/* No mutation would get past a checksum, so they are put right first. */
static fk_book *load_png(trial *run) {
    for (size_t at = FK_PNG_SIGNATURE_SIZE; at + FK_PNG_CHUNK_OVERHEAD <= run->size;) {
        uint8_t *chunk = run->bytes + at;
        size_t length = fk_big32(chunk);
        if (length > run->size - at - FK_PNG_CHUNK_OVERHEAD)
            break;
        fk_put_big32(chunk + 8 + length, libdeflate_crc32(0, chunk + 4, 4 + length));
        at += FK_PNG_CHUNK_OVERHEAD + length;
    }
    return load_file(run);
}

static fk_book *load_fkb(trial *run) {
    if (run->size >= FK_FKB_BODY_AT)
        fk_fkb_seal(run->bytes, run->size);
    fk_fkb_options undecoded = {.allocator = run->options.allocator, .limits = limits};
    fk_book *book = fk_fkb_load(run->bytes, run->size, &undecoded, NULL);
    if (book)
        exercise_book(book, run->seed);
    fk_book_free(book);
    run->options.source.prefix = run->seed & 1 ? "imported " : NULL;
    return load_file(run);
}

/* Nor would one get past a RIFF's size, if it changed the length. */
static fk_book *load_webp(trial *run) {
    if (run->size >= 8)
        fk_put_little(run->bytes + 4, 4, run->size - 8);
    return load_file(run);
}

/* Two bytes give the width and how far to enlarge; each of the others is a pixel. */
static fk_book *load_sheet(trial *run) {
    int columns = run->size > 2 ? run->bytes[0] % 64 + 1 : 1;
    int zoom = run->size > 2 ? run->bytes[1] % 3 + 1 : 1;
    int rows = run->size > 2 ? (int)((run->size - 2 + columns - 1) / columns) : 1;
    int width = columns * zoom, height = rows * zoom;
    uint32_t *pixels = calloc((size_t)width * height, sizeof *pixels);
    insist(pixels);
    for (int i = 0; i < width * height; i++) {
        size_t at = 2 + (size_t)i / width / zoom * columns + i % width / zoom;
        uint8_t shade = at < run->size && run->bytes[at] != '.' ? run->bytes[at] : 0;
        memcpy(&pixels[i], (uint8_t[]){shade, shade * 7, shade * 31, shade < 8 ? shade : 255}, 4);
    }
    fk_buffer png = fk_buffer_start(NULL);
    insist(fk_png_encode(&png, (uint8_t *)pixels, width, height, NULL));
    run->options.source.guess = FK_GUESS_ALWAYS;
    fk_book *book = fk_load_memory(png.bytes, png.size, "sheet.png", &run->options, &run->error);
    fk_buffer_free(&png);
    free(pixels);
    return book;
}

/* The first line is a folder or a pattern, and each other line names an image that is there. The
 * seed chooses whether it is opened, read as a pack, or drafted as well. */
static fk_book *load_names(trial *run) {
    const shelf_file *image = shelf_find(fixtures(), "image/os2.bmp");
    shelf files = {0};
    char *text = fk_arena_text(&files.arena, (const char *)run->bytes, run->size), *rest;
    const char *path = strtok_r(text, "\n", &rest);
    for (const char *name; path && (name = strtok_r(NULL, "\n", &rest)) && files.files.count < 32;)
        shelf_add(&files, name, image->bytes, image->size);
    run->options.files = shelf_files(&files);
    if (run->seed % 4 == 1)
        run->options.files.list = NULL;
    if (run->seed % 4 == 2)
        run->options.source.grid = (fk_grid){1, 1, 0, 0};
    run->options.confined = run->seed & 4;
    if (path && run->seed % 32 >= 24)
        fk_release(&run->options.allocator,
                   fk_draft_flick(path, "draft.flick", &run->options, NULL));
    fk_book *book = path && run->seed % 32 >= 16
                        ? fk_load_assets(&path, 1, &run->options, &run->error)
                        : fk_load(path, &run->options, &run->error);
    insist(!files.open_count);
    shelf_free(&files);
    return book;
}

static const target targets[] = {
    {"png", "input.png", .load = load_png},
    {"bmp", "input.bmp", .load = load_file},
    {"gif", "input.gif", .load = load_file},
    {"webp", "input.webp", .load = load_webp},
    {"aseprite", "input.aseprite", .load = load_file},
    {"json", "atlas/input.json", .load = load_file},
    {"sparrow", "atlas/input.xml", .load = load_file},
    {"libgdx", "atlas/input.atlas", .load = load_file},
    {"godot", "godot/scenes/input.tscn", .load = load_file},
    {"jpeg", "input.jpg", .load = load_file},
    {"tiled", "tiled/input.tmx", .load = load_file},
    {"plist", "atlas/page.plist", .load = load_file},
    {"phaser", "atlas/input.json", .load = load_file},
    {"text", "atlas/page.txt", .load = load_file},
    {"flick", "flick/input.flick", .load = load_file},
    {"fkb", "input.fkb", .load = load_fkb},
    {"sheet", .load = load_sheet},
    {"names", .load = load_names},
    {"edit", .try_input = try_edits},
    {"palette", .try_input = try_palette},
    {"web", .try_input = try_web_image},
};

static void hear_warning(void *user, const char *message) {
    (void)user;
    check_message(message);
}

bool fuzz_target_run(const char *name, const uint8_t *bytes, size_t size) {
    ledger accounts = {0};
    trial run = {.bytes = malloc(FK_MAX(size, 1)),
                 .size = size,
                 .seed = libdeflate_crc32(0, bytes, size),
                 .options = {.files = shelf_files(fixtures()),
                             .allocator = ledger_allocator(&accounts),
                             .limits = limits,
                             .on_warning = hear_warning}};
    for (int i = 0; i < FK_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            run.target = &targets[i];
    insist(run.target && run.bytes);
    memcpy(run.bytes, bytes, size);

    fk_book *book = run.target->load ? run.target->load(&run) : NULL;
    bool accepted = run.target->load ? book != NULL : run.target->try_input(&run);
    free(run.bytes);
    if (book)
        exercise_book(book, run.seed);
    if (!accepted) {
        insist(run.error.status != FK_OK && run.error.status != FK_ERROR_MEMORY);
        check_message(run.error.message);
    }
    fk_book_free(book);
    insist(!accounts.held && !fixtures()->open_count && accounts.peak <= MOST_MEMORY);
    return accepted;
}
