import { type Address, c, result, textAt, withText } from "./core.js";
import { Pictures } from "./pictures.js";
import type { Place, Rect } from "./place.js";
import { Actor, Player } from "./player.js";
import { Sprite } from "./sprite.js";

export interface Clip {
    readonly name: string;
    readonly steps: number;
    /** In milliseconds. */
    readonly length: number;
    readonly loops: boolean;
}

export interface Input {
    readonly name: string;
    readonly kind: "flag" | "number" | "trigger";
}

const INPUT_KINDS = ["flag", "number", "trigger"] as const;
const NAMES_SUGGESTED = 12;

const collected = new FinalizationRegistry<Address>((book) => c.fk_book_free(book));

function readClip(book: Address, clip: number): Clip {
    c.fk_web_clip(book, clip);
    return { name: textAt(result(0)), steps: result(1), length: result(2), loops: result(3) === 1 };
}

function readInput(book: Address, input: number): Input {
    c.fk_web_input(book, input);
    return { name: textAt(result(0)), kind: INPUT_KINDS[result(1) as 0 | 1 | 2] };
}

function finder(what: string, items: readonly { name: string }[]): (name: string) => number {
    const numbers = new Map(items.map(({ name }, number) => [name, number]));
    const names = items.slice(0, NAMES_SUGGESTED).map(({ name }) => name).join(", ") || "none";
    const known = items.length > NAMES_SUGGESTED ? `${names}...` : names;
    return (name) => {
        const number = numbers.get(name);
        if (number === undefined)
            throw new RangeError(`there is no ${what} named '${name}'; the book has ${known}`);
        return number;
    };
}

/**
 * Drawings, an order and a timing, from `load`. It never changes, so any number of players may
 * share it. Its memory is freed when it is collected.
 */
export class Book {
    readonly clips: readonly Clip[];
    readonly inputs: readonly Input[];
    readonly drawingCount: number;

    /** @internal */
    readonly address: Address;
    /** @internal */
    readonly clipNumber: (name: string) => number;
    /** @internal */
    readonly inputNumber: (name: string) => number;
    /** @internal */
    readonly pictures: Pictures;

    /** @internal Owns the address from now on. */
    constructor(address: Address, pages: readonly (ImageBitmap | undefined)[]) {
        collected.register(this, address);
        const list = <T>(length: number, read: (book: Address, number: number) => T) =>
            Object.freeze(Array.from({ length }, (_, n) => Object.freeze(read(address, n))));
        this.address = address;
        this.pictures = new Pictures(pages);
        this.clips = list(c.fk_clip_count(address), readClip);
        this.inputs = list(c.fk_input_count(address), readInput);
        this.drawingCount = c.fk_drawing_count(address);
        this.clipNumber = finder("clip", this.clips);
        this.inputNumber = finder("input", this.inputs);
    }

    /** Starts a player, in the first clip unless another is named. It ignores the book's rules. */
    player(clip = this.clipName(0)): Player {
        return new Player(this, this.clipNumber(clip));
    }

    /** Starts a player that has inputs, and follows the book's rules. */
    actor(clip = this.clipName(0)): Actor {
        return new Actor(this, this.clipNumber(clip));
    }

    /** A drawing by itself, such as a tile, by its number or name. */
    sprite(drawing: number | string): Sprite {
        const number = typeof drawing === "string"
            ? withText(drawing, (name) => c.fk_drawing_find(this.address, name))
            : drawing;
        if (!Number.isInteger(number) || number < 0 || number >= this.drawingCount)
            throw new RangeError(`there is no drawing '${drawing}'`);
        c.fk_web_drawing_sprite(this.address, number);
        return new Sprite(this, number);
    }

    /** The upright rectangle around every drawing of a clip. */
    bounds(clip: string, place: Place = {}): Rect {
        const number = this.clipNumber(clip), steps = this.clips[number]?.steps ?? 0;
        let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
        for (let step = 0; step < steps; step++) {
            const sprite = new Sprite(this, c.fk_web_step_sprite(this.address, number, step));
            const { x, y, width, height } = sprite.bounds(place);
            left = Math.min(left, x);
            top = Math.min(top, y);
            right = Math.max(right, x + width);
            bottom = Math.max(bottom, y + height);
        }
        return { x: left, y: top, width: right - left, height: bottom - top };
    }

    /** @internal */
    clipName(number: number): string {
        return this.clips[number]?.name ?? "";
    }
}
