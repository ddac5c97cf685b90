/* The files that a packed book can be written as. */
#ifndef FK_EXPORT_WRITERS_H
#define FK_EXPORT_WRITERS_H

#include "import/gather.h"
#include "system/output.h"

/* The files of one pack, on their way to the disk. */
typedef struct fk_shipment {
    const fk_book *book;
    const char *path; /* of the main file */
    const char *stem; /* the same without its extension */
    const fk_pack_options *options;
    const fk_gathering *inputs;
    fk_outputs outputs;
    fk_arena *arena; /* sets the error when it runs out */
    fk_listing written;
    int64_t bytes;
} fk_shipment;

/* Stages a file, unless it is an input, and frees `content`. A NULL path is taken for a failure
 * that has been reported already. */
bool fk_shipment_add(fk_shipment *shipment, const char *path, fk_buffer *content);

bool fk_ship_c(fk_shipment *shipment);
bool fk_ship_json(fk_shipment *shipment);

/* Whether fk_ship_json wrote this file. */
bool fk_json_is_packed(const fk_file *file);

#endif
