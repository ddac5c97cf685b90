/** Reading the attributes of <flick-book>. A value that makes no sense throws a RangeError. */
import type { Place } from "./place.js";
import type { Sheet } from "./sheet.js";

function refuse(name: string, value: string, wanted: string): never {
    throw new RangeError(`${name}="${value}" should be ${wanted}`);
}

/** An empty attribute counts as none. */
export function textOf(element: Element, name: string): string | undefined {
    const text = element.getAttribute(name)?.trim();
    return text === "" ? undefined : text;
}

export function numberOf(element: Element, name: string, least = -Infinity): number | undefined {
    const text = textOf(element, name);
    if (text === undefined) return undefined;
    const number = Number(text);
    if (!Number.isFinite(number)) refuse(name, text, "a number");
    return number >= least ? number : refuse(name, text, `at least ${least}`);
}

export function placeOf(element: Element): Place {
    const flip = textOf(element, "flip")?.toLowerCase() ?? "";
    if (!/^x?y?$/.test(flip)) refuse("flip", flip, "x, y or xy");
    const smooth = element.hasAttribute("smooth");
    return { flipX: flip.includes("x"), flipY: flip.includes("y"), smooth };
}

export function sheetOf(element: Element): Sheet | undefined {
    const cell = textOf(element, "cell");
    if (cell === undefined) return undefined;
    const [, width, height = width] = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(cell)
        ?? refuse("cell", cell, "a size such as 32x32");
    return {
        cell: [Number(width), Number(height)],
        rows: textOf(element, "rows")?.match(/[^\s,]+/g) ?? undefined,
        fps: numberOf(element, "fps"),
        margin: numberOf(element, "margin"),
        spacing: numberOf(element, "spacing"),
    };
}
