/* The host parses the XML, and then goes through its tree, calling the exports here. */
#include "host.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

struct XML_ParserStruct {
    const char *encoding;
    void *user;
    XML_StartElementHandler on_start;
    XML_EndElementHandler on_end;
    XML_CharacterDataHandler on_text;
    XML_StartDoctypeDeclHandler on_doctype;
    bool stopped;
};

bool FK_IMPORT(host_parse_xml)(XML_Parser parser, const char *bytes, int size,
                               const char *encoding);
const char *FK_IMPORT(host_xml_error)(void);

/* Each of these says whether to go on. */

bool FK_EXPORT(fk_web_xml_start)(XML_Parser parser, const char *name, const char **attributes) {
    parser->on_start(parser->user, name, attributes);
    return !parser->stopped;
}

bool FK_EXPORT(fk_web_xml_end)(XML_Parser parser, const char *name) {
    parser->on_end(parser->user, name);
    return !parser->stopped;
}

bool FK_EXPORT(fk_web_xml_text)(XML_Parser parser, const char *text) {
    if (parser->on_text)
        parser->on_text(parser->user, text, (int)strlen(text));
    return !parser->stopped;
}

bool FK_EXPORT(fk_web_xml_declarations)(XML_Parser parser) {
    parser->on_doctype(parser->user, "", NULL, NULL, true);
    return !parser->stopped;
}

XML_Parser XML_ParserCreate(const char *encoding) {
    XML_Parser parser = calloc(1, sizeof *parser);
    if (parser)
        parser->encoding = encoding;
    return parser;
}

void XML_ParserFree(XML_Parser parser) {
    free(parser);
}

void XML_SetUserData(XML_Parser parser, void *user) {
    parser->user = user;
}

void XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler on_start,
                           XML_EndElementHandler on_end) {
    parser->on_start = on_start;
    parser->on_end = on_end;
}

void XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler on_text) {
    parser->on_text = on_text;
}

void XML_SetStartDoctypeDeclHandler(XML_Parser parser, XML_StartDoctypeDeclHandler on_doctype) {
    parser->on_doctype = on_doctype;
}

enum XML_Status XML_Parse(XML_Parser parser, const char *bytes, int size, bool is_final) {
    return is_final && host_parse_xml(parser, bytes, size, parser->encoding) ? XML_STATUS_OK
                                                                             : XML_STATUS_ERROR;
}

void XML_StopParser(XML_Parser parser, bool resumable) {
    (void)resumable;
    parser->stopped = true;
}

XML_Size XML_GetCurrentLineNumber(XML_Parser parser) {
    (void)parser;
    return 0;
}

enum XML_Error XML_GetErrorCode(XML_Parser parser) {
    (void)parser;
    return XML_ERROR_SYNTAX;
}

const char *XML_ErrorString(enum XML_Error code) {
    (void)code;
    return host_xml_error();
}
