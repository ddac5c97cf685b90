#include "book/book.h"

#include <math.h>
#include <string.h>

static bool within(int index, int count) {
    return index >= 0 && index < count;
}

void fk_book_free(fk_book *book) {
    if (book && book->whole == book)
        fk_arena_free(&book->arena);
}

const fk_book *fk_book_part(const fk_book *book, const char *name) {
    int part = fk_names_find(&book->part_names, name);
    return part == FK_NONE ? NULL : book->parts.items[part];
}

const fk_book *fk_book_whole(const fk_book *book) {
    return book->whole;
}

int fk_part_count(const fk_book *book) {
    return book->parts.count;
}

const char *fk_part_name(const fk_book *book, int part) {
    return within(part, book->parts.count) ? book->parts.items[part]->name : NULL;
}

int fk_drawing_in_part(const fk_book *book, int drawing) {
    int first = 0;
    for (int i = 0; i < book->parts.count; i++) {
        const fk_book *part = book->parts.items[i];
        if (within(drawing - part->first_drawing, part->drawings.count))
            first = FK_MAX(first, part->first_drawing);
    }
    return drawing - first;
}

fk_time fk_book_tick(const fk_book *book) {
    return book->tick;
}

int fk_page_count(const fk_book *book) {
    return book->pages.count;
}

const fk_page *fk_page_get(const fk_book *book, int page) {
    return within(page, book->pages.count) ? &book->pages.items[page] : NULL;
}

int fk_drawing_count(const fk_book *book) {
    return book->drawings.count;
}

const fk_drawing *fk_drawing_get(const fk_book *book, int drawing) {
    return within(drawing, book->drawings.count) ? &book->drawings.items[drawing] : NULL;
}

int fk_drawing_find(const fk_book *book, const char *name) {
    for (int i = 0; name && i < book->drawings.count; i++)
        if (strcmp(book->drawings.items[i].name, name) == 0)
            return i;
    return FK_NONE;
}

int fk_clip_count(const fk_book *book) {
    return book->clips.count;
}

const fk_clip *fk_clip_get(const fk_book *book, int clip) {
    return within(clip, book->clips.count) ? &book->clips.items[clip].clip : NULL;
}

int fk_clip_find(const fk_book *book, const char *name) {
    return fk_names_find(&book->clip_names, name);
}

const fk_step *fk_step_get(const fk_book *book, int clip, int step) {
    const fk_clip *found = fk_clip_get(book, clip);
    return found && within(step, found->step_count) ? &fk_clip_steps(book, clip)[step] : NULL;
}

int fk_event_count(const fk_book *book) {
    return book->events.count;
}

const char *fk_event_name(const fk_book *book, int event) {
    return within(event, book->events.count) ? book->events.items[event] : NULL;
}

int fk_event_find(const fk_book *book, const char *name) {
    return fk_names_find(&book->event_names, name);
}

static const fk_value *find_value(fk_values values, const char *name) {
    for (int i = 0; name && i < values.count; i++)
        if (strcmp(values.items[i].name, name) == 0)
            return &values.items[i];
    return NULL;
}

double fk_value_number(fk_values values, const char *name, double otherwise) {
    const fk_value *value = find_value(values, name);
    return value && !value->text ? value->number : otherwise;
}

const char *fk_value_text(fk_values values, const char *name, const char *otherwise) {
    const fk_value *value = find_value(values, name);
    return value && value->text ? value->text : otherwise;
}

const fk_point *fk_step_point(const fk_step *step, const char *name) {
    for (int i = 0; step && i < step->point_count; i++)
        if (strcmp(step->points[i].name, name) == 0)
            return &step->points[i];
    return NULL;
}

float fk_point_angle(const fk_point *point) {
    return (float)fmod(fk_value_number(point->values, "angle", 0), 360);
}

int fk_slot_count(const fk_book *book) {
    return book->slots.count;
}

const fk_slot *fk_slot_get(const fk_book *book, int slot) {
    return within(slot, book->slots.count) ? &book->slots.items[slot].slot : NULL;
}

int fk_slot_find(const fk_book *book, const char *name) {
    for (int i = 0; name && i < book->slots.count; i++)
        if (strcmp(book->slots.items[i].slot.name, name) == 0)
            return i;
    return FK_NONE;
}

int fk_input_count(const fk_book *book) {
    return book->inputs.count;
}

const fk_input *fk_input_get(const fk_book *book, int input) {
    return within(input, book->inputs.count) ? &book->inputs.items[input].input : NULL;
}

int fk_input_find(const fk_book *book, const char *name) {
    for (int i = 0; name && i < book->inputs.count; i++)
        if (strcmp(book->inputs.items[i].input.name, name) == 0)
            return i;
    return FK_NONE;
}

int fk_rule_count(const fk_book *book) {
    return book->rules.count;
}

const fk_rule *fk_rule_get(const fk_book *book, int rule) {
    return within(rule, book->rules.count) ? &book->rules.items[rule].rule : NULL;
}

int fk_drawing_compare_stored(const fk_drawing *a, const fk_drawing *b) {
    const int differences[] = {a->page - b->page,
                               a->area.y - b->area.y,
                               a->area.x - b->area.x,
                               a->area.width - b->area.width,
                               a->area.height - b->area.height,
                               (int)a->turn - (int)b->turn,
                               (int)a->mirror - (int)b->mirror};
    for (int i = 0; i < FK_COUNT(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}
