import type { Book } from "./book.js";
import { type Address, c, desk, given, result } from "./core.js";
import { Events } from "./events.js";
import { Sprite } from "./sprite.js";

/** The hint about `rewind` is given once for each book, so that a crowd does not repeat it. */
const hinted = new WeakSet<Book>();

/**
 * Where one character is in a book. Times are in milliseconds, and how they are cut changes nothing.
 * A name that the book lacks throws a RangeError. There is nothing to free.
 */
export class Player {
    readonly book: Book;
    readonly #bytes: Uint8Array<ArrayBuffer>;
    /** It is "asked" from the first negative speed until an advance has tried to go backwards. */
    #reversal: "asked" | "tried" | undefined;

    /** @internal */
    constructor(book: Book, clip: number) {
        this.book = book;
        c.fk_web_start(book.address, clip);
        this.#bytes = desk.actor.take();
    }

    /** Lets time pass. The first step's events come with the first advance. */
    advance(milliseconds: number): Events {
        this.skip(milliseconds);
        return new Events(this.book);
    }

    /** As `advance`, but it reports nothing and so allocates nothing. It is for large crowds. */
    skip(milliseconds: number): void {
        this.#hintAtRewind();
        this.put();
        given()[0] = milliseconds;
        c.fk_web_advance(this.book.address, this instanceof Actor);
        desk.actor.copyTo(this.#bytes);
    }

    /**
     * One update of a fixed-step game. It advances by `book.tick`, except that a clip which begins
     * in this call takes no time in it. So a step of N ticks is current after exactly N calls.
     */
    tick(): Events {
        this.#hintAtRewind();
        this.change((_, book) => c.fk_web_tick(book, this instanceof Actor));
        return new Events(this.book);
    }

    /**
     * Advances by pixels of the steps' movement instead of by time, so that feet never slide. With
     * `rules`, an actor also tries its rules on the way.
     */
    walk(distance: number, { rules = false } = {}): Events {
        this.change((_, book) => c.fk_web_walk(book, distance, rules && this instanceof Actor));
        return new Events(this.book);
    }

    /** Does nothing if that is the clip already, so a game can ask every frame. */
    play(clip: string): void {
        this.change((player, book) => c.fk_player_play(player, book, this.book.clipNumber(clip)));
    }

    /**
     * As `play`, but enters at the same fraction of the length, as from a walk to a run. With
     * `quiet`, the step comes without its named events, so that a footstep does not sound twice.
     */
    switch(clip: string, { quiet = false } = {}): void {
        const number = this.book.clipNumber(clip);
        if (quiet) this.change((player, book) => c.fk_player_switch_quietly(player, book, number));
        else this.change((player, book) => c.fk_player_switch(player, book, number));
    }

    restart(clip = this.clip): void {
        const number = this.book.clipNumber(clip);
        this.change((player, book) => c.fk_player_restart(player, book, number));
    }

    /** As `restart`, but at a negative speed a clip that does not loop begins at its end. */
    rewind(clip = this.clip): void {
        this.restart(clip);
        if (this.#stopsAtStart()) this.seek(Infinity);
    }

    /** Sets the speed at which one pass of the clip takes that long. It stays for later clips. */
    fit(milliseconds: number): void {
        this.change((_, book) => c.fk_web_fit(book, milliseconds));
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
        this.putSprite();
        return new Sprite(this.book);
    }

    get clip(): string {
        return this.book.clipName(this.#field(0));
    }

    /** Within the clip, from 0. */
    get step(): number {
        return this.#field(1);
    }

    /**
     * 1 is normal. At a negative speed the player goes backwards from where it is. To play all of a
     * clip that does not loop, call `rewind` next, and wait for `ended`.
     */
    get speed(): number {
        return this.#field(2);
    }

    set speed(speed: number) {
        if (speed < 0) this.#reversal ??= "asked";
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

    /** Whether it rests at the end of its clip. Backwards, use `ended`. */
    get finished(): boolean {
        return c.fk_player_is_finished(this.put()) === 1;
    }

    /** Whether it can go no further the way it is playing: backwards, that is at the start. */
    get ended(): boolean {
        return this.speed < 0 ? this.#stopsAtStart() && this.time === 0 : this.finished;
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
                desk.actor.copyTo(this.#bytes);
                return;
            }
        }
        throw new RangeError("the bytes are not those of a player in this book");
    }

    /** @internal */
    putSprite(): void {
        this.put();
        c.fk_web_player_sprite(this.book.address);
    }

    /** @internal */
    protected put(): Address {
        return desk.actor.put(this.#bytes);
    }

    /** @internal */
    protected change<T>(call: (actor: Address, book: Address) => T): T {
        const outcome = call(this.put(), this.book.address);
        desk.actor.copyTo(this.#bytes);
        return outcome;
    }

    #stopsAtStart(): boolean {
        return this.speed < 0 && !this.book.clips[this.#field(0)]?.loops;
    }

    /** Going to the end unasked would throw open a shut door whose speed is `open ? 1 : -1`. */
    #hintAtRewind(): void {
        if (this.#reversal !== "asked" || !this.#stopsAtStart()) return;
        this.#reversal = "tried";
        if (this.time > 0 || hinted.has(this.book)) return;
        hinted.add(this.book);
        console.warn(`clip '${this.clip}' is at its start, so it cannot go backwards; rewind() takes it to its end`);
    }

    #field(index: number): number {
        this.put();
        c.fk_web_player(this.book.address);
        return result(index);
    }
}

/** A player that follows its book's rules. Every input starts at 0. */
export class Actor extends Player {
    /**
     * Only stores the value; the next advance acts on it. A number input is a 32-bit integer. A
     * trigger with a buffer stays set until a rule fires on it or its time runs out, even if it is
     * set to false.
     */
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

    /** Takes back a press of a trigger. */
    cancel(input: string): void {
        this.change((actor, book) => c.fk_actor_cancel(actor, book, this.book.inputNumber(input)));
    }

    /** Restarts the draws of the rules that have a chance, from the seed's low 22 bits. */
    seed(seed: number): void {
        this.change((actor, book) => c.fk_actor_seed(actor, book, seed));
    }
}
