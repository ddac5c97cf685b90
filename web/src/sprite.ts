import type { Book } from "./book.js";
import { type Context, paint } from "./canvas.js";
import { c, desk, result, withText } from "./core.js";
import { type Place, type Point, putPlace, type Rect } from "./place.js";

const givenPoint = (at = 0): Point => ({ x: result(at), y: result(at + 1) });
const givenRect = (at = 0): Rect => (
    { x: result(at), y: result(at + 1), width: result(at + 2), height: result(at + 3) }
);

/** What to show: a drawing, with its step's flip, boxes and points. It never changes. */
export class Sprite {
    readonly book: Book;
    /** The drawing's number in the book. */
    readonly drawing: number;
    readonly #bytes = desk.sprite.take();

    /** @internal Takes the sprite that is on the desk. */
    constructor(book: Book, drawing: number) {
        this.book = book;
        this.drawing = drawing;
    }

    /** Draws under the context's transform, clip and composite operation, and leaves them be. */
    draw(context: Context, place: Place = {}): void {
        this.#put(place);
        if (!c.fk_web_quad()) return;
        const picture = this.book.pictures.get(this.drawing, result(0), givenRect(1));
        paint(context, picture, [givenPoint(5), givenPoint(7), givenPoint(9)], place);
    }

    /** The upright rectangle around the whole, untrimmed drawing. */
    bounds(place: Place = {}): Rect {
        this.#put(place);
        c.fk_web_bounds();
        return givenRect();
    }

    /** The upright rectangle around each of the step's boxes of that name. */
    boxes(name: string, place: Place = {}): Rect[] {
        this.#put(place);
        return withText(name, (text) => {
            const boxes: Rect[] = [];
            while (c.fk_web_box(text, boxes.length)) boxes.push(givenRect());
            return boxes;
        });
    }

    /** Undefined if the step has no such point. */
    point(name: string, place: Place = {}): Point | undefined {
        this.#put(place);
        return withText(name, (text) => (c.fk_web_point(text) ? givenPoint() : undefined));
    }

    /** Whether any box of one name overlaps any of the other's. Rotation is taken exactly. */
    meets(box: string, place: Place, other: Sprite, otherBox: string, otherPlace: Place): boolean {
        this.#put(place);
        desk.otherSprite.put(other.#bytes);
        putPlace(otherPlace, 1);
        return withText(box, (a) => withText(otherBox, (b) => c.fk_web_boxes_meet(a, b) === 1));
    }

    #put(place: Place): void {
        desk.sprite.put(this.#bytes);
        putPlace(place);
    }
}
