/* Clips from names: walk1, walk2 and walk10 are the clip "walk". */
#ifndef FK_DOCUMENT_SEQUENCES_H
#define FK_DOCUMENT_SEQUENCES_H

#include "document/source.h"

/* Adds a tag for each sequence whose name no tag has yet, in the order that they first appear. */
bool fk_source_tag_sequences(fk_loader *loader, fk_source *source);

#endif
