/* What a user chooses by name, such as an outfit, and the messages that say what could be chosen.
 * It uses only public calls, so that the tool can have its own copy. */
#ifndef FK_EXPORT_CHOICES_H
#define FK_EXPORT_CHOICES_H

#include "base/error.h"

#include <flickbook/copy.h>

/* Adds the names that the user could have given to the end of an error's message. */
typedef const char *fk_namer(const void *owner, int number);
void fk_list_choices(fk_error *error, const void *owner, int count, fk_namer *name);

/* A NULL part means the whole book. On failure, the error lists the parts that exist. */
const fk_book *fk_choose_part(const fk_book *whole, const char *part, const char *path,
                              fk_error *error);

/* Whether a warning is only about the whole book, and so means nothing to the user of a part. */
bool fk_is_about_whole(const char *warning);

/* Reads texts such as "hat=crown". With nothing after the sign, the slot is emptied. */
bool fk_outfit_parse(const fk_book *book, const char *const *wear, int count, fk_outfit *outfit,
                     fk_error *error);

/* Whether any clip of the book has facings. */
bool fk_book_has_facings(const fk_book *book);

/* These warn that an output shows only a clip's first facing, or only the bare character. With
 * FK_NONE, one warning stands for all the clips. */
void fk_warn_of_facings(fk_listener listener, const fk_book *book, int clip);
void fk_warn_of_layers(fk_listener listener, const fk_book *book);

#endif
