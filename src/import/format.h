/* The formats that can be read. A new one is a file that defines an fk_format, and a row in
 * formats.def. */
#ifndef FK_IMPORT_FORMAT_H
#define FK_IMPORT_FORMAT_H

#include "document/source.h"

/* The bytes last only while the file is being read, and have no NUL after them. */
typedef struct fk_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} fk_file;

typedef struct fk_format {
    const char *name;       /* for messages: "PNG" */
    const char *extensions; /* "png apng": tried when no format recognises the content */
    bool is_image;          /* may be a frame in a folder, or an atlas's page */
    bool is_text;           /* so the limit for text applies before it is read */
    bool can_measure;       /* heeds `loader->measuring`; otherwise a rehearsal decodes it */
    bool (*recognise)(const fk_file *file);
    bool (*read)(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                 fk_source *source);
} fk_format;

#define FORMAT(name) extern const fk_format fk_format_##name;
#include "import/formats.def"
#undef FORMAT

/* By content, else by extension. NULL if there is none. */
const fk_format *fk_format_of(const fk_file *file);
const fk_format *fk_format_of_path(const char *path);

/* Fails with a list of the formats that are known. */
bool fk_format_fail_unknown(fk_loader *loader, const fk_file *file);

/* For a file in a folder that has no known format: warns if its name is that of a finished image.
 */
void fk_format_pass_over(fk_loader *loader, const char *path);

/* Fails past the limit for a text file. */
bool fk_loader_admit_text(fk_loader *loader, int64_t size);

/* The file as text in the loader's arena: NUL-ended, with no byte-order mark, and with "\n" for
 * every line end. NULL if it is not UTF-8 or is past the limit. */
char *fk_file_text(fk_loader *loader, const fk_file *file);

/* The image that an atlas names for a page, decoded once however often it is asked for. `stated`
 * may be NULL, and is often wrong: its base name, and then the atlas's own name with ".png", are
 * tried after it, with a warning. Do not change the pixels. NULL on failure. */
fk_image *fk_loader_page_image(fk_loader *loader, const fk_file *atlas, const char *stated);

#endif
