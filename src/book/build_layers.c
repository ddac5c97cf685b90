/* Adding slots, their choices and the layers of those to a book. */
#include "book/builder.h"

#include <string.h>

int fk_builder_slot(fk_builder *builder, const char *name) {
    name = fk_builder_ok(builder) ? fk_builder_shared_name(builder, name) : NULL;
    if (!name)
        return FK_NONE;
    fk_book *book = builder->book;
    int slot = fk_slot_find(book, name);
    if (slot != FK_NONE)
        return slot;
    slot = book->slots.count;
    if (!*name)
        fk_builder_fail(builder, "a slot needs a name");
    else if (slot == FK_MAX_SLOTS)
        fk_builder_fail(builder, "slot '%s' does not fit: a book has at most %d slots", name,
                        FK_MAX_SLOTS);
    if (!fk_builder_ok(builder) ||
        !FK_PUSH(&book->arena, &book->slots, (fk_book_slot){.slot.name = name}))
        return FK_NONE;
    if (strcmp(name, "base") == 0)
        book->base_slot = slot;
    return slot;
}

static bool is_run(const fk_book *book, int first, int count) {
    return first >= 0 && count > 0 && count <= book->drawings.count - first;
}

/* Returns what is wrong with a layer that has a table of drawings, or NULL. */
static const char *table_fault(const fk_book *book, const fk_layer_plan *layer) {
    if (!fk_clip_get(book, layer->clip) || layer->point)
        return "it must be for a clip that the book has, and cannot be at a point too";
    if (layer->count <= 0 || layer->count > INT32_MAX / FK_MAX_FACINGS)
        return "its count is out of range";
    for (int i = 0; i < fk_layer_table_size(book, layer); i++)
        if (layer->drawings[i] != FK_NONE && !is_run(book, layer->drawings[i], 1))
            return "it shows a drawing that the book does not have";
    return NULL;
}

static const char *layer_fault(const fk_book *book, const fk_layer_plan *layer) {
    if (!fk_slot_get(book, layer->slot) || !*layer->choice)
        return "it needs a slot that the book has, and the name of a choice";
    if (layer->behind_angle_count < 0 || layer->behind_angle_count > FK_MAX_FACINGS)
        return "it is behind for too many facings";
    for (int i = 0; i < layer->behind_angle_count; i++)
        if (!fk_is_coordinate(layer->behind_angles[i]))
            return "an angle is out of range";
    if (layer->drawings)
        return table_fault(book, layer);
    bool shown = layer->point ? is_run(book, layer->first, 1) &&
                                    (!layer->count || is_run(book, layer->over, layer->count))
                              : is_run(book, layer->first, layer->count) &&
                                    is_run(book, layer->over, layer->count);
    return shown ? NULL : "it uses a drawing that the book does not have";
}

static bool copy_layer_lists(fk_builder *builder, fk_layer_plan *layer) {
    int table = fk_layer_table_size(builder->book, layer);
    if (!fk_builder_admit_details(builder, (int64_t)table + layer->behind_angle_count + 1))
        return false;
    layer->drawings = fk_builder_copy(builder, layer->drawings, table, sizeof(int));
    layer->behind_angles =
        fk_builder_copy(builder, layer->behind_angles, layer->behind_angle_count, sizeof(float));
    if (layer->point)
        layer->point = fk_builder_shared_name(builder, layer->point);
    return fk_builder_ok(builder);
}

static int add_choice(fk_builder *builder, fk_book_slot *slot, const char *name, int layer) {
    fk_arena *arena = &builder->book->arena;
    int choice = slot->choices.count;
    if (choice == FK_MAX_CHOICES) {
        fk_builder_fail(builder, "slot '%s' has over %d choices", slot->slot.name, FK_MAX_CHOICES);
        return FK_NONE;
    }
    if (!fk_names_set(&slot->numbers, arena, name, choice) || !FK_PUSH(arena, &slot->names, name) ||
        !FK_PUSH(arena, &slot->choices, (fk_book_choice){layer, layer}))
        return FK_NONE;
    slot->slot.choices = slot->names.items;
    slot->slot.choice_count = slot->names.count;
    return choice;
}

int fk_builder_layer(fk_builder *builder, const fk_layer_plan *layer) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    fk_book_layer added = {*layer, FK_NONE};
    const char *name = added.layer.choice = fk_builder_shared_name(builder, layer->choice);
    const char *fault = name ? layer_fault(book, &added.layer) : NULL;
    if (fault)
        fk_builder_fail(builder, "a layer of choice '%s': %s", name, fault);
    int number = book->layers.count;
    if (!fk_builder_ok(builder) || !copy_layer_lists(builder, &added.layer) ||
        !FK_PUSH(&builder->scratch, &book->layers, added))
        return FK_NONE;

    fk_book_slot *slot = &book->slots.items[layer->slot];
    int choice = fk_names_find(&slot->numbers, name);
    if (choice == FK_NONE)
        return add_choice(builder, slot, name, number);
    book->layers.items[slot->choices.items[choice].last_layer].next = number;
    slot->choices.items[choice].last_layer = number;
    return choice;
}
