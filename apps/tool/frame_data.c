/* `flickbook frame-data` prints the table that fighting games publish. Tick 1 is what a game sees
 * after the call of fk_actor_tick that begins a clip, so tick N shows the time of N - 1 ticks. */
#include "base/names.h"
#include "tool/cli.h"
#include "tool/json.h"
#include "tool/text.h"

#include <math.h>
#include <string.h>

/* Ticks from `first` to `last`, which both count. */
typedef struct run {
    json_int_t first, last;
    const fk_step *step; /* It is the first of the steps that the run covers. */
} run;

typedef FK_LIST(run) runs;

typedef struct cancel {
    const fk_rule *rule;
    runs window;
} cancel;

typedef struct move {
    const fk_clip *clip;
    json_int_t total;
    runs active; /* A gap parts two of them. */
    runs boxes;  /* These are the same ticks, also parted where the box's values change. */
    FK_LIST(cancel) cancels;
} move;

typedef struct frame_data {
    const fk_book *book;
    const char *box;
    fk_arena arena;
    FK_LIST(move) moves;
} frame_data;

/* Counting. */

static json_int_t ticks_before(const frame_data *data, fk_time time) {
    fk_time tick = fk_book_tick(data->book);
    return time / tick + (time % tick != 0);
}

/* A step that falls between two ticks is never the current one, so its run is empty. */
static run run_of(const frame_data *data, const fk_step *step) {
    return (run){ticks_before(data, step->start) + 1, ticks_before(data, step->start + step->hold),
                 step};
}

/* With `may_join`, a run that touches the last one lengthens it. */
static bool add_run(frame_data *data, runs *list, run added, bool may_join) {
    run *last = list->count ? &list->items[list->count - 1] : NULL;
    if (!may_join || !last || added.first > last->last + 1)
        return FK_PUSH(&data->arena, list, added);
    last->last = added.last;
    return true;
}

/* Gives box `index` of those with the chosen name, or NULL. */
static const fk_box *box_of(const frame_data *data, const fk_step *step, int index) {
    for (int i = 0; i < step->box_count; i++)
        if (strcmp(step->boxes[i].name, data->box) == 0 && index-- == 0)
            return &step->boxes[i];
    return NULL;
}

static bool values_match(fk_values a, fk_values b) {
    for (int i = 0; i < a.count; i++) {
        const fk_value *value = &a.items[i];
        const char *text = fk_value_text(b, value->name, NULL);
        if (value->text ? !text || strcmp(text, value->text) != 0
                        : fk_value_number(b, value->name, NAN) != value->number)
            return false;
    }
    return a.count == b.count;
}

static bool boxes_match(const frame_data *data, const fk_step *a, const fk_step *b) {
    for (int i = 0;; i++) {
        const fk_box *one = box_of(data, a, i), *other = box_of(data, b, i);
        if (!one || !other)
            return !one && !other;
        if (!values_match(one->values, other->values))
            return false;
    }
}

static bool find_active(frame_data *data, int clip, move *found) {
    const fk_step *step;
    for (int i = 0; (step = fk_step_get(data->book, clip, i)); i++) {
        if (!box_of(data, step, 0))
            continue;
        run ticks = run_of(data, step);
        ticks.last = FK_MAX(ticks.last, ticks.first); /* The tick that passes a box tests it. */
        bool is_same = found->boxes.count &&
                       boxes_match(data, found->boxes.items[found->boxes.count - 1].step, step);
        if (!add_run(data, &found->active, ticks, true) ||
            !add_run(data, &found->boxes, ticks, is_same))
            return false;
    }
    return true;
}

/* An `any` rule starts the clip that is playing again only on a trigger. */
static bool can_leave(const fk_book *book, const fk_rule *rule, int clip) {
    bool is_from = !rule->from_count, has_trigger = false;
    for (int i = 0; i < rule->from_count; i++)
        is_from |= rule->from[i] == clip;
    for (int i = 0; i < rule->test_count; i++)
        has_trigger |= rule->tests[i].is != FK_IS_CLEAR &&
                       fk_input_get(book, rule->tests[i].input)->kind == FK_INPUT_TRIGGER;
    return is_from && (!rule->any || rule->to != clip || has_trigger);
}

