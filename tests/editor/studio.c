#include "editor/studio.h"

#include <time.h>

static viewer opened;
static scene composed;

const char *studio_save(const char *script) {
    scratch_copy("hero.png", ART "hero.png");
    return scratch_text("hero.flick", script);
}

const char *studio_hundred_clips(void) {
    static char script[40000];
    int used = snprintf(script, sizeof script, HERO "input moving flag\ninput speed number\n");
    for (int i = 0; i < 100; i++)
        used += snprintf(script + used, sizeof script - used,
                         "clip é%0*d row %d box hit -900 0 9000 9 point hand 3 4\n"
                         "step 1 event foot\nrule any -> é%0*d if speed = %d\n",
                         i % 10 ? 2 : 200, i, i % 6, i % 10 ? 2 : 200, i, i + 1);
    assert_true(used < (int)sizeof script);
    return script;
}

viewer *studio_open(const char *script) {
    viewer_close(&opened);
    if (!viewer_open(&opened, studio_save(script), NULL, &(fk_load_options){0}))
        fail_msg("%s", opened.document.error.message);
    viewer_resize(&opened, WIDTH, HEIGHT);
    return &opened;
}

viewer *studio_edit(const char *script) {
    viewer_close(&opened);
    if (!viewer_edit(&opened, studio_save(script), NULL, &(fk_load_options){0}))
        fail_msg("%s", opened.document.error.message);
    viewer_resize(&opened, WIDTH, HEIGHT);
    return &opened;
}

void studio_reload(viewer *v) {
    for (int waited = 0; viewer_watch(v) == FK_RELOAD_NONE; waited++) {
        assert_true(waited < 10000);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

const scene *studio_scene(const viewer *v) {
    compose_viewer(&composed, v);
    return &composed;
}

const item *studio_text(const viewer *v, const char *part) {
    const scene *s = studio_scene(v);
    for (int i = 0; i < s->item_count; i++)
        if (s->items[i].kind == ITEM_TEXT && strstr(s->items[i].text, part))
            return &s->items[i];
    return NULL;
}

fk_area studio_target(const viewer *v, action what, int value) {
    const scene *s = studio_scene(v);
    for (int i = 0; i < s->target_count; i++)
        if (s->targets[i].action == (int)what && s->targets[i].value == value)
            return s->targets[i].area;
    fail_msg("nothing can be clicked for action %d with %d", what, value);
    return (fk_area){0};
}

void studio_click(viewer *v, int x, int y) {
    control_move(v, x, y);
    control_press(v, studio_scene(v));
    control_release(v);
}
