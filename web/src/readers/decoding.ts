/** The browser's inflater and image decoders, whose results are kept from one run to the next. */
import type { Imports, Lack, Memory, Want } from "./memory.js";

type Bytes = Uint8Array<ArrayBuffer>;

interface Image {
    width: number;
    height: number;
    /** 0 stands for ever. */
    plays: number;
    frames: { pixels: Uint8ClampedArray; seconds: number }[];
}

/** In seconds, as in codecs/gif_decode.c. Browsers differ in whether ImageDecoder applies them. */
const SHORTEST_DELAY = 0.02, USUAL_DELAY = 0.1;

/** This encoding has a character for each byte, so its text can be the key of a Map. */
const keyMaker = new TextDecoder("latin1");

/** Gives exactly `size` bytes, and stops as soon as there are more. */
async function inflate(stream: Bytes, size: number): Promise<Bytes | undefined> {
    const inflater = new DecompressionStream("deflate"), writer = inflater.writable.getWriter();
    Promise.all([writer.write(stream), writer.close()]).catch(() => { /* Reading fails too. */ });
    const reader = inflater.readable.getReader(), bytes = new Uint8Array(size);
    try {
        for (let filled = 0; ;) {
            const { value } = await reader.read();
            if (!value) return filled === size ? bytes : undefined;
            bytes.set(value, filled);
            filled += value.length;
        }
    } catch {
        await reader.cancel().catch(() => { /* It has stopped already. */ });
        return undefined;
    }
}

function pixelsOf(source: ImageBitmap | VideoFrame, width: number, height: number): Uint8ClampedArray {
    try {
        const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        if (!context) throw new Error("there is no memory for another canvas");
        context.drawImage(source, 0, 0);
        return context.getImageData(0, 0, width, height).data;
    } finally {
        source.close();
    }
}

async function decodeStill(bytes: Bytes): Promise<Image> {
    const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
    const { width, height } = bitmap;
    return { width, height, plays: 0, frames: [{ pixels: pixelsOf(bitmap, width, height), seconds: 0 }] };
}

async function decodeGif(
    data: Bytes, width: number, height: number, admit: (pixels: number) => void,
): Promise<Image> {
    const decoder = new ImageDecoder({ data, type: "image/gif", colorSpaceConversion: "none" });
    try {
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
        admit((frameCount - 1) * width * height);
        const frames = [];
        for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
            const { image } = await decoder.decode({ frameIndex });
            const stated = (image.duration ?? 0) / 1e6, seconds = stated < SHORTEST_DELAY ? USUAL_DELAY : stated;
            frames.push({ pixels: pixelsOf(image, width, height), seconds });
        }
        return { width, height, frames, plays: Number.isFinite(repetitionCount) ? repetitionCount + 1 : 0 };
    } finally {
        decoder.close();
    }
}

function whyNoDecoder(isGif: boolean): string | undefined {
    if (typeof createImageBitmap === "undefined")
        return "only a browser can decode a GIF, a JPEG or a WebP; use a PNG, or pack a .fkb";
    if (isGif && typeof ImageDecoder === "undefined")
        return "a GIF needs ImageDecoder, which only recent browsers have, and only over HTTPS; use an APNG, or pack a .fkb";
    return undefined;
}

export class Decoding {
    readonly #inflated = new Map<string, Bytes | undefined>();
    /** A string says why there is no image. */
    readonly #images = new Map<string, Image | string>();
    #pixels = 0;

    constructor(readonly mostPixels: number) {}

    imports(memory: Memory, want: Want, lack: Lack): Imports {
        let latest: Image | undefined;
        return {
            host_inflate: (address, size, out, outSize) => {
                const stream = memory.view(address, size).slice();
                const key = `${outSize} ${keyMaker.decode(stream)}`, bytes = this.#inflated.get(key);
                if (bytes) memory.view(out, outSize).set(bytes);
                if (this.#inflated.has(key)) return bytes !== undefined;
                want(key, async () => this.#inflated.set(key, await inflate(stream, outSize)));
                memory.view(out, outSize).fill(0);
                return true;
            },
            host_decode: (address, size, isGif, facts) => {
                const cause = whyNoDecoder(isGif === 1);
                if (cause) return memory.lendText(lack(cause));
                const bytes = memory.view(address, size).slice(), key = keyMaker.decode(bytes);
                const [width = 0, height = 0] = memory.words(facts, 2), image = this.#images.get(key);
                if (typeof image === "string") return memory.lendText(image);
                latest = image;
                if (image) memory.words(facts, 4).set([image.width, image.height, image.frames.length, image.plays]);
                else want(key, async () => this.#images.set(key, await this.#decode(bytes, isGif === 1, width, height)));
                return 0;
            },
            host_frame_seconds: (frame) => latest?.frames[frame]?.seconds ?? 0,
            host_copy_frame(frame, rgba) {
                const pixels = latest?.frames[frame]?.pixels ?? [];
                memory.view(rgba, pixels.length).set(pixels);
            },
        };
    }

    /** C cannot count a GIF's frames before they are decoded, so they are counted here too. */
    async #decode(bytes: Bytes, isGif: boolean, width: number, height: number): Promise<Image | string> {
        const admit = (pixels: number) => {
            if ((this.#pixels += pixels) > this.mostPixels)
                throw new RangeError(`it takes the load past the limit of ${this.mostPixels} decoded pixels`);
        };
        try {
            admit(width * height);
            return await (isGif ? decodeGif(bytes, width, height, admit) : decodeStill(bytes));
        } catch (error) {
            return this.#pixels > this.mostPixels ? (error as Error).message : "the browser finds it damaged";
        }
    }
}
