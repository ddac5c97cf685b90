import { lendPixels, tinted } from "./bitmaps.js";
import type { Book } from "./book.js";
import { type Context, type Corners, type Matrix, matrixOf, paint } from "./canvas.js";
import { packColour } from "./colour.js";
import { c, desk, result, withText } from "./core.js";
import {
    type Facing, type Place, placeSprite, type Point, type Rect, resultPoint, resultRect, union,
} from "./place.js";
import { readValues, type Values, withValues } from "./values.js";

/** One layer of a placed sprite, for another renderer to draw. */
export interface Picture {
    /** It is trimmed, and has the place's tint and flash. A plain one is always the same object. */
    image: ImageBitmap;
    /** It takes the image's pixels to the world. */
    matrix: Matrix;
    alpha: number;
}

/** What to show: a drawing, with its step's flip, boxes, points and values. It never changes. */
export class Sprite {
    readonly book: Book;
    /** The drawing's number in the book. */
    readonly drawing: number;
    /** @internal A layer may use the pivot of a sprite from another book, so it keeps that one. */
    readonly under: Sprite | undefined;
    readonly #bytes = desk.sprite.take();

    /** @internal Takes the sprite that is on the desk. */
    constructor(book: Book, under?: Sprite) {
        c.fk_web_sprite();
        this.book = book;
        this.drawing = result(0);
        this.under = under;
    }

    /** The step's own values. */
    get values(): Values {
        this.putSprite();
        c.fk_web_sprite();
        return readValues(result(1), result(2));
    }

    /** The same step from another side, for its `drawing`. A place's `facing` does the same. */
    facing(facing: Facing): Sprite {
        this.put({ facing });
        return new Sprite(this.book, this.under);
    }

    /** The drawing of the same number in another book, with no boxes, if that book has one. */
    layer(book: Book): Sprite | undefined {
        this.putSprite();
        return c.fk_web_layer_sprite(book.address) ? new Sprite(book, this) : undefined;
    }

    /** Draws under the context's transform, clip and composite operation, and leaves them be. */
    draw(context: Context, place: Place = {}): void {
        const { smooth, blend } = place;
        this.#eachLayer(place, (image, corners, alpha) => {
            paint(context, image, corners, { alpha, smooth, blend });
        });
    }

    /** What `draw` would draw, from back to front. There are several only with an outfit. */
    pictures(place: Place = {}): Picture[] {
        const pictures: Picture[] = [];
        this.#eachLayer(place, (image, corners, alpha) => {
            pictures.push({ image, matrix: matrixOf(image, corners), alpha });
        });
        return pictures;
    }

    /** The upright rectangle around the whole, untrimmed drawing, and all that it wears. */
    bounds(place: Place = {}): Rect {
        const layers: Rect[] = [];
        this.put(place);
        c.fk_web_dress();
        while (c.fk_web_next_bounds()) layers.push(resultRect());
        return layers.reduce(union);
    }

    /** The upright rectangle around each of the step's boxes of that name, with any values. */
    boxes(name: string, place: Place = {}): (Rect & { values?: Values })[] {
        this.put(place);
        return withText(name, (text) => {
            const boxes: Rect[] = [];
            while (c.fk_web_box(text, boxes.length)) boxes.push(withValues(resultRect(), 4));
            return boxes;
        });
    }

    /** Undefined if the step has no such point. */
    point(name: string, place: Place = {}): (Point & { values?: Values }) | undefined {
        return this.#findPoint(name, place) ? withValues(resultPoint(), 4) : undefined;
    }

    /** The direction of a point's `angle` in the world, with length 1. */
    aim(name: string, place: Place = {}): Point | undefined {
        return this.#findPoint(name, place) ? resultPoint(2) : undefined;
    }

    /** Whether any box of one name overlaps any of the other's. Rotation is taken exactly. */
    meets(box: string, place: Place, other: Sprite, otherBox: string, otherPlace: Place): boolean {
        this.put(place);
        other.put(otherPlace, 1);
        return withText(box, (a) => withText(otherBox, (b) => c.fk_web_boxes_meet(a, b) === 1));
    }

    /** Whether a pixel that is at least half opaque overlaps such a pixel of the other. */
    touches(place: Place, other: Sprite, otherPlace: Place): boolean {
        lendPixels(this.book);
        lendPixels(other.book);
        this.put(place);
        other.put(otherPlace, 1);
        return c.fk_web_pixels_touch() === 1;
    }

    /** @internal */
    putSprite(): void {
        desk.sprite.put(this.#bytes);
    }

    /** @internal */
    put(place: Place, which: 0 | 1 = 0): void {
        (which ? desk.otherSprite : desk.sprite).put(this.#bytes);
        placeSprite(this.book, place, which);
    }

    #findPoint(name: string, place: Place): boolean {
        this.put(place);
        return withText(name, (text) => c.fk_web_point(text) === 1);
    }

    #eachLayer(place: Place, use: (image: ImageBitmap, corners: Corners, alpha: number) => void): void {
        const tint = packColour(place.tint, -1), flash = packColour(place.flash, 0);
        const alpha = Math.min(place.alpha ?? 1, 1) * (tint >>> 24) / 255;
        this.put(place);
        c.fk_web_dress();
        while (c.fk_web_next_quad()) {
            const image = this.book.pictures.get(result(0), result(1), resultRect(2));
            use(tinted(image, tint, flash), [resultPoint(6), resultPoint(8), resultPoint(10)], alpha);
        }
    }
}
