/** The files of one load. C knows them by paths, which are relative to the first file's folder. */
import type { Fetched } from "../fetch.js";
import type { Imports, Memory, Want } from "./memory.js";

/** A server could answer every number of a pattern, so there must be an end. */
const MOST_FILES = 10_000;
const MOST_BYTES = 2 ** 30;

/** What fk_file_open says. */
const NO_SUCH_FILE = "cannot be read: there is no such file";

interface Failure {
    reason: string;
    absent: boolean;
}

function decoded(path: string): string {
    return path.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get("") ?? "");
}

/** The origin as it is in a path that C has tidied. */
const rootOf = ({ origin }: URL) => origin.replace("//", "/");

function adviceFor(path: string): string {
    if (/\bhttps?:\//.test(path)) return "; a reference must be a path, not a URL";
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name.includes(".") && !name.includes("*")) return "";
    return "; HTTP cannot list a folder, so name its frames with a pattern such as walk%d.png";
}

export class Files {
    /** The path of the first file. */
    readonly name: string;
    readonly #base: URL | undefined;
    readonly #fetch: (url: string) => Promise<Fetched>;
    readonly #answers = new Map<string, Uint8Array | Failure>();
    /** Where each file that was redirected really is, as a path that starts with its origin. */
    readonly #locations = new Map<string, string>();
    readonly #origins = new Map<string, string>();
    /** What the latest run tried to open, and could not. */
    #missed: [path: string, failure: Failure][] = [];
    #bytes = 0;

    constructor({ file, url }: Fetched, bytes: Uint8Array, fetch: (url: string) => Promise<Fetched>) {
        this.#base = url && !/^(data|blob):/.test(url) ? new URL(url) : undefined;
        const path = this.#base ? decoded(this.#base.pathname) : (file as Partial<File>).name ?? "";
        this.name = /[^/\\]+$/.exec(path)?.[0] ?? "memory";
        this.#fetch = fetch;
        this.#answers.set(this.name, bytes);
    }

    imports(memory: Memory, want: Want, isWaiting: () => boolean): Imports {
        this.#missed = [];
        return {
            host_has_asked: (path) => this.#answers.has(memory.textAt(path)),
            host_want_file: (address) => {
                const path = memory.textAt(address);
                want(`file ${path}`, () => this.#ask(path));
            },
            host_open: (address, size) => {
                const path = memory.textAt(address), answer = this.#answers.get(path);
                if (!(answer instanceof Uint8Array)) {
                    if (answer && !isWaiting()) this.#missed.push([path, answer]);
                    return 0;
                }
                memory.words(size, 1)[0] = answer.length;
                return memory.give(answer);
            },
            host_location: (path) => {
                const location = this.#locations.get(memory.textAt(path));
                return location ? memory.lendText(location) : path;
            },
        };
    }

    /** A reader does without a file that is absent. It must not do without one that failed to come. */
    checkNoneFailed(): void {
        for (const [path, { reason, absent }] of this.#missed)
            if (!absent) throw new Error(`${path}: ${reason}`);
    }

    /** The caller names the first file, so its name is taken from the start of a message. */
    explain(message: string): string {
        const rest = message.startsWith(`${this.name}:`) ? message.slice(this.name.length + 1) : message;
        return this.#addAnswer(rest === message ? rest : rest.replace(/^\d/, "line $&").trimStart());
    }

    /** C knows only that a file is not there, so what the server said is added to its message. */
    #addAnswer(message: string): string {
        const [path, failure] = this.#missed.at(-1) ?? [];
        if (path === undefined || !failure) return message;
        if (message.endsWith(NO_SUCH_FILE))
            return message.slice(0, -NO_SUCH_FILE.length) + failure.reason + adviceFor(path);
        if (!/is not there|no file matches/.test(message)) return message;
        return `${message} (${failure.reason}${path.includes("*") ? adviceFor(path) : ""})`;
    }

    /**
     * Each name is escaped, so none can be a query, a scheme or a host. A file can therefore refer
     * only to the first file's origin, or to one that a server has redirected this load to.
     */
    #urlOf(path: string): string {
        if (!this.#base) throw new Error("only a file that is loaded from an HTTP URL can refer to others");
        const root = path.split("/", 2).join("/"), origin = this.#origins.get(root);
        const names = (origin ? path.slice(root.length) : path).split("/");
        return new URL(names.map(encodeURIComponent).join("/"), origin ?? this.#base).href;
    }

    async #ask(path: string): Promise<void> {
        if (this.#answers.size >= MOST_FILES) throw new RangeError(`past the limit of ${MOST_FILES} files`);
        const answer = await this.#get(path).catch((error: unknown) => {
            const { message, absent = false } = error as Error & Partial<Failure>;
            return { reason: message, absent };
        });
        if (answer instanceof Blob && (this.#bytes += answer.size) > MOST_BYTES)
            throw new RangeError(`past the limit of ${MOST_BYTES} bytes of files`);
        this.#answers.set(path, answer instanceof Blob ? new Uint8Array(await answer.arrayBuffer()) : answer);
    }

    async #get(path: string): Promise<Blob> {
        const asked = this.#urlOf(path), { file, url = asked } = await this.#fetch(asked);
        if (url !== asked) {
            const real = new URL(url);
            this.#origins.set(rootOf(real), real.origin);
            this.#locations.set(path, rootOf(real) + decoded(real.pathname));
        }
        return file;
    }
}
