/* Tells the user what a target cannot hold. A native writer warns of each loss at once. For the
 * others, the losses are gathered and given as one warning when the files are complete. */
#ifndef FK_EXPORT_LOSSES_H
#define FK_EXPORT_LOSSES_H

#include "export/writer.h"

/* Notes that the target cannot hold `what`, if `is_lost` says so for any clip. The text must last
 * for the export. */
void fk_export_warn_of_loss(fk_export *job, const char *what,
                            bool (*is_lost)(const void *user, int clip), const void *user);

/* The same for each feature of the job's book that the writer does not keep. */
void fk_export_warn_of_features(fk_export *job);

/* The same for what baking drops from `source`, which is the book as it was loaded. */
void fk_export_warn_of_baking(fk_export *job, const fk_book *source);

/* Gives the one warning. It fails if memory has run out for the losses. */
bool fk_export_report_losses(fk_export *job);

#endif
