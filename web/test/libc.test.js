// The first module's own allocator, sort and printf.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, scratch } from "./support.js";

const { WASI_CC = "clang" } = process.env, wasm = join(scratch, "libc.wasm");
execFileSync(WASI_CC, [
    "--target=wasm32", "-ffreestanding", "-nostdlib", "-mbulk-memory", "-xc", "-", "-o", wasm,
    `-Wl,--no-entry,--export-all,--max-memory=${2 ** 24}`,
], {
    input: `#include "${inProject("web/libc.c")}"
        static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
        void sort(int *numbers, size_t count) { qsort(numbers, count, sizeof *numbers, compare); }
        int print(char *text, size_t size) {
            return snprintf(text, size, "%s %.4s %.4s%c%d %d %02d %02d %x %llu %lld 5%%", "a", "longer", "ab", '_',
                            0, -2147483647 - 1, 7, 123, -1, -1ULL, -9223372036854775807LL - 1);
        }`,
});
const c = (await WebAssembly.instantiate(readFileSync(wasm))).instance.exports;
const bytes = (address, size) => Buffer.from(c.memory.buffer, address, size);

let state = 1;
const random = (below) => (state = state * 48271 % 2147483647) % below;

test("blocks are aligned, zeroed and apart, and all join again when they are freed", () => {
    const live = [];
    const release = ({ address, size, mark }) => {
        assert.ok(bytes(address, size).every((byte) => byte === mark));
        c.free(address);
    };
    for (let turn = 0; turn < 3000; turn++) {
        const size = random(turn % 50 ? 300 : 100_000), address = c.calloc(size, 1), mark = 1 + random(255);
        assert.ok(address && address % 16 === 0 && !bytes(address, size).some(Boolean));
        bytes(address, size).fill(mark);
        live.push({ address, size, mark });
        while (live.length > random(400)) release(...live.splice(random(live.length), 1));
    }
    live.forEach(release);
    const { byteLength } = c.memory.buffer, first = c.malloc(0);
    c.free(first);
    assert.equal(c.malloc(byteLength - first), first);
    assert.equal(c.memory.buffer.byteLength, byteLength);
    assert.deepEqual([c.malloc(2 ** 24), c.malloc(-1), c.calloc(2 ** 16, 2 ** 16)], [0, 0, 0]);
});

test("qsort", () => {
    for (const length of [0, 1, 2, 3, 10, 257]) {
        const given = Int32Array.from({ length }, () => random(50)), address = c.malloc(4 * length);
        const numbers = new Int32Array(c.memory.buffer, address, length);
        numbers.set(given);
        c.sort(address, length);
        assert.deepEqual(numbers, given.sort());
    }
});

test("snprintf, with room and without", () => {
    const wanted = "a long ab_0 -2147483648 07 123 ffffffff 18446744073709551615 -9223372036854775808 5%";
    const address = c.malloc(100);
    for (const size of [100, 9, 1, 0]) {
        bytes(address, 100).fill("?");
        assert.equal(c.print(address, size), wanted.length);
        const written = size ? `${wanted.slice(0, size - 1)}\0` : "";
        assert.equal(bytes(address, 100).toString(), written.padEnd(100, "?"));
    }
});
