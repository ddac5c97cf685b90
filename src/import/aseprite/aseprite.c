/* Aseprite's own files, as docs/ase-file-specs.md in its repository describes them. */
#include "import/aseprite/document.h"

/* From every layer: a cel that only marks an event is usually on a hidden one. */
static bool gather_texts(fk_ase_document *document) {
    for (int i = 0; i < document->frames.count; i++) {
        const fk_ase_frame *frame = &document->frames.items[i];
        for (int k = 0; k < frame->cels.count; k++) {
            fk_cel_text cel = {i, frame->cels.items[k].picture->text};
            if (cel.text && !FK_PUSH(&document->loader->arena, &document->marks.texts, cel))
                return false;
        }
    }
    return true;
}

/* Aseprite opens a file whose tag outlasts its frames, so that is not taken for damage. */
static bool add_tags(fk_ase_document *document, fk_source *source) {
    fk_loader *loader = document->loader;
    int last = document->frames.count - 1;
    for (int i = 0; i < document->tags.count; i++) {
        fk_tag tag = document->tags.items[i];
        if (!*tag.name && !(tag.name = fk_loader_print(loader, "tag%d", i)))
            return false;
        if (tag.span.last > last) {
            fk_loader_warn(loader, "tag '%s' runs to frame %d, but the last is %d", tag.name,
                           tag.span.last, last);
            tag.span.last = last;
        }
        if (tag.span.first <= last && !fk_source_add_tag(loader, source, tag))
            return false;
    }
    return true;
}

/* A .flick has the file read again for each choice of layers, so that work is counted. */
static bool spend_on_choice(const fk_ase_document *document, const fk_file *file, int names) {
    enum { BYTES_READ_FOR_ONE_SPENT = 16 };
    return names <= 0 ||
           fk_loader_spend(document->loader, (int64_t)(file->size / BYTES_READ_FOR_ONE_SPENT) +
                                                 (int64_t)names * document->layers.count);
}

static bool read_aseprite(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                          fk_source *source) {
    fk_ase_document document = {.loader = loader};
    source->has_layers = true;
    return fk_ase_parse(&document, file) && gather_texts(&document) &&
           spend_on_choice(&document, file, options->layer_count) &&
           fk_ase_choose_layers(&document, options) && fk_ase_composite(&document, source) &&
           fk_marks_apply(loader, &document.marks, source->frames.items, source->frames.count) &&
           add_tags(&document, source);
}

const fk_format fk_format_aseprite = {.name = "Aseprite",
                                      .extensions = "aseprite ase",
                                      .can_measure = true,
                                      .recognise = fk_ase_recognise,
                                      .read = read_aseprite};
