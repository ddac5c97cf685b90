/** A CSS colour such as `red`, `#fff8` or `rgb(255 0 0 / 50%)`, or channels from 0 to 255. */
export type Colour = string | readonly [r: number, g: number, b: number, a?: number];

/** A game that writes a new text in every frame must not fill memory. */
const TEXTS_KEPT = 1024;

const packedByText = new Map<string, number>();
let parser: OffscreenCanvasRenderingContext2D | null | undefined;

const byte = (channel = 255) => Math.max(0, Math.min(Math.round(channel), 255));

function packChannels(channels: readonly (number | undefined)[]): number {
    return byte(channels[0]) | byte(channels[1]) << 8 | byte(channels[2]) << 16 | byte(channels[3]) << 24;
}

function hexChannels(text: string): number[] | undefined {
    if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) return undefined;
    const digits = text.length < 6 ? text.replace(/\w/g, "$&$&") : text;
    return digits.match(/\w\w/g)?.map((pair) => parseInt(pair, 16));
}

/** A canvas gives a colour back as `#rrggbb` or `rgba(r, g, b, a)`, and ignores what is not one. */
function cssChannels(text: string): number[] | undefined {
    parser ??= typeof OffscreenCanvas === "function" ? new OffscreenCanvas(1, 1).getContext("2d") : null;
    if (!parser) return undefined;
    parser.fillStyle = parser.createLinearGradient(0, 0, 0, 0);
    parser.fillStyle = text;
    const style: unknown = parser.fillStyle;
    if (typeof style !== "string") return undefined;
    return hexChannels(style) ?? /^rgba\((.*)\)$/.exec(style)?.[1]?.split(",")
        .map((number, channel) => Number(number) * (channel === 3 ? 255 : 1));
}

function parse(text: string): number {
    const channels = hexChannels(text) ?? cssChannels(text);
    if (!channels) throw new RangeError(`'${text}' is not an sRGB colour, such as #ff8000`);
    if (packedByText.size >= TEXTS_KEPT) packedByText.clear();
    const packed = packChannels(channels);
    packedByText.set(text, packed);
    return packed;
}

/** @internal Gives the four channels as a 32-bit integer, with red in its lowest byte. */
export function packColour(colour: Colour | undefined, otherwise: number): number {
    if (colour && typeof colour === "string") return packedByText.get(colour) ?? parse(colour);
    return Array.isArray(colour) ? packChannels(colour) : otherwise;
}
