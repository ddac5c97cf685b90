import { lendPixels, readPages } from "./bitmaps.js";
import { type Colour, packColour } from "./colour.js";
import { type Address, c, orThrow, result, textAt, withBytes, withText } from "./core.js";
import { Pictures } from "./pictures.js";
import { type Place, type Rect, union } from "./place.js";
import { Actor, Player } from "./player.js";
import { Sprite } from "./sprite.js";
import { type Values, withValues } from "./values.js";

export interface Clip {
    readonly name: string;
    readonly steps: number;
    /** In milliseconds. */
    readonly length: number;
    readonly loops: boolean;
    /** The sides from which it is drawn or mirrored, unless it is the same from every side. */
    readonly facings?: readonly string[];
    /** It has them if its file gave it any. */
    readonly values?: Values;
}

export interface Input {
    readonly name: string;
    readonly kind: "flag" | "number" | "trigger";
    /** A trigger with a buffer waits this many milliseconds for a rule to fire on it. */
    readonly buffer?: number;
}

/** A place for one of several things that a character may wear, such as a hat. */
export interface Slot {
    readonly name: string;
    readonly choices: readonly string[];
}

const INPUT_KINDS = ["flag", "number", "trigger"] as const;
const NAMES_SUGGESTED = 12;

const collected = new FinalizationRegistry<Address>((book) => c.fk_book_free(book));

function list<T>(length: number, read: (number: number) => T): readonly T[] {
    return Object.freeze(Array.from({ length }, (_, number) => Object.freeze(read(number))));
}

function readClip(book: Address, number: number): Clip {
    c.fk_web_clip(book, number);
    const facings = list(result(4), (facing) => textAt(c.fk_web_facing_name(book, number, facing)));
    return withValues({
        name: textAt(result(0)), steps: result(1), length: result(2), loops: result(3) === 1,
        ...facings.length && { facings },
    }, 5);
}

function readInput(book: Address, input: number): Input {
    c.fk_web_input(book, input);
    const kind = INPUT_KINDS[result(1) as 0 | 1 | 2], buffer = result(2);
    return { name: textAt(result(0)), kind, ...buffer && { buffer } };
}

function readSlot(book: Address, slot: number): Slot {
    c.fk_web_slot(book, slot);
    const choices = list(result(1), (choice) => textAt(c.fk_web_choice_name(book, slot, choice)));
    return { name: textAt(result(0)), choices };
}

const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);

function finder(what: string, names: readonly string[]): (name: string) => number {
    const numbers = new Map(names.map((name, number) => [name, number]));
    const some = names.slice(0, NAMES_SUGGESTED).join(", ") || "none";
    const known = names.length > NAMES_SUGGESTED ? `${some}...` : some;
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
    readonly slots: readonly Slot[];
    /** The names of the files that went into a pack. */
    readonly parts: readonly string[];
    readonly drawingCount: number;
    /** The milliseconds of one update of a fixed-step game. */
    readonly tick: number;

    /** @internal */
    readonly address: Address;
    /** @internal */
    readonly pages: readonly (ImageBitmap | undefined)[];
    /** @internal */
    readonly pictures: Pictures;
    /** @internal */
    readonly hasFacings: boolean;
    /** @internal */
    readonly clipNumber: (name: string) => number;
    /** @internal */
    readonly inputNumber: (name: string) => number;
    /** @internal */
    readonly slotNumber: (name: string) => number;
    readonly #owner: Book | undefined;
    readonly #choiceNumbers: readonly ((name: string) => number)[];
    readonly #partNumber: (name: string) => number;
    readonly #openParts: Book[] = [];

    /** @internal Owns the address from now on, unless it is a part of `whole`. */
    constructor(address: Address, pages: readonly (ImageBitmap | undefined)[], whole?: Book) {
        if (!whole) collected.register(this, address);
        this.address = address;
        this.#owner = whole;
        this.pages = pages;
        this.pictures = new Pictures(pages);
        this.clips = list(c.fk_clip_count(address), (clip) => readClip(address, clip));
        this.inputs = list(c.fk_input_count(address), (input) => readInput(address, input));
        this.slots = list(c.fk_slot_count(address), (slot) => readSlot(address, slot));
        this.parts = list(c.fk_part_count(address), (part) => textAt(c.fk_part_name(address, part)));
        this.drawingCount = c.fk_drawing_count(address);
        this.tick = c.fk_web_tick_length(address);
        this.hasFacings = this.clips.some(({ facings }) => facings);
        this.clipNumber = finder("clip", namesOf(this.clips));
        this.inputNumber = finder("input", namesOf(this.inputs));
        this.slotNumber = finder("slot", namesOf(this.slots));
        this.#choiceNumbers = this.slots.map(({ name, choices }) => finder(name, choices));
        this.#partNumber = finder("part", this.parts);
    }

    /** One file of a pack, which behaves as that file would alone. It shares the pack's pixels. */
    part(name: string): Book {
        return this.#openParts[this.#partNumber(name)] ??= new Book(
            withText(name, (text) => c.fk_book_part(this.address, text)), this.pages, this.whole,
        );
    }

    /**
     * A copy in which each pixel of the first colour of a pair has the second, and keeps its alpha.
     * It copies every page, so make it once and keep it. A player's saved bytes serve both books.
     */
    recolour(pairs: readonly (readonly [from: Colour, to: Colour])[]): Book {
        const colours = Int32Array.from(pairs.flatMap(([from, to]) => [from, to]), (colour) => {
            if (typeof colour !== "string" && typeof colour !== "object")
                throw new RangeError('a pair of colours is written as ["#e0b090", "#70a050"]');
            return packColour(colour, 0);
        });
        lendPixels(this);
        const address = orThrow(withBytes(
            new Uint8Array(colours.buffer), (at) => c.fk_web_recolour(this.address, at, pairs.length),
        ));
        return new Book(address, readPages(address));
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
        return new Sprite(this);
    }

    /** A step of a clip, with no player: for a still picture, or the boxes that an event had. */
    step(clip: string, step = 0): Sprite {
        const number = this.clipNumber(clip);
        if (!Number.isInteger(step) || step < 0 || step >= (this.clips[number]?.steps ?? 0))
            throw new RangeError(`clip '${clip}' has no step ${step}`);
        c.fk_web_step_sprite(this.address, number, step);
        return new Sprite(this);
    }

    /** The upright rectangle around every drawing of a clip. */
    bounds(clip: string, place: Place = {}): Rect {
        const length = this.clips[this.clipNumber(clip)]?.steps ?? 0;
        return Array.from({ length }, (_, step) => this.step(clip, step).bounds(place)).reduce(union);
    }

    /**
     * @internal A part keeps the book that owns its memory. Any other book is its own whole, so a
     * field would be a cycle, at which JSON.stringify throws.
     */
    get whole(): Book {
        return this.#owner ?? this;
    }

    /** @internal */
    clipName(number: number): string {
        return this.clips[number]?.name ?? "";
    }

    /** @internal */
    choiceNumber(slot: number, name: string): number {
        return this.#choiceNumbers[slot]?.(name) ?? -1;
    }
}
