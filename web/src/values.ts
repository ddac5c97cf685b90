/** Data for the game, written as `damage=12` or `sound="thud.wav"` in a .flick. */
import { type Address, c, result, textAt } from "./core.js";

export type Values = Readonly<Record<string, number | string>>;

/** @internal It overwrites the results of the last call. */
export function readValues(items: Address, length: number): Values {
    return Object.fromEntries(Array.from({ length }, (_, index) => {
        c.fk_web_value(items, index);
        return [textAt(result(0)), result(1) ? textAt(result(1)) : result(2)];
    }));
}

/** @internal Adds the values that the last call gave at that index, if there are any. */
export function withValues<T extends object>(owner: T, at: number): T & { values?: Values } {
    return result(at + 1) ? { ...owner, values: readValues(result(at), result(at + 1)) } : owner;
}
