#include "import/gather.h"

#include "document/draft.h"
#include "import/assets.h"
#include "import/read.h"
#include "system/disk.h"
#include "system/path.h"

#include <string.h>

typedef struct gatherer {
    fk_gathering *out;
    fk_arena *arena;
    const fk_load_options *load;
    bool on_disk, starved;
    const char *output; /* its identity */
    fk_asset_set *inputs;
    int input_count, asset_count, assets_done;
    fk_names claimed;       /* the identities of files that another has read */
    const fk_asset *reader; /* the one being loaded */
} gatherer;

const char *fk_file_identity(fk_arena *arena, const char *path, bool on_disk) {
    const char *resolved = on_disk ? fk_disk_resolve(arena, path) : NULL;
    return resolved ? resolved : fk_path_tidy(arena, path);
}

static const char *identify(gatherer *g, const char *path) {
    const char *identity = fk_file_identity(g->arena, path, g->on_disk);
    g->starved |= !identity || g->arena->error->status == FK_ERROR_MEMORY;
    return identity ? identity : "";
}

static void note_read(gatherer *g, const char *path, const char *identity) {
    if (fk_names_find(&g->out->identities, identity) != FK_NONE)
        return;
    if (g->load->on_file)
        g->load->on_file(g->load->user, path);
    const char *copy = fk_arena_text(g->arena, path, strlen(path));
    g->starved |= !copy || !FK_PUSH(g->arena, &g->out->read, copy) ||
                  !fk_names_set(&g->out->identities, g->arena, identity, 0);
}

static void hear_of_file(void *user, const char *path) {
    gatherer *g = user;
    const char *identity = identify(g, path);
    if (g->reader->kind != FK_ASSET_OUTPUT)
        note_read(g, path, identity);
    if (g->reader->kind < FK_ASSET_IMAGE && strcmp(path, g->reader->path) != 0)
        g->starved |= !fk_names_set(&g->claimed, g->arena, identity, 0);
}

static void hear_warning(void *user, const char *message) {
    const gatherer *g = user;
    if (g->load->on_warning && (!g->reader || g->reader->kind != FK_ASSET_OUTPUT))
        g->load->on_warning(g->load->user, message);
}

/* Of the options given for a whole folder, each file takes those that can apply to it. */
static fk_load_options options_for(gatherer *g, const fk_asset *asset) {
    fk_load_options options = *g->load;
    options.on_file = hear_of_file;
    options.on_warning = hear_warning;
    options.on_warning_kind = NULL;
    options.user = g;
    if (g->input_count > 1 && options.source.guess == FK_GUESS_LONE_IMAGE)
        options.source.guess = FK_GUESS_NEVER;
    if (asset->name && asset->kind == FK_ASSET_DOCUMENT) {
        options.source.grid = (fk_grid){0};
        if (fk_format_of_path(asset->path) != &fk_format_aseprite)
            options.source.layer_count = 0;
    } else if (asset->name) {
        options.source = (fk_source_options){0};
    }
    return options;
}

static bool keep(gatherer *g, fk_book *book) {
    if (book && !FK_PUSH(g->arena, &g->out->books, book)) {
        fk_book_free(book);
        return false;
    }
    return book != NULL;
}

/* It is loaded only to learn which pages are its own, so it does not matter if it is damaged. */
static void pass_over_output(gatherer *g, const fk_asset *asset) {
    fk_load_options options = options_for(g, asset);
    fk_error error = {0};
    if (fk_format_of_path(asset->path) != &fk_format_fkb)
        fk_book_free(fk_load(asset->path, &options, &error));
    g->starved |= error.status == FK_ERROR_MEMORY;
}

static bool is_claimed(gatherer *g, const fk_asset *asset) {
    return g->claimed.count && fk_names_find(&g->claimed, identify(g, asset->path)) != FK_NONE;
}

static bool load_asset(gatherer *g, fk_asset *asset) {
    g->reader = asset;
    fk_pack_progress(g->out->options, "reading", g->assets_done++, g->asset_count);
    if (is_claimed(g, asset)) {
        if (!asset->name)
            fk_warn(g->load, FK_WARNING_SKIPPED,
                    "%s: another input reads it, so it is not packed twice", asset->path);
        asset->kind = FK_ASSET_OTHER;
    } else if (asset->kind == FK_ASSET_OUTPUT) {
        pass_over_output(g, asset);
    } else {
        fk_load_options options = options_for(g, asset);
        fk_book *book = fk_load(asset->path, &options, g->arena->error);
        asset->book = book;
        return keep(g, book);
    }
    return true;
}

