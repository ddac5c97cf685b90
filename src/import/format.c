/* Telling a file's format, and reading it with that format's reader. */
#include "codecs/image.h"
#include "import/loader.h"
#include "system/path.h"

#include <string.h>

static const fk_format *const formats[] = {
#define FORMAT(name) &fk_format_##name,
#include "import/formats.def"
#undef FORMAT
};

const fk_format *fk_format_of_path(const char *path) {
    for (int i = 0; i < FK_COUNT(formats); i++)
        if (fk_path_has_extension(path, formats[i]->extensions))
            return formats[i];
    return fk_codec_of_path(path) ? &fk_format_image : NULL;
}

const char *fk_format_advice(const fk_file *file) {
    static const struct {
        const char *signature, *advice;
    } known[] = {{"8BPS", "it is a Photoshop document, so export it as a PNG"},
                 {"ASEF", "it is an Adobe palette, not an Aseprite file"},
                 {"PK\3\4", "it is a ZIP archive, so unpack it first"},
                 {"version https://git-lfs",
                  "it is only a pointer to a file in Git LFS, so run `git lfs pull`"}};
    for (int i = 0; i < FK_COUNT(known); i++) {
        size_t length = strlen(known[i].signature);
        if (file->size >= length && memcmp(file->bytes, known[i].signature, length) == 0)
            return known[i].advice;
    }
    return NULL;
}

const fk_format *fk_format_of(const fk_file *file) {
    for (int i = 0; i < FK_COUNT(formats); i++)
        if (formats[i]->recognise && formats[i]->recognise(file))
            return formats[i];
    return fk_format_advice(file) ? NULL : fk_format_of_path(file->path);
}

bool fk_format_recognises_utf16(const fk_format *format, const fk_file *file, bool *recognised) {
    *recognised = false;
    if (!file->size || !memchr(file->bytes, 0, file->size))
        return true;
    const fk_allocator *allocator = &file->context->options.allocator;
    uint8_t *bytes = fk_allocate(allocator, file->size, 1, &file->context->error);
    if (!bytes)
        return false;
    fk_file narrow = *file;
    narrow.bytes = bytes;
    narrow.size = 0;
    for (size_t i = 0; i < file->size; i++)
        if (file->bytes[i] && file->bytes[i] < 0xFE) /* FE and FF make the byte-order mark. */
            bytes[narrow.size++] = file->bytes[i];
    *recognised = format->recognise(&narrow);
    fk_release(allocator, bytes);
    return true;
}

bool fk_admit_text(fk_context *context, int64_t size) {
    long long limit = context->options.limits.text_bytes;
    return size <= limit || fk_fail(&context->error, FK_ERROR_LIMIT,
                                    "it is past the limit of %lld bytes for a text file", limit);
}

/* Returns the number of the line that the text ends on. */
static int copy_lines(char *copy, const char *text, size_t length) {
    int line = 1;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\r' && i + 1 < length && text[i + 1] == '\n')
            continue;
        *copy = (char)(text[i] == '\r' ? '\n' : text[i]);
        line += *copy++ == '\n';
    }
    return line;
}

char *fk_file_text(const fk_file *file) {
    fk_context *context = file->context;
    const char *text = (const char *)file->bytes;
    size_t length = file->size;
    if (!fk_admit_text(context, (int64_t)length))
        return NULL;
    size_t mark = fk_text_mark_length(text, length);
    if (mark) { /* An empty file may have no bytes to point into. */
        text += mark;
        length -= mark;
    }
    size_t valid = fk_text_valid_length(text, length);
    char *copy = fk_arena_take(&context->arena, valid + 1, 1);
    if (!copy)
        return NULL;
    int line = copy_lines(copy, text, valid);
    if (valid == length)
        return copy;
    context->at.line = line;
    fk_invalid(context, "the text is not UTF-8; save it again as UTF-8");
    return NULL;
}

static void fail_unknown_format(const fk_file *file) {
    fk_context *context = file->context;
    const char *cause = file->size ? fk_format_advice(file) : "it is empty";
    const char *message = context->error.message;
    fk_invalid(context, "%s; the known formats are %s", cause ? cause : "its format is unknown",
               fk_format_flick.name);
    for (int i = 1; i < FK_COUNT(formats); i++) {
        if (strcmp(formats[i]->name, formats[i - 1]->name) == 0)
            continue;
        if (formats[i] != &fk_format_image)
            fk_invalid(context, "%s, %s", message, formats[i]->name);
        else
            for (const fk_codec *const *codec = fk_codecs; *codec; codec++)
                fk_invalid(context, "%s, %s", message, (*codec)->name);
    }
}

static fk_document *read_as(const fk_file *file, bool image_only) {
    fk_context *context = file->context;
    const fk_format *format = file->size ? fk_format_of(file) : NULL;
    if (!format) {
        fail_unknown_format(file);
        return NULL;
    }
    fk_document *document = fk_document_create(context);
    bool ok = document &&
              (!image_only || format == &fk_format_image ||
               fk_invalid(context, "an image is needed here, and this is %s", format->name)) &&
              format->read(document, file);
    if (!ok)
        return NULL;
    context->at.line = 0;
    ok = document->frames.count || document->complete ||
         fk_invalid(context, "%s", format->if_empty ? format->if_empty : "it has no frames");
    return ok && fk_document_nest_tags(document) ? document : NULL;
}

