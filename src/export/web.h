/* What the writers for browsers share. */
#ifndef FK_EXPORT_WEB_H
#define FK_EXPORT_WEB_H

#include "export/literal.h"
#include "export/writer.h"

/* As fk_export_page_name, with the characters that mean something in a URL escaped. */
const char *fk_export_page_url(const fk_export *job, int page, const char *extension);

bool fk_has_pivots(const fk_book *book);

/* Adds the fields `image`, `format`, `size` and `scale` of a TexturePacker atlas. */
bool fk_put_page_fields(fk_literal *literal, const fk_export *job, int page);

/* Adds the fields of a TexturePacker frame. Its anchor overrides the origin that the game has set,
 * so ask for one only if the book has pivots. */
void fk_put_frame_fields(fk_literal *literal, const fk_drawing *drawing, bool anchored);

#endif
