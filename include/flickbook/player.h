/* A player is where one character is in a book. It is plain bytes: copy it to save it. Pass every
 * call the book that the player was started on. Nothing here allocates or fails.
 *
 * Cutting time differently changes nothing: one advance of a + b leaves the same bytes, and gives
 * the same events at the same times, as an advance of a and then one of b. */
#ifndef FLICKBOOK_PLAYER_H
#define FLICKBOOK_PLAYER_H

#include "rules.h"
#include "sprite.h"

FK_BEGIN_C

#define FK_SPEED_NORMAL 60000

/* Read any field, but change them only through the calls below. */
typedef struct fk_player {
    fk_time left; /* of the step's hold; 0 once the clip has finished */
    int32_t clip;
    int32_t step;       /* within the clip */
    int32_t speed;      /* in 60,000ths */
    uint16_t remainder; /* 60,000ths of a flick, owed to the next advance */
    uint16_t flags;     /* the library's own */
} fk_player;

/* The values of a book's inputs; see actor.h. The fields are the library's own. */
typedef struct fk_inputs {
    uint32_t set;
    uint32_t changed;
    int32_t numbers[FK_MAX_NUMBERS];
} fk_inputs;

/* At one instant they come in this order: LOOP or FINISH, then STEP, then that step's NAMED. */
typedef enum fk_event_kind {
    FK_EVENT_STEP,
    FK_EVENT_NAMED,
    FK_EVENT_LOOP,
    FK_EVENT_FINISH
} fk_event_kind;

typedef struct fk_event {
    fk_event_kind kind;
    fk_time at; /* from the start of the advance, on the caller's clock */
    int clip, step;
    int id;           /* as from fk_event_find; FK_NONE unless NAMED */
    const char *name; /* the book's; "" unless NAMED */
    fk_values values; /* They are the book's, and only a NAMED event has any. */
    bool begins_clip; /* It marks the STEP by which a clip is entered. A loop does not count. */
    int from_clip;    /* It is the clip that a rule or `then` left for that STEP, or FK_NONE. */
} fk_event;

/* An advance that is under way. The fields are the library's own. */
typedef struct fk_cursor {
    const fk_book *book;
    fk_player player;
    fk_inputs inputs;
    fk_time distance, covered;
    int32_t stage, from_clip;
    bool ruled, timed, begins_clip, quiet;
} fk_cursor;

/* What an advance passed. It stands apart from the player, which may be changed while events are
 * pulled, and needs only the book to stay. It costs nothing to ignore. */
typedef struct fk_events {
    fk_vec2 move; /* of the steps that ended, and of smooth steps so far; see fk_place_vector */

    /* The rest is the library's own. The events are usually the last `pending` of a list that the
     * book holds. Otherwise they are found by replaying the advance. */
    const struct fk_link *link; /* It is the step in which time began to pass. */
    const fk_event *end;
    fk_time at;
    int32_t count, pending, from_clip;
    bool skips_link; /* Its boxes are not to be tested for hits before the first event. */
    struct fk_replay {
        fk_cursor start, now;
    } replay;
} fk_events;

/* With a clip that the book lacks, the player is finished and shows nothing. */
FK_API fk_player fk_player_start(const fk_book *book, int clip);

/* Lets `time` pass; less than none counts as none. The first step's events come with the first
 * advance. However long the time, the work is no more than a few laps of the clips played. */
static inline fk_events fk_player_advance(fk_player *player, const fk_book *book, fk_time time);

/* fk_player_advance as an exported call, for bindings to other languages. */
FK_API fk_events fk_player_advance_call(fk_player *player, const fk_book *book, fk_time time);

/* One update of a fixed-step game. It advances by fk_book_tick, except that a clip which begins
 * from its start in this call takes no time in it. So a step of N ticks is the current one after
 * exactly N calls, even if it is the first. */
FK_API fk_events fk_player_tick(fk_player *player, const fk_book *book);

/* Advances by pixels instead of time, backwards if negative, so that feet never slide: a step lasts
 * for the length of its movement. Distance past either end of a clip that does not loop is dropped,
 * and a clip with no movement stays put. Speed and pause do not apply; events come at time 0. */
FK_API fk_events fk_player_walk(fk_player *player, const fk_book *book, double distance);

/* Takes the next event, or returns false when there are no more. */
FK_API bool fk_events_next(fk_events *events, fk_event *event);

FK_API fk_sprite fk_player_sprite(const fk_player *player, const fk_book *book);

/* Three ways to change clip, which keep speed and pause, and ignore a clip that the book lacks.
 * _play and _switch do nothing if it is the clip already, so a game can ask every frame. _switch
 * enters at the same fraction of the length, as from a walk to a run. */
FK_API void fk_player_play(fk_player *player, const fk_book *book, int clip);
FK_API void fk_player_switch(fk_player *player, const fk_book *book, int clip);
FK_API void fk_player_restart(fk_player *player, const fk_book *book, int clip);

/* As fk_player_switch, but the step is reported without its named events, so that a footstep does
 * not sound twice. They are still reported if the old clip had finished, or if the new step is
 * entered at its very start and the old one had not been reported yet. */
FK_API void fk_player_switch_quietly(fk_player *player, const fk_book *book, int clip);

/* Goes to a time in the clip, wrapping in a loop and stopping at the ends. Reports nothing. */
FK_API void fk_player_seek(fk_player *player, const fk_book *book, fk_time time);
FK_API fk_time fk_player_time(const fk_player *player, const fk_book *book);

/* 1 is normal; rounded to a 60,000th. Backwards, a loop wraps within its looping part and any other
 * clip stops at its start. */
FK_API void fk_player_set_speed(fk_player *player, double speed);

/* Sets the slowest forward speed at which one whole pass of the present clip takes no longer than
 * `time`, or the fastest if there is none. The speed stays when the clip changes. */
FK_API void fk_player_fit(fk_player *player, const fk_book *book, fk_time time);

/* Pausing stops time. It does not stop an actor's rules from acting on a changed input. */
FK_API void fk_player_pause(fk_player *player, bool paused);
FK_API bool fk_player_is_paused(const fk_player *player);

/* Makes the clip finish at its end instead of looping or going on, until the clip changes. False
 * takes that back, and lets a player that had stopped go on. */
FK_API void fk_player_stop_at_end(fk_player *player, const fk_book *book, bool stop);
FK_API bool fk_player_is_finished(const fk_player *player);

/* Whether bytes from an untrusted save or packet are safe to use with this book. */
FK_API bool fk_player_is_valid(const fk_player *player, const fk_book *book);

/* Moves a player to the clip of the same name in a newly loaded book, at the same phase. If the
 * clip has gone it returns false, and starts the first one. */
FK_API bool fk_player_reload(fk_player *player, const fk_book *old_book, const fk_book *new_book);

FK_END_C

#include "detail/tables.h"

#include "detail/advance.h"

#endif
