/* What a JSON atlas can say of a book. It has one duration for each frame, a list of frames for
 * each clip, and a tag for those clips that play a run of frames in a regular way. */
#ifndef FK_EXPORT_JSON_PLAN_H
#define FK_EXPORT_JSON_PLAN_H

#include "export/writers.h"

typedef struct fk_json_frame {
    const char *name; /* unlike any other */
    int index;        /* among its page's frames */
    fk_time hold;     /* 0 if no clip shows it */
} fk_json_frame;

typedef struct fk_json_clip {
    int page; /* whose file lists it: the first, if it is split */
    bool split, tagged;
    fk_span tag; /* by `index` */
} fk_json_clip;

typedef struct fk_json_plan {
    fk_json_frame *frames; /* by drawing */
    fk_json_clip *clips;
} fk_json_plan;

/* Warns of all that is lost. False when memory runs out. */
bool fk_json_plan_make(fk_json_plan *plan, fk_shipment *shipment);

#endif
