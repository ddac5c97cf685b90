/* For cc65 and sim65: makes the calls that full.c lists in its input, and after each prints all
 * that a game could learn of that character. */
#include "one/one_book.h"
#include "two/two_book.h"

#include <unistd.h>

#define OAM ((unsigned char *)0xC000)

static struct {
    unsigned char call, who;
    int a, b;
} order;

static const unsigned char *const books[] = {one_book, two_book};
static const unsigned char names[2][3] = {{ONE_BOX_HIT, ONE_BOX_BODY, ONE_POINT_HAND},
                                          {TWO_BOX_HIT, TWO_BOX_BODY, TWO_POINT_HAND}};

static void print(int number) {
    write(1, &number, sizeof number);
}

static void print_box(unsigned char found) {
    print(found);
    if (found)
        write(1, &fk_box, sizeof fk_box);
}

static void obey(unsigned char who) {
    fk_event_count = 0;
    switch (order.call) {
    case 'b':
        fk_set_book(who, books[who % 2]);
        break;
    case 's':
        fk_start(who, order.a);
        break;
    case 'p':
        fk_play(who, order.a);
        break;
    case 't':
        fk_tick(who);
        break;
    case 'f':
        fk_face(who, order.a, order.b);
        break;
    case 'm':
        fk_flip[who] = order.a;
        break;
    default:
        fk_set_place(who, order.a, order.b);
    }
}

static void report(unsigned char who) {
    unsigned char i;
    print(fk_clip[who]);
    print(fk_step[who]);
    print(fk_x(who));
    print(fk_y(who));
    print(fk_event_count);
    for (i = 0; i < fk_event_count; i++)
        print(fk_events[i]);
    for (i = 0; i < 6; i++)
        print_box(fk_find_box(who, names[who % 2][i / 3], i % 3));
    print_box(fk_find_point(who, names[who % 2][2]));
    print(fk_boxes_meet(who, names[who % 2][0], who ^ 1, names[!(who % 2)][1]));
    fk_oam_next = 0;
    fk_draw(who);
    print(fk_oam_next);
    write(1, OAM, fk_oam_next);
}

int main(void) {
    unsigned char who;
    for (who = 0; who < 8; who++)
        fk_set_book(who, books[who % 2]);
    while (read(0, &order, sizeof order) > 0) {
        obey(order.who);
        report(order.who);
    }
    return 0;
}
