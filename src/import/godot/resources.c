/* What a Godot file refers to: other files, inherited nodes and textures. */
#include "import/godot/godot.h"
#include "import/loader.h"
#include "system/path.h"

#include <math.h>
#include <string.h>

enum { MOST_FOLDERS_UP = 12, DEEPEST_REFERENCE = 8 };

/* Finding files. */

/* A folder ends in a slash or is empty. NULL if it is the top, or memory runs out. */
static const char *folder_above(fk_context *context, const char *folder) {
    const char *up = fk_context_print(context, "%s..", folder);
    const char *above = up ? fk_path_tidy(&context->arena, up) : NULL;
    if (!above || (fk_path_is_absolute(above) && strcmp(fk_path_base(above), "..") == 0))
        return NULL;
    return *fk_path_base(above) ? fk_context_print(context, "%s/", above) : above;
}

static const char *existing(fk_godot *godot, const char *folder, const char *name) {
    const char *path = fk_context_print(godot->context, "%s%s", folder, name);
    return path && fk_file_exists(godot->file->loader, path) ? path : NULL;
}

/* The nearest folder, from the file's own upwards, that has this name in it. */
static const char *folder_with(fk_godot *godot, const char *name) {
    const char *folder = fk_path_folder(&godot->context->arena, godot->file->path);
    for (int up = 0; folder && up <= MOST_FOLDERS_UP; up++) {
        if (existing(godot, folder, name))
            return folder;
        folder = folder_above(godot->context, folder);
    }
    return NULL;
}

/* A file that was copied out of its project keeps the paths that it had there. */
static const char *guess_path(fk_godot *godot, const char *name) {
    const char *folder = folder_with(godot, name);
    const char *path = folder ? existing(godot, folder, name) : NULL;
    folder = fk_path_folder(&godot->context->arena, godot->file->path);
    for (const char *rest = name; folder && !path && (rest = strchr(rest, '/'));) {
        rest += strspn(rest, "/");
        path = existing(godot, folder, rest);
    }
    if (path)
        fk_godot_warn(godot, FK_WARNING_GUESS,
                      "'res://%s' was not found from any project.godot, so '%s' is used", name,
                      path);
    return path;
}

static const char *stated_path(const fk_godot_section *external) {
    return fk_godot_text(fk_godot_get(&external->attributes, "path"));
}

/* Fails if the file is not there. An absolute path is never followed. */
static const char *find_file(fk_godot *godot, const fk_godot_section *external) {
    fk_context *context = godot->context;
    const char *stated = stated_path(external), *path = NULL;
    const char *name = strncmp(stated, "res://", 6) == 0 ? stated + 6 : stated;
    if (name != stated && !fk_path_is_absolute(name)) {
        if (!godot->has_sought_project)
            godot->project = folder_with(godot, "project.godot");
        godot->has_sought_project = true;
        if (!godot->project || !(path = existing(godot, godot->project, name)))
            path = guess_path(godot, name);
    } else if (!fk_path_is_absolute(name)) {
        const char *beside = fk_path_beside(&context->arena, external->location.path, name);
        path = beside ? existing(godot, "", beside) : NULL;
    }
    if (fk_context_is_exhausted(context))
        return NULL;
    if (!path)
        fk_fail(&context->error, FK_ERROR_FILE, "'%s' is not there%s", stated,
                fk_confinement_note(context));
    return path;
}

static bool read_other_file(fk_godot *godot, const fk_godot_section *external,
                            fk_godot_sections *sections) {
    fk_context *context = godot->context;
    const char *path = find_file(godot, external);
    const char *identity = path ? fk_file_identity(godot->file->loader, path) : NULL;
    int known = fk_names_find(&godot->file_paths, identity);
    if (known != FK_NONE)
        *sections = godot->files.items[known];
    if (!identity || known != FK_NONE)
        return identity != NULL;
    fk_file file;
    return fk_file_enter(godot->file->loader, path, &file) &&
           fk_file_leave(&file, fk_godot_parse(&file, sections)) &&
           fk_names_set(&godot->file_paths, &context->arena, identity, godot->files.count) &&
           FK_PUSH(&context->arena, &godot->files, *sections);
}

/* Resources and nodes. */

const fk_godot_value *fk_godot_property(const fk_godot_section *section, const char *key) {
    const fk_godot_value *value = NULL;
    for (; section && !value; section = section->base)
        value = fk_godot_get(&section->properties, key);
    return value;
}

bool fk_godot_visit(fk_godot *godot, const fk_godot_section *section) {
    bool ok = true;
    for (; ok && section; section = section->base)
        ok = fk_context_spend(godot->context, section->size + 1);
    return ok;
}

static bool is_external(const fk_godot_section *section) {
    return strcmp(section->tag, "ext_resource") == 0;
}

bool fk_godot_resource(fk_godot *godot, const fk_godot_value *value, fk_godot_section **resource) {
    fk_godot_section *found = value && value->kind == FK_GODOT_RESOURCE ? value->resource : NULL;
    if (found && !found->target && is_external(found) &&
        fk_path_has_extension(stated_path(found), "tres")) {
        fk_godot_sections other = {0};
        if (!read_other_file(godot, found, &other))
            return false;
        found->target = other.items ? other.items[other.count - 1] : NULL;
    }
    *resource = found && found->target ? found->target : found;
    if (*resource && is_external(*resource) &&
        fk_path_has_extension(stated_path(*resource), "res anim")) {
        fk_context_warn(godot->context, FK_WARNING_UNSUPPORTED,
                        "'%s' is in Godot's binary form, which is not read; save it as .tres",
                        stated_path(*resource));
        *resource = NULL;
    }
    return fk_godot_visit(godot, *resource);
}

