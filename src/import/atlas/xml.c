#include "import/atlas/xml.h"

#include <expat.h>
#include <limits.h>
#include <string.h>

const char *fk_xml_attribute(const fk_xml *xml, const char *name) {
    for (const char **pair = xml->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

bool fk_xml_opens_with(const fk_file *file, const char *element) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && file->bytes[start] == '<' &&
           fk_atlas_mentions(file, element, 4096);
}

static void note_line(const fk_xml *xml) {
    XML_Size line = XML_GetCurrentLineNumber(xml->parser);
    xml->atlas->context->at.line = (int)FK_MIN(line, INT_MAX);
}

static void stop_unless(fk_xml *xml, bool ok) {
    xml->failed |= !ok;
    if (xml->failed)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes) {
    fk_xml *xml = user;
    xml->attributes = attributes;
    xml->text.size = 0;
    note_line(xml);
    stop_unless(xml,
                xml->depth < FK_XML_DEEPEST
                    ? xml->on_start(xml, name)
                    : fk_past_limit(xml->atlas->context,
                                    "the XML nests past the limit of %d levels", FK_XML_DEEPEST));
    xml->depth++;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length) {
    fk_buffer_append(&((fk_xml *)user)->text, text, (size_t)length);
}

/* expat reports the end of an empty element even after it has been stopped. */
static void XMLCALL on_end(void *user, const XML_Char *name) {
    fk_xml *xml = user;
    xml->depth--;
    if (xml->failed || !xml->on_end)
        return;
    fk_buffer_append(&xml->text, "", 1);
    stop_unless(xml, xml->text.failed ? fk_fail_memory(&xml->atlas->context->error)
                                      : xml->on_end(xml, name, (const char *)xml->text.bytes));
    xml->text.size = 0;
}

/* Entities and default attributes let a few bytes stand for any amount, and no packer writes them.
 */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    fk_xml *xml = user;
    (void)name, (void)system_id, (void)public_id;
    note_line(xml);
    stop_unless(xml,
                !has_declarations ||
                    fk_past_limit(xml->atlas->context,
                                  "XML entities and other declarations are not allowed, because "
                                  "they could expand past any limit; remove the <!DOCTYPE>"));
}

static bool explain_failure(const fk_xml *xml) {
    fk_context *context = xml->atlas->context;
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return fk_fail_memory(&context->error);
    note_line(xml);
    return fk_invalid(
        context, "the XML is %s: %s",
        code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ? "cut short" : "damaged",
        XML_ErrorString(code));
}

/* Text that says "UTF-16" in single bytes is not UTF-16. It keeps the label when it is saved again.
 */
static const char *true_encoding(const fk_file *file) {
    bool is_false = fk_atlas_mentions(file, "UTF-16", 48) || fk_atlas_mentions(file, "utf-16", 48);
    return is_false ? "UTF-8" : NULL;
}

bool fk_xml_parse(fk_xml *xml, const uint8_t *bytes, size_t size) {
    fk_context *context = xml->atlas->context;
    if (!fk_admit_text(context, (int64_t)xml->atlas->file->size))
        return false;
    if (size > INT_MAX)
        return fk_past_limit(context, "the file is past the limit of 2 GiB for XML");
    if (!(xml->parser = XML_ParserCreate(true_encoding(xml->atlas->file))))
        return fk_fail_memory(&context->error);
    xml->text = fk_buffer_start(&context->options.allocator);
    XML_SetUserData(xml->parser, xml);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, xml->on_end ? on_text : NULL);
    bool ok = XML_Parse(xml->parser, (const char *)bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (ok)
        context->at.line = 0;
    else if (!xml->failed)
        explain_failure(xml);
    fk_buffer_free(&xml->text);
    XML_ParserFree(xml->parser);
    return ok;
}
