/* Reads the sections of a .fkb, which hold all that version 2 adds. */
#include "book/fkb.h"

#include <string.h>

/* The fewest bytes that each kind of record takes. */
enum { LEAST_VALUE = 4, LEAST_ANGLE = 4, LEAST_SLOT = 2, LEAST_LAYER = 14 };

static fk_values read_values(fk_fkb_reader *r) {
    int count;
    fk_value *values = fk_fkb_start_list(r, LEAST_VALUE, sizeof *values, &count);
    for (int i = 0; i < count; i++) {
        values[i].name = fk_field_name(&r->in);
        const char *text = fk_field_name(&r->in);
        if (*text)
            values[i].text = text;
        else
            values[i].number = fk_field_f64(&r->in);
    }
    return (fk_values){values, count};
}

static const float *read_angles(fk_fkb_reader *r, int *count) {
    float *angles = fk_fkb_start_list(r, LEAST_ANGLE, sizeof *angles, count);
    for (int i = 0; i < *count; i++)
        angles[i] = fk_field_f32(&r->in);
    return angles;
}

/* The step's lists are the reader's own, so they may be changed. */
static void read_step_additions(fk_fkb_reader *r, fk_step *step) {
    step->smooth = fk_field_bool(&r->in);
    step->has_pivot = fk_field_bool(&r->in);
    if (step->has_pivot)
        step->pivot = fk_field_vec2(&r->in);
    int low = fk_field_u8(&r->in);
    step->behind = (uint16_t)(low | fk_field_u8(&r->in) << 8);
    step->values = read_values(r);
    fk_values *of_events =
        step->event_count ? fk_arena_take(&r->lists, (size_t)step->event_count, sizeof *of_events)
                          : NULL;
    for (int i = 0; of_events && i < step->event_count; i++) {
        of_events[i] = read_values(r);
        if (of_events[i].count)
            step->event_values = of_events;
    }
    for (int i = 0; i < step->box_count; i++)
        ((fk_box *)step->boxes)[i].values = read_values(r);
    for (int i = 0; i < step->point_count; i++)
        ((fk_point *)step->points)[i].values = read_values(r);
}

static void read_clip_section(fk_fkb_reader *r) {
    int number = fk_field_i32(&r->in), more;
    if (number <= r->amended_clip || number >= r->clip_count) {
        fk_fields_refuse(&r->in, "a section is for a clip that is out of order, or not there");
        return;
    }
    fk_clip_plan *plan = &r->clips[r->amended_clip = number];
    plan->values = read_values(r);
    plan->facings = read_angles(r, &plan->facing_count);
    const fk_step *others = fk_fkb_read_steps(r, &more);
    if (!plan->count || more != (int64_t)plan->count * FK_MAX(plan->facing_count - 1, 0))
        fk_fields_refuse(&r->in, "a clip's facings have unequal numbers of steps");
    size_t count = (size_t)plan->count, total = count + (size_t)more;
    fk_step *steps =
        fk_builder_ok(r->in.builder) ? fk_arena_take(&r->lists, total, sizeof *steps) : NULL;
    for (size_t i = 0; steps && i < total; i++) {
        steps[i] = i < count ? plan->steps[i] : others[i - count];
        read_step_additions(r, &steps[i]);
    }
    plan->steps = steps;
}

/* The table's length is checked here, since the builder is given only its width. */
static void read_layer_table(fk_fkb_reader *r, fk_layer_plan *layer) {
    int size;
    layer->clip = fk_field_i32(&r->in);
    layer->drawings = fk_fkb_read_numbers(r, &size);
    bool known = layer->clip >= 0 && layer->clip < r->clip_count;
    int rows = known ? FK_MAX(r->clips[layer->clip].facing_count, 1) : 1;
    layer->count = size / rows;
    if (!size || size % rows)
        fk_fields_refuse(&r->in, "a layer does not have a row for each facing of its clip");
}

