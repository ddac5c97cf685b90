/* The files under asm/, which cmake/Embed.cmake puts into the library. */
#ifndef FK_EXPORT_RETRO_ASM_FILES_H
#define FK_EXPORT_RETRO_ASM_FILES_H

#include <flickbook/base.h>

typedef struct fk_asm_file {
    const char *path; /* "nes/demo.s" */
    const uint8_t *bytes;
    size_t size;
} fk_asm_file;

/* Ended by one with no path. */
extern const fk_asm_file fk_asm_files[];

#endif
