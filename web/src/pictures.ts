/** A book's pixels, which the browser decodes and keeps. */
import { type Address, c, memory, result, withRoom } from "./core.js";
import type { Rect } from "./place.js";

/** False in Node, where a book plays but does not draw. */
export const canDecode = () => typeof createImageBitmap === "function";

/** The stored values are the colours, as in C, whatever profile the file has. */
export async function decode(source: Blob | ImageData, what: string): Promise<ImageBitmap> {
    try {
        return await createImageBitmap(source, { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" });
    } catch (cause) {
        throw new Error(`${what} is damaged, or is not an image`, { cause });
    }
}

export function copyOf(
    image: ImageBitmap, area: Rect, settings?: CanvasRenderingContext2DSettings,
): OffscreenCanvasRenderingContext2D {
    const context = new OffscreenCanvas(area.width, area.height).getContext("2d", settings);
    if (!context) throw new Error("there is no memory for another canvas");
    context.drawImage(image, -area.x, -area.y);
    return context;
}

export function pixelsOf(image: ImageBitmap): ImageData {
    const { width, height } = image;
    return copyOf(image, { x: 0, y: 0, width, height }, { willReadFrequently: true })
        .getImageData(0, 0, width, height);
}

export function readPage(book: Address, page: number, width: number, height: number): ImageData {
    const image = new ImageData(width, height);
    withRoom(image.data.length, (rgba) => {
        c.fk_page_read(book, page, rgba, 0);
        image.data.set(memory().subarray(rgba, rgba + image.data.length));
    });
    return image;
}

async function decodePage(book: Address, page: number): Promise<ImageBitmap | undefined> {
    c.fk_web_page(book, page);
    const width = result(0), height = result(1), raw = result(2), png = result(3), size = result(4);
    if (raw) return decode(readPage(book, page, width, height), `page ${page}`);
    if (!png) return undefined;
    const image = await decode(new Blob([memory().slice(png, png + size)]), `page ${page}`);
    if (image.width !== width || image.height !== height)
        throw new Error(`page ${page} is ${image.width}x${image.height}, not ${width}x${height}`);
    return image;
}

export function decodePages(book: Address): Promise<(ImageBitmap | undefined)[]> {
    const length = canDecode() ? c.fk_page_count(book) : 0;
    return Promise.all(Array.from({ length }, (_, page) => decodePage(book, page)));
}

/**
 * Browsers may sample past the edge of a source rectangle. So each drawing is cut out when it is
 * first drawn, and has no neighbour to bleed from.
 */
export class Pictures {
    readonly #pages: readonly (ImageBitmap | undefined)[];
    readonly #cut = new Map<number, ImageBitmap>();

    constructor(pages: readonly (ImageBitmap | undefined)[]) {
        this.#pages = pages;
    }

    get(drawing: number, page: number, area: Rect): ImageBitmap {
        const whole = this.#pages[page];
        if (!whole) throw new Error(`page ${page} has no pixels to draw`);
        if (area.width === whole.width && area.height === whole.height) return whole;
        let picture = this.#cut.get(drawing);
        if (!picture) {
            picture = copyOf(whole, area).canvas.transferToImageBitmap();
            this.#cut.set(drawing, picture);
        }
        return picture;
    }
}
