/* A top-down game. Arrows or WASD walk, X strikes, H changes the hat and G the weapon. Nothing here
 * knows which way a picture faces: a direction is a vector, and art/village does the rest. */
#include "host.h"

#include <math.h>
#include <stdio.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, STRIKE = 16, HAT = 32, WEAPON = 64 }; /* buttons */
enum { MOST_PEOPLE = 16, GREETING_DISTANCE = 36 };

typedef struct person {
    const char *name; /* It names a part of the book. */
    fk_actor actor;
    fk_outfit outfit;
    fk_place place;
    fk_vec2 direction;
    fk_hit_memory memory;
} person;

static person people[MOST_PEOPLE], *const hero = people;
static int count, ticks, hits;

static fk_sprite scenery(const fk_book *book, const char *clip) {
    const fk_book *map = fk_book_part(book, "map");
    return fk_clip_sprite(map, fk_clip_find(map, clip), 0);
}

static fk_sprite sprite_of(const person *p, const fk_book *book) {
    fk_sprite sprite = fk_player_sprite(&p->actor.player, fk_book_part(book, p->name));
    return fk_sprite_facing(sprite, p->direction);
}

static void tell(person *p, const fk_book *book, const char *input, bool value) {
    const fk_book *own = fk_book_part(book, p->name);
    fk_actor_set(&p->actor, own, fk_input_find(own, input), value);
}

/* A swing or a fall keeps the direction that it began with. */
static void head_for(person *p, const fk_book *book, float x, float y) {
    float length = hypotf(x, y);
    const fk_clip *clip = fk_clip_get(fk_book_part(book, p->name), p->actor.player.clip);
    if (length > 0 && clip && clip->loop_from != FK_NONE)
        p->direction = (fk_vec2){x / length, y / length};
}

static bool is_greeted(const person *p) {
    float distance = hypotf(hero->place.x - p->place.x, hero->place.y - p->place.y);
    return p != hero && distance < GREETING_DISTANCE;
}

static void start(const fk_book *book) {
    const fk_step *ground = scenery(book, "ground").step;
    count = ground ? SDL_min(ground->point_count, MOST_PEOPLE) : 0;
    ticks = hits = 0;
    for (int i = 0; i < count; i++) {
        const fk_point *point = &ground->points[i];
        const char *name = i == 0 ? "hero" : "villager";
        const fk_book *own = fk_book_part(book, name);
        people[i] = (person){.name = name,
                             .actor = fk_actor_start(own, fk_clip_find(own, "idle")),
                             .place = fk_at(point->at.x, point->at.y),
                             .direction = {0, 1}};
        for (int v = 0; v < point->values.count; v++)
            fk_outfit_wear(&people[i].outfit, own, point->values.items[v].name,
                           point->values.items[v].text);
    }
}

/* Goes on to the slot's next choice, or to none after the last. */
static void change(const fk_book *book, const char *slot_name) {
    const fk_book *own = fk_book_part(book, hero->name);
    int slot = fk_slot_find(own, slot_name);
    if (slot != FK_NONE && ++hero->outfit.choices[slot] > fk_slot_get(own, slot)->choice_count)
        hero->outfit.choices[slot] = 0;
}

static void steer(const fk_book *book, unsigned buttons) {
    int x = !!(buttons & RIGHT) - !!(buttons & LEFT), y = !!(buttons & DOWN) - !!(buttons & UP);
    head_for(hero, book, (float)x, (float)y);
    tell(hero, book, "moving", x || y);
    tell(hero, book, "strike", buttons & STRIKE);
    if (buttons & HAT)
        change(book, "hat");
    if (buttons & WEAPON)
        change(book, "weapon");
}

/* A villager strolls around a square, and stops to look at the hero. */
static void stroll(person *p, const fk_book *book) {
    int beat = (ticks + 47 * (int)(p - people)) % 120;
    if (is_greeted(p))
        head_for(p, book, hero->place.x - p->place.x, hero->place.y - p->place.y);
    else if (beat == 0)
        head_for(p, book, -p->direction.y, p->direction.x);
    tell(p, book, "moving", beat < 40 && !is_greeted(p));
}

static void slide(person *p, const fk_book *book, float x, float y) {
    fk_place next = fk_at(p->place.x + x, p->place.y + y);
    if (!fk_boxes_meet(sprite_of(p, book), next, "feet", scenery(book, "ground"), fk_at(0, 0),
                       "solid"))
        p->place = next;
}

