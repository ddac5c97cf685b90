/** The readers' WebAssembly, and the passing of bytes to and from its memory. */
export type Address = number;
type Truth = 0 | 1;

/** What web/readers/ exports. */
export interface Calls {
    memory: WebAssembly.Memory;
    malloc(size: number): Address;
    free(memory: Address): void;
    strlen(text: Address): number;
    fk_web_read(path: Address): void;
    fk_web_most_pixels(): number;
    fk_web_xml_start(parser: Address, name: Address, attributes: Address): Truth;
    fk_web_xml_end(parser: Address, name: Address): Truth;
    fk_web_xml_text(parser: Address, text: Address): Truth;
    fk_web_xml_declarations(parser: Address): Truth;
}

/** What C imports. Its arguments are all numbers. */
export type Imports = Record<string, (...numbers: number[]) => unknown>;

/** Work that must be done before the next run. Jobs that have the same key are done once. */
export type Job = () => Promise<unknown>;
export type Want = (key: string, job: Job) => void;

/** Notes that the host has no means to read a file, which C would take for damage. Returns the cause. */
export type Lack = (cause: string) => string;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The memory as one run of the readers uses it. What the run is lent is freed when it ends. */
export class Memory {
    readonly #lent: Address[] = [];
    readonly #texts = new Map<string, Address>();

    constructor(readonly c: Calls) {}

    /** A view is left empty when memory grows, so none may be kept across a call that allocates. */
    view(address: Address, size: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.c.memory.buffer, address, size);
    }

    words(address: Address, count: number): Int32Array<ArrayBuffer> {
        return new Int32Array(this.c.memory.buffer, address, count);
    }

    textAt(address: Address): string {
        return decoder.decode(this.view(address, this.c.strlen(address)));
    }

    /** C frees the copy. */
    give(bytes: Uint8Array): Address {
        const address = this.c.malloc(bytes.length || 1);
        if (!address) throw new RangeError("out of memory");
        this.view(address, bytes.length).set(bytes);
        return address;
    }

    lend(bytes: Uint8Array): Address {
        const address = this.give(bytes);
        this.#lent.push(address);
        return address;
    }

    lendText(text: string): Address {
        const address = this.#texts.get(text) ?? this.lend(encoder.encode(`${text}\0`));
        this.#texts.set(text, address);
        return address;
    }

    free(): void {
        for (const address of this.#lent) this.c.free(address);
    }
}
