/* The native library's answers, for what the tool does not print. test/native.js runs it.
 *
 *     native FILE draw WIDTH HEIGHT   draws the sprites that it reads, and writes RGBA
 *     native FILE play HOW TRIGGER    plays a scripted fight, and prints all that happens
 */
#include <flickbook/copy.h>
#include <flickbook/flickbook.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *next_word(char **line) {
    char *word = *line + strspn(*line, " \n");
    *line = word + strcspn(word, " \n");
    if (**line)
        *(*line)++ = 0;
    return word;
}

static float next_number(char **line) {
    return strtof(next_word(line), NULL);
}

static fk_colour colour_of(const char *hex) {
    unsigned long bits = strtoul(hex + 1, NULL, 16);
    return (fk_colour){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                       (uint8_t)bits};
}

static fk_place read_place(char **line) {
    fk_place place = fk_at(0, 0);
    place.x = next_number(line);
    place.y = next_number(line);
    place.scale_x = place.scale_y = next_number(line);
    place.flip = (fk_flip)next_number(line);
    place.blend = (fk_blend)next_number(line);
    place.tint = colour_of(next_word(line));
    place.flash = colour_of(next_word(line));
    return place;
}

/* A line ends with pairs of words: a slot and a choice, or two colours. */
static void draw_line(const fk_canvas *canvas, const fk_book *book, char *line) {
    const char *part = next_word(&line), *clip = next_word(&line);
    if (strcmp(part, "-") != 0)
        book = fk_book_part(book, part);
    fk_player player = fk_player_start(book, fk_clip_find(book, clip));
    fk_player_seek(&player, book, fk_seconds(next_number(&line) / 1000));
    fk_place place = read_place(&line);
    fk_vec2 direction = {next_number(&line), 0};
    direction.y = next_number(&line);

    fk_outfit outfit = {0};
    fk_colour_pair pairs[8];
    int count = 0;
    for (char *word; *(word = next_word(&line));) {
        if (*word == '#' && count < 8)
            pairs[count++] = (fk_colour_pair){colour_of(word), colour_of(next_word(&line))};
        else
            fk_outfit_wear(&outfit, book, word, next_word(&line));
    }
    fk_book *copy = count ? fk_book_recolour(book, pairs, count, NULL, NULL) : NULL;
    fk_sprite sprite = fk_sprite_facing(fk_player_sprite(&player, copy ? copy : book), direction);
    for (fk_layers layers = fk_sprite_dress(sprite, place, outfit);
         fk_layers_next(&layers, &sprite, &place);)
        fk_canvas_draw(canvas, sprite, place, NULL);
    fk_book_free(copy);
}

static void draw(const fk_book *book, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    fk_canvas canvas = {.pixels = calloc(count, 4), .width = width, .height = height};
    if (!canvas.pixels)
        return;
    fk_canvas_clear(&canvas, (fk_colour){0, 0, 0, 255});
    for (char line[512]; fgets(line, sizeof line, stdin);)
        draw_line(&canvas, book, line);
    fwrite(canvas.pixels, 4, count, stdout);
    free(canvas.pixels);
}

static void print_events(fk_events events, const fk_book *book) {
    static const char *const kinds[] = {"step", "event", "loop", "finish"};
    for (fk_event event; fk_events_next(&events, &event);) {
        const fk_clip *from = fk_clip_get(book, event.from_clip);
        printf(" %s:%s:%d:%d:%s", kinds[event.kind], fk_clip_get(book, event.clip)->name,
               event.step, event.begins_clip, from ? from->name : "");
    }
}

static void print_hits(fk_events events, const fk_attack *attack) {
    fk_hits hits = fk_hits_start(events, attack);
    for (fk_hit hit; fk_hits_next(&hits, &hit);)
        printf(" hit:%d:%d:%d:%g:%g,%g,%g,%g:%lld", attack->targets[hit.target].id, hit.step,
               hit.swing, fk_value_number(hit.box->values, "damage", 0), hit.overlap.x,
               hit.overlap.y, hit.overlap.width, hit.overlap.height, (long long)hit.at);
}

static fk_events play_turn(fk_actor *actor, const fk_book *book, const char *how, int turn) {
    if (turn == 500)
        fk_player_fit(&actor->player, book, 250 * FK_MILLISECOND);
    if (turn % 97 == 0)
        fk_player_switch_quietly(&actor->player, book, 1);
    if (strcmp(how, "tick") == 0)
        return fk_actor_tick(actor, book);
    if (strcmp(how, "walk") == 0 && turn % 2)
        return fk_actor_walk(actor, book, 3);
    return fk_actor_advance(actor, book, turn % 90 * FK_MILLISECOND);
}

static void play(const fk_book *book, const char *how, int trigger) {
    static const fk_vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    fk_actor actor = fk_actor_start(book, 0);
    fk_actor_seed(&actor, book, 7);
    fk_hit_memory memory = {0};
    for (int turn = 0; turn < 1000; turn++) {
        if (turn % 13 == 0 && turn % 200 < 120)
            fk_actor_set(&actor, book, trigger, 1);
        if (turn % 39 == 0)
            fk_actor_cancel(&actor, book, trigger);
        fk_target targets[4];
        for (int i = 0; i < 4; i++) {
            float far = (float)(14 + turn % 23);
            targets[i] = (fk_target){fk_clip_sprite(book, 0, 0),
                                     fk_at(ways[i].x * far, ways[i].y * far), ways[3 - i], 10 + i};
        }
        fk_vec2 way = ways[turn / 50 % 4];
        fk_events events = play_turn(&actor, book, how, turn);
        for (size_t i = 0; i < sizeof actor; i++)
            printf("%02x", ((const uint8_t *)&actor)[i]);
        print_events(events, book);
        print_hits(events, &(fk_attack){"hit", fk_at(0, 0), way, "body", targets, 4, &memory});
        fk_sprite sprite = fk_sprite_facing(fk_player_sprite(&actor.player, book), way);
        fk_sprite other = fk_sprite_facing(targets[0].sprite, targets[0].direction);
        printf(" touch:%d\n", fk_pixels_touch(sprite, fk_at(0, 0), other, targets[0].place, NULL));
    }
}

static fk_book *load_raw(const char *path) {
    static char bytes[1 << 24];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return fk_fkb_load(bytes, size, NULL, NULL);
}

int main(int count, char **words) {
    fk_book *book = count == 5 ? load_raw(words[1]) : NULL;
    if (!book)
        return EXIT_FAILURE;
    if (strcmp(words[2], "draw") == 0)
        draw(book, (int)next_number(&words[3]), (int)next_number(&words[4]));
    else
        play(book, words[3], fk_input_find(book, words[4]));
    fk_book_free(book);
    return EXIT_SUCCESS;
}
