/* The part of expat that the readers use, done by the browser's DOMParser. */
#ifndef FK_WEB_EXPAT_H
#define FK_WEB_EXPAT_H

#include <stdbool.h>

#define XMLCALL

typedef char XML_Char;
typedef unsigned long XML_Size;
typedef struct XML_ParserStruct *XML_Parser;

enum { XML_FALSE, XML_TRUE };
enum XML_Status { XML_STATUS_ERROR, XML_STATUS_OK };
enum XML_Error {
    XML_ERROR_SYNTAX,
    XML_ERROR_NO_MEMORY,
    XML_ERROR_NO_ELEMENTS,
    XML_ERROR_UNCLOSED_TOKEN
};

typedef void (*XML_StartElementHandler)(void *user, const char *name, const char **attributes);
typedef void (*XML_EndElementHandler)(void *user, const char *name);
typedef void (*XML_CharacterDataHandler)(void *user, const char *text, int length);
typedef void (*XML_StartDoctypeDeclHandler)(void *user, const char *name, const char *system_id,
                                            const char *public_id, int has_declarations);

XML_Parser XML_ParserCreate(const char *encoding);
void XML_ParserFree(XML_Parser parser);
void XML_SetUserData(XML_Parser parser, void *user);
void XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler on_start,
                           XML_EndElementHandler on_end);
void XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler on_text);
void XML_SetStartDoctypeDeclHandler(XML_Parser parser, XML_StartDoctypeDeclHandler on_doctype);

/* The bytes must be the whole document. */
enum XML_Status XML_Parse(XML_Parser parser, const char *bytes, int size, bool is_final);
void XML_StopParser(XML_Parser parser, bool resumable);

/* DOMParser gives no lines, so this is 0. Its own message for an error has one. */
XML_Size XML_GetCurrentLineNumber(XML_Parser parser);
enum XML_Error XML_GetErrorCode(XML_Parser parser);
const char *XML_ErrorString(enum XML_Error code);

#endif
