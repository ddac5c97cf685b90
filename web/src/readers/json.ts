/** The calls of web/readers/include/jansson.h, on what JSON.parse makes. */
import type { Address, Imports, Memory } from "./memory.js";

/** C knows a value by its place in a list, from 1. An array holds such numbers. */
type Handle = number;
type Value = null | boolean | number | string | Handle[] | Members;

/** An object's members, in the file's order. */
class Members {
    readonly values = new Map<string, Handle>();
}

const REJECT_DUPLICATES = 1;
const DEEPEST = 2048;
const [DAMAGED, DUPLICATE_KEY, TOO_DEEP] = [0, 1, 2];

class Refusal extends Error {
    constructor(readonly code: number, message: string) {
        super(message);
    }
}

/**
 * A JavaScript object moves keys such as "10" to its front, and keeps only one of two equal keys.
 * Both would change the frames' numbers, so each key is given a serial number before it is parsed.
 */
function parseInOrder(text: string): unknown {
    JSON.parse(text); // so that a message quotes the file as it is
    let serial = 0;
    return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (string, colon?: string) => (
        colon ? `"${serial++}:${string.slice(1)}` : string
    )));
}

/** C's text ends at a NUL, and UTF-8 has no place for half of a surrogate pair. */
function checked(text: string): string {
    if (/[\0\p{Surrogate}]/u.test(text))
        throw new Refusal(DAMAGED, "a string has a \\u escape that is not a character");
    return text;
}

export function jsonImports(memory: Memory): Imports {
    const values: Value[] = [];
    const cursors: { rest: Iterator<[string, Handle], undefined>; key: string; value: Handle }[] = [];
    const add = (value: Value): Handle => values.push(value);
    const get = (handle: Handle) => values[handle - 1];
    const as = <T extends Value>(is: (value: unknown) => value is T) => (handle: Handle) => {
        const value = get(handle);
        return is(value) ? value : undefined;
    };
    const array = as((value): value is Handle[] => Array.isArray(value));
    const object = as((value) => value instanceof Members);
    const string = as((value) => typeof value === "string");
    const number = as((value) => typeof value === "number");

    /** This does not recurse, as the deepest tree that is allowed would overflow the stack. */
    function addTree(tree: unknown, flags: number): Handle {
        const unfilled: [from: object, to: Handle[] | Members, depth: number][] = [];
        const addValue = (parsed: unknown, depth: number): Handle => {
            if (depth > DEEPEST) throw new Refusal(TOO_DEEP, "");
            if (typeof parsed === "string") return add(checked(parsed));
            if (typeof parsed !== "object" || !parsed) return add(parsed as Value);
            const empty = Array.isArray(parsed) ? [] : new Members();
            unfilled.push([parsed, empty, depth + 1]);
            return add(empty);
        };
        const root = addValue(tree, 1);
        for (const [from, to, depth] of unfilled) {
            for (const [numbered, parsed] of Object.entries(from)) {
                const key = checked(numbered.slice(numbered.indexOf(":") + 1)), value = addValue(parsed, depth);
                if (Array.isArray(to)) to.push(value);
                else if (flags & REJECT_DUPLICATES && to.values.has(key)) throw new Refusal(DUPLICATE_KEY, "");
                else to.values.set(key, value);
            }
        }
        return root;
    }

    function advance(cursor: Handle): Handle {
        const at = cursors[cursor - 1], member = at?.rest.next().value;
        if (!at || !member) return 0;
        [at.key, at.value] = member;
        return cursor;
    }

    return {
        json_loads(text: Address, flags: number, error: Address) {
            try {
                return addTree(parseInOrder(memory.textAt(text)), flags);
            } catch (cause) {
                const message = memory.lendText((cause as Error).message);
                memory.words(error, 3).set([cause instanceof Refusal ? cause.code : DAMAGED, 0, message]);
                return 0;
            }
        },
        json_is_object: (value) => object(value) !== undefined,
        json_is_array: (value) => array(value) !== undefined,
        json_is_string: (value) => string(value) !== undefined,
        json_is_number: (value) => number(value) !== undefined,
        json_is_true: (value) => get(value) === true,
        json_is_false: (value) => get(value) === false,
        json_is_boolean: (value) => typeof get(value) === "boolean",
        json_is_null: (value) => get(value) === null,

        json_string_value(value) {
            const text = string(value);
            return text === undefined ? 0 : memory.lendText(text);
        },
        json_number_value: (value) => number(value) ?? 0,
        json_array_size: (value) => array(value)?.length ?? 0,
        json_array_get: (value, index) => array(value)?.[index] ?? 0,
        json_object_size: (value) => object(value)?.values.size ?? 0,
        json_object_get: (value, key) => (key && object(value)?.values.get(memory.textAt(key))) ?? 0,

        json_object_iter(value) {
            const rest = object(value)?.values.entries();
            return rest ? advance(cursors.push({ rest, key: "", value: 0 })) : 0;
        },
        json_object_iter_next: (_, cursor) => advance(cursor),
        json_object_iter_key: (cursor) => memory.lendText(cursors[cursor - 1]?.key ?? ""),
        json_object_iter_value: (cursor) => cursors[cursor - 1]?.value ?? 0,

        json_object: () => add(new Members()),
        json_array: () => add([]),
        json_string: (text) => text && add(memory.textAt(text)),
        json_boolean: (value) => add(value !== 0),
        json_object_set: (parent, key, value) => (
            key && value && object(parent)?.values.set(memory.textAt(key), value) ? 0 : -1
        ),
        json_array_append: (parent, value) => (value && array(parent)?.push(value) ? 0 : -1),
    };
}
