/** @file
 * A player plays the clips of a book for one character.
 *
 * A player is plain bytes that belong to the game, so you save it by copying it. Give every call
 * the book that the player was started on. These calls never allocate and cannot fail. Different
 * threads may advance different players of the same book.
 *
 * It does not matter how time is divided. One advance by `a + b` leaves the same bytes, and gives
 * the same events at the same times, as an advance by `a` and then an advance by `b`. */
#ifndef FLICKBOOK_PLAYER_H
#define FLICKBOOK_PLAYER_H

#include "rules.h"
#include "sprite.h"

FK_BEGIN_C

/** The value of fk_player.speed at normal speed. */
#define FK_SPEED_NORMAL 60000

/** Where one character is in a book. You may read any field, but change the fields only through the
 * calls in this header. */
typedef struct fk_player {
    fk_time left;       /**< The time that is left in the step, or 0 if the clip has finished. */
    int32_t clip;       /**< The current clip. */
    int32_t step;       /**< The current step of that clip. */
    int32_t speed;      /**< The speed, in 60,000ths of normal speed. */
    uint16_t remainder; /**< The 60,000ths of a flick that carry over to the next advance. */
    uint16_t flags;     /**< State that only the library uses. */
} fk_player;

/** The values of an actor's inputs. Use them through the calls in actor.h. */
typedef struct fk_inputs {
    /** @privatesection */
    uint32_t set;
    uint32_t changed;
    int32_t numbers[FK_MAX_NUMBERS];
} fk_inputs;

/** The kind of an event. Events at the same instant come in this order: a loop or a finish, then
 * the step, and then the named events of that step. */
typedef enum fk_event_kind {
    FK_EVENT_STEP,  /**< A step has begun. */
    FK_EVENT_NAMED, /**< The step has an event that the animator named, such as "footstep". */
    FK_EVENT_LOOP,  /**< The clip has looped. */
    FK_EVENT_FINISH /**< The clip has finished. */
} fk_event_kind;

/** Something that happened during an advance. The book owns its name and its values. */
typedef struct fk_event {
    fk_event_kind kind; /**< What happened. */
    fk_time at;         /**< The time from the start of the advance, on the caller's clock. */
    int clip, step;     /**< The clip and the step where it happened. */
    int id;             /**< A named event's number, as from fk_event_find(), or else FK_NONE. */
    const char *name;   /**< A named event's name, or else "". */
    fk_values values;   /**< A named event's values. Other events have none. */
    bool begins_clip;   /**< Whether this step event enters a clip. A loop does not count. */
    int from_clip;      /**< The clip that a rule or `then` left to enter this one, or FK_NONE. */
} fk_event;

/* An advance that is under way. Only the library uses this type. */
typedef struct fk_cursor {
    const fk_book *book;
    fk_player player;
    fk_inputs inputs;
    fk_time distance, covered;
    int32_t stage, from_clip;
    bool ruled, timed, begins_clip, quiet;
} fk_cursor;

/** The movement and the events of one advance. Take the events with fk_events_next(), or ignore
 * them at no cost. They do not depend on the player, so you may change the player while you take
 * them. Only the book must stay alive. */
typedef struct fk_events {
    /** The movement of the steps that ended, and of smooth steps so far. Turn it into movement in
     * the world with fk_place_vector() or fk_facing_move(). */
    fk_vec2 move;

    /** @privatesection */

    /* The events are usually the last `pending` of a list that the book holds. Otherwise they are
     * found by replaying the advance. */
    const struct fk_link *link; /* Time began to pass in this step. */
    const fk_event *end;
    fk_time at;
    int32_t count, pending, from_clip;
    bool skips_link; /* The boxes of `link` are not tested for hits before the first event. */
    struct fk_replay {
        fk_cursor start, now;
    } replay;
} fk_events;

/** Returns a player at the start of a clip. If the book has no such clip, the player is finished
 * and shows nothing. */
FK_API fk_player fk_player_start(const fk_book *book, int clip);

/** Lets time pass, and returns what happened. A negative time counts as 0. The events of the first
 * step come with the first advance. However long the time is, the call does no more work than a few
 * loops of the clips that it plays. */
static inline fk_events fk_player_advance(fk_player *player, const fk_book *book, fk_time time);