static bool add_cancel(frame_data *data, int clip, const fk_rule *rule, move *found) {
    cancel added = {.rule = rule};
    bool opens = false;
    const fk_step *step;
    for (int i = rule->at_end ? found->clip->step_count - 1 : 0;
         (step = fk_step_get(data->book, clip, i)); i++) {
        if (rule->during && (step->position < rule->first || step->position > rule->last))
            continue;
        opens = true;
        run ticks = run_of(data, step);
        if (!rule->at_end && ticks.first <= ticks.last &&
            !add_run(data, &added.window, ticks, true))
            return false;
    }
    return !opens || FK_PUSH(&data->arena, &found->cancels, added);
}

/* A rule cancels a clip that has the box, or states a window. The rest are ordinary changes, such
 * as from standing to walking. */
static bool add_move(frame_data *data, int clip) {
    move found = {.clip = fk_clip_get(data->book, clip)};
    found.total = ticks_before(data, found.clip->length);
    if (!find_active(data, clip, &found))
        return false;
    for (int i = 0; i < fk_rule_count(data->book); i++) {
        const fk_rule *rule = fk_rule_get(data->book, i);
        bool is_cancel = found.active.count || rule->during;
        if (is_cancel && can_leave(data->book, rule, clip) && !add_cancel(data, clip, rule, &found))
            return false;
    }
    return FK_PUSH(&data->arena, &data->moves, found);
}

/* These two need a move that has an active run. */
static json_int_t startup_of(const move *m) {
    return m->active.items[0].first - 1;
}

static json_int_t recovery_of(const move *m) {
    return FK_MAX(m->total - m->active.items[m->active.count - 1].last, 0);
}

/* As text. */

static void add_cell(fk_buffer *table, const char *text) {
    fk_buffer_print(table, "%s", text);
    cli_end_cell(table);
}

static void add_count(fk_buffer *table, json_int_t count) {
    fk_buffer_print(table, "%lld", (long long)count);
    cli_end_cell(table);
}

/* Writes "4-6, 9". */
static void add_ticks(fk_buffer *table, const runs *list) {
    for (int i = 0; i < list->count; i++) {
        fk_buffer_print(table, "%s%lld", i ? ", " : "", (long long)list->items[i].first);
        if (list->items[i].last > list->items[i].first)
            fk_buffer_print(table, "-%lld", (long long)list->items[i].last);
    }
    cli_end_cell(table);
}

/* Writes "3(2)1" for runs of 3 and 1 with 2 ticks between them, as published tables do. */
static void add_lengths(fk_buffer *table, const runs *list) {
    for (const run *r = list->items; r && r < list->items + list->count; r++) {
        if (r > list->items)
            fk_buffer_print(table, "(%lld)", (long long)(r->first - r[-1].last - 1));
        fk_buffer_print(table, "%lld", (long long)(r->last - r->first + 1));
    }
    cli_end_cell(table);
}

static void add_box_values(fk_buffer *table, const frame_data *data, const move *m) {
    fk_values last = {0};
    for (int i = 0; i < m->boxes.count; i++) {
        const fk_box *box;
        for (int k = 0; (box = box_of(data, m->boxes.items[i].step, k)); k++) {
            if (!box->values.count || values_match(box->values, last))
                continue;
            fk_buffer_print(table, "%s", last.count ? " / " : "");
            cli_add_values(table, last = box->values);
        }
    }
    cli_end_cell(table);
}

static void add_move_row(fk_buffer *table, const frame_data *data, const move *m) {
    add_cell(table, m->clip->name);
    if (m->active.count) {
        add_count(table, startup_of(m));
        add_lengths(table, &m->active);
        add_count(table, recovery_of(m));
    }
    for (int i = 0; !m->active.count && i < 3; i++)
        add_cell(table, "-");
    add_count(table, m->total);
    add_ticks(table, &m->active);
    add_box_values(table, data, m);
}

