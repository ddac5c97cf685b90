/* All that the reader of a format needs. A new format is a file that defines an fk_format, and a
 * row in formats.def. */
#ifndef FK_IMPORT_FORMAT_H
#define FK_IMPORT_FORMAT_H

#include "document/document.h"

typedef struct fk_loader fk_loader;

/* The bytes last only while the file is being read, and have no NUL after them. */
typedef struct fk_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    fk_loader *loader;
    fk_context *context;
    const fk_source_options *options;
    bool stays_open;   /* until the load ends */
    fk_location outer; /* what fk_file_leave goes back to */
} fk_file;

typedef struct fk_format {
    const char *name;       /* for messages: "Aseprite" */
    const char *extensions; /* "aseprite ase"; tried when no format recognises the content */
    bool is_text;           /* so the limit for text applies before it is read */
    bool comes_last;        /* in a folder, since version 1.0.0 passed over such files */
    const char *if_empty;   /* what is said of a file that holds no animation; may be NULL */
    bool (*recognise)(const fk_file *file); /* may be NULL */
    bool (*read)(fk_document *document, const fk_file *file);
} fk_format;

#define FORMAT(name) extern const fk_format fk_format_##name;
#include "import/formats.def"
#undef FORMAT

/* The first goes by the content, and then by the extension. They give NULL if there is none. */
const fk_format *fk_format_of(const fk_file *file);
const fk_format *fk_format_of_path(const char *path);

/* Finds whether the file is of this text format, but in UTF-16. Fails if memory runs out. */
bool fk_format_recognises_utf16(const fk_format *format, const fk_file *file, bool *recognised);

/* What to do about a file that is often mistaken for one that can be read, or NULL. */
const char *fk_format_advice(const fk_file *file);

/* The codec that a path's extension suggests, or NULL. */
const struct fk_codec *fk_codec_of_path(const char *path);

/* As fk_images_add, for pixels that are in the file. It may be opened again to decode them. It then
 * has the same size, but another program may have changed its bytes. */
typedef bool fk_file_decoder(const fk_file *file, void *data, uint8_t *const *pixels);
fk_image *fk_file_images(const fk_file *file, int width, int height, int count,
                         fk_file_decoder *decode, void *data);

/* The image that an atlas names for a page. `stated` may be NULL, and is often wrong. Its base
 * name, and then the atlas's own name with ".png", are tried after it, with a warning. */
fk_image *fk_read_page_image(const fk_file *atlas, const char *stated);

/* For a file that names many others. These try the stated path, and then its base name with a
 * warning. The first gives NULL if there is no such file, and the second then fails. */
const char *fk_find_named_file(const fk_file *file, const char *stated);
fk_image *fk_read_named_image(const fk_file *file, const char *stated);

/* Whether the path is of an image format that version 1.0.0 ignored in a folder. */
bool fk_image_comes_last(const char *path);

/* What to add to "is not there", since a confined load cannot tell. It may be "". */
const char *fk_confinement_note(const fk_context *context);

/* Fails past the limit for a text file. */
bool fk_admit_text(fk_context *context, int64_t size);

/* The file as text in the context's arena, with a NUL at its end, no byte-order mark, and "\n" for
 * every line end. It gives NULL if the file is not UTF-8 or is past the limit. */
char *fk_file_text(const fk_file *file);

/* Makes clips from names, so that walk1, walk2 and walk10 are the clip "walk", unless a tag has
 * that name. A pose, and frames whose number is not last, make late clips. If `digits` is not 0,
 * any digits before the last so many belong to the clip's name. */
bool fk_tag_sequences(fk_document *document, int digits);

#endif
