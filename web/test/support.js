// The native tool, a scratch folder, and books to test with.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { inProject } from "../scripts/stage.js";

export { inProject };

export const scratch = mkdtempSync(join(tmpdir(), "flickbook-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function tool(...words) {
    const options = { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
    return execFileSync(inProject("build/flickbook"), words, options);
}

/** Packs a file into the scratch folder, and gives the bytes too. */
export function pack(source, name, ...flags) {
    tool("pack", source, "-o", join(scratch, name), ...flags);
    return readFileSync(join(scratch, name));
}

/** Packs the lines of a .flick whose source is the fox's sheet. */
export function packLines(lines, name) {
    writeFileSync(join(scratch, "hero.png"), readFileSync(inProject("art/hero.png")));
    writeFileSync(join(scratch, "lines.flick"), `source hero.png cell 32x32 pivot 16 31\n${lines}`);
    return pack(join(scratch, "lines.flick"), name);
}

let unpackings = 0;

/** Every drawing's exact pixels, and the clips, as the native tool finds them in a file. */
export function unpacked(path, ...flags) {
    const folder = join(scratch, `unpacked${unpackings++}`);
    tool("unpack", path, "-o", folder, ...flags);
    return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/** A gzip file ends with the CRC and the size. zlib's own crc32 came only with Node.js 20.15. */
export function crc32(bytes) {
    const zipped = gzipSync(bytes);
    return zipped.readUInt32LE(zipped.length - 8);
}

const ints = (...numbers) => new Uint8Array(Int32Array.from(numbers).buffer);

/**
 * A .fkb of one page and no clips, for what `pack` would not choose to write. The page has `raw` or
 * `png` bytes, or neither.
 */
export function writeFkb({ width, height, raw, png }, drawings) {
    const stored = raw ?? png ?? [];
    const body = Buffer.concat([
        ints(11_760_000, 0, 1), [0], ints(width, height, 0, 0, 0, 0), [0, raw ? 1 : png ? 2 : 0],
        ints(stored.length, 0), stored, ints(drawings.length),
        ...drawings.flatMap(({ area, size, trim = [0, 0], mirror = 0, turn = 0 }) => (
            [[0], ints(0, ...area, ...size, ...trim), [mirror, turn, 0], ints(0, 0)]
        )),
        ints(0, 0, 0, 0),
    ].map((part) => Buffer.from(part)));
    const checked = Buffer.concat([ints(24 + body.length, 0), body]);
    const signature = Buffer.from("\x89FKB\r\n\x1a\n", "latin1");
    return Buffer.concat([signature, ints(1, crc32(checked)), checked]);
}