static void add_conditions(fk_buffer *table, const fk_book *book, const fk_rule *rule) {
    for (int i = 0; i < rule->test_count; i++) {
        fk_time buffer = fk_input_get(book, rule->tests[i].input)->buffer;
        fk_buffer_print(table, "%s", i ? " and " : "");
        cli_add_test(table, book, &rule->tests[i]);
        if (buffer) {
            fk_buffer_print(table, " (buffer ");
            cli_add_time(table, book, buffer);
            fk_buffer_print(table, ")");
        }
    }
    if (rule->has_chance)
        fk_buffer_print(table, "%schance %d%%", rule->test_count ? ", " : "", rule->chance);
    add_cell(table, rule->test_count || rule->has_chance ? "" : "always");
}

/* Such a rule would fill the table, so it is listed once. */
static bool is_always_open(const fk_rule *rule) {
    return rule->any && !rule->from_count && !rule->during && !rule->at_end;
}

static void add_open_rows(fk_buffer *table, const fk_book *book) {
    for (int i = 0, listed = 0; i < fk_rule_count(book); i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        if (!is_always_open(rule))
            continue;
        add_cell(table, listed++ ? "" : "any");
        add_cell(table, "all");
        add_cell(table, fk_clip_get(book, rule->to)->name);
        add_conditions(table, book, rule);
    }
}

static void add_cancel_rows(fk_buffer *table, const fk_book *book, const move *m) {
    for (int i = 0, listed = 0; i < m->cancels.count; i++) {
        const cancel *c = &m->cancels.items[i];
        if (is_always_open(c->rule))
            continue;
        add_cell(table, listed++ ? "" : m->clip->name);
        if (c->window.count)
            add_ticks(table, &c->window);
        else
            add_cell(table, c->rule->at_end ? "end" : "between ticks");
        add_cell(table, fk_clip_get(book, c->rule->to)->name);
        add_conditions(table, book, c->rule);
    }
}

static int print_tables(const frame_data *data) {
    static const char move_headings[] = "clip\0start-up\0active\0recovery\0total\0on ticks\0values";
    static const char cancel_headings[] = "clip\0cancel on ticks\0into\0if";
    fk_buffer moves = fk_buffer_start(NULL), cancels = fk_buffer_start(NULL);
    fk_buffer_append(&moves, move_headings, sizeof move_headings);
    fk_buffer_append(&cancels, cancel_headings, sizeof cancel_headings);
    add_open_rows(&cancels, data->book);
    for (int i = 0; i < data->moves.count; i++) {
        add_move_row(&moves, data, &data->moves.items[i]);
        add_cancel_rows(&cancels, data->book, &data->moves.items[i]);
    }
    bool ok = !moves.failed && !cancels.failed;
    if (ok)
        cli_put_table(&moves, "lrrrrll");
    if (ok && cancels.size > sizeof cancel_headings) {
        putchar('\n');
        cli_put_table(&cancels, "llll");
    }
    fk_buffer_free(&moves);
    fk_buffer_free(&cancels);
    return ok ? CLI_OK : cli_bad_input("out of memory");
}

/* As JSON. */

static json_t *runs_json(const runs *list) {
    json_t *items = json_array();
    for (int i = 0; i < list->count; i++)
        items =
            cli_json_append(items, json_pack("[II]", list->items[i].first, list->items[i].last));
    return items;
}

static json_t *boxes_json(const frame_data *data, const runs *list) {
    json_t *items = json_array();
    for (int i = 0; i < list->count; i++) {
        run ticks = list->items[i];
        const fk_box *box;
        for (int k = 0; (box = box_of(data, ticks.step, k)); k++)
            items = cli_json_append(items, json_pack("{s[II] so}", "ticks", ticks.first, ticks.last,
                                                     "values", cli_json_values(box->values)));
    }
    return items;
}

static json_t *cancel_json(const fk_book *book, const cancel *c) {
    const fk_rule *rule = c->rule;
    json_t *tests = json_array();
    for (int i = 0; i < rule->test_count; i++)
        tests = cli_json_append(tests, cli_json_test(book, &rule->tests[i]));
    return json_pack("{ss so sb so so*}", "to", fk_clip_get(book, rule->to)->name, "ticks",
                     runs_json(&c->window), "at_end", rule->at_end, "if", tests, "chance",
                     rule->has_chance ? json_integer(rule->chance) : NULL);
}

