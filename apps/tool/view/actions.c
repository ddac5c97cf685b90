/* What a user can do to a viewer. */
#include "tool/view/viewer.h"

static const double speeds[] = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4};
static const double zooms[] = {1. / 64, 1. / 32, 1. / 16, 1. / 8, 1. / 4, 1. / 3, 1. / 2, 1,  2, 3,
                               4,       6,       8,       12,     16,     24,     32,     48, 64};

/* The nearest rung above or below a value; the value itself if there is none. */
static double climb(const double *ladder, int count, double from, int direction) {
    for (int i = direction > 0 ? 0 : count - 1; i >= 0 && i < count; i += direction)
        if ((ladder[i] - from) * direction > from / 1000)
            return ladder[i];
    return from;
}

static void change_speed(fk_player *player, int direction) {
    double speed = (double)player->speed / FK_SPEED_NORMAL;
    fk_player_set_speed(player, direction ? climb(speeds, COUNT_OF(speeds), speed, direction) : 1);
}

static void change_zoom(viewer *v, int direction) {
    double before = viewer_zoom(v);
    v->zoom = direction ? climb(zooms, COUNT_OF(zooms), before, direction) : 0;
    v->pan_x = whole(v->pan_x * v->zoom / before);
    v->pan_y = whole(v->pan_y * v->zoom / before);
}

void viewer_seek(viewer *v, fk_time time) {
    const fk_clip *clip = viewer_clip(v);
    if (!clip)
        return;
    fk_player_pause(&v->actor.player, true);
    fk_player_seek(&v->actor.player, v->document.book,
                   time < clip->length ? time : clip->length - 1);
}

static void step_by(viewer *v, int direction) {
    const fk_book *book = v->document.book;
    const fk_player *player = &v->actor.player;
    const fk_clip *clip = viewer_clip(v);
    int count = clip ? clip->step_count : most(fk_drawing_count(book), 1);
    int next = ((clip ? player->step : v->drawing) + direction + count) % count;
    if (clip)
        viewer_seek(v, fk_step_get(book, player->clip, next)->start);
    else
        v->drawing = next;
}

/* The rules would take most clips away again at once, so choosing one turns them off. */
static void choose_clip(viewer *v, int clip) {
    const fk_book *book = v->document.book;
    fk_player_restart(&v->actor.player, book, clamp(clip, 0, fk_clip_count(book) - 1));
    v->options &= ~OPTION_RULES;
    v->lost_clip[0] = 0;
}

/* Looks in the present clip first, and then in the others in order. */
static void choose_drawing(viewer *v, int drawing) {
    const fk_book *book = v->document.book;
    if (drawing == FK_NONE)
        return;
    v->drawing = drawing;
    for (int turn = -1; turn < fk_clip_count(book); turn++) {
        int clip = turn < 0 ? v->actor.player.clip : turn;
        const fk_step *step;
        for (int i = 0; (step = fk_step_get(book, clip, i)); i++) {
            if (step->drawing == drawing) {
                choose_clip(v, clip);
                viewer_seek(v, step->start);
                return;
            }
        }
    }
}

static void play_or_pause(viewer *v) {
    fk_player *player = &v->actor.player;
    bool playing = viewer_is_playing(v);
    if (!playing && fk_player_is_finished(player))
        fk_player_restart(player, v->document.book, player->clip);
    fk_player_pause(player, playing);
}

/* The least value at which a test's answer is not what it is just below. */
static int64_t threshold_of(const fk_test *test, int32_t above) {
    if (test->is == FK_IS_SET || test->is == FK_IS_CLEAR)
        return 1;
    bool past = test->is == FK_IS_AT_MOST || test->is == FK_IS_MORE ||
                (test->is == FK_IS_EQUAL && test->value <= above);
    return (int64_t)test->value + past;
}

/* One key takes a number through every range that the rules tell apart, and round again. */
static int32_t next_threshold(const fk_book *book, int input, int32_t value) {
    int64_t next = value < 0 ? 0 : INT64_MAX, lowest = 0;
    for (int i = 0; i < fk_rule_count(book); i++) {
        const fk_rule *rule = fk_rule_get(book, i);
        for (int j = 0; j < rule->test_count; j++) {
            if (rule->tests[j].input != input)
                continue;
            int64_t threshold = threshold_of(&rule->tests[j], value);
            int64_t below = threshold_of(&rule->tests[j], INT32_MIN) - 1;
            next = threshold > value && threshold < next ? threshold : next;
            lowest = below >= INT32_MIN && below < lowest ? below : lowest;
        }
    }
    return (int32_t)(next <= INT32_MAX ? next : lowest);
}

static void change_input(viewer *v, action what, int input) {
    const fk_book *book = v->document.book;
    const fk_input *declared = fk_input_get(book, input);
    if (!declared)
        return;
    int32_t value = fk_actor_get(&v->actor, book, input);
    if (declared->kind != FK_INPUT_NUMBER)
        value = !value;
    else if (what == ACTION_INPUT)
        value = next_threshold(book, input, value);
    else
        value += what == ACTION_RAISE ? value < INT32_MAX : -(value > INT32_MIN);
    fk_actor_set(&v->actor, book, input, value);
    v->options |= OPTION_RULES;
}

static void dismiss(viewer *v) {
    if (v->options & OPTION_HELP)
        v->options &= ~OPTION_HELP;
    else if (v->refusal.status != FK_OK)
        v->refusal.status = FK_OK;
    else
        v->options &= ~OPTION_WARNINGS;
}

void viewer_act(viewer *v, action what, int value) {
    fk_player *player = &v->actor.player;
    switch (what) {
    case ACTION_PLAY:
        play_or_pause(v);
        break;
    case ACTION_RESTART:
        fk_player_restart(player, v->document.book, player->clip);
        break;
    case ACTION_STEP:
        step_by(v, value);
        break;
    case ACTION_CLIP:
    case ACTION_NEXT_CLIP:
        choose_clip(v, what == ACTION_CLIP ? value : player->clip + value);
        break;
    case ACTION_DRAWING:
        choose_drawing(v, value);
        break;
    case ACTION_SPEED:
        change_speed(player, value);
        break;
    case ACTION_ZOOM:
        change_zoom(v, value);
        break;
    case ACTION_FLIP:
        v->flip ^= (fk_flip)value;
        v->measured = FK_NONE;
        break;
    case ACTION_BACKGROUND:
        v->background++;
        break;
    case ACTION_TOGGLE:
        v->options ^= value;
        break;
    case ACTION_INPUT:
    case ACTION_RAISE:
    case ACTION_LOWER:
        change_input(v, what, value);
        break;
    case ACTION_DISMISS:
        dismiss(v);
        break;
    default:
        v->quit |= what == ACTION_QUIT;
    }
    viewer_advance(v, 0);
}
