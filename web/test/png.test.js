// The second module's own PNG reader, against the native tool's libpng.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { read } from "../dist/flickbook-readers.js";
import { crc32, scratch, unpacked } from "./support.js";

let seed = 19;
const random = (bound) => (seed = seed * 48271 % 2147483647) % bound;

const KINDS = [[0, 1, 1, 2, 4, 8, 16], [2, 3, 8, 16], [3, 1, 1, 2, 4, 8], [4, 2, 8, 16], [6, 4, 8, 16]]
    .flatMap(([type, channels, ...depths]) => depths.flatMap((depth) => (
        [{ interlaced: false }, { interlaced: true }, { interlaced: false, clear: type < 4 }]
            .map((more) => ({ type, channels, depth, ...more }))
    )));

/** A PNG of noise, with every filter. Its first pixel is all zeros, which is what `clear` makes clear. */
function noisyPng({ type, channels, depth, interlaced, clear }, damage = () => {}) {
    const [width, height] = [11, 9], noise = (length) => Array.from({ length }, () => random(256));
    const passes = interlaced
        ? [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]]
        : [[0, 0, 1, 1]];
    const rows = passes.flatMap(([x, y, across, down]) => Array.from({ length: Math.ceil((height - y) / down) }, () => (
        [random(5), ...noise(Math.ceil(Math.ceil((width - x) / across) * channels * depth / 8))]
    )));
    rows[0].fill(0, 0, 7);
    const big = (number) => [24, 16, 8, 0].map((shift) => number >>> shift & 255);
    const chunks = {
        IHDR: [...big(width), ...big(height), depth, type, 0, 0, Number(interlaced)],
        gAMA: big(100_000),
        ...type === 3 && { PLTE: noise(3 << depth) },
        ...clear && { tRNS: type === 3 ? noise(1 << depth - 1) : Array(2 * channels).fill(0) },
        IDAT: rows.flat(),
        IEND: [],
    };
    damage(chunks);
    chunks.IDAT = deflateSync(Buffer.from(chunks.IDAT));
    return Buffer.from([...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...Object.entries(chunks).flatMap(([name, data]) => {
        const named = Buffer.from([...Buffer.from(name), ...data]);
        return [...big(data.length), ...named, ...big(crc32(named))];
    })]);
}

const readOnWeb = async (png) => (await read({ file: new Blob([png]) })).fkb;

async function assertSameAsNative(png, fkb, what) {
    writeFileSync(join(scratch, "noise.png"), png);
    writeFileSync(join(scratch, "noise.fkb"), Buffer.from(await fkb.arrayBuffer()));
    const [got, wanted] = [unpacked(join(scratch, "noise.fkb")), unpacked(join(scratch, "noise.png"), "--cell", "whole")];
    assert.ok(wanted["0.png"]);
    assert.equal(got["0.png"], wanted["0.png"], what);
}

test("every kind of PNG gives libpng's pixels", async () => {
    for (const kind of KINDS) {
        const png = noisyPng(kind);
        await assertSameAsNative(png, await readOnWeb(png), JSON.stringify(kind));
    }
});

test("a damaged PNG gives a message, or else libpng's pixels", async () => {
    const outcomes = { refused: 0, read: 0 };
    for (let turn = 0; turn < 135; turn++) {
        const png = noisyPng(KINDS[turn % KINDS.length], (chunks) => {
            const names = ["IHDR", "PLTE", "tRNS", "IDAT"].filter((name) => name in chunks);
            const data = chunks[names[random(names.length)]], at = random(data.length);
            if (random(3)) data[at] = random(random(2) ? 17 : 256);
            else data.length = at;
        });
        // A trap would be a RuntimeError, and a reach outside the memory a RangeError.
        const fkb = await readOnWeb(png).catch((error) => assert.equal(error.name, "Error", `turn ${turn}`));
        if (fkb) await assertSameAsNative(png, fkb, `turn ${turn}`);
        outcomes[fkb ? "read" : "refused"]++;
    }
    assert.ok(outcomes.read > 10 && outcomes.refused > 10);
});
