/* What keys and the pointer mean, and the actions that they lead to. */
#include "editor/tools/tools.h"
#include "editor/viewer.h"

#include <ctype.h>
#include <string.h>

static const struct binding {
    const char *key;
    action action;
    int value;
} bindings[] = {
    {"Space", ACTION_PLAY, 0},
    {"Home", ACTION_RESTART, 0},
    {"Return", ACTION_RESTART, 0},
    {"Left", ACTION_STEP, -1},
    {"Right", ACTION_STEP, 1},
    {"Up", ACTION_NEXT_CLIP, -1},
    {"Down", ACTION_NEXT_CLIP, 1},
    {"PageUp", ACTION_NEXT_CLIP, -10},
    {"PageDown", ACTION_NEXT_CLIP, 10},
    {"[", ACTION_SPEED, -1},
    {"]", ACTION_SPEED, 1},
    {"n", ACTION_SPEED, 0},
    {"-", ACTION_ZOOM, -1},
    {"+", ACTION_ZOOM, 1},
    {"=", ACTION_ZOOM, 1},
    {"0", ACTION_ZOOM, 0},
    {"f", ACTION_FLIP, FK_FLIP_X},
    {"v", ACTION_FLIP, FK_FLIP_Y},
    {"a", ACTION_TURN, -1},
    {"d", ACTION_TURN, 1},
    {"s", ACTION_NEXT_SLOT, 0},
    {"z", ACTION_CHOICE_BACK, FK_NONE},
    {"c", ACTION_CHOICE_ON, FK_NONE},
    {"b", ACTION_BACKGROUND, 0},
    {"o", ACTION_TOGGLE, OPTION_ONION},
    {"p", ACTION_TOGGLE, OPTION_PIVOT},
    {"x", ACTION_TOGGLE, OPTION_BOXES},
    {"t", ACTION_TOGGLE, OPTION_POINTS},
    {"l", ACTION_TOGGLE, OPTION_REPEAT},
    {"r", ACTION_TOGGLE, OPTION_RULES},
    {"w", ACTION_TOGGLE, OPTION_WARNINGS},
    {"h", ACTION_TOGGLE, OPTION_HELP},
    {"?", ACTION_TOGGLE, OPTION_HELP},
    {"F1", ACTION_TOGGLE, OPTION_HELP},
    {"Ctrl+F", ACTION_SEARCH, 0},
    {"/", ACTION_FOLD, 0},
    {"Escape", ACTION_DISMISS, 0},
    {"Ctrl+O", ACTION_BROWSE, 0},
    {"Ctrl+E", ACTION_EDIT, 0},
    {"Ctrl+S", ACTION_SAVE, 0},
    {"Ctrl+Shift+S", ACTION_SAVE_AS, 0},
    {"Ctrl+Z", ACTION_UNDO, 0},
    {"Ctrl+Shift+Z", ACTION_REDO, 0},
    {"Ctrl+Y", ACTION_REDO, 0},
    {"Ctrl+Q", ACTION_QUIT, 0},
    {"Ctrl+W", ACTION_QUIT, 0},
    {"q", ACTION_QUIT, 0},
};

void control_key(viewer *v, const char *key) {
    const char typed[] = {(char)tolower((unsigned char)*key), 0};
    if (clips_key(v, key) || widgets_key(v, key)) {
        clips_follow_search(v);
        return;
    }
    if (strlen(key) == 1)
        key = typed;
    if (tools_key(v, key)) {
        viewer_advance(v, 0);
        return;
    }
    if (*key >= '1' && *key <= '9')
        viewer_act(v, ACTION_INPUT, *key - '1');
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (strcmp(bindings[i].key, key) == 0)
            viewer_act(v, bindings[i].action, bindings[i].value);
}

void control_text(viewer *v, const char *text) {
    if (v->widgets.field.box.action && (!v->widgets.question.count || question_has_field(v)))
        field_type(v, text);
    else
        control_key(v, text);
    clips_follow_search(v);
}

bool viewer_enter(viewer *v, int what, int value, const char *text) {
    if (what == ACTION_SAVE_AS)
        save_as_enter(v, text);
    bool taken = tools_enter(v, what, value, text);
    viewer_advance(v, 0);
    return taken;
}

static void scrub(viewer *v, fk_area track) {
    const fk_clip *clip = viewer_clip(v);
    double phase = (clamp(v->pointer_x - track.x, 0, track.width) + 0.5) / track.width;
    if (clip)
        viewer_seek(v, (fk_time)(fmin(phase, 1) * (double)clip->length));
}

void control_move(viewer *v, int x, int y) {
    if (v->held.action == ACTION_PAN)
        viewer_pan(v, x - v->pointer_x, y - v->pointer_y);
    if (x != v->pointer_x || y != v->pointer_y)
        v->widgets.tip_dismissed = false;
    v->pointer_x = x;
    v->pointer_y = y;
    widgets_move(v);
    tools_move(v);
    if (v->held.action == ACTION_SCRUB)
        scrub(v, v->held.area);
}

