/** Fetching and decoding, once for each URL. */
import { Book } from "./book.js";
import { c, orThrow, startCore, withBytes } from "./core.js";
import { canDecode, decode, decodePages } from "./pictures.js";
import { cut, type Sheet } from "./sheet.js";

/** An image, and the books that have been cut from it. */
interface Image {
    bitmap: ImageBitmap;
    books: Map<string, Book>;
}

const books = new Map<string, Promise<Book>>();
const images = new Map<string, Promise<Image>>();

function absolute(url: string | URL): string {
    const scope: { document?: Document; location?: Location } = globalThis;
    const resolved = new URL(url, scope.document?.baseURI ?? scope.location?.href);
    resolved.hash = "";
    return resolved.href;
}

async function fetchFile(url: string): Promise<Blob> {
    const response = await fetch(url).catch((cause: unknown) => {
        if (!url.startsWith("file:")) throw cause;
        throw new Error("a file: URL cannot be fetched; serve the folder over HTTP", { cause });
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.blob();
}

/** A failure is forgotten, so that the next load tries again. */
function fetchOnce<T>(
    kept: Map<string, Promise<T>>, url: string, open: (file: Blob) => Promise<T>,
): Promise<T> {
    let opened = kept.get(url);
    if (!opened) {
        kept.set(url, opened = fetchFile(url).then(open));
        opened.catch(() => kept.get(url) === opened && kept.delete(url));
    }
    return opened;
}

const isFkb = async (file: Blob) => await file.slice(1, 4).text() === "FKB";

function whyNoBook({ type }: Blob): string {
    if (type.startsWith("text/html")) return "the server sent a web page instead; check the path";
    if (type.startsWith("image/"))
        return "a sheet needs a `cell` size, and an animated image needs `flickbook pack`";
    return "it is not a .fkb; `flickbook pack FILE -o FILE.fkb` makes one";
}

async function openBook(file: Blob): Promise<Book> {
    if (!await isFkb(file)) throw new Error(whyNoBook(file));
    const [buffer] = await Promise.all([file.arrayBuffer(), startCore()]);
    const address = orThrow(withBytes(new Uint8Array(buffer), (at) => c.fk_web_load(at, file.size)));
    try {
        return new Book(address, await decodePages(address));
    } catch (error) {
        c.fk_book_free(address);
        throw error;
    }
}

async function openImage(file: Blob): Promise<Image> {
    if (!canDecode()) throw new Error("only a browser can decode an image; pack it as a .fkb");
    if (await isFkb(file)) throw new Error("a .fkb is already cut, so it takes no `cell`");
    const [bitmap] = await Promise.all([decode(file, "it"), startCore()]);
    return { bitmap, books: new Map() };
}

function cutOnce(image: Image, sheet: Sheet): Book {
    const key = JSON.stringify(sheet), book = image.books.get(key) ?? cut(image.bitmap, sheet);
    image.books.set(key, book);
    return book;
}

async function loadUrl(source: string | URL, sheet?: Sheet): Promise<Book> {
    try {
        const url = absolute(source);
        if (sheet) return cutOnce(await fetchOnce(images, url, openImage), sheet);
        return await fetchOnce(books, url, openBook);
    } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new Error(`${String(source)}: ${reason}`, { cause });
    }
}

/**
 * Loads a .fkb or, given a `sheet`, a plain image. A URL is fetched and decoded once, and kept until
 * `unload`. A failure rejects with an Error that says what is wrong, and is not kept.
 */
export async function load(
    source: string | URL | Blob | ArrayBuffer | Uint8Array, sheet?: Sheet,
): Promise<Book> {
    if (typeof source === "string" || source instanceof URL) return loadUrl(source, sheet);
    const file = source instanceof Blob ? source : new Blob([source as BlobPart]);
    return sheet ? cutOnce(await openImage(file), sheet) : openBook(file);
}

/** Forgets a URL. Its books work for as long as they are used, and the next load fetches again. */
export function unload(url: string | URL): void {
    books.delete(absolute(url));
    images.delete(absolute(url));
}
