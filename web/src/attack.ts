/** Finding the blows that an advance landed. */
import { c, desk, result, targetSize, withRoom, withText } from "./core.js";
import type { Events } from "./events.js";
import { type Place, putPlace, type Rect, resultRect } from "./place.js";
import type { Sprite } from "./sprite.js";
import { readValues, type Values } from "./values.js";

/** A character that may be hit, as it is now. */
export interface Target {
    sprite: Sprite;
    place: Place;
    /** A 32-bit integer by which the attack remembers it, so give each its own. */
    id: number;
}

export interface Hit<T extends Target = Target> {
    target: T;
    /** The values of the attacker's box, and of the target's. */
    values: Values;
    targetValues: Values;
    /** Where the boxes' upright rectangles meet in the world. */
    overlap: Rect;
    /** The attacker's clip and step, and the first step of the swing. */
    clip: string;
    step: number;
    swing: number;
    /** Milliseconds from the start of the advance. */
    at: number;
}

/** The size of an `fk_hit_memory`. An attack may be made before the core has started. */
const MEMORY_SIZE = 256;

/**
 * One character's blows. A swing is an unbroken run of steps that have the box, and it hits each
 * target once, up to 32 targets. The attack forgets them when a clip begins or loops.
 */
export class Attack {
    readonly #memory = new Uint8Array(MEMORY_SIZE);

    /** Takes the names of the attacker's boxes and the targets', such as `hit` and `body`. */
    constructor(readonly box: string, readonly targetBox: string) {}

    /**
     * Tests every step that was current during an advance, so no speed is too high for a short box.
     * Call it once after every advance, with all the targets together or with none.
     */
    hits<T extends Target>(events: Events, place: Place, targets: readonly T[]): Hit<T>[] {
        return withRoom(targets.length * targetSize, (list) => {
            targets.forEach((target, index) => {
                if (target.id !== (target.id | 0))
                    throw new RangeError(`targets[${index}] needs an id, which is a 32-bit integer`);
                target.sprite.put(target.place, 1);
                c.fk_web_target(list, index, target.id);
            });
            putPlace(events.book, place);
            desk.events.put(events.bytes);
            desk.hitMemory.put(this.#memory);
            return withText(this.box, (box) => withText(this.targetBox, (targetBox) => {
                const hits: Hit<T>[] = [];
                c.fk_web_attack(box, targetBox, list, targets.length);
                while (c.fk_web_next_hit()) hits.push(readHit(events, targets));
                desk.hitMemory.copyTo(this.#memory);
                return hits;
            }));
        });
    }

    /** Whom it has hit: the bytes of an `fk_hit_memory`. Save them with the attacker's. */
    save(): Uint8Array<ArrayBuffer> {
        return this.#memory.slice();
    }

    restore(bytes: Uint8Array): void {
        if (bytes.length !== MEMORY_SIZE) throw new RangeError("the bytes are not those of an attack");
        this.#memory.set(bytes);
    }
}

function readHit<T extends Target>({ book }: Events, targets: readonly T[]): Hit<T> {
    const target = targets[result(0)], theirs = [result(11), result(12)] as const;
    if (!target) throw new RangeError("the targets changed while they were tested");
    return {
        target,
        clip: book.clipName(result(1)),
        step: result(2),
        swing: result(3),
        at: result(4),
        overlap: resultRect(5),
        values: readValues(result(9), result(10)),
        targetValues: readValues(...theirs),
    };
}