/* A node replaces the inherited one that has its path, and keeps the properties of that one. */
static bool add_node(fk_godot *godot, fk_godot_section node) {
    fk_context *context = godot->context;
    const fk_godot_value *parent = fk_godot_get(&node.attributes, "parent");
    const char *name = fk_godot_text(fk_godot_get(&node.attributes, "name"));
    const char *path =
        parent ? fk_context_print(context, "root/%s/%s", fk_godot_text(parent), name) : "root";
    fk_godot_section *kept = fk_context_take(context, 1, sizeof *kept);
    if (!kept || !path || !(node.node_path = fk_path_tidy(&context->arena, path)))
        return false;
    int place = fk_names_find(&godot->node_paths, node.node_path);
    if (place != FK_NONE) {
        node.base = godot->nodes.items[place];
        godot->nodes.items[place] = kept;
    } else if (FK_PUSH(&context->arena, &godot->nodes, kept)) {
        place = godot->nodes.count - 1;
    }
    *kept = node;
    if (place == FK_NONE ||
        !fk_names_set(&godot->node_paths, &context->arena, node.node_path, place))
        return false;
    if (!fk_godot_get(&node.properties, "unique_name_in_owner"))
        return true;
    const char *unique = fk_context_print(context, "%%%s", name);
    return unique && fk_names_set(&godot->node_paths, &context->arena, unique, place);
}

static bool add_scene(fk_godot *godot, const fk_godot_sections *scene, int depth);

static bool add_inherited(fk_godot *godot, const fk_godot_section *root, int depth) {
    const fk_godot_value *instance = fk_godot_get(&root->attributes, "instance");
    if (!instance || instance->kind != FK_GODOT_RESOURCE ||
        !fk_path_has_extension(stated_path(instance->resource), "tscn"))
        return true;
    if (depth == DEEPEST_REFERENCE)
        return fk_past_limit(godot->context, "scenes inherit past the limit of %d levels", depth);
    fk_godot_sections base = {0};
    return read_other_file(godot, instance->resource, &base) && add_scene(godot, &base, depth + 1);
}

static bool add_scene(fk_godot *godot, const fk_godot_sections *scene, int depth) {
    bool ok = true, is_root = true;
    for (int i = 0; ok && i < scene->count; i++) {
        const fk_godot_section *section = scene->items[i];
        if (strcmp(section->tag, "node") != 0)
            continue;
        ok = (!is_root || add_inherited(godot, section, depth)) && add_node(godot, *section);
        is_root = false;
    }
    return ok;
}

bool fk_godot_add_nodes(fk_godot *godot, const fk_godot_sections *scene) {
    return add_scene(godot, scene, 0);
}

/* Textures. */

fk_area fk_godot_area(const fk_godot_value *rect) {
    int sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = (int)lround(fk_godot_component(rect, i));
    return (fk_area){sides[0], sides[1], sides[2], sides[3]};
}

/* A region with a side of 0 has that of the whole atlas. A margin is clear space around it. */
static void cut_region(fk_godot *godot, const fk_godot_section *texture, fk_frame *picture) {
    fk_area region = fk_godot_area(fk_godot_property(texture, "region"));
    fk_area margin = fk_godot_area(fk_godot_property(texture, "margin"));
    int width = picture->drawing.width, height = picture->drawing.height;
    region.width = region.width ? region.width : width;
    region.height = region.height ? region.height : height;
    if (region.x < 0 || region.y < 0 || region.x + region.width > width ||
        region.y + region.height > height)
        fk_godot_warn(
            godot, FK_WARNING_MISTAKE,
            "a region of %dx%d at %d,%d reaches outside '%s', so that part is transparent",
            region.width, region.height, region.x, region.y, picture->image->name);
    *picture = fk_frame_part(fk_frame_part(*picture, region),
                             (fk_area){-margin.x, -margin.y, region.width + margin.width,
                                       region.height + margin.height});
}

static bool read_image_file(fk_godot *godot, fk_godot_section *external, fk_frame *picture) {
    if (!external->image) {
        const char *path = find_file(godot, external);
        const fk_document *read = path ? fk_read_image(godot->file->loader, path) : NULL;
        if (!read)
            return false;
        external->image = read->frames.items[0]->image;
    }
    *picture = fk_picture_of(external->image);
    return true;
}

static bool read_texture(fk_godot *godot, const fk_godot_value *value, fk_frame *picture,
                         int depth) {
    fk_godot_section *texture;
    *picture = (fk_frame){0};
    if (depth == DEEPEST_REFERENCE)
        return fk_past_limit(godot->context, "textures nest past the limit of %d levels", depth);
    if (!fk_godot_resource(godot, value, &texture))
        return false;
    if (!texture) {
        godot->is_unreadable |= value && value->kind != FK_GODOT_NULL;
        return true;
    }
    if (is_external(texture))
        return read_image_file(godot, texture, picture);
    if (strcmp(texture->type, "CanvasTexture") == 0)
        return read_texture(godot, fk_godot_property(texture, "diffuse_texture"), picture,
                            depth + 1);
    if (strcmp(texture->type, "AtlasTexture") != 0) {
        fk_godot_warn(godot, FK_WARNING_UNSUPPORTED, "a texture of the type %s is not read",
                      texture->type);
        godot->is_unreadable = true;
        return true;
    }
    if (!read_texture(godot, fk_godot_property(texture, "atlas"), picture, depth + 1))
        return false;
    if (picture->image)
        cut_region(godot, texture, picture);
    return true;
}

bool fk_godot_texture(fk_godot *godot, const fk_godot_value *value, fk_frame *picture) {
    return read_texture(godot, value, picture, 0);
}
