/* The text of Godot's scenes and resources, versions 3 and 4, as a tree. */
#ifndef FK_IMPORT_GODOT_PARSE_H
#define FK_IMPORT_GODOT_PARSE_H

#include "import/format.h"

/* A list is also a dictionary, whose items have keys, or a call such as Rect2(0, 0, 8, 8). */
typedef struct fk_godot_value {
    enum { FK_GODOT_NULL, FK_GODOT_NUMBER, FK_GODOT_TEXT, FK_GODOT_LIST, FK_GODOT_RESOURCE } kind;
    const char *key; /* "" if it has none */
    const struct fk_godot_value *next;
    union {
        double number; /* True is 1 and false is 0. */
        const char *text;
        const struct fk_godot_value *first;
        struct fk_godot_section *resource;
    };
} fk_godot_value;

/* A heading such as [node name="Hero"], with the lines under it. */
typedef struct fk_godot_section {
    const char *tag, *type; /* "node" and "Sprite2D"; the type is "" if none is stated */
    fk_godot_value attributes, properties;
    fk_location location;
    int size; /* of what is kept of it, which bounds the work of looking through it */

    /* The parser leaves the fields from here on for the reader to fill in. */
    const struct fk_godot_section *base; /* the node that this one inherits from */
    struct fk_godot_section *target;     /* what an ext_resource has led to */
    fk_image *image;
    const char *node_path;
    bool is_read;
} fk_godot_section;

typedef FK_LIST(fk_godot_section *) fk_godot_sections;

/* The sections last as long as the context, and so must the file's path. */
bool fk_godot_parse(const fk_file *file, fk_godot_sections *sections);

/* These take NULL, or a value of another kind, as an absent value. */
const fk_godot_value *fk_godot_items(const fk_godot_value *list);
const fk_godot_value *fk_godot_get(const fk_godot_value *list, const char *key);
double fk_godot_number(const fk_godot_value *value, double otherwise);

/* This also gives the text of a NodePath, and "" for an absent value. */
const char *fk_godot_text(const fk_godot_value *value);

/* One of the numbers of a Vector2 or a Rect2, or 0. It is kept within the range of coordinates. */
double fk_godot_component(const fk_godot_value *list, int index);

#endif