/** Does the same as fk_player_advance(). It is exported, so that other languages can call it. */
FK_API fk_events fk_player_advance_call(fk_player *player, const fk_book *book, fk_time time);

/** Advances by one update of a game with a fixed time step. That is one fk_book_tick(), except that
 * a clip which begins from its start in this call takes no time in it. So a step of N ticks is the
 * current step after exactly N calls, even if it is the clip's first step. */
FK_API fk_events fk_player_tick(fk_player *player, const fk_book *book);

/** Advances by a distance in pixels instead of by time, so that feet never slide. Each step lasts
 * for the length of its movement, and a negative distance goes backwards.
 *
 * If the clip does not loop, any distance past either end is dropped. A clip with no movement stays
 * where it is. Speed and pause do not apply, and all the events come at time 0. */
FK_API fk_events fk_player_walk(fk_player *player, const fk_book *book, double distance);

/** Takes the next event, or returns false when there are no more. */
FK_API bool fk_events_next(fk_events *events, fk_event *event);

/** Returns the sprite that the player is showing. */
FK_API fk_sprite fk_player_sprite(const fk_player *player, const fk_book *book);

/** Changes to the start of another clip. It does nothing if that clip is already the current one,
 * so a game may call it in every frame. It keeps the speed and the pause, and it ignores a clip
 * that the book does not have. */
FK_API void fk_player_play(fk_player *player, const fk_book *book, int clip);

/** Works as fk_player_play() does, but enters the new clip at the same fraction of its length. Use
 * it to go from a walk to a run, for example. */
FK_API void fk_player_switch(fk_player *player, const fk_book *book, int clip);

/** Works as fk_player_play() does, but starts the clip again if it is already the current one. */
FK_API void fk_player_restart(fk_player *player, const fk_book *book, int clip);

/** Works as fk_player_switch() does, but reports the new step without its named events. That stops
 * a footstep from sounding twice.
 *
 * The named events are still reported in two cases. One is that the old clip had finished. The
 * other is that the new step is entered at its very start, and the old step had not been reported
 * yet. */
FK_API void fk_player_switch_quietly(fk_player *player, const fk_book *book, int clip);

/** Jumps to a time in the clip, and reports no events. The time wraps around in a loop, and
 * otherwise stops at the ends of the clip. */
FK_API void fk_player_seek(fk_player *player, const fk_book *book, fk_time time);

/** Returns how far the player is from the start of its clip. */
FK_API fk_time fk_player_time(const fk_player *player, const fk_book *book);

/** Sets the speed, where 1 is normal. It is rounded to a 60,000th. A negative speed plays
 * backwards: a loop then wraps within its looping part, and any other clip stops at its start. */
FK_API void fk_player_set_speed(fk_player *player, double speed);

/** Sets the speed so that one whole pass of the current clip fits in a given time. It picks the
 * slowest forward speed at which the pass takes no longer than `time`, or the fastest speed if none
 * is fast enough. The speed stays when the clip changes. */
FK_API void fk_player_fit(fk_player *player, const fk_book *book, fk_time time);

/** Stops time for the player, or lets it go on. The rules of a paused actor still act when an input
 * changes. */
FK_API void fk_player_pause(fk_player *player, bool paused);

/** Returns whether the player is paused. */
FK_API bool fk_player_is_paused(const fk_player *player);

/** Makes the clip finish at its end, instead of looping or going on to another clip. This lasts
 * until the clip changes. Pass false to undo it, which also lets a player that has stopped go on.
 */
FK_API void fk_player_stop_at_end(fk_player *player, const fk_book *book, bool stop);

/** Returns whether the player has stopped at the end of its clip. */
FK_API bool fk_player_is_finished(const fk_player *player);

/** Returns whether a player is safe to use with this book. Call it on bytes that you cannot trust,
 * such as those from a saved game or from the network. */
FK_API bool fk_player_is_valid(const fk_player *player, const fk_book *book);

/** Moves a player to a newly loaded book. The player goes to the clip with the same name, at the
 * same fraction of its length. If the new book has no such clip, the call starts the first clip and
 * returns false. */
FK_API bool fk_player_reload(fk_player *player, const fk_book *old_book, const fk_book *new_book);

FK_END_C

#include "detail/tables.h"

#include "detail/advance.h"

#endif
