/** Fetching and decoding, once for each URL. */
import { Book } from "./book.js";
import { c, orThrow, startCore, withBytes } from "./core.js";
import { type Fetched, fetchFile } from "./fetch.js";
import { canDecode, decode, decodePages } from "./pictures.js";
import { importReaders } from "./second-module.js";
import { cut, type Sheet, sheetWarnings } from "./sheet.js";

export interface LoadOptions {
    /** Rejects this load with the signal's reason. Fetching stops once no other load waits for it. */
    signal?: AbortSignal;
    /** Hears of what was guessed, skipped or is probably a mistake. By default the console does. */
    onWarning?: (message: string) => void;
}

interface Loaded {
    book: Book;
    warnings: string[];
}

/** An image, and the books that have been cut from it. */
interface Image {
    bitmap: ImageBitmap;
    books: Map<string, Loaded>;
}

/** The work for one URL, which all who load it share. */
interface Job<T> {
    done: Promise<T>;
    controller: AbortController;
    users: number;
}

const books = new Map<string, Job<Loaded>>();
const images = new Map<string, Job<Image>>();
const warned = new WeakSet<Book>();

const scope: { document?: Document; location?: Location } = globalThis;

function absolute(url: string | URL): string {
    const resolved = new URL(url, scope.document?.baseURI ?? scope.location?.href);
    resolved.hash = "";
    return resolved.href;
}

/** A failure is forgotten, so that the next load tries again. */
function fetchOnce<T>(
    kept: Map<string, Job<T>>, url: string, open: (fetched: Fetched, signal: AbortSignal) => Promise<T>,
    signal?: AbortSignal,
): Promise<T> {
    const controller = new AbortController(), job = kept.get(url) ?? {
        done: fetchFile(url, controller.signal).then((fetched) => open(fetched, controller.signal)),
        controller,
        users: 0,
    };
    const forget = () => kept.get(url) === job && kept.delete(url);
    kept.set(url, job);
    job.users++;
    job.done.catch(forget);
    return new Promise((resolve, reject) => {
        const leave = () => {
            reject(signal?.reason as Error);
            if (--job.users) return;
            forget();
            job.controller.abort();
        };
        signal?.addEventListener("abort", leave);
        job.done.finally(() => signal?.removeEventListener("abort", leave)).then(resolve, reject);
    });
}

const isFkb = async (file: Blob) => await file.slice(1, 4).text() === "FKB";

async function openBook(file: Blob): Promise<Book> {
    const [buffer] = await Promise.all([file.arrayBuffer(), startCore()]);
    const address = orThrow(withBytes(new Uint8Array(buffer), (at) => c.fk_web_load(at, file.size)));
    try {
        return new Book(address, await decodePages(address));
    } catch (error) {
        c.fk_book_free(address);
        throw error;
    }
}

async function openAny(fetched: Fetched, signal?: AbortSignal): Promise<Loaded> {
    if (await isFkb(fetched.file)) return { book: await openBook(fetched.file), warnings: [] };
    if (fetched.file.type.startsWith("image/") && !fetched.file.type.includes("aseprite"))
        throw new Error("a sheet needs a `cell` size, and an animated image needs a .flick or `flickbook pack`");
    const { fkb, warnings } = await (await importReaders()).read(fetched, fetchFile, signal);
    return { book: await openBook(fkb), warnings };
}

async function openImage({ file }: Fetched): Promise<Image> {
    if (!canDecode()) throw new Error("only a browser can decode an image; pack it as a .fkb");
    if (await isFkb(file)) throw new Error("a .fkb is already cut, so it takes no `cell`");
    const [bitmap] = await Promise.all([decode(file, "it"), startCore()]);
    return { bitmap, books: new Map() };
}

function cutOnce({ bitmap, books }: Image, sheet: Sheet, prefix = ""): Loaded {
    const key = JSON.stringify({ ...sheet, signal: undefined });
    const loaded = books.get(key) ?? { book: cut(bitmap, sheet), warnings: sheetWarnings(bitmap, sheet) };
    books.set(key, loaded);
    return { ...loaded, warnings: loaded.warnings.map((message) => prefix + message) };
}

async function loadUrl(source: string | URL, sheet?: Sheet, signal?: AbortSignal): Promise<Loaded> {
    const prefix = `${String(source)}: `;
    try {
        const url = absolute(source);
        if (sheet) return cutOnce(await fetchOnce(images, url, openImage, signal), sheet, prefix);
        return await fetchOnce(books, url, openAny, signal);
    } catch (cause) {
        signal?.throwIfAborted();
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new Error(prefix + reason, { cause });
    }
}

async function loadBytes(source: BlobPart, sheet?: Sheet, signal?: AbortSignal): Promise<Loaded> {
    const file = source instanceof Blob ? source : new Blob([source]);
    return sheet ? cutOnce(await openImage({ file }), sheet) : openAny({ file }, signal);
}

/** Any option that is not one of `LoadOptions` is about a sheet, even if `cell` was left out. */
const isSheet = (options: object): options is Sheet => (
    "cell" in options || Object.keys(options).some((name) => name !== "signal" && name !== "onWarning")
);

/**
 * Loads a .fkb, a .flick, an Aseprite file or an atlas or, given a `cell`, a plain image. A URL is
 * fetched and decoded once, and kept until `unload`. A failure rejects with an Error that says what
 * is wrong, and is not kept.
 */
export async function load(
    source: string | URL | Blob | ArrayBuffer | Uint8Array, options?: LoadOptions | Sheet & LoadOptions,
): Promise<Book> {
    const { signal, onWarning } = options ?? {}, sheet = options && isSheet(options) ? options : undefined;
    signal?.throwIfAborted();
    const { book, warnings } = await (typeof source === "string" || source instanceof URL
        ? loadUrl(source, sheet, signal)
        : loadBytes(source as BlobPart, sheet, signal));
    signal?.throwIfAborted();
    for (const message of warnings) {
        if (onWarning) onWarning(message);
        else if (!warned.has(book)) console.warn(message);
    }
    warned.add(book);
    return book;
}

/** Forgets a URL. Its books work for as long as they are used, and the next load fetches again. */
export function unload(url: string | URL): void {
    books.delete(absolute(url));
    images.delete(absolute(url));
}