void control_press(viewer *v, const scene *shown) {
    if (widgets_press(v, shown))
        return;
    v->held = scene_target_at(shown, v->pointer_x, v->pointer_y);
    if (v->button != BUTTON_LEFT && v->held.action != ACTION_PAN)
        v->held = (target){0};
    tools_press(v);
    if (v->held.action == ACTION_PICK)
        viewer_act(v, ACTION_DRAWING, sheet_drawing_at(v, v->pointer_x, v->pointer_y));
    else
        viewer_act(v, (action)v->held.action, v->held.value);
    control_move(v, v->pointer_x, v->pointer_y);
}

void control_release(viewer *v) {
    tools_release(v);
    v->held = (target){0};
}

/* What is under the pointer stays there. */
static void zoom_at_pointer(viewer *v, int direction) {
    lens before = stage_lens(v);
    fk_vec2 at = lens_back(before, v->pointer_x, v->pointer_y);
    viewer_act(v, ACTION_ZOOM, direction);
    fk_area moved = lens_area(stage_lens(v), (fk_rect){at.x, at.y, 0, 0});
    viewer_pan(v, v->pointer_x - moved.x, v->pointer_y - moved.y);
}

void control_wheel(viewer *v, int notches) {
    if (!notches || v->held.action >= ACTION_TOOLS || widgets_wheel(v, notches) ||
        v->options & OPTION_HELP)
        return;
    if (is_pointed_at(v, v->layout.stage))
        zoom_at_pointer(v, notches > 0 ? 1 : -1);
    if (is_pointed_at(v, v->layout.timeline))
        viewer_act(v, ACTION_STEP, notches > 0 ? -1 : 1);
}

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
    if (clip == FK_NONE)
        return;
    fk_player_restart(&v->actor.player, book, clamp(clip, 0, fk_clip_count(book) - 1));
    v->options &= ~OPTION_RULES;
    v->fired.count = 0;
    v->lost_clip[0] = 0;
}

/* Goes to the first step of a clip that shows a drawing from that direction, if there is one. */
static bool find_in_clip(viewer *v, int drawing, int clip, fk_vec2 direction) {
    const fk_book *book = v->document.book;
    for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++) {
        fk_sprite sprite = fk_sprite_facing(fk_clip_sprite(book, clip, i), direction);
        if (sprite.drawing == drawing) {
            choose_clip(v, clip);
            viewer_seek(v, sprite.step->start);
            v->direction = direction;
            return true;
        }
    }
    return false;
}

/* Looks in the present clip and facing first, and then in the others in order. */
static void choose_drawing(viewer *v, int drawing) {
    const fk_book *book = v->document.book;
    if (drawing == FK_NONE)
        return;
    v->drawing = drawing;
    for (int turn = -1; turn < fk_clip_count(book); turn++) {
        int number = turn < 0 ? v->actor.player.clip : turn;
        const fk_clip *clip = fk_clip_get(book, number);
        for (int i = -1; clip && i < clip->facing_count; i++)
            if (find_in_clip(v, drawing, number, i < 0 ? v->direction : clip->facings[i].direction))
                return;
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
    else if (*v->remark.message)
        v->remark.message[0] = 0;
    else if (v->tree.query)
        clips_act(v, ACTION_END_SEARCH, 0);
    else
        v->options &= ~OPTION_WARNINGS;
}

static void change_view(viewer *v, action what, int value) {
    if (what == ACTION_FLIP) {
        v->flip ^= (fk_flip)value;
        v->measured = FK_NONE;
    } else if (what == ACTION_BACKGROUND) {
        v->background++;
    } else if (what == ACTION_TOGGLE) {
        v->options ^= value;
    } else {
        toolbar_open_menu(v);
    }
}

static void change_character(viewer *v, action what, int value) {
    if (what == ACTION_TURN)
        viewer_turn(v, value);
    else if (what == ACTION_NEXT_SLOT)
        viewer_next_slot(v);
    else
        viewer_change_choice(v, value, what == ACTION_CHOICE_ON ? 1 : -1);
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
        choose_clip(v, what == ACTION_CLIP ? value : tree_walk(&v->tree, player->clip, value));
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
    case ACTION_BACKGROUND:
    case ACTION_TOGGLE:
    case ACTION_VIEW_MENU:
        change_view(v, what, value);
        break;
    case ACTION_INPUT:
    case ACTION_RAISE:
    case ACTION_LOWER:
        change_input(v, what, value);
        break;
    case ACTION_TURN:
    case ACTION_NEXT_SLOT:
    case ACTION_CHOICE_ON:
    case ACTION_CHOICE_BACK:
        change_character(v, what, value);
        break;
    case ACTION_DISMISS:
        dismiss(v);
        break;
    default:
        clips_act(v, what, value);
        browse_act(v, what, value);
        files_act(v, what, value);
        tools_act(v, (int)what, value);
    }
    viewer_advance(v, 0);
}
