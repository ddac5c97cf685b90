/** Work on pixels: tinting the browser's pictures, and passing pages to the core and back. */
import type { Book } from "./book.js";
import { type Address, c, memory, orOutOfMemory, result } from "./core.js";
import { canDecode, pixelsOf, readPage } from "./pictures.js";

/** Tinted pictures are kept until they pass this many pixels, each counted as 1,024 at least. */
const TINTED_PIXELS = 2 ** 22, LEAST_PIXELS = 1024;

/** A picture's own pixels, and its tinted copies by their two colours. */
interface Tints {
    plain: ImageData;
    copies: Map<string, ImageBitmap>;
}

let tintsByPicture = new WeakMap<ImageBitmap, Tints>();
let tintedPixels = 0;

const lent = new FinalizationRegistry<Address>((pixels) => c.free(pixels));
/** These books have all their pixels in the core. */
const complete = new WeakSet<Book>();

function bitmapOf(pixels: ImageData): ImageBitmap {
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas.transferToImageBitmap();
}

const multiply = (a: number, b: number) => Math.round(a * b / 255);

/** It rounds as the software renderer does. A canvas's own blend modes would spoil soft edges. */
function mix({ data, width }: ImageData, tint: number, flash: number): ImageData {
    const mixed = data.slice(), strength = flash >>> 24;
    for (let channel = 0; channel < 3; channel++) {
        const factor = multiply(tint >> 8 * channel & 255, 255 - strength);
        const added = multiply(flash >> 8 * channel & 255, strength);
        for (let at = channel; at < data.length; at += 4)
            mixed[at] = multiply(data[at] ?? 0, factor) + added;
    }
    return new ImageData(mixed, width);
}

/** @internal Takes packed colours, and leaves the tint's alpha to the caller. */
export function tinted(picture: ImageBitmap, tint: number, flash: number): ImageBitmap {
    const rgb = tint & 0xffffff;
    if (rgb === 0xffffff && !(flash >>> 24)) return picture;
    if (tintedPixels > TINTED_PIXELS) {
        tintsByPicture = new WeakMap();
        tintedPixels = 0;
    }
    const tints: Tints = tintsByPicture.get(picture) ?? { plain: pixelsOf(picture), copies: new Map() };
    const key = `${rgb} ${flash}`;
    let copy = tints.copies.get(key);
    if (!copy) {
        tints.copies.set(key, copy = bitmapOf(mix(tints.plain, tint, flash)));
        tintsByPicture.set(picture, tints);
        tintedPixels += Math.max(picture.width * picture.height, LEAST_PIXELS);
    }
    return copy;
}

/** @internal Gives the core the pixels of each page that only the browser has. */
export function lendPixels({ whole }: Book): void {
    if (complete.has(whole)) return;
    for (let page = 0; page < c.fk_page_count(whole.address); page++) {
        c.fk_web_page(whole.address, page);
        if (result(2)) continue;
        const image = whole.pages[page];
        if (!image) throw new Error(`page ${page} has no pixels; for Node, pack the book with --raw`);
        const { data } = pixelsOf(image), rgba = orOutOfMemory(c.malloc(data.length));
        lent.register(whole, rgba);
        memory().set(data, rgba);
        c.fk_web_lend_pixels(whole.address, page, rgba);
    }
    complete.add(whole);
}

/** @internal Gives the browser the pages of a book whose pixels the core has. */
export function readPages(book: Address): ImageBitmap[] {
    return Array.from({ length: canDecode() ? c.fk_page_count(book) : 0 }, (_, page) => {
        c.fk_web_page(book, page);
        return bitmapOf(readPage(book, page, result(0), result(1)));
    });
}
