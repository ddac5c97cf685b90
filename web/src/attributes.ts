/** Reading the attributes of <flick-book>. A value that makes no sense throws a RangeError. */
import type { Book } from "./book.js";
import type { Place } from "./place.js";
import type { Sheet } from "./sheet.js";

export const SHEET_ATTRIBUTES = ["cell", "rows", "fps", "margin", "spacing"];

function refuse(name: string, value: string, wanted: string): never {
    throw new RangeError(`${name}="${value}" should be ${wanted}`);
}

/** An empty attribute counts as none. */
export function textOf(element: Element, name: string): string | undefined {
    const text = element.getAttribute(name)?.trim();
    return text === "" ? undefined : text;
}

/** Frameworks clear a property by setting it to undefined or null. */
export function setText(element: Element, name: string, value?: string | number | null): void {
    if (value === undefined || value === null) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
}

/** Given undefined, toggleAttribute would turn the flag over. */
export function setFlag(element: Element, name: string, value: unknown): void {
    element.toggleAttribute(name, Boolean(value));
}

export function numberOf(element: Element, name: string, least = -Infinity): number | undefined {
    const text = textOf(element, name);
    if (text === undefined) return undefined;
    const number = Number(text);
    if (!Number.isFinite(number)) refuse(name, text, "a number");
    return number >= least ? number : refuse(name, text, `at least ${least}`);
}

/** Reads `a=b c=d`. The pairs may have commas between them, and a value may have spaces. */
function pairsOf(element: Element, name: string, example: string): [string, string][] {
    const text = textOf(element, name);
    return text?.split(/[\s,;]+(?=[^\s,;=]+\s*=)/).map((pair) => {
        const [, key = "", value = ""] = /^([^=]+?)\s*=\s*([^=]*?)[\s,;]*$/.exec(pair)
            ?? refuse(name, text, `pairs such as ${example}`);
        return [key, value];
    }) ?? [];
}

export function placeOf(element: Element): Place {
    const flip = textOf(element, "flip")?.toLowerCase() ?? "";
    if (!/^x?y?$/.test(flip)) refuse("flip", flip, "x, y or xy");
    return {
        flipX: flip.includes("x"),
        flipY: flip.includes("y"),
        smooth: element.hasAttribute("smooth"),
        facing: textOf(element, "facing"),
        outfit: Object.fromEntries(pairsOf(element, "wear", "hat=straw")),
        tint: textOf(element, "tint"),
        flash: textOf(element, "flash"),
    };
}

/** A recoloured book has pixels of its own, so elements of the same colours share one. */
const recoloured = new WeakMap<Book, Map<string, WeakRef<Book>>>();

/** The part of a loaded book that the element asks for, in the colours that it asks for. */
export function bookOf(element: Element, whole: Book): Book {
    const part = textOf(element, "book-part"), book = part ? whole.part(part) : whole;
    const pairs = pairsOf(element, "recolour", "#e0b090=#70a050"), key = pairs.join();
    if (!key) return book;
    const copies = recoloured.get(book) ?? new Map<string, WeakRef<Book>>();
    const copy = copies.get(key)?.deref() ?? book.recolour(pairs);
    recoloured.set(book, copies.set(key, new WeakRef(copy)));
    return copy;
}

/** Likely mistakes that do not stop the element from playing. */
export function warningsOf(element: Element): string[] {
    return Array.from(element.attributes).flatMap(({ name, value }) => {
        if (/^(paused|smooth|rules)=false$/.test(`${name}=${value}`))
            return `${name}="false" turns it on; leave the attribute out instead`;
        if (/^(row|frames)$/.test(name))
            return `there is no \`${name}\` attribute; name the clips with \`rows\`, and choose one with \`clip\``;
        return [];
    });
}

function rowsOf(element: Element): string[] | undefined {
    const rows = textOf(element, "rows");
    if (rows && /^\d+$/.test(rows)) refuse("rows", rows, 'the names of clips, such as "idle walk"');
    return rows?.match(/[^\s,]+/g) ?? undefined;
}

export function sheetOf(element: Element): Sheet | undefined {
    const cell = textOf(element, "cell");
    if (cell === undefined) {
        const stray = SHEET_ATTRIBUTES.find((name) => textOf(element, name));
        if (stray) throw new RangeError(`\`${stray}\` is for a plain image, which needs a \`cell\` size`);
        return undefined;
    }
    const [, width, height = width] = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(cell)
        ?? refuse("cell", cell, "a size such as 32x32");
    return {
        cell: [Number(width), Number(height)],
        rows: rowsOf(element),
        fps: numberOf(element, "fps"),
        margin: numberOf(element, "margin"),
        spacing: numberOf(element, "spacing"),
    };
}
