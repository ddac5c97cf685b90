/* The values of a clip, of its steps, and of the selected box, point or event. */
#include "editor/tools/tools.h"

#include <string.h>

fk_values values_of(const viewer *v, enum owner owner) {
    const fk_step *step = viewer_sprite(v).step;
    if (owner != OWNER_ITEM)
        return owner == OWNER_STEP ? step->values : viewer_clip(v)->values;
    if (is_selected(v, FK_ITEM_BOX))
        return step->boxes[selected_index(v)].values;
    if (is_selected(v, FK_ITEM_POINT))
        return step->points[selected_index(v)].values;
    bool has_any = is_selected(v, FK_ITEM_EVENT) && step->event_values;
    return has_any ? step->event_values[selected_index(v)] : (fk_values){0};
}

/* Empty text takes the value away. */
static bool set_value(viewer *v, int owner, const char *name, const char *text) {
    fk_edit_kind kind = *text ? FK_EDIT_SET_VALUE : FK_EDIT_REMOVE_VALUE;
    fk_edit edit = owner == OWNER_ITEM ? edit_of_item(v, kind) : edit_of_steps(v, kind);
    if (owner != OWNER_ITEM) {
        edit.item.kind = owner == OWNER_STEP ? FK_ITEM_STEP : FK_ITEM_CLIP;
        edit.steps.facing = FK_NONE;
    }
    edit.value = fk_typed_value(name, text);
    return apply_edit(v, edit);
}

static phrase trimmed(const char *text, size_t length) {
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    return say("%.*s", (int)length, text);
}

bool enter_new_value(viewer *v, int owner, const char *text) {
    const char *equals = strchr(text, '=');
    phrase value = equals ? trimmed(equals + 1, strlen(equals + 1)) : (phrase){""};
    if (!*value.text)
        return !*text || refuse_edit(v, "write a value as NAME=VALUE, such as damage=12");
    return set_value(v, owner, trimmed(text, (size_t)(equals - text)).text, value.text);
}

bool enter_value(viewer *v, int number, const char *text) {
    int owner = number % OWNER_COUNT, index = number / OWNER_COUNT;
    fk_values values = values_of(v, (enum owner)owner);
    return index >= values.count || !values.items ||
           set_value(v, owner, values.items[index].name, text);
}

void remove_value(viewer *v, int number) {
    enter_value(v, number, "");
}