static bool load_kind(gatherer *g, fk_asset_kind kind) {
    for (const fk_asset_set *input = g->inputs; input < g->inputs + g->input_count; input++)
        for (int i = 0; i < input->assets.count; i++)
            if (input->assets.items[i].kind == kind && !load_asset(g, &input->assets.items[i]))
                return false;
    return true;
}

/* As in any folder of frames, but that an animated image plays as often as it says. */
static bool add_frames(fk_loader *loader, fk_source *source, const fk_asset *asset) {
    enum { MOST_PLAYS = 255 };
    const fk_source *image = fk_read_image(loader, asset->path);
    if (!image)
        return false;
    int first = source->frames.count, count = image->frames.count;
    for (int i = 0; i < count; i++) {
        fk_frame frame = image->frames.items[i];
        frame.drawing.name =
            count > 1 ? fk_loader_print(loader, "%s/%d", asset->name, i) : asset->name;
        if (!frame.drawing.name || !fk_source_add_frame(loader, source, frame))
            return false;
    }
    fk_span span = {.first = first, .last = first + count - 1, .passes = image->plays};
    return count == 1 || !span.passes || span.passes > MOST_PLAYS ||
           fk_source_add_tag(loader, source, (fk_tag){.name = asset->name, .span = span});
}

/* The images of a folder that no other file has read. */
typedef struct leftovers {
    gatherer *g;
    const fk_asset_set *input;
} leftovers;

static bool add_leftovers(fk_loader *loader, fk_source *source, const leftovers *images) {
    gatherer *g = images->g;
    for (int i = 0; i < images->input->assets.count; i++) {
        const fk_asset *asset = &images->input->assets.items[i];
        if (asset->kind != FK_ASSET_FRAME)
            continue;
        g->reader = asset;
        if (!loader->measuring)
            fk_pack_progress(g->out->options, "reading", g->assets_done++, g->asset_count);
        if (!is_claimed(g, asset) && !add_frames(loader, source, asset))
            return false;
    }
    return true;
}

static bool measure_leftovers(fk_loader *loader, const void *input) {
    const leftovers *images = input;
    fk_source source = {0};
    fk_location outside = fk_loader_enter(loader, images->input->path);
    return fk_loader_leave(loader, outside,
                           add_leftovers(loader, &source, images) &&
                               fk_stock_measure(loader, &source, &loader->options.source));
}

/* Leaves `*book` NULL if no images are left over. Beside other things, they have no clip `all`. */
static bool build_frames(fk_loader *loader, const leftovers *images, bool mixed, fk_book **book) {
    const gatherer *g = images->g;
    fk_source source = {.loose = true, .group_by_name = true};
    if (!add_leftovers(loader, &source, images))
        return false;
    if (!source.frames.count)
        return mixed || g->input_count > 1 ||
               fk_loader_fail(loader, "the folder has nothing to pack");
    fk_source_options options = g->load->source;
    options.layer_count = mixed ? 0 : options.layer_count;
    fk_draft draft = {.loader = loader};
    fk_stock *stock = fk_draft_add_source(&draft, &source, &options);
    return stock && (mixed || fk_draft_add_defaults(&draft, stock)) &&
           (*book = fk_draft_build(&draft));
}

static bool add_part(gatherer *g, const fk_book *book, const char *prefix, const char *path) {
    fk_part part = {book, prefix, fk_arena_text(g->arena, path, strlen(path))};
    return part.prefix && part.origin && FK_PUSH(g->arena, &g->out->parts, part);
}

static bool add_loose_part(gatherer *g, const fk_asset_set *input, const char *prefix, bool mixed) {
    fk_load_options options = options_for(g, &(fk_asset){.kind = FK_ASSET_FRAME});
    fk_loader loader;
    fk_book *book = NULL;
    bool ok = fk_loader_start(&loader, &options);
    leftovers images = {g, input};
    loader.on_disk = g->on_disk;
    loader.measure = measure_leftovers;
    loader.input = &images;
    fk_location outside = fk_loader_enter(&loader, input->path);
    ok = ok && (loader.root = fk_path_tidy(&loader.arena, input->path)) &&
         build_frames(&loader, &images, mixed, &book);
    if (!fk_loader_leave(&loader, outside, ok))
        *g->arena->error = loader.error;
    fk_loader_finish(&loader);
    return ok && (!book || (keep(g, book) && add_part(g, book, prefix, input->path)));
}