static fk_layer_plan read_layer(fk_fkb_reader *r) {
    fk_layer_plan layer = {.slot = fk_field_u8(&r->in)};
    layer.choice = fk_field_name(&r->in);
    layer.behind = fk_field_bool(&r->in);
    layer.behind_angles = read_angles(r, &layer.behind_angle_count);
    int kind = fk_field_u8(&r->in);
    if (kind == FK_FKB_FOR_CLIP) {
        read_layer_table(r, &layer);
    } else if (kind == FK_FKB_OVER_DRAWINGS || kind == FK_FKB_AT_POINT) {
        layer.first = fk_field_i32(&r->in);
        layer.count = fk_field_i32(&r->in);
        layer.over = fk_field_i32(&r->in);
        layer.point = kind == FK_FKB_AT_POINT ? fk_field_name(&r->in) : NULL;
    } else {
        fk_fields_refuse(&r->in, "a layer is of an unknown kind");
    }
    return layer;
}

static void read_wear_section(fk_fkb_reader *r) {
    r->amended_clip = r->clip_count; /* The tables below depend on the clips as they are now. */
    int slots = fk_field_count(&r->in, LEAST_SLOT);
    for (int i = 0; i < slots; i++)
        if (fk_builder_slot(r->in.builder, fk_field_name(&r->in)) != i)
            fk_fields_refuse(&r->in, "two slots have one name");
    r->layers = fk_fkb_start_list(r, LEAST_LAYER, sizeof *r->layers, &r->layer_count);
    for (int i = 0; i < r->layer_count; i++)
        r->layers[i] = read_layer(r);
}

static void read_rule_section(fk_fkb_reader *r) {
    for (int i = 0; i < r->input_count && fk_builder_ok(r->in.builder); i++)
        r->inputs[i].buffer = fk_field_bool(&r->in) ? fk_fkb_read_time(r) : 0;
    for (int i = 0; i < r->rule_count && fk_builder_ok(r->in.builder); i++) {
        r->rules[i].quiet = fk_field_bool(&r->in);
        r->rules[i].has_chance = fk_field_bool(&r->in);
        r->rules[i].chance = fk_field_u8(&r->in);
    }
}

static void read_part_section(fk_fkb_reader *r) {
    const char *name = fk_field_name(&r->in);
    int first = fk_field_i32(&r->in), count = fk_field_i32(&r->in);
    if (r->in.builder->book->name)
        fk_fields_refuse(&r->in, "a part holds a part");
    fk_fkb_reader part = {.in = r->in, .options = r->options, .has_sections = true};
    if (!(part.in.builder = fk_builder_begin_part(r->in.builder, name, first, count)))
        return;
    fk_builder_tick(part.in.builder, fk_fkb_read_time(&part));
    fk_fkb_read_animation(&part);
    fk_builder_end_part(r->in.builder, part.in.builder);
    r->in.left = 0;
    r->unknown = part.unknown;
}

static void read_section(fk_fkb_reader *r, const uint8_t *tag, bool needed) {
    static const struct {
        const char *tag;
        void (*read)(fk_fkb_reader *r);
    } sections[] = {{FK_FKB_CLIP, read_clip_section},
                    {FK_FKB_WEAR, read_wear_section},
                    {FK_FKB_RULE, read_rule_section},
                    {FK_FKB_PART, read_part_section}};

    for (int i = 0; i < FK_COUNT(sections); i++) {
        if (memcmp(tag, sections[i].tag, FK_FKB_TAG_SIZE) != 0)
            continue;
        sections[i].read(r);
        if (r->in.left)
            fk_fields_refuse(&r->in, "a section is longer than its records");
        return;
    }
    r->unknown = needed;
    if (needed)
        fk_builder_fail(r->in.builder,
                        "the .fkb needs its section '%.4s', which Flickbook " FK_VERSION
                        " does not know; use a newer Flickbook, or pack it again",
                        (const char *)tag);
}

void fk_fkb_read_sections(fk_fkb_reader *r) {
    if (r->in.left && !r->has_sections)
        fk_fields_refuse(&r->in, "there are extra bytes after the last rule");
    r->amended_clip = FK_NONE;
    while (r->in.left && fk_builder_ok(r->in.builder)) {
        const uint8_t *tag = fk_field_bytes(&r->in, FK_FKB_TAG_SIZE);
        bool needed = fk_field_bool(&r->in);
        uint64_t size = fk_field_u64(&r->in);
        const uint8_t *bytes = fk_field_bytes(&r->in, size);
        if (!tag || !bytes)
            return;
        fk_fields rest = r->in;
        r->in = (fk_fields){bytes, (size_t)size, rest.builder};
        read_section(r, tag, needed);
        r->in = rest;
    }
}
