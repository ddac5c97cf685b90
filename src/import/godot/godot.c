/* Godot's scenes and resources, and the SpriteFrames in them. */
#include "import/godot/godot.h"

#include "import/atlas/atlas.h"

#include <string.h>

enum { LOOP_PINGPONG = 2 };

void fk_godot_place(fk_frame *picture, const fk_godot_value *centered,
                    const fk_godot_value *offset) {
    fk_drawing *drawing = &picture->drawing;
    double share = fk_godot_number(centered, 1) != 0 ? 0.5 : 0;
    drawing->has_pivot = true;
    drawing->pivot = (fk_vec2){(float)(share * drawing->width - fk_godot_component(offset, 0)),
                               (float)(share * drawing->height - fk_godot_component(offset, 1))};
}

/* Version 3 lists bare textures, and version 4 gives each a duration. */
const fk_godot_value *fk_godot_frame_texture(const fk_godot_value *frame) {
    return frame->kind == FK_GODOT_LIST ? fk_godot_get(frame, "texture") : frame;
}

bool fk_godot_finish_clip(fk_godot *godot, const fk_godot_section *owner, const char *name,
                          fk_span span) {
    if (godot->is_unreadable) {
        fk_context_warn(godot->context, FK_WARNING_SKIPPED,
                        "animation '%s' is left out, because its pictures cannot be found", name);
        godot->is_unreadable = false;
        godot->clips.steps.count = 0;
        return true;
    }
    if (owner && fk_names_find(&godot->clips.document->clip_names, name) != FK_NONE)
        name = fk_context_print(godot->context, "%s/%s",
                                fk_godot_text(fk_godot_get(&owner->attributes, "name")), name);
    static const char *const speeds[] = {"speed_scale", "playback_speed"};
    for (int i = 0; i < FK_COUNT(speeds); i++)
        if (fk_godot_number(fk_godot_property(owner, speeds[i]), 1) != 1)
            fk_godot_warn(godot, FK_WARNING_UNSUPPORTED,
                          "the node's %s is not applied; set the speed of the player", speeds[i]);
    return name && fk_context_spend(godot->context, (int64_t)strlen(name)) &&
           fk_clip_maker_finish(&godot->clips, name, span);
}

static bool read_animation(fk_godot *godot, const fk_godot_value *animation,
                           const fk_godot_section *node) {
    const char *name = fk_godot_text(fk_godot_get(animation, "name"));
    const fk_godot_value *frame = fk_godot_items(fk_godot_get(animation, "frames"));
    const fk_godot_value *centered = fk_godot_property(node, "centered");
    const fk_godot_value *offset = fk_godot_property(node, "offset");
    double speed = fk_godot_number(fk_godot_get(animation, "speed"), 5);
    double loop = fk_godot_number(fk_godot_get(animation, "loop"), 1);
    if (speed <= 0 && frame && frame->next)
        fk_context_warn(godot->context, FK_WARNING_GUESS,
                        "animation '%s' has no speed, so its steps last 100 ms", name);
    for (; frame; frame = frame->next) {
        double duration = fk_godot_number(fk_godot_get(frame, "duration"), 1);
        fk_frame picture;
        if (!fk_godot_texture(godot, fk_godot_frame_texture(frame), &picture))
            return false;
        fk_godot_place(&picture, centered, offset);
        picture.step.hold = speed > 0 ? fk_hold_of(duration / speed) : 0;
        if (!godot->is_unreadable && duration > 0 && !fk_clip_maker_show(&godot->clips, picture))
            return false;
    }
    return fk_godot_finish_clip(godot, node, name,
                                (fk_span){.pingpong = loop == LOOP_PINGPONG, .passes = loop == 0});
}

/* `node` is the first that shows them, or NULL. */
static bool read_sprite_frames(fk_godot *godot, fk_godot_section *frames,
                               const fk_godot_section *node) {
    if (!frames || frames->is_read || strcmp(frames->type, "SpriteFrames") != 0)
        return true;
    frames->is_read = true;
    const fk_godot_value *animation = fk_godot_items(fk_godot_property(frames, "animations"));
    fk_location outer = fk_context_enter(godot->context, frames->location.path);
    godot->context->at = frames->location;
    bool ok = true;
    for (; ok && animation; animation = animation->next)
        ok = fk_godot_visit(godot, node) && read_animation(godot, animation, node);
    return fk_context_leave(godot->context, outer, ok);
}

static bool read_animated_sprite(fk_godot *godot, const fk_godot_section *node) {
    const fk_godot_value *value = fk_godot_property(node, "sprite_frames");
    fk_godot_section *frames;
    return fk_godot_resource(godot, value ? value : fk_godot_property(node, "frames"), &frames) &&
           read_sprite_frames(godot, frames, node);
}

static bool read_godot(fk_document *document, const fk_file *file) {
    fk_godot godot = {.context = file->context, .file = file, .clips.document = document};
    fk_godot_sections sections = {0};
    bool ok = fk_godot_parse(file, &sections) && fk_godot_add_nodes(&godot, &sections);
    for (int i = 0; ok && i < godot.nodes.count; i++)
        ok = read_animated_sprite(&godot, godot.nodes.items[i]);
    for (int i = 0; ok && i < sections.count; i++)
        ok = read_sprite_frames(&godot, sections.items[i], NULL);
    for (int i = 0; ok && i < godot.nodes.count; i++)
        ok = fk_godot_read_player(&godot, godot.nodes.items[i]);
    return ok;
}

static bool recognise_godot(const fk_file *file) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && (file->bytes[start] == '[' || file->bytes[start] == ';') &&
           (fk_atlas_mentions(file, "[gd_scene", 1024) ||
            fk_atlas_mentions(file, "[gd_resource", 1024));
}

const fk_format fk_format_godot = {
    .name = "Godot",
    .extensions = "tres tscn",
    .is_text = true,
    .comes_last = true,
    .if_empty = "it has no SpriteFrames, and no AnimationPlayer that animates a sprite's frame",
    .recognise = recognise_godot,
    .read = read_godot};