static json_t *move_json(const frame_data *data, const move *m) {
    json_t *cancels = json_array();
    for (int i = 0; i < m->cancels.count; i++)
        cancels = cli_json_append(cancels, cancel_json(data->book, &m->cancels.items[i]));
    return json_pack("{ss so so so sI so so}", "name", m->clip->name, "startup",
                     m->active.count ? json_integer(startup_of(m)) : json_null(), "active",
                     runs_json(&m->active), "recovery",
                     m->active.count ? json_integer(recovery_of(m)) : json_null(), "total",
                     m->total, "boxes", boxes_json(data, &m->boxes), "cancels", cancels);
}

static int print_json(const frame_data *data) {
    json_t *clips = json_array();
    for (int i = 0; i < data->moves.count; i++)
        clips = cli_json_append(clips, move_json(data, &data->moves.items[i]));
    return cli_json_print(json_pack("{so so so}", "box", json_string(data->box), "tick_ms",
                                    cli_json_time(fk_book_tick(data->book)), "clips", clips));
}

/* The command. */

typedef FK_LIST(const char *) names;

static const char *name_in(const void *list, int number) {
    return ((const names *)list)->items[number];
}

static bool list_boxes(frame_data *data, fk_names *seen, names *list) {
    for (int clip = 0; clip < fk_clip_count(data->book); clip++) {
        const fk_step *step;
        for (int i = 0; (step = fk_step_get(data->book, clip, i)); i++)
            for (int k = 0; k < step->box_count; k++)
                if (fk_names_find(seen, step->boxes[k].name) == FK_NONE &&
                    !(fk_names_set(seen, &data->arena, step->boxes[k].name, 0) &&
                      FK_PUSH(&data->arena, list, step->boxes[k].name)))
                    return false;
    }
    return true;
}

/* The totals and the cancels are of use with no box, so only a name that was given must exist. */
static int check_box(const cli_arguments *arguments, frame_data *data) {
    fk_names seen = {0};
    names list = {0};
    if (!list_boxes(data, &seen, &list))
        return cli_bad_input("out of memory");
    if (fk_names_find(&seen, data->box) != FK_NONE)
        return CLI_OK;
    fk_error error;
    fk_fail(&error, FK_ERROR_INVALID, "there is no box named '%s'", data->box);
    fk_list_choices(&error, &list, list.count, name_in);
    int status = cli_bad_input("%s: %s", arguments->files[0], error.message);
    return cli_value(arguments, "--box") ? status : CLI_OK;
}

static int report(const cli_arguments *arguments, frame_data *data) {
    int first = cli_clip(arguments, data->book);
    if (first == FK_NONE || check_box(arguments, data) != CLI_OK)
        return CLI_BAD_INPUT;
    int end = cli_value(arguments, "--clip") ? first + 1 : fk_clip_count(data->book);
    for (int clip = first; clip < end; clip++)
        if (!add_move(data, clip))
            return cli_bad_input("out of memory");
    return cli_value(arguments, "--json") ? print_json(data) : print_tables(data);
}

static int run_frame_data(const cli_arguments *arguments) {
    const char *box = cli_value(arguments, "--box");
    frame_data data = {
        .book = cli_load(arguments), .box = box ? box : "hit", .arena = fk_arena_start(NULL, NULL)};
    int status = data.book ? report(arguments, &data) : CLI_BAD_INPUT;
    fk_arena_free(&data.arena);
    cli_close(data.book);
    return status;
}

static const cli_flag flags[] = {
    {"--box", "NAME", "Count a tick as active when it has this box. The default is hit."},
    {"--clip", "NAME", "Show only this clip."},
    {"--json", NULL, "Print JSON instead of tables."},
    {0},
};

const cli_command cli_frame_data = {
    .name = "frame-data",
    .usage = "FILE",
    .summary = "Print each clip's start-up, active and recovery ticks, and its cancels",
    .flags = flags,
    .examples = "flickbook frame-data fighter.flick\n"
                "flickbook frame-data fighter.flick --box parry --clip guard --json\n",
    .run = run_frame_data,
};
