/* What lies over the rest: errors and warnings. */
#include "editor/panels.h"

#include <string.h>

typedef struct notice {
    const char *title;
    int title_colour, colour;
    target click;
    bool offers_save_as;
} notice;

/* A message starts with a path, and the input's own folder would crowd out what matters. */
static const char *without_folder(const viewer *v, const char *message) {
    const char *path = v->document.path;
    size_t length = (size_t)(file_name(path) - path);
    return strncmp(message, path, length) == 0 ? message + length : message;
}

static int put_messages(scene *s, const viewer *v, fk_area box, const fk_error *messages,
                        int count) {
    int top = box.y;
    for (int i = 0; i < count; i++)
        cut_top(&box,
                scene_paragraph(s, box, COLOUR_BRIGHT, without_folder(v, messages[i].message)));
    return box.y - top;
}

static const char offer_label[] = "Save as…";

/* Takes a banner off the top of `room`. Where little fits, the title gives way to the message. */
static void put_notice(scene *s, const viewer *v, fk_area *room, notice look,
                       const fk_error *messages, int count) {
    fk_area inside = area_inset(*room, PADDING, 5);
    fk_area closer = cut_right(&inside, look.click.action ? 16 : 0);
    fk_area offer = cut_right(&inside, look.offers_save_as ? button_width(offer_label) + 16 : 0);
    fk_area title = cut_top(&inside, *look.title && inside.height >= 3 * FONT_LINE ? FONT_LINE : 0);
    int height = put_messages(NULL, v, inside, messages, count);
    fk_area banner = cut_top(room, height ? title.height + height + 10 : 0);
    scene_fill(s, banner, look.colour);
    scene_target(s, banner, look.click.action, look.click.value);
    scene_fill(s, cut_left(&banner, 3), look.title_colour);
    scene_icon(s, cut_top(&closer, height ? FONT_LINE : 0), look.title_colour, ICON_CLOSE);
    scene_text(s, title, ALIGN_LEFT, look.title_colour, look.title);
    put_messages(s, v, inside, messages, count);
    offer = area_inset(cut_top(&offer, least(title.height + height, 26)), 8, 0);
    if (look.offers_save_as)
        put_button(s, v, (target){offer, ACTION_SAVE_AS, 0}, offer_label, true);
}

void compose_notices(scene *s, const viewer *v, fk_area area) {
    const document *d = &v->document;
    const notice broken = {"Cannot reload", COLOUR_BAD, COLOUR_ERROR, .click.action = ACTION_NONE};
    const notice refused = {v->refusal_title, COLOUR_BAD, COLOUR_ERROR,
                            .click.action = ACTION_DISMISS, .offers_save_as = v->offers_save_as};
    const notice warned = {"", COLOUR_EVENT, COLOUR_WARNING,
                           .click = {.action = ACTION_TOGGLE, .value = OPTION_WARNINGS}};
    const notice shared = {"", COLOUR_ACCENT, COLOUR_CHOSEN, .click.action = ACTION_DISMISS};
    if (d->error.status != FK_OK)
        put_notice(s, v, &area, broken, &d->error, 1);
    if (v->refusal.status != FK_OK)
        put_notice(s, v, &area, refused, &v->refusal, 1);
    if (*v->remark.message)
        put_notice(s, v, &area, shared, &v->remark, 1);
    area.height = least(area.height, most(area.height * 2 / 5, FONT_LINE + 10));
    if (v->options & OPTION_WARNINGS)
        put_notice(s, v, &area, warned, d->warnings.first, least(d->warnings.count, WARNINGS_KEPT));
}
