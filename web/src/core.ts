/** The C core, and the passing of bytes to and from its memory. */
import packed from "flickbook.wasm.gz";

export type Address = number;
type Truth = 0 | 1;

/** The build exports exactly the functions named here. Those of fk_web_ are in glue.c. */
interface Calls {
    memory: WebAssembly.Memory;
    malloc(size: number): Address;
    free(memory: Address): void;
    strlen(text: Address): number;
    fk_web_desk(): Address;
    fk_web_error(): Address;

    fk_web_load(bytes: Address, size: number): Address;
    fk_web_sheet(
        width: number, height: number, cellWidth: number, cellHeight: number, margin: number,
        spacing: number, hasPivot: boolean, pivotX: number, pivotY: number,
    ): Address;
    fk_web_add_clip(
        builder: Address, name: Address, drawings: Address, count: number, hold: number,
        reverse: boolean, pingpong: boolean, once: boolean, then: Address,
    ): void;
    fk_web_finish(builder: Address): Address;
    fk_book_free(book: Address): void;
    fk_page_count(book: Address): number;
    fk_web_page(book: Address, page: number): void;
    fk_page_read(book: Address, page: number, rgba: Address, error: 0): Truth;
    fk_drawing_count(book: Address): number;
    fk_drawing_find(book: Address, name: Address): number;
    fk_clip_count(book: Address): number;
    fk_web_clip(book: Address, clip: number): void;
    fk_input_count(book: Address): number;
    fk_web_input(book: Address, input: number): void;

    fk_web_start(book: Address, clip: number): void;
    fk_web_player(book: Address): void;
    fk_web_seek(book: Address, time: number): void;
    fk_web_advance(book: Address, time: number, ruled: boolean): Truth;
    fk_web_walk(book: Address, distance: number): Truth;
    fk_web_next_event(book: Address): Truth;
    fk_web_move(): void;
    fk_player_play(player: Address, book: Address, clip: number): void;
    fk_player_switch(player: Address, book: Address, clip: number): void;
    fk_player_restart(player: Address, book: Address, clip: number): void;
    fk_player_set_speed(player: Address, speed: number): void;
    fk_player_pause(player: Address, paused: boolean): void;
    fk_player_is_paused(player: Address): Truth;
    fk_player_is_finished(player: Address): Truth;
    fk_player_stop_at_end(player: Address, book: Address, stop: boolean): void;
    fk_actor_set(actor: Address, book: Address, input: number, value: number): void;
    fk_actor_get(actor: Address, book: Address, input: number): number;
    fk_actor_is_valid(actor: Address, book: Address): Truth;

    fk_web_player_sprite(book: Address): number;
    fk_web_step_sprite(book: Address, clip: number, step: number): number;
    fk_web_drawing_sprite(book: Address, drawing: number): void;
    fk_web_place(
        which: 0 | 1, x: number, y: number, scaleX: number, scaleY: number, rotation: number,
        flip: number,
    ): void;
    fk_web_quad(): Truth;
    fk_web_bounds(): void;
    fk_web_box(name: Address, index: number): Truth;
    fk_web_point(name: Address): Truth;
    fk_web_boxes_meet(a: Address, b: Address): Truth;
}

/** These three are set once `startCore` has resolved, which is before any book exists. */
export let c: Calls;
export let desk: Record<"actor" | "events" | "sprite" | "otherSprite", Slot>;
let resultsAt: Address;

let started: Promise<void> | undefined;
let byteView = new Uint8Array();
let resultView = new Float64Array();

async function instantiate(): Promise<void> {
    const wasm = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(wasm).arrayBuffer());
    c = instance.exports as unknown as Calls;
    resultsAt = c.fk_web_desk();
    const slot = (n: number) => new Slot(result(2 * n), result(2 * n + 1));
    desk = { actor: slot(0), events: slot(1), sprite: slot(2), otherSprite: slot(3) };
}

export function startCore(): Promise<void> {
    return (started ??= instantiate());
}

/** A view is left empty when memory grows, so none may be kept across a call that allocates. */
export function memory(): Uint8Array<ArrayBuffer> {
    return byteView.length ? byteView : (byteView = new Uint8Array(c.memory.buffer));
}

/** One of the numbers that the last call gave. */
export function result(index: number): number {
    if (!resultView.length) resultView = new Float64Array(c.memory.buffer, resultsAt);
    return resultView[index] ?? NaN;
}

/** A place in the core's memory for a struct that lives in JavaScript, and so cannot leak. */
class Slot {
    constructor(readonly address: Address, readonly size: number) {}

    take(): Uint8Array<ArrayBuffer> {
        return memory().slice(this.address, this.address + this.size);
    }

    put(bytes: Uint8Array): Address {
        memory().set(bytes, this.address);
        return this.address;
    }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt(address: Address): string {
    return decoder.decode(memory().subarray(address, address + c.strlen(address)));
}

/** Lends memory for the length of a call. */
export function withRoom<T>(size: number, use: (address: Address) => T): T {
    const address = size < 2 ** 31 ? c.malloc(size || 1) : 0;
    if (!address) throw new RangeError("out of memory");
    try {
        return use(address);
    } finally {
        c.free(address);
    }
}

export function withBytes<T>(bytes: Uint8Array, use: (address: Address) => T): T {
    return withRoom(bytes.length, (address) => {
        memory().set(bytes, address);
        return use(address);
    });
}

export function withText<T>(text: string, use: (address: Address) => T): T {
    return withBytes(encoder.encode(`${text}\0`), use);
}

/** Passes on a book that the core has made, or throws the core's reason for making none. */
export function orThrow(book: Address): Address {
    if (!book) throw new Error(textAt(c.fk_web_error()));
    return book;
}
