#include "import/format.h"

#include "base/text.h"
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
    return NULL;
}

/* What is often found in an asset folder, or under the name of an asset, and cannot be read. */
static const char *advice_on_stranger(const fk_file *file) {
    static const struct {
        const char *signature, *advice;
    } strangers[] = {
        {"\xFF\xD8\xFF", "it is a JPEG image, so save it as a PNG"},
        {"8BPS", "it is a Photoshop document, so export it as a PNG"},
        {"ASEF", "it is an Adobe palette, not an Aseprite file"},
        {"PK\3\4", "it is a ZIP archive, so unpack it first"},
        {"version https://git-lfs", "it only stands for a file in Git LFS, so run `git lfs pull`"}};
    for (int i = 0; i < FK_COUNT(strangers); i++) {
        size_t length = strlen(strangers[i].signature);
        if (file->size >= length && memcmp(file->bytes, strangers[i].signature, length) == 0)
            return strangers[i].advice;
    }
    return NULL;
}

const fk_format *fk_format_of(const fk_file *file) {
    for (int i = 0; i < FK_COUNT(formats); i++)
        if (formats[i]->recognise && formats[i]->recognise(file))
            return formats[i];
    return advice_on_stranger(file) ? NULL : fk_format_of_path(file->path);
}

bool fk_format_fail_unknown(fk_loader *loader, const fk_file *file) {
    fk_error *error = &loader->error;
    const char *cause = file->size ? advice_on_stranger(file) : "it is empty";
    fk_loader_fail(loader, "%s; the known formats are %s", cause ? cause : "its format is unknown",
                   formats[0]->name);
    for (int i = 1; i < FK_COUNT(formats); i++)
        fk_loader_fail(loader, "%s, %s", error->message, formats[i]->name);
    return false;
}

void fk_format_pass_over(fk_loader *loader, const char *path) {
    if (!fk_path_has_extension(path, "jpg jpeg tga tif tiff qoi avif jxl pcx dds"))
        return;
    fk_location outer = fk_loader_enter(loader, path);
    fk_loader_warn(loader, "left out, as its format is not read; save it as a PNG");
    fk_loader_leave(loader, outer, true);
}

bool fk_loader_admit_text(fk_loader *loader, int64_t size) {
    long long limit = loader->options.limits.text_bytes;
    return size <= limit || fk_fail(&loader->error, FK_ERROR_LIMIT,
                                    "past the limit of %lld bytes for a text file", limit);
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

char *fk_file_text(fk_loader *loader, const fk_file *file) {
    const char *text = (const char *)file->bytes;
    size_t length = file->size;
    if (!fk_loader_admit_text(loader, (int64_t)length))
        return NULL;
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        length -= 3;
    }
    size_t valid = fk_text_valid_length(text, length);
    char *copy = fk_arena_take(&loader->arena, valid + 1, 1);
    if (!copy)
        return NULL;
    int line = copy_lines(copy, text, valid);
    if (valid == length)
        return copy;
    loader->line = line;
    fk_loader_fail(loader, "the text is not UTF-8; save it again with that encoding");
    return NULL;
}