fk_document *fk_read_open_file(const fk_file *file) {
    return read_as(file, false);
}

static const fk_document *open_and_read(fk_loader *loader, const char *path, bool image_only,
                                        const fk_source_options *options) {
    fk_file file;
    if (!fk_file_enter(loader, path, &file))
        return NULL;
    file.options = options;
    const fk_document *document = read_as(&file, image_only);
    fk_file_leave(&file, document != NULL);
    return document;
}

/* Tidying a path changes its meaning if ".." follows a link. And what one confined input has read,
 * another may not be allowed to. */
static const char *cache_key(fk_loader *loader, const char *path) {
    const char *key = fk_path_tidy(&loader->context.arena, path);
    if (key && loader->on_disk && strstr(path, "..")) {
        const char *meant = fk_file_identity(loader, path), *tidied = fk_file_identity(loader, key);
        key = !meant || !tidied ? NULL : strcmp(meant, tidied) == 0 ? key : path;
    }
    if (!key || !loader->context.options.confined)
        return key;
    return fk_arena_print(&loader->context.arena, "%s//%s", loader->root, key);
}

static const fk_document *read_once(fk_loader *loader, const char *path, bool image_only) {
    fk_arena *arena = &loader->context.arena;
    const char *key = cache_key(loader, path);
    int known = fk_names_find(&loader->document_paths, key);
    if (!key || known != FK_NONE)
        return key ? loader->documents.items[known] : NULL;
    const fk_document *document = open_and_read(loader, path, image_only, &(fk_source_options){0});
    bool kept = document &&
                fk_names_set(&loader->document_paths, arena, key, loader->documents.count) &&
                FK_PUSH(arena, &loader->documents, document);
    return kept ? document : NULL;
}

/* Another choice of layers gives other pictures. So the file is then read again, and that counts
 * against the limits. */
const fk_document *fk_read_file(fk_loader *loader, const char *path,
                                const fk_source_options *options) {
    if (!options->layer_count)
        return read_once(loader, path, false);
    fk_context *context = &loader->context;
    size_t before = context->arena.taken;
    const fk_document *document = open_and_read(loader, path, false, options);
    bool ok = document && fk_context_spend(context, (int64_t)(context->arena.taken - before));
    return ok ? document : NULL;
}

const fk_document *fk_read_image(fk_loader *loader, const char *path) {
    const fk_document *document = read_once(loader, path, true);
    if (!document || !document->complete)
        return document;
    fk_invalid(&loader->context, "an image is needed, and '%s' is not an image", path);
    return NULL;
}

const char *fk_confinement_note(const fk_context *context) {
    return context->options.confined ? ", within the folder that this load is confined to" : "";
}

static const char *find_file(const fk_file *file, const char *stated, const char *last_resort) {
    fk_context *context = file->context;
    fk_arena *arena = &context->arena;
    const char *tries[] = {
        *stated && !fk_path_is_absolute(stated) ? fk_path_beside(arena, file->path, stated) : NULL,
        *fk_path_base(stated) ? fk_path_beside(arena, file->path, fk_path_base(stated)) : NULL,
        last_resort};
    for (int i = 0; i < FK_COUNT(tries) && !fk_context_is_exhausted(context); i++) {
        if (!tries[i] || !fk_file_exists(file->loader, tries[i]))
            continue;
        if (!*stated)
            fk_context_warn(context, FK_WARNING_GUESS, "it names no image, so '%s' is used",
                            tries[i]);
        else if (i)
            fk_context_warn(context, FK_WARNING_GUESS, "its %s '%s' is not there, so '%s' is used",
                            last_resort ? "image" : "file", stated, tries[i]);
        return tries[i];
    }
    return NULL;
}

const char *fk_find_named_file(const fk_file *file, const char *stated) {
    return *stated ? find_file(file, stated, NULL) : NULL;
}

static fk_image *read_found_image(const fk_file *file, const char *path, const char *wanted) {
    fk_context *context = file->context;
    if (!path && !fk_context_is_exhausted(context))
        fk_fail(&context->error, FK_ERROR_FILE, "its image '%s' is not there%s", wanted,
                fk_confinement_note(context));
    const fk_document *document = path ? fk_read_image(file->loader, path) : NULL;
    return document ? document->frames.items[0]->image : NULL;
}

fk_image *fk_read_named_image(const fk_file *file, const char *stated) {
    return read_found_image(file, fk_find_named_file(file, stated), stated);
}

fk_image *fk_read_page_image(const fk_file *atlas, const char *stated) {
    const char *stem = fk_path_stem(&atlas->context->arena, atlas->path);
    const char *own = stem ? fk_context_print(atlas->context, "%s.png", stem) : NULL;
    stated = stated ? stated : "";
    return own ? read_found_image(atlas, find_file(atlas, stated, own), *stated ? stated : own)
               : NULL;
}
