/* The inline part of player.h, which includes it. Nothing here is for use. */
#ifndef FLICKBOOK_DETAIL_ADVANCE_H
#define FLICKBOOK_DETAIL_ADVANCE_H

FK_BEGIN_C

static inline fk_events fk_player_advance(fk_player *player, const fk_book *book, fk_time time) {
    return fk_player_advance_call(player, book, time);
}

FK_END_C
#endif
