/** Cutting a plain image into a book. */
import { Book } from "./book.js";
import { type Address, c, orThrow, withBytes, withText } from "./core.js";
import { copyOf, pixelsOf } from "./pictures.js";
import { seamWarning } from "./seams.js";

/** A clip along a row. It loops unless it has `once` or `then`. */
export interface Row {
    name: string;
    /** From 0; by default, its place in the list. */
    row?: number;
    /** Columns, in any order; by default, the row without its trailing empty cells. */
    frames?: readonly number[];
    /** By default, the sheet's. */
    fps?: number;
    reverse?: boolean;
    pingpong?: boolean;
    once?: boolean;
    then?: string;
}

/** How to cut an image. Sizes are in pixels. */
export interface Sheet {
    /** Width and height, or one number for both. */
    cell: number | readonly [width: number, height: number];
    /** The clips, from the top. By default `row0`, `row1`... if there are several, and `all`. */
    rows?: readonly (string | Row)[];
    /** 10 by default. */
    fps?: number;
    margin?: number;
    spacing?: number;
    /** From the top left of a cell. */
    pivot?: readonly [x: number, y: number];
}

const MOST_PIXELS = 32768;
const MOST_FPS = 1_000_000;

function pixels(what: string, value: number, least: number): number {
    if (Number.isInteger(value) && value >= least && value <= MOST_PIXELS) return value;
    throw new RangeError(`${what} must be a whole number from ${least} to ${MOST_PIXELS}`);
}

const upTo = (length: number) => Array.from({ length }, (_, number) => number);

class Grid {
    readonly width: number;
    readonly height: number;
    readonly margin: number;
    readonly spacing: number;
    readonly columns: number;
    readonly rows: number;
    #pixels: OffscreenCanvasRenderingContext2D | undefined;

    constructor(readonly image: ImageBitmap, { cell, margin = 0, spacing = 0 }: Sheet) {
        if (typeof cell !== "number" && !(cell instanceof Array))
            throw new RangeError("cell must be a size, such as [32, 32] or 32");
        const [width, height] = typeof cell === "number" ? [cell, cell] : cell;
        this.width = pixels("a cell's width", width, 1);
        this.height = pixels("a cell's height", height, 1);
        this.margin = pixels("the margin", margin, 0);
        this.spacing = pixels("the spacing", spacing, 0);
        this.columns = Math.floor((image.width - margin + spacing) / (width + spacing));
        this.rows = Math.floor((image.height - margin + spacing) / (height + spacing));
    }

    /** The columns of a row without its trailing empty cells. An empty row is kept whole. */
    filled(row: number): number[] {
        let count = this.columns;
        while (count && this.#isEmpty(count - 1, row)) count--;
        return upTo(count || this.columns);
    }

    #isEmpty(column: number, row: number): boolean {
        const { image, width, height, margin, spacing } = this;
        this.#pixels ??= copyOf(image, { x: 0, y: 0, width: image.width, height: image.height }, {
            willReadFrequently: true,
        });
        const x = margin + column * (width + spacing), y = margin + row * (height + spacing);
        const { data } = this.#pixels.getImageData(x, y, width, height);
        return data.every((value, at) => at % 4 !== 3 || value === 0);
    }
}

function drawingsOf(grid: Grid, { name, frames }: Row, row: number): number[] {
    const check = (what: string, number: number, count: number) => {
        if (Number.isInteger(number) && number >= 0 && number < count) return number;
        throw new RangeError(
            `clip '${name}' is in ${what} ${JSON.stringify(number)}, but the last is ${count - 1}`
            + "; they are whole numbers from 0",
        );
    };
    const first = check("row", row, grid.rows) * grid.columns;
    if (typeof (frames ?? []) !== "object" || frames?.length === 0)
        throw new RangeError(`the frames of clip '${name}' must be a list, such as [0, 1, 2]`);
    return (frames ?? grid.filled(row)).map((at) => first + check("column", at, grid.columns));
}

function addClip(builder: Address, clip: Row, drawings: number[], sheet: Sheet): void {
    const { fps = sheet.fps ?? 10, reverse = false, pingpong = false, once = false } = clip;
    if (!(fps > 0 && fps <= MOST_FPS))
        throw new RangeError(`fps must be more than 0, and at most ${MOST_FPS}`);
    withBytes(new Uint8Array(Int32Array.from(drawings).buffer), (list) => {
        withText(clip.name, (name) => {
            withText(clip.then ?? "", (then) => {
                c.fk_web_add_clip(
                    builder, name, list, drawings.length, 1000 / fps, reverse, pingpong, once,
                    clip.then === undefined ? 0 : then,
                );
            });
        });
    });
}

function addClips(builder: Address, grid: Grid, sheet: Sheet): void {
    const rows = sheet.rows ?? upTo(grid.rows > 1 ? grid.rows : 0).map((row) => `row${row}`);
    if (!(rows instanceof Array))
        throw new RangeError('rows must be a list of clips, such as ["idle", "walk"]');
    rows.forEach((row, place) => {
        const clip = typeof row === "string" ? { name: row } : row;
        if (!clip.name) throw new RangeError(`rows[${place}] needs a name`);
        addClip(builder, clip, drawingsOf(grid, clip, clip.row ?? place), sheet);
    });
    if (!sheet.rows) addClip(builder, { name: "all" }, upTo(grid.rows * grid.columns), sheet);
}

/** This is the C library's warning, by its rule: the far margin and a last spacing are optional. */
function restWarning({ image, width, height, margin, spacing }: Grid): string | undefined {
    const divides = (length: number, cell: number) => (
        [0, margin, spacing, margin + spacing].includes((length - margin - cell) % (cell + spacing))
    );
    if (divides(image.width, width) && divides(image.height, height)) return undefined;
    return `a cell of ${width}x${height} does not divide the sheet of ${image.width}x${image.height}`
        + "; the rest is left out";
}

/** @internal */
export function sheetWarnings(image: ImageBitmap, sheet: Sheet): string[] {
    const grid = new Grid(image, sheet);
    return [restWarning(grid), seamWarning(pixelsOf(image), grid)].flatMap((warning) => warning ?? []);
}

/** @internal */
export function cut(image: ImageBitmap, sheet: Sheet): Book {
    const grid = new Grid(image, sheet), { 0: pivotX, 1: pivotY } = sheet.pivot ?? [0, 0];
    if (Number.isNaN(pivotX * pivotY)) throw new RangeError("pivot must be a point, such as [16, 31]");
    const start = () => c.fk_web_sheet(
        image.width, image.height, grid.width, grid.height, grid.margin, grid.spacing,
        sheet.pivot !== undefined, pivotX, pivotY,
    );
    // The core judges the grid, and its limits, before any work is done for each cell.
    c.fk_book_free(orThrow(c.fk_web_finish(start())));

    const builder = start();
    try {
        addClips(builder, grid, sheet);
    } catch (error) {
        c.fk_book_free(c.fk_web_finish(builder));
        throw error;
    }
    return new Book(orThrow(c.fk_web_finish(builder)), [image]);
}
