/** Points, rectangles and places. x grows to the right and y downwards. */
import type { Book } from "./book.js";
import { type Colour, packColour } from "./colour.js";
import { c, given, result } from "./core.js";

export interface Point {
    x: number;
    y: number;
}

export interface Rect extends Point {
    width: number;
    height: number;
}

/** A word such as `down`, `up-left` or `ne`; degrees clockwise from the right; or a vector. */
export type Facing = string | number | Readonly<Point>;

/** A choice for each slot that is worn, such as `{ hat: "straw" }`. */
export type Outfit = Readonly<Record<string, string | null | undefined>>;

/** Where a sprite is, and how it looks. Its picture, boxes, points and movement all follow it. */
export interface Place {
    /** Where the pivot goes; the top left, for a drawing with no pivot. */
    x?: number;
    y?: number;
    /** For both axes, where `scaleX` or `scaleY` does not say otherwise. 0 shows nothing. */
    scale?: number;
    scaleX?: number;
    scaleY?: number;
    /** Degrees clockwise about the pivot. */
    rotation?: number;
    /** Mirrors about the pivot, or in place if there is none. */
    flipX?: boolean;
    flipY?: boolean;
    /** From 0 to 1, on top of the context's `globalAlpha`. */
    alpha?: number;
    /** Blends between pixels, for art that is not pixel art. */
    smooth?: boolean;
    /** It picks the clip's nearest facing. A book that has no facings ignores it. */
    facing?: Facing | undefined;
    outfit?: Outfit | undefined;
    /** It multiplies the picture, alpha included. */
    tint?: Colour | undefined;
    /** After the tint, the picture is mixed towards this colour, as far as its alpha says. */
    flash?: Colour | undefined;
    /** `add` brightens what is behind, as for fire. */
    blend?: "over" | "add";
    /** In a batch that is sorted by depth, greater is drawn later. */
    depth?: number;
}

/** The order of the numbers in which glue.c takes a place. */
const enum At { X, Y, ScaleX, ScaleY, Rotation, Flip, FacingX, FacingY, Tint, Flash, Blend, Depth, Worn }

const COMPASS = "e ese se sse s ssw sw wsw w wnw nw nnw n nne ne ene".split(" ");
const degreesByWord = new Map<string, number>();

/** It knows the words that a .flick does, by spelling them as points of the compass. */
function degreesOf(word: string): number {
    const known = degreesByWord.get(word);
    if (known !== undefined) return known;
    if (word.trim() && Number.isFinite(Number(word))) return Number(word);
    const point = COMPASS.indexOf(word.toLowerCase().replace(/[-_ ./]/g, "")
        .replace(/north|up|back/g, "n").replace(/south|down|front/g, "s")
        .replace(/east|right|side/g, "e").replace(/west|left/g, "w").replace(/^([ew])([ns])$/, "$2$1"));
    if (point < 0) throw new RangeError(`'${word}' is not a facing, such as down, up-left or 90`);
    degreesByWord.set(word, 22.5 * point);
    return 22.5 * point;
}

function writeFacing(row: Float64Array, facing: Facing): void {
    if (typeof facing === "object") {
        const length = Math.sqrt(facing.x * facing.x + facing.y * facing.y);
        if (!(length > 0 && length < Infinity)) return;
        row[At.FacingX] = facing.x / length;
        row[At.FacingY] = facing.y / length;
    } else {
        const radians = (typeof facing === "string" ? degreesOf(facing) : facing) * Math.PI / 180;
        // Rounding makes the sine of a half turn 0, and not nearly 0.
        row[At.FacingX] = Math.round(Math.cos(radians) * 1e12) / 1e12 || 0;
        row[At.FacingY] = Math.round(Math.sin(radians) * 1e12) / 1e12 || 0;
    }
}

/** Returns how many slots it has written. */
function writeOutfit(row: Float64Array, book: Book, outfit: Outfit): number {
    row.fill(0, At.Worn, At.Worn + book.slots.length);
    for (const name in outfit) {
        const choice = outfit[name];
        if (!choice) continue;
        const slot = book.slotNumber(name);
        row[At.Worn + slot] = book.choiceNumber(slot, choice) + 1;
    }
    return book.slots.length;
}

/** Writes the fields that are not numbers, and returns how many slots it has written. */
function writePose(row: Float64Array, book: Book, { flipX, flipY, facing, outfit }: Place): number {
    row[At.Flip] = (flipX ? 1 : 0) | (flipY ? 2 : 0);
    row[At.FacingX] = row[At.FacingY] = 0;
    if (book.hasFacings && (facing || facing === 0)) writeFacing(row, facing);
    return outfit && typeof outfit === "object" ? writeOutfit(row, book, outfit) : 0;
}

/** Outside a batch, the core gives only geometry, so the place that it sees is plain and opaque. */
function writePlace(book: Book, place: Place): number {
    const { x = 0, y = 0, scale = 1, scaleX = scale, scaleY = scale, rotation = 0 } = place;
    const row = given();
    row.set([x, y, scaleX, scaleY, rotation], At.X);
    row.fill(0, At.Tint, At.Worn)[At.Tint] = 0xffffffff;
    return writePose(row, book, place);
}

/**
 * @internal It allocates nothing. It shares no reading of a number with `writePlace`, because an
 * engine allocates for each fraction that is read by code that has seen objects of many shapes.
 */
export function writeBatchPlace(book: Book, place: Place): number {
    const row = given(), tint = packColour(place.tint, -1);
    const alpha = Math.round((tint >>> 24) * Math.max(0, Math.min(place.alpha ?? 1, 1)));
    row[At.X] = place.x ?? 0;
    row[At.Y] = place.y ?? 0;
    row[At.ScaleX] = place.scaleX ?? place.scale ?? 1;
    row[At.ScaleY] = place.scaleY ?? place.scale ?? 1;
    row[At.Rotation] = place.rotation ?? 0;
    row[At.Tint] = (tint & 0xffffff | alpha << 24) >>> 0;
    row[At.Flash] = packColour(place.flash, 0) >>> 0;
    row[At.Blend] = place.blend === "add" ? 1 : 0;
    row[At.Depth] = place.depth ?? 0;
    return writePose(row, book, place);
}

/** @internal */
export function putPlace(book: Book, place: Place): void {
    c.fk_web_place(0, writePlace(book, place));
}

/** @internal Places a sprite that is on the desk, and turns it. */
export function placeSprite(book: Book, place: Place, which: 0 | 1): void {
    c.fk_web_place_sprite(which, writePlace(book, place));
}

/** @internal */
export const resultPoint = (at = 0): Point => ({ x: result(at), y: result(at + 1) });

/** @internal */
export const resultRect = (at = 0): Rect => (
    { x: result(at), y: result(at + 1), width: result(at + 2), height: result(at + 3) }
);

/** @internal */
export function union(a: Rect, b: Rect): Rect {
    const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
    const right = Math.max(a.x + a.width, b.x + b.width);
    return { x, y, width: right - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}
