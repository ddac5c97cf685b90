/**
 * The second module: the C readers, which turn a source file into a .fkb for the first.
 *
 * C cannot wait for a file, or for the browser to decode one. So it is run, all that it wanted is
 * got at once, and it is run again, until it wants nothing more.
 */
import packed from "flickbook-readers.wasm.gz";
import type { Fetched, fetchFile } from "../fetch.js";
import { unpack } from "../unpack.js";
import { Decoding } from "./decoding.js";
import { Files } from "./files.js";
import { jsonImports } from "./json.js";
import { type Calls, type Imports, type Job, Memory, type Want } from "./memory.js";
import { xmlImports } from "./xml.js";

export interface Reading {
    fkb: Blob;
    warnings: string[];
}

/** A browser refuses requests when a page has thousands open. */
const JOBS_AT_ONCE = 128;

/** What a reader says when the host has not parsed or decoded its file. */
const DAMAGE = /(the XML is damaged|damaged WebP): .*/;

let compiled: Promise<WebAssembly.Module> | undefined;
/** Loads share an instance. Its memory cannot shrink, so it is dropped when the last one ends. */
let instance: Promise<Calls> | undefined;
let loads = 0;
/** Those of the run that is going on. A run never waits, so there is only one. */
let imports: Imports = {};

/** The module also imports the calls for a disk and for writing PNG, but never makes them. */
async function instantiate(): Promise<Calls> {
    const calls = new Proxy({}, {
        get: (_, name: string) => (...numbers: number[]) => {
            const call = imports[name];
            if (!call) throw new Error(`the readers called ${name}, which the web does not have`);
            return call(...numbers);
        },
    });
    const module = await (compiled ??= unpack(packed).then((wasm) => WebAssembly.compile(wasm)));
    const { exports } = await WebAssembly.instantiate(module, { host: calls, env: calls, wasi_snapshot_preview1: calls });
    return exports as unknown as Calls;
}

/** Gives the result, or else the jobs that must be done before the next run. */
function run(c: Calls, files: Files, decoding: Decoding): Reading | Job[] {
    const memory = new Memory(c), jobs = new Map<string, Job>(), warnings: string[] = [];
    const want: Want = (key, job) => jobs.set(key, job), isWaiting = () => jobs.size > 0;
    const outcome: { fkb?: Blob; failure?: string; lacking?: string } = {};
    const lack = (cause: string) => (outcome.lacking = cause);
    imports = {
        ...files.imports(memory, want, isWaiting),
        ...decoding.imports(memory, want, lack),
        ...jsonImports(memory),
        ...xmlImports(memory, lack),
        host_is_waiting: isWaiting,
        host_warn: (message) => warnings.push(memory.textAt(message)),
        host_succeed: (fkb, size) => (outcome.fkb = new Blob([memory.view(fkb, size).slice()])),
        host_fail: (message) => (outcome.failure = memory.textAt(message)),
    };
    try {
        c.fk_web_read(memory.lendText(files.name));
    } catch (error) {
        instance = undefined; // C was cut off, and has not freed its memory.
        throw error;
    } finally {
        imports = {};
        memory.free();
    }
    files.checkNoneFailed();
    const { fkb, failure, lacking } = outcome;
    if (failure !== undefined)
        throw new Error(files.explain(lacking ? failure.replace(DAMAGE, lacking) : failure));
    return fkb ? { fkb, warnings } : [...jobs.values()];
}

async function doAll(jobs: Job[], signal?: AbortSignal): Promise<void> {
    let next = 0;
    const work = async () => {
        for (let job; !signal?.aborted && (job = jobs[next++]);) await job();
    };
    try {
        await Promise.all(Array.from({ length: Math.min(jobs.length, JOBS_AT_ONCE) }, work));
    } finally {
        next = jobs.length;
    }
}

export async function read(first: Fetched, fetch: typeof fetchFile, signal?: AbortSignal): Promise<Reading> {
    const files = new Files(first, new Uint8Array(await first.file.arrayBuffer()), (url) => fetch(url, signal));
    loads++;
    try {
        for (let decoding: Decoding | undefined; ;) {
            const c = await (instance ??= instantiate());
            signal?.throwIfAborted();
            const result = run(c, files, decoding ??= new Decoding(c.fk_web_most_pixels()));
            if (!Array.isArray(result)) return result;
            await doAll(result, signal);
        }
    } finally {
        if (!--loads) instance = undefined;
    }
}