static void strike(const fk_book *book, fk_events events) {
    fk_target targets[MOST_PEOPLE] = {0}; /* The hero's own stays empty. */
    for (int i = 1; i < count; i++)
        targets[i] = (fk_target){sprite_of(&people[i], book), people[i].place, .id = i};
    fk_attack attack = {"hit", hero->place, hero->direction, "body", targets, count, &hero->memory};
    fk_hits found = fk_hits_start(events, &attack);
    for (fk_hit hit; fk_hits_next(&found, &hit); hits++) {
        head_for(&people[hit.target], book, -hero->direction.x, -hero->direction.y);
        tell(&people[hit.target], book, "struck", true);
    }
}

static void tick(const fk_book *book, unsigned buttons) {
    for (person *p = people; p < people + count; p++) {
        if (p == hero)
            steer(book, buttons);
        else
            stroll(p, book);
        fk_events events = fk_actor_tick(&p->actor, fk_book_part(book, p->name));
        fk_vec2 move = fk_facing_move(events.move, p->direction);
        slide(p, book, move.x, 0);
        slide(p, book, 0, move.y);
        if (p == hero)
            strike(book, events);
    }
    ticks++;
}

/* What stands lower on the screen is drawn later. Layers share a depth, and so keep their order. */
static void add(fk_batch *batch, fk_sprite sprite, const person *p, fk_vec2 shift,
                fk_colour flash) {
    fk_place place = fk_at(roundf(p->place.x) + shift.x, roundf(p->place.y) + shift.y);
    place.depth = p->place.y;
    place.flash = flash;
    fk_layers layers = fk_sprite_dress(sprite, place, p->outfit);
    while (fk_layers_next(&layers, &sprite, &place))
        fk_batch_add(batch, sprite, place);
}

static void draw(const fk_book *book, fk_batch *batch) {
    static const fk_vec2 around[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    fk_sprite ground = scenery(book, "ground");
    fk_batch_add(batch, ground, fk_at(0, 0));
    for (int i = 0; ground.step && i < ground.step->box_count; i++) {
        const fk_box *box = &ground.step->boxes[i];
        fk_place place = fk_at(box->rect.x + box->rect.width / 2, box->rect.y + box->rect.height);
        place.depth = place.y;
        fk_batch_add(batch, scenery(book, fk_value_text(box->values, "prop", "")), place);
    }
    for (const person *p = people; p < people + count; p++) {
        fk_sprite sprite = sprite_of(p, book);
        fk_batch_add(batch, scenery(book, "shadow"), fk_at(roundf(p->place.x), roundf(p->place.y)));
        for (int i = 0; i < 4 && is_greeted(p); i++) /* Four flashed copies make an outline. */
            add(batch, sprite, p, around[i], (fk_colour){255, 250, 160, 255});
        double flash = sprite.step ? fk_value_number(sprite.step->values, "flash", 0) : 0;
        add(batch, sprite, p, (fk_vec2){0, 0}, (fk_colour){255, 255, 255, (uint8_t)flash});
    }
}

static void reload(const fk_book *old_book, const fk_book *new_book) {
    for (person *p = people; p < people + count; p++) {
        const fk_book *from = fk_book_part(old_book, p->name),
                      *to = fk_book_part(new_book, p->name);
        fk_actor_reload(&p->actor, from, to);
        fk_outfit_reload(&p->outfit, from, to);
    }
}

static void report(const fk_book *book) {
    const fk_book *own = fk_book_part(book, hero->name);
    const fk_clip *clip = fk_clip_get(own, hero->actor.player.clip);
    printf("%s %s at %.0f %.0f, hits %d", clip->name,
           clip->facings[sprite_of(hero, book).step->facing].name, hero->place.x, hero->place.y,
           hits);
    for (int slot = 0; slot < fk_slot_count(own); slot++)
        if (hero->outfit.choices[slot])
            printf(", %s", fk_slot_get(own, slot)->choices[hero->outfit.choices[slot] - 1]);
    printf("\n");
}

int main(int argc, char **argv) {
    static const host_game village = {
        .title = "Village: arrows walk, X strikes, H changes hat, G changes weapon",
        .art = ART "village",
        .parts = {"hero", "villager", "map"},
        .width = 256,
        .height = 144,
        .zoom = 4,
        .buttons = {{'l', SDL_SCANCODE_LEFT, SDL_SCANCODE_A, .tapped = false},
                    {'r', SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, .tapped = false},
                    {'u', SDL_SCANCODE_UP, SDL_SCANCODE_W, .tapped = false},
                    {'d', SDL_SCANCODE_DOWN, SDL_SCANCODE_S, .tapped = false},
                    {'x', SDL_SCANCODE_X, .tapped = true},
                    {'h', SDL_SCANCODE_H, .tapped = true},
                    {'g', SDL_SCANCODE_G, .tapped = true}},
        .start = start,
        .tick = tick,
        .draw = draw,
        .reload = reload,
        .report = report};
    return host_run(&village, argc, argv);
}
