#include "editor/model/art.h"

#include "system/path.h"

#include <string.h>

static void hear_warning(void *user, const char *message) {
    art_store *store = user;
    fk_arena *arena = &store->loader.context.arena;
    const char *copy = fk_arena_text(arena, message, strlen(message));
    if (copy)
        (void)FK_PUSH(arena, &store->warnings, copy);
}

static void hear_file(void *user, const char *path) {
    art_store *store = user;
    store->file_count++;
    (void)fk_watch_add(store->watch, path);
}

art_store *art_store_create(const char *flick, const fk_load_options *options, fk_watch *watch,
                            fk_error *error) {
    art_store *store = fk_allocate(NULL, 1, sizeof *store, error);
    if (!store)
        return NULL;
    *store = (art_store){.watch = watch, .users = 1};
    fk_loader_start(&store->loader, &(fk_load_options){.limits = options->limits,
                                                       .confined = options->confined,
                                                       .on_warning = hear_warning,
                                                       .on_file = hear_file,
                                                       .user = store});
    if (fk_loader_begin_input(&store->loader, flick, false))
        return store;
    fk_loader_finish(&store->loader, NULL, error);
    fk_release(NULL, store);
    return NULL;
}

void art_store_release(art_store *store) {
    if (!store || --store->users)
        return;
    fk_loader_finish(&store->loader, NULL, NULL);
    fk_release(NULL, store);
}

static const fk_document *read_afresh(art_store *store, const char *borrowed_path, const char *key,
                                      const fk_source_options *options) {
    fk_loader *loader = &store->loader;
    fk_arena *arena = &loader->context.arena;
    const char *path = fk_arena_print(arena, "%s", borrowed_path);
    fk_source_options *own = fk_arena_copy(arena, options, 1, sizeof *own);
    const char **layers = fk_arena_take(arena, (size_t)options->layer_count + 1, sizeof *layers);
    if (!path || !own || !layers || !(key = fk_arena_print(arena, "%s", key)))
        return NULL;
    own->layers = layers;
    own->prefix = NULL;
    for (int i = 0; i < options->layer_count; i++)
        if (!(layers[i] = fk_arena_print(arena, "%s", options->layers[i])))
            return NULL;
    fk_document *loose;
    if (!fk_read_loose(loader, path, false, &loose))
        return NULL;
    const fk_document *read = loose ? loose : fk_read_file(loader, path, own);
    bool ok = read && fk_names_set(&store->keys, arena, key, store->documents.count) &&
              FK_PUSH(arena, &store->documents, read);
    return ok ? read : NULL;
}

/* The store's failure becomes the borrower's, and the store can be used again. */
static void *fail_from_store(art_loan *loan) {
    fk_context *from = &loan->store->loader.context;
    loan->context->error = from->error;
    loan->context->located = from->located;
    from->error.status = FK_OK;
    from->located = false;
    return NULL;
}

static fk_image *own_image(art_loan *loan, fk_image *original) {
    fk_context *context = loan->context;
    const char *address = fk_arena_print(&context->arena, "%p", (void *)original);
    int known = fk_names_find(&loan->originals, address);
    if (!address || known != FK_NONE)
        return address ? loan->images.items[known] : NULL;
    if (!fk_image_load(&loan->store->loader.context, original))
        return fail_from_store(loan);
    fk_image *image = fk_images_add(context, original->width, original->height, 1, NULL, NULL);
    if (!image || !fk_names_set(&loan->originals, &context->arena, address, loan->images.count) ||
        !FK_PUSH(&context->arena, &loan->images, image))
        return NULL;
    image->name = original->name;
    image->grid = original->grid;
    image->pixels = original->pixels;
    return image;
}

/* The copy that a key makes is kept in the store too. The borrower then finds it ready. */
static bool lend_keyed(art_loan *loan, fk_image *original, fk_image *image,
                       const fk_source_options *options) {
    fk_context *stored = &loan->store->loader.context;
    const fk_filter *filter = fk_key_filter(loan->context, options->key, options->tolerance);
    fk_image *copy = filter ? fk_image_filtered(loan->context, image, filter) : NULL;
    if (!copy)
        return false;
    if (fk_names_find(&original->copy_names, filter->name) == FK_NONE)
        filter = fk_key_filter(stored, options->key, options->tolerance);
    fk_image *kept = filter ? fk_image_filtered(stored, original, filter) : NULL;
    if (!kept || !fk_image_load(stored, kept))
        return fail_from_store(loan) != NULL;
    copy->pixels = kept->pixels;
    return true;
}

static const fk_document *lend(art_loan *loan, const fk_document *read,
                               const fk_source_options *options) {
    fk_arena *arena = &loan->context->arena;
    size_t count = (size_t)read->frames.count;
    fk_document *copy = fk_arena_copy(arena, read, 1, sizeof *copy);
    fk_frame *frames = fk_arena_take(arena, count + 1, sizeof *frames);
    if (!copy || !frames ||
        !(copy->frames.items = fk_arena_take(arena, count + 1, sizeof(fk_frame *))))
        return NULL;
    copy->context = loan->context;
    fk_image *original = NULL, *image = NULL;
    for (size_t i = 0; i < count; i++) {
        frames[i] = *read->frames.items[i];
        if (frames[i].image != original) {
            original = frames[i].image;
            if (!(image = own_image(loan, original)) ||
                (options->keyed && !lend_keyed(loan, original, image, options)))
                return NULL;
        }
        frames[i].image = image;
        copy->frames.items[i] = &frames[i];
    }
    return copy;
}

const fk_document *art_loan_read(art_loan *loan, const char *written,
                                 const fk_source_options *options) {
    fk_arena *arena = &loan->context->arena;
    art_store *store = loan->store;
    const char *path = fk_path_beside(arena, loan->context->at.path, written), *key = path;
    for (int i = 0; key && i < options->layer_count; i++)
        key = fk_arena_print(arena, "%s\n%s", key, options->layers[i]);
    if (!key)
        return NULL;
    int known = fk_names_find(&store->keys, key);
    const fk_document *read =
        known == FK_NONE ? read_afresh(store, path, key, options) : store->documents.items[known];
    return read ? lend(loan, read, options) : fail_from_store(loan);
}
