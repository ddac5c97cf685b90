/** The C core, and the passing of bytes to and from its memory. */
import { unpack } from "./unpack.js";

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
    fk_web_facing_name(book: Address, clip: number, facing: number): Address;
    fk_slot_count(book: Address): number;
    fk_web_slot(book: Address, slot: number): void;
    fk_web_choice_name(book: Address, slot: number, choice: number): Address;
    fk_part_count(book: Address): number;
    fk_part_name(book: Address, part: number): Address;
    fk_book_part(book: Address, name: Address): Address;
    fk_web_tick_length(book: Address): number;
    fk_web_value(values: Address, index: number): void;
    fk_web_lend_pixels(book: Address, page: number, rgba: Address): void;
    fk_web_recolour(book: Address, pairs: Address, count: number): Address;

    fk_web_start(book: Address, clip: number): void;
    fk_web_player(book: Address): void;
    fk_web_seek(book: Address, time: number): void;
    fk_web_fit(book: Address, time: number): void;
    fk_web_advance(book: Address, ruled: boolean): void;
    fk_web_tick(book: Address, ruled: boolean): void;
    fk_web_walk(book: Address, distance: number, ruled: boolean): void;
    fk_web_next_event(book: Address): Truth;
    fk_web_move(): void;
    fk_player_play(player: Address, book: Address, clip: number): void;
    fk_player_switch(player: Address, book: Address, clip: number): void;
    fk_player_switch_quietly(player: Address, book: Address, clip: number): void;
    fk_player_restart(player: Address, book: Address, clip: number): void;
    fk_player_set_speed(player: Address, speed: number): void;
    fk_player_pause(player: Address, paused: boolean): void;
    fk_player_is_paused(player: Address): Truth;
    fk_player_is_finished(player: Address): Truth;
    fk_player_stop_at_end(player: Address, book: Address, stop: boolean): void;
    fk_actor_set(actor: Address, book: Address, input: number, value: number): void;
    fk_actor_get(actor: Address, book: Address, input: number): number;
    fk_actor_cancel(actor: Address, book: Address, input: number): void;
    fk_actor_seed(actor: Address, book: Address, seed: number): void;
    fk_actor_is_valid(actor: Address, book: Address): Truth;

    fk_web_player_sprite(book: Address): void;
    fk_web_step_sprite(book: Address, clip: number, step: number): void;
    fk_web_drawing_sprite(book: Address, drawing: number): void;
    fk_web_layer_sprite(layer: Address): Truth;
    fk_web_sprite(): void;
    fk_web_place(which: 0 | 1, slotCount: number): void;
    fk_web_place_sprite(which: 0 | 1, slotCount: number): void;
    fk_web_dress(): void;
    fk_web_next_quad(): Truth;
    fk_web_next_bounds(): Truth;
    fk_web_box(name: Address, index: number): Truth;
    fk_web_point(name: Address): Truth;
    fk_web_boxes_meet(a: Address, b: Address): Truth;
    fk_web_pixels_touch(): Truth;

    fk_web_target(targets: Address, index: number, id: number): void;
    fk_web_attack(box: Address, targetBox: Address, targets: Address, count: number): void;
    fk_web_next_hit(): Truth;

    fk_batch_create(allocator: 0, error: 0): Address;
    fk_batch_free(batch: Address): void;
    fk_batch_clear(batch: Address): void;
    fk_web_batch_add(batch: Address, slotCount: number): void;
    fk_web_mesh(batch: Address, order: number): Truth;
    fk_web_run(index: number): void;
}

/** These are set once `startCore` has resolved, which is before any book exists. */
export let c: Calls;
export let desk: Record<"actor" | "events" | "sprite" | "otherSprite" | "hitMemory", Slot>;
export let targetSize: number;
let resultsAt: Address, givenAt: Address;

let packed: string;
let started: Promise<void> | undefined;
let byteView = new Uint8Array();
let resultView = new Float64Array();
let givenView = new Float64Array();

async function instantiate(): Promise<void> {
    const { instance } = await WebAssembly.instantiate(await unpack(packed));
    c = instance.exports as unknown as Calls;
    resultsAt = c.fk_web_desk();
    const slot = (n: number) => new Slot(result(2 * n), result(2 * n + 1));
    desk = {
        actor: slot(0), events: slot(1), sprite: slot(2), otherSprite: slot(3), hitMemory: slot(4),
    };
    givenAt = result(10);
    targetSize = result(11);
}

/** Takes the gzipped WebAssembly, before anything else is called. */
export function supplyCore(base64: string): void {
    packed = base64;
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

/** The row of numbers that the next call reads. */
export function given(): Float64Array {
    return givenView.length ? givenView : (givenView = new Float64Array(c.memory.buffer, givenAt));
}

/** A place in the core's memory for a struct that lives in JavaScript, and so cannot leak. */
class Slot {
    constructor(readonly address: Address, readonly size: number) {}

    take(): Uint8Array<ArrayBuffer> {
        return memory().slice(this.address, this.address + this.size);
    }

    /** As `take`, but allocates nothing. */
    copyTo(bytes: Uint8Array): void {
        const from = memory(), { address, size } = this;
        for (let at = 0; at < size; at++) bytes[at] = from[address + at] ?? 0;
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

/** Passes on a result of the core's, in which 0 means that memory ran out. */
export function orOutOfMemory(outcome: number): number {
    if (!outcome) throw new RangeError("out of memory");
    return outcome;
}

/** Lends memory for the length of a call. */
export function withRoom<T>(size: number, use: (address: Address) => T): T {
    const address = orOutOfMemory(size < 2 ** 31 ? c.malloc(size || 1) : 0);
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
