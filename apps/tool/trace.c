/* `flickbook trace` plays a book, and prints what happens when. */
#include "tool/cli.h"
#include "tool/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SEED = (1 << 22) - 1 };

typedef struct setting {
    fk_time at;
    int order; /* on the command line */
    int input;
    int32_t value;
} setting;

typedef struct tracer {
    const fk_book *book;
    fk_actor actor;
    fk_time now, end, cut;
    setting *settings;
    int setting_count;
    bool shows_values, shows_move;
    double x, y; /* They are how far it has moved by `now`. */
    fk_buffer text;
} tracer;

static void print_time(fk_time time) {
    long long microseconds = (time % FK_MILLISECOND * 1000 + FK_MILLISECOND / 2) / FK_MILLISECOND;
    long long fraction = microseconds % 1000;
    int digits = 3;
    printf("%lld", (long long)(time / FK_MILLISECOND) + microseconds / 1000);
    for (; fraction && fraction % 10 == 0; fraction /= 10)
        digits--;
    if (fraction)
        printf(".%0*lld", digits, fraction);
}

static void print_event(const tracer *trace, const fk_event *event) {
    static const char *const kinds[] = {[FK_EVENT_STEP] = "step",
                                        [FK_EVENT_NAMED] = "event",
                                        [FK_EVENT_LOOP] = "loop",
                                        [FK_EVENT_FINISH] = "finish"};
    print_time(trace->now + event->at);
    printf("\t%s\t", kinds[event->kind]);
    cli_put_text(fk_clip_get(trace->book, event->clip)->name, stdout);
    if (event->kind == FK_EVENT_STEP)
        printf("\t%d", fk_step_get(trace->book, event->clip, event->step)->drawing);
    if (event->kind == FK_EVENT_NAMED)
        putchar('\t');
    cli_put_text(event->name, stdout);
}

/* The advance is run again as far as the event, so that the cutting of time changes nothing. */
static void print_move(const tracer *trace, fk_actor actor, fk_time time) {
    fk_vec2 move = fk_actor_advance(&actor, trace->book, time).move;
    printf("\t%.12g,%.12g", trace->x + move.x, trace->y + move.y);
}

static void print_values(tracer *trace, fk_values values) {
    if (!values.count)
        return;
    putchar('\t');
    cli_add_values(&trace->text, values);
    cli_put_buffer(&trace->text);
}

static void print_line(tracer *trace, const fk_event *event, const fk_actor *before) {
    print_event(trace, event);
    if (trace->shows_move)
        print_move(trace, *before, event->at);
    if (trace->shows_values && event->begins_clip)
        print_values(trace, fk_clip_get(trace->book, event->clip)->values);
    if (trace->shows_values)
        print_values(trace, event->kind == FK_EVENT_STEP
                                ? fk_step_get(trace->book, event->clip, event->step)->values
                                : event->values);
    putchar('\n');
}

/* Advances at least once, even by no time, which is what lets a changed input act. */
static void advance_to(tracer *trace, fk_time until) {
    do {
        fk_time time = until - trace->now < trace->cut ? until - trace->now : trace->cut;
        fk_actor before = trace->actor;
        fk_events events = fk_actor_advance(&trace->actor, trace->book, time);
        for (fk_event event; !ferror(stdout) && fk_events_next(&events, &event);)
            print_line(trace, &event, &before);
        trace->x += events.move.x;
        trace->y += events.move.y;
        trace->now += time;
    } while (trace->now < until && !ferror(stdout));
}

static void play(tracer *trace) {
    for (int i = 0; i < trace->setting_count && trace->settings[i].at <= trace->end; i++) {
        const setting *next = &trace->settings[i];
        if (!i || next->at != next[-1].at)
            advance_to(trace, next->at);
        fk_actor_set(&trace->actor, trace->book, next->input, next->value);
    }
    advance_to(trace, trace->end);
}

static int parse_time(const cli_arguments *arguments, const tracer *trace, const char *flag,
                      const char *text, fk_time *time) {
    fk_error error;
    if (text && strcmp(text, "0") == 0) /* Zero is the same in every unit. */
        *time = 0;
    else if (text && !fk_time_parse(text, fk_book_tick(trace->book), time, &error))
        return cli_bad_usage(arguments, "%s: %s", flag, error.message);
    return CLI_OK;
}

/* Reads TIME:NAME=VALUE, where the name may itself hold either sign. */
static int parse_setting(const cli_arguments *arguments, const tracer *trace, const char *text,
                         setting *parsed) {
    char copy[512];
    snprintf(copy, sizeof copy, "%s", text);
    char *name = strchr(copy, ':'), *value = name ? strrchr(name, '=') : NULL, *rest = NULL;
    long long number = value ? strtoll(value + 1, &rest, 10) : 0;
    if (!value || rest == value + 1 || *rest || number < INT32_MIN || number > INT32_MAX)
        return cli_bad_usage(arguments, "--set takes TIME:NAME=NUMBER, not '%s'", text);
    *name++ = *value = 0;
    parsed->value = (int32_t)number;
    parsed->input = fk_input_find(trace->book, name);
    if (parsed->input == FK_NONE)
        return cli_bad_input("%s: there is no input named '%s'", arguments->files[0], name);
    return parse_time(arguments, trace, "--set", copy, &parsed->at);
}

