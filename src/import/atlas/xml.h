/* Reading an XML file element by element, with messages that name the line. */
#ifndef FK_IMPORT_ATLAS_XML_H
#define FK_IMPORT_ATLAS_XML_H

#include "import/atlas/atlas.h"

typedef struct fk_xml fk_xml;

/* The reader sets the first four fields. A callback that gives false has set the context's error.
 */
struct fk_xml {
    fk_atlas *atlas;
    void *user;
    bool (*on_start)(fk_xml *xml, const char *name);
    bool (*on_end)(fk_xml *xml, const char *name, const char *text); /* may be NULL */

    const char **attributes; /* of the element that is starting: names and values in turn */
    int depth;               /* of that element, or the one that is ending; the outermost has 0 */
    bool failed;
    struct XML_ParserStruct *parser;
    fk_buffer text;
};

enum { FK_XML_DEEPEST = 256 };

/* The bytes are the atlas's file, or a mended copy of it. */
bool fk_xml_parse(fk_xml *xml, const uint8_t *bytes, size_t size);

/* NULL if the element has no such attribute. */
const char *fk_xml_attribute(const fk_xml *xml, const char *name);

/* Whether a file is XML that has this text, such as "<plist", near its start. */
bool fk_xml_opens_with(const fk_file *file, const char *element);

#endif