/* "hero/hero.flick" gives "hero/", since "hero/hero/" says no more. */
static const char *prefix_within(gatherer *g, const char *outer, const char *name) {
    const char *base = fk_path_base(name);
    char *folder = fk_arena_print(g->arena, "/%s%.*s", outer, (int)(base - name), name);
    char *echo = fk_arena_print(g->arena, "/%s/", base);
    if (!folder || !echo)
        return NULL;
    size_t length = strlen(folder), tail = strlen(echo);
    bool repeats = length >= tail && strcmp(folder + length - tail, echo) == 0;
    return repeats ? folder + 1 : fk_arena_print(g->arena, "%s%s/", outer, name);
}

static bool add_parts(gatherer *g, const fk_asset_set *input) {
    bool named = g->input_count > 1 && *input->name;
    const char *prefix = named ? fk_arena_print(g->arena, "%s/", input->name) : "";
    int before = g->out->parts.count;
    for (int i = 0; prefix && i < input->assets.count; i++) {
        const fk_asset *asset = &input->assets.items[i];
        if (asset->kind == FK_ASSET_OUTPUT && !is_claimed(g, asset) &&
            strcmp(identify(g, asset->path), g->output) != 0)
            fk_warn(g->load, FK_WARNING_SKIPPED,
                    "%s: left out, as it is packed already; name it as an input to take it in",
                    asset->path);
        if (asset->kind == FK_ASSET_OTHER && !is_claimed(g, asset))
            note_read(g, asset->path, identify(g, asset->path));
        if (asset->book &&
            !add_part(g, asset->book, asset->name ? prefix_within(g, prefix, asset->name) : prefix,
                      asset->path))
            return false;
    }
    return prefix &&
           (!input->is_folder || add_loose_part(g, input, prefix, g->out->parts.count > before));
}

static bool find_assets(gatherer *g, fk_loader *scout, const char *const *paths) {
    scout->on_disk = g->on_disk;
    for (int i = 0; i < g->input_count; i++) {
        if (!fk_assets_find(scout, paths[i], &g->inputs[i]))
            return false;
    }
    const fk_source_options *source = &g->load->source;
    bool are_sheets = source->grid.cell_width || source->guess == FK_GUESS_ALWAYS;
    return are_sheets || fk_assets_join_frames(&scout->arena, g->inputs, &g->input_count);
}

static void count_assets(gatherer *g) {
    for (const fk_asset_set *input = g->inputs; input < g->inputs + g->input_count; input++)
        for (int i = 0; i < input->assets.count; i++)
            g->asset_count += input->assets.items[i].kind != FK_ASSET_OTHER;
}

bool fk_gather(fk_gathering *gathering, const char *const *inputs, int count, const char *output) {
    const fk_load_options *load = &gathering->options->load;
    fk_error *error = gathering->arena.error;
    gatherer g = {.out = gathering,
                  .arena = &gathering->arena,
                  .load = load,
                  .on_disk = !load->files.open,
                  .inputs = fk_arena_take(&gathering->arena, (size_t)count, sizeof(fk_asset_set)),
                  .input_count = count};
    if (!g.inputs)
        return false;
    g.output = identify(&g, output);

    fk_load_options quiet = *load;
    quiet.on_file = NULL;
    fk_loader scout;
    bool ok = fk_loader_start(&scout, &quiet) && find_assets(&g, &scout, inputs);
    if (ok)
        count_assets(&g);
    else
        *error = scout.error;
    for (fk_asset_kind kind = 0; ok && kind < FK_ASSET_FRAME; kind++)
        ok = load_kind(&g, kind);
    for (int i = 0; ok && i < g.input_count; i++)
        ok = add_parts(&g, &g.inputs[i]);
    fk_loader_finish(&scout);
    if (g.starved)
        return fk_fail_memory(error);
    return ok && (gathering->parts.count ||
                  fk_fail(error, FK_ERROR_INVALID, "the inputs have nothing to pack"));
}

void fk_gathering_drop_books(fk_gathering *gathering) {
    while (gathering->books.count)
        fk_book_free(gathering->books.items[--gathering->books.count]);
}

void fk_gathering_free(fk_gathering *gathering) {
    fk_gathering_drop_books(gathering);
    fk_arena_free(&gathering->arena);
}
