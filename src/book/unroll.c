#include "book/unroll.h"

#include "base/error.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

typedef struct unroller {
    fk_nesting nesting;
    fk_arena *arena;
    fk_unrolled *order;
    const char *name;
    int used, limit;
    int depth;
} unroller;

static bool add_passes(unroller *u, fk_span span);

static int added(const unroller *u) {
    return u->order->positions.count;
}

static bool fits(const unroller *u, int steps) {
    return steps <= u->limit - u->used ||
           fk_fail(u->arena->error, FK_ERROR_LIMIT,
                   "clip '%s' takes the book past the limit of %d steps", u->name, u->limit);
}

/* Two frames past the limit are allowed, because the turns of a ping-pong later drop them. */
static bool add_frame(unroller *u, int frame) {
    return fits(u, added(u) + 1 - 2) &&
           FK_PUSH(u->arena, &u->order->positions, frame - u->nesting.origin);
}

static void reverse_from(unroller *u, int start) {
    int *positions = u->order->positions.items;
    for (int a = start, b = added(u) - 1; a < b; a++, b--) {
        int held = positions[a];
        positions[a] = positions[b];
        positions[b] = held;
    }
}

/* The longest tag that starts at `frame` and lies strictly inside `outer`, or NULL. */
static const fk_span *inner_span(const unroller *u, fk_span outer, int frame) {
    int last = frame == outer.first ? outer.last - 1 : outer.last;
    const fk_span *spans = u->nesting.spans;
    int low = 0, high = u->nesting.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (spans[middle].first < frame ||
            (spans[middle].first == frame && spans[middle].last > last))
            low = middle + 1;
        else
            high = middle;
    }
    return low < u->nesting.count && spans[low].first == frame ? &spans[low] : NULL;
}

/* A backward pass is laid down forwards and then reversed, so that both meet the same inner tags.
 * Each of those is reversed once more, to come out in its own order. */
static bool add_pass(unroller *u, fk_span span, bool backwards) {
    int start = added(u);
    for (int frame = span.first; frame <= span.last; frame++) {
        const fk_span *found = inner_span(u, span, frame);
        if (!found) {
            if (!add_frame(u, frame))
                return false;
            continue;
        }
        fk_span inner = *found;
        inner.reverse = inner.reverse != backwards;
        int inner_start = added(u);
        if (!add_passes(u, inner))
            return false;
        if (backwards)
            reverse_from(u, inner_start);
        frame = inner.last;
    }
    if (backwards)
        reverse_from(u, start);
    return true;
}

/* A ping-pong shows the frame that it turns on once, not once for each pass. */
static void merge_turn(unroller *u, int pass_start) {
    int *turn = &u->order->positions.items[pass_start];
    if (turn[-1] == turn[0])
        memmove(turn, turn + 1, (size_t)(--u->order->positions.count - pass_start) * sizeof *turn);
}

static bool add_passes(unroller *u, fk_span span) {
    if (++u->depth > MAX_DEPTH)
        return fk_fail(u->arena->error, FK_ERROR_LIMIT,
                       "clip '%s' is past the limit of %d tags within tags", u->name, MAX_DEPTH);
    bool bounces = span.pingpong && span.first < span.last;
    int passes = span.passes ? span.passes : bounces ? 2 : 1;
    for (int pass = 0; pass < passes; pass++) {
        int start = added(u);
        if (!add_pass(u, span, span.reverse != (bounces && pass % 2)))
            return false;
        if (bounces && pass)
            merge_turn(u, start);
    }
    u->depth--;
    return true;
}

/* Takes the frames that play first off one end of `body`. */
static fk_span split_intro(fk_span *body, int length) {
    fk_span intro = {body->first, body->last, body->reverse, false, 1};
    if (body->reverse) {
        body->last -= length;
        intro.first = body->last + 1;
    } else {
        body->first += length;
        intro.last = body->first - 1;
    }
    return intro;
}

bool fk_unroll(const fk_clip_plan *plan, fk_nesting nesting, int used, int limit, fk_arena *arena,
               fk_unrolled *order) {
    unroller u = {.nesting = nesting,
                  .arena = arena,
                  .order = order,
                  .name = plan->name,
                  .used = used,
                  .limit = limit};
    fk_span body = {nesting.origin, nesting.origin + plan->count - 1, plan->reverse, plan->pingpong,
                    plan->passes};
    *order = (fk_unrolled){.loop_from = FK_NONE};
    if (!add_passes(&u, split_intro(&body, plan->intro)))
        return false;
    int body_start = added(&u);
    if (!add_passes(&u, body))
        return false;

    if (!plan->once && !plan->passes && !plan->then) {
        const int *positions = order->positions.items;
        order->loop_from = body_start;
        if (plan->pingpong && body.first < body.last &&
            positions[added(&u) - 1] == positions[body_start])
            order->positions.count--;
    }
    return fits(&u, added(&u));
}
