/* Reaching files and folders, on the disk or through the caller's fk_files. */
#ifndef FK_IMPORT_FILES_H
#define FK_IMPORT_FILES_H

#include "import/format.h"

/* Fails with FK_ERROR_FILE if it is not there. The message does not name the file. */
bool fk_file_open(fk_loader *loader, const char *path, fk_file *file);
bool fk_file_open_standard_input(fk_loader *loader, fk_file *file);
void fk_file_close(fk_loader *loader, fk_file *file);

bool fk_file_exists(fk_loader *loader, const char *path);

bool fk_loader_can_list(const fk_loader *loader);

/* The names in a folder, in natural order and without hidden ones. What is not a folder is no
 * failure: it leaves `*is_folder` false. */
bool fk_folder_list(fk_loader *loader, const char *path, fk_listing *names, bool *is_folder);

#endif
