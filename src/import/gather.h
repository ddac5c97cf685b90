/* Finds what there is to pack among some files and folders, and loads it. */
#ifndef FK_IMPORT_GATHER_H
#define FK_IMPORT_GATHER_H

#include "import/files.h"
#include "pack/pack.h"

typedef struct fk_gathering {
    fk_arena arena; /* sets the error when it runs out */
    const fk_pack_options *options;
    FK_LIST(fk_part) parts;
    FK_LIST(fk_book *) books;
    fk_listing read;     /* the files and folders that the parts depend on */
    fk_names identities; /* of the same, by fk_file_identity */
} fk_gathering;

/* `output` is where the result will go. Free the gathering even if this fails. */
bool fk_gather(fk_gathering *gathering, const char *const *inputs, int count, const char *output);
void fk_gathering_free(fk_gathering *gathering);

/* Frees the parts' books early, once they are packed. */
void fk_gathering_drop_books(fk_gathering *gathering);

/* One spelling for all the paths to a file. NULL when memory runs out. */
const char *fk_file_identity(fk_arena *arena, const char *path, bool on_disk);

#endif
