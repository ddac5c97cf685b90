/* Aseprite's own files, as docs/ase-file-specs.md in its repository describes them. */
#include "import/aseprite/aseprite.h"

/* Hidden layers are read too, because a cel that only marks an event is usually on one. */
static bool gather_texts(fk_ase_sprite *sprite) {
    for (int i = 0; i < sprite->frames.count; i++) {
        const fk_ase_frame *frame = &sprite->frames.items[i];
        for (int k = 0; k < frame->cels.count; k++) {
            fk_cel_text cel = {i, frame->cels.items[k].picture->text};
            if (cel.text && !FK_PUSH(&sprite->context->arena, &sprite->marks.texts, cel))
                return false;
        }
    }
    return true;
}

/* Aseprite opens a file whose tag outlasts its frames, so that is not taken for damage. */
static bool add_tags(fk_ase_sprite *sprite, fk_document *document) {
    fk_context *context = sprite->context;
    int last = sprite->frames.count - 1;
    for (int i = 0; i < sprite->tags.count; i++) {
        fk_tag tag = sprite->tags.items[i];
        if (!*tag.name && !(tag.name = fk_context_print(context, "tag%d", i)))
            return false;
        if (tag.span.last > last) {
            fk_context_warn(context, FK_WARNING_MISTAKE,
                            "tag '%s' runs to frame %d, but the last frame is %d", tag.name,
                            tag.span.last, last);
            tag.span.last = last;
        }
        if (tag.span.first <= last && !fk_document_add_tag(document, tag))
            return false;
    }
    return true;
}

/* A .flick has the file read again for each choice of layers, so that work is counted. */
static bool spend_on_choice(const fk_ase_sprite *sprite, const fk_file *file, int names) {
    enum { BYTES_READ_FOR_ONE_SPENT = 16 };
    return names <= 0 ||
           fk_context_spend(sprite->context, (int64_t)(file->size / BYTES_READ_FOR_ONE_SPENT) +
                                                 (int64_t)names * sprite->layers.count);
}

static bool read_aseprite(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    fk_ase_sprite *sprite = fk_arena_take(&context->arena, 1, sizeof *sprite);
    if (!sprite)
        return false;
    sprite->context = context;
    document->has_layers = true;
    if (!fk_ase_parse(sprite, file))
        return false;
    fk_ase_report_layers(sprite, file->path);
    return gather_texts(sprite) && spend_on_choice(sprite, file, file->options->layer_count) &&
           fk_ase_choose_layers(sprite, file->options) &&
           fk_ase_add_frames(sprite, file, document) &&
           fk_marks_apply(document, &sprite->marks, 0, document->frames.count) &&
           add_tags(sprite, document);
}

const fk_format fk_format_aseprite = {.name = "Aseprite",
                                      .extensions = "aseprite ase",
                                      .recognise = fk_ase_recognise,
                                      .read = read_aseprite};
