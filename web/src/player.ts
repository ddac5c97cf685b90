import type { Book } from "./book.js";
import { type Address, c, desk, result } from "./core.js";
import { Events } from "./events.js";
import { Sprite } from "./sprite.js";

/**
 * Where one character is in a book. Times are in milliseconds, and how they are cut changes nothing.
 * A name that the book lacks throws a RangeError. There is nothing to free.
 */
export class Player {
    readonly book: Book;
    #bytes: Uint8Array<ArrayBuffer>;

    /** @internal */
    constructor(book: Book, clip: number) {
        this.book = book;
        c.fk_web_start(book.address, clip);
        this.#bytes = desk.actor.take();
    }

    /** Lets time pass. The first step's events come with the first advance. */
    advance(milliseconds: number): Events {
        const ruled = this instanceof Actor;
        const any = this.change((_, book) => c.fk_web_advance(book, milliseconds, ruled));
        return new Events(this.book, any === 1);
    }

    /** Advances by pixels of the steps' movement instead of by time, so that feet never slide. */
    walk(distance: number): Events {
        return new Events(this.book, this.change((_, book) => c.fk_web_walk(book, distance)) === 1);
    }

    /** Does nothing if that is the clip already, so a game can ask every frame. */
    play(clip: string): void {
        this.change((player, book) => c.fk_player_play(player, book, this.book.clipNumber(clip)));
    }

    /** As `play`, but enters at the same fraction of the length, as from a walk to a run. */
    switch(clip: string): void {
        this.change((player, book) => c.fk_player_switch(player, book, this.book.clipNumber(clip)));
    }

    restart(clip = this.clip): void {
        const number = this.book.clipNumber(clip);
        this.change((player, book) => c.fk_player_restart(player, book, number));
    }

    /** Goes to a time in the clip, wrapping in a loop and stopping at the ends. Reports nothing. */
    seek(milliseconds: number): void {
        this.change((_, book) => c.fk_web_seek(book, milliseconds));
    }

    /** Makes the clip finish at its end instead of looping or going on, until the clip changes. */
    stopAtEnd(stop = true): void {
        this.change((player, book) => c.fk_player_stop_at_end(player, book, stop));
    }

    get sprite(): Sprite {
        this.put();
        return new Sprite(this.book, c.fk_web_player_sprite(this.book.address));
    }

    get clip(): string {
        return this.book.clipName(this.#field(0));
    }

    /** Within the clip, from 0. */
    get step(): number {
        return this.#field(1);
    }

    /** 1 is normal, and a negative one plays backwards. */
    get speed(): number {
        return this.#field(2);
    }

    set speed(speed: number) {
        this.change((player) => c.fk_player_set_speed(player, speed));
    }

    /** From the start of the clip. */
    get time(): number {
        return this.#field(3);
    }

    get paused(): boolean {
        return c.fk_player_is_paused(this.put()) === 1;
    }

    set paused(paused: boolean) {
        this.change((player) => c.fk_player_pause(player, paused));
    }

    get finished(): boolean {
        return c.fk_player_is_finished(this.put()) === 1;
    }

    /** The whole state: the bytes of an `fk_actor`. */
    save(): Uint8Array<ArrayBuffer> {
        return this.#bytes.slice();
    }

    /** Throws a RangeError, and changes nothing, if the bytes do not fit this book. */
    restore(bytes: Uint8Array): void {
        const book = this.book.address;
        if (bytes.length === desk.actor.size && c.fk_actor_is_valid(desk.actor.put(bytes), book)) {
            c.fk_web_player(book);
            if (result(0) >= 0) { // in C, a player may also be in no clip
                this.#bytes = desk.actor.take();
                return;
            }
        }
        throw new RangeError("the bytes are not those of a player in this book");
    }

    /** @internal */
    protected put(): Address {
        return desk.actor.put(this.#bytes);
    }

    /** @internal */
    protected change<T>(call: (actor: Address, book: Address) => T): T {
        const outcome = call(this.put(), this.book.address);
        this.#bytes = desk.actor.take();
        return outcome;
    }

    #field(index: number): number {
        this.put();
        c.fk_web_player(this.book.address);
        return result(index);
    }
}

/** A player that follows its book's rules. Every input starts at 0. */
export class Actor extends Player {
    /** Only stores the value; the next advance acts on it. A number input is a 32-bit integer. */
    set(input: string, value: number | boolean = true): void {
        const number = this.book.inputNumber(input);
        const stored = this.book.inputs[number]?.kind === "number"
            ? Math.max(-(2 ** 31), Math.min(Number(value), 2 ** 31 - 1))
            : Number(Boolean(value));
        this.change((actor, book) => c.fk_actor_set(actor, book, number, stored));
    }

    get(input: string): number {
        return c.fk_actor_get(this.put(), this.book.address, this.book.inputNumber(input));
    }
}
