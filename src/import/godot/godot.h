/* What the parts of the Godot reader share. */
#ifndef FK_IMPORT_GODOT_GODOT_H
#define FK_IMPORT_GODOT_GODOT_H

#include "import/clips.h"
#include "import/godot/parse.h"

typedef struct fk_godot {
    fk_context *context;
    const fk_file *file;
    fk_clip_maker clips;
    fk_warned warned;
    bool is_unreadable; /* The clip that is being made shows a texture that is not read. */

    const char *project; /* the folder that res:// stands for, or NULL */
    bool has_sought_project;
    fk_names file_paths; /* from another file's path to its place in `files` */
    FK_LIST(fk_godot_sections) files;

    fk_names node_paths; /* from "root/Body/Sprite" or "%Sprite" to a place in `nodes` */
    fk_godot_sections nodes;
} fk_godot;

#define fk_godot_warn(godot, ...)                                                                  \
    fk_context_warn_once((godot)->context, &(godot)->warned, __VA_ARGS__)

/* resources.c */

/* A property of a resource or a node, which may have inherited it. The section may be NULL. */
const fk_godot_value *fk_godot_property(const fk_godot_section *section, const char *key);

/* Many lines may refer to one section, so each look through it is counted against the limits. */
bool fk_godot_visit(fk_godot *godot, const fk_godot_section *section);

/* Visits the resource that a value refers to, in this file or another. It is NULL if there is none,
 * and stays an ext_resource if its file is not one of Godot's text files. */
bool fk_godot_resource(fk_godot *godot, const fk_godot_value *value, fk_godot_section **resource);

/* Adds the nodes of a scene, after those of the scene that it inherits from. */
bool fk_godot_add_nodes(fk_godot *godot, const fk_godot_sections *scene);

/* The picture has no image if the value is null. */
bool fk_godot_texture(fk_godot *godot, const fk_godot_value *value, fk_frame *picture);

fk_area fk_godot_area(const fk_godot_value *rect);

/* godot.c */

/* Sets the pivot as a sprite's `centered` and `offset` do. Either may be NULL. */
void fk_godot_place(fk_frame *picture, const fk_godot_value *centered,
                    const fk_godot_value *offset);

/* The texture of an item in the "frames" of a SpriteFrames' animation. */
const fk_godot_value *fk_godot_frame_texture(const fk_godot_value *frame);

/* Finishes a clip. If its name is taken, that of `owner` goes before it. */
bool fk_godot_finish_clip(fk_godot *godot, const fk_godot_section *owner, const char *name,
                          fk_span span);

/* animation_player.c */

/* Makes clips of a node's animations, if it has any. */
bool fk_godot_read_player(fk_godot *godot, const fk_godot_section *player);

#endif
