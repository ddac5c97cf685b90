import type { Book } from "./book.js";
import { c, desk, result, textAt } from "./core.js";
import { type Place, type Point, putPlace } from "./place.js";
import { type Values, withValues } from "./values.js";

const KINDS = ["step", "event", "loop", "finish"] as const;

/** At one instant the order is `loop` or `finish`, then `step`, then each `event` of that step. */
export interface PlayerEvent {
    kind: "step" | "event" | "loop" | "finish";
    /** Milliseconds from the start of the advance. */
    at: number;
    clip: string;
    step: number;
    drawing: number;
    /** Empty unless the kind is `event`. */
    name: string;
    /** A named event has them if its file gave it any. */
    values?: Values;
    /** It marks the `step` by which a clip is entered. A loop does not count. */
    beginsClip?: true;
    /** On that step, it is the clip that a rule or `then` left, if one did. */
    fromClip?: string;
}

/**
 * What an advance passed. The events are worked out as they are iterated, so they cost nothing to
 * ignore, and the player may be changed meanwhile.
 */
export class Events implements Iterable<PlayerEvent> {
    /** @internal */
    readonly book: Book;
    /** @internal */
    readonly bytes = desk.events.take();

    /** @internal Takes the events that are on the desk. */
    constructor(book: Book) {
        this.book = book;
    }

    /** The movement of the steps that passed: turned, flipped, scaled and rotated as the place is. */
    move(place: Place = {}): Point {
        desk.events.put(this.bytes);
        putPlace(this.book, place);
        c.fk_web_move();
        return { x: result(0) + 0, y: result(1) + 0 }; // The sums are never -0.
    }

    *[Symbol.iterator](): Iterator<PlayerEvent> {
        const { book } = this;
        for (let rest = this.bytes; ;) {
            desk.events.put(rest);
            if (!c.fk_web_next_event(book.address)) return;
            rest = desk.events.take();
            const event: PlayerEvent = {
                kind: KINDS[result(0) as 0 | 1 | 2 | 3],
                at: result(1),
                clip: book.clipName(result(2)),
                step: result(3),
                drawing: result(4),
                name: textAt(result(5)),
            };
            if (result(6)) event.beginsClip = true;
            if (result(7) >= 0) event.fromClip = book.clipName(result(7));
            yield withValues(event, 8);
        }
    }
}
