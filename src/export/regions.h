/* The entries of an atlas whose engine makes an animation from numbered frames of one name, and
 * plays them at one rate. A frame that is held longer is listed several times. */
#ifndef FK_EXPORT_REGIONS_H
#define FK_EXPORT_REGIONS_H

#include "export/fixed_rate.h"
#include "export/writer.h"

typedef struct fk_region {
    const char *name; /* of the clip, or of a drawing that no clip shows */
    const fk_drawing *drawing;
    const fk_clip *clip; /* NULL for such a drawing */
    fk_fixed_rate rate;
    int index;
} fk_region;

typedef struct fk_regions {
    FK_LIST(fk_region) list;
} fk_regions;

/* Lists the regions clip by clip. Faults in names become '_', and the names stay unique. It fails
 * if memory runs out. */
bool fk_list_regions(fk_export *job, fk_name_fault *fault, fk_regions *regions);

#endif
