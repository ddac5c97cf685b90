/* Uses the core alone, on art that the tool has packed. */
#include "hero.h"

#include <flickbook/flickbook.h>

#include <stdio.h>

int main(void) {
    fk_error error;
    fk_book *book = fk_fkb_load(hero_fkb, hero_fkb_size, NULL, &error);
    if (!book) {
        puts(error.message);
        return 1;
    }
    fk_player hero = fk_player_start(book, HERO_CLIP_WALK);
    fk_events events = fk_player_advance(&hero, book, fk_seconds(1));
    int footsteps = 0;
    for (fk_event event; fk_events_next(&events, &event);)
        footsteps += event.id == HERO_EVENT_FOOT;
    fk_book_free(book);
    printf("%d footsteps\n", footsteps);
    return footsteps != 4;
}
