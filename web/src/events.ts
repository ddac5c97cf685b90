import type { Book } from "./book.js";
import { c, desk, result, textAt } from "./core.js";
import { type Place, type Point, putPlace } from "./place.js";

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
}

/**
 * What an advance passed. The events are worked out as they are iterated, so they cost nothing to
 * ignore, and the player may be changed meanwhile.
 */
export class Events implements Iterable<PlayerEvent> {
    readonly #book: Book;
    readonly #bytes: Uint8Array | undefined;

    /** @internal Takes the events that are on the desk, if there are `any`. */
    constructor(book: Book, any: boolean) {
        this.#book = book;
        this.#bytes = any ? desk.events.take() : undefined;
    }

    /** The movement of the steps that ended: flipped, scaled and rotated as the place is. */
    move(place: Place = {}): Point {
        if (!this.#bytes) return { x: 0, y: 0 };
        desk.events.put(this.#bytes);
        putPlace(place);
        c.fk_web_move();
        return { x: result(0), y: result(1) };
    }

    *[Symbol.iterator](): Iterator<PlayerEvent> {
        for (let rest = this.#bytes; rest;) {
            desk.events.put(rest);
            if (!c.fk_web_next_event(this.#book.address)) return;
            rest = desk.events.take();
            yield {
                kind: KINDS[result(0) as 0 | 1 | 2 | 3],
                at: result(1),
                clip: this.#book.clipName(result(2)),
                step: result(3),
                drawing: result(4),
                name: textAt(result(5)),
            };
        }
    }
}
