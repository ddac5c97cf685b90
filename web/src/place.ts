/** Points, rectangles and places. x grows to the right and y downwards. */
import { c } from "./core.js";

export interface Point {
    x: number;
    y: number;
}

export interface Rect extends Point {
    width: number;
    height: number;
}

/** Where a sprite is. Its picture, boxes, points and movement all follow the one place. */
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
}

/** @internal */
export function putPlace(place: Place, which: 0 | 1 = 0): void {
    const { x = 0, y = 0, scale = 1, scaleX = scale, scaleY = scale, rotation = 0 } = place;
    const flip = (place.flipX ? 1 : 0) | (place.flipY ? 2 : 0);
    c.fk_web_place(which, x, y, scaleX, scaleY, rotation, flip);
}
