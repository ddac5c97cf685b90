/**
 * Finding the second module. The first has no import that a bundler can follow, because that would
 * make every bundle larger, and would stop Rollup from writing a single file.
 */
type Readers = typeof import("./readers/index.js");

/** The build sets this for flickbook.global.js. */
declare const IS_CLASSIC_SCRIPT: boolean;

/** The build adds this `import`, with comments for bundlers that minifying would remove. */
declare function importUnbundled(path: string): Promise<Readers>;

const FILE = "./flickbook-readers.js";

const scope = globalThis as { document?: Document } & Partial<Record<symbol, () => Promise<Readers>>>;

/** In a classic script from another origin, `import` does not know where the script is. */
const script = IS_CLASSIC_SCRIPT && (scope.document?.currentScript as HTMLScriptElement | null)?.src;

/** @internal */
export async function importReaders(): Promise<Readers> {
    const bundled = scope[Symbol.for("flickbook/readers")];
    try {
        if (bundled) return await bundled();
        if (IS_CLASSIC_SCRIPT) return await import(script ? new URL(FILE, script).href : FILE) as Readers;
        return await importUnbundled(FILE);
    } catch (cause) {
        const advice = bundled ? "" : '; keep it beside flickbook.js or, with a bundler, import "flickbook/readers"';
        throw new Error(`it is not a .fkb, and flickbook-readers.js did not load${advice}`, { cause });
    }
}