static int compare_settings(const void *left, const void *right) {
    const setting *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : a->order - b->order;
}

static int parse_settings(const cli_arguments *arguments, tracer *trace) {
    trace->settings = calloc((size_t)arguments->flag_count + 1, sizeof *trace->settings);
    if (!trace->settings)
        return cli_bad_input("out of memory");
    int status = CLI_OK;
    for (int i = 0; status == CLI_OK && i < arguments->flag_count; i++) {
        if (strcmp(arguments->flags[i].name, "--set") != 0)
            continue;
        setting *next = &trace->settings[trace->setting_count++];
        next->order = i;
        status = parse_setting(arguments, trace, arguments->flags[i].value, next);
    }
    qsort(trace->settings, (size_t)trace->setting_count, sizeof *trace->settings, compare_settings);
    return status;
}

static int parse_clock(const cli_arguments *arguments, tracer *trace) {
    const char *text = cli_value(arguments, "--speed");
    char *rest = NULL;
    double speed = text ? strtod(text, &rest) : 1;
    if (text && (rest == text || *rest || !(fabs(speed) <= INT32_MAX / FK_SPEED_NORMAL)))
        return cli_bad_usage(arguments, "--speed takes a number such as 1.5, not '%s'", text);
    fk_player_set_speed(&trace->actor.player, speed);

    double clip_seconds =
        (double)fk_clip_get(trace->book, trace->actor.player.clip)->length / (double)FK_SECOND;
    fk_time lap = speed == 0 ? 0 : fk_seconds(clip_seconds / fabs(speed));
    fk_time last_set = trace->setting_count ? trace->settings[trace->setting_count - 1].at : 0;
    trace->end = lap < INT64_MAX - last_set ? last_set + lap : INT64_MAX;
    trace->cut = INT64_MAX;
    int status = parse_time(arguments, trace, "--for", cli_value(arguments, "--for"), &trace->end);
    if (status == CLI_OK)
        status = parse_time(arguments, trace, "--dt", cli_value(arguments, "--dt"), &trace->cut);
    return status == CLI_OK && !trace->cut ? cli_bad_usage(arguments, "--dt must be more than 0")
                                           : status;
}

static int trace_book(const cli_arguments *arguments, const fk_book *book) {
    int seed = 0;
    if (!cli_integer(arguments, "--seed", 0, LARGEST_SEED, &seed))
        return CLI_BAD_USAGE;
    int clip = cli_clip(arguments, book);
    if (clip == FK_NONE)
        return CLI_BAD_INPUT;
    tracer trace = {.book = book,
                    .actor = fk_actor_start(book, clip),
                    .shows_values = cli_value(arguments, "--values"),
                    .shows_move = cli_value(arguments, "--move"),
                    .text = fk_buffer_start(NULL)};
    fk_actor_seed(&trace.actor, book, (uint32_t)seed);
    int status = parse_settings(arguments, &trace);
    if (status == CLI_OK)
        status = parse_clock(arguments, &trace);
    if (status == CLI_OK)
        play(&trace);
    free(trace.settings);
    fk_buffer_free(&trace.text);
    return status;
}

static int run(const cli_arguments *arguments) {
    const fk_book *book = cli_load(arguments);
    int status = book ? trace_book(arguments, book) : CLI_BAD_INPUT;
    cli_close(book);
    return status;
}

static const cli_flag flags[] = {
    {"--clip", "NAME", "Start with this clip. The default is the first clip."},
    {"--for", "TIME",
     "Play for this long. The default is the time of the last --set plus the clip's length."},
    {"--dt", "TIME",
     "Advance by this much time in each update. The output is the same for every value."},
    {"--speed", "X", "Play at this speed. 1 is normal, and a negative speed plays backwards."},
    {"--set", "TIME:NAME=N", "Set an input at that time. You can repeat this option."},
    {"--seed", "N", "Set the random seed for rules that have a chance. The default is 0."},
    {"--move", NULL, "Add a column that shows how far the character has moved."},
    {"--values", NULL, "Add the values of clips, steps and events."},
    {0},
};

const cli_command cli_trace = {
    .name = "trace",
    .usage = "FILE",
    .summary = "Play a clip, and print the time of each step, event, loop and finish",
    .flags = flags,
    .examples = "flickbook trace hero.flick --clip walk --for 2s\n"
                "flickbook trace hero.flick --for 1s --set 200ms:moving=1 --set 700ms:moving=0\n",
    .run = run,
};
