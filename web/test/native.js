// Runs native.c, which gives the native library's answers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { inProject, scratch, tool } from "./support.js";

const program = join(scratch, "native");
execFileSync("cc", [
    "-std=c11", `-I${inProject("include")}`, inProject("web/test/native.c"), inProject("build/libflickbook.a"),
    "-lm", "-o", program,
]);

/** Runs it on a pack of the given files, which are paths in the project. */
export function native(sources, words, input = "") {
    const packed = join(scratch, "native.fkb");
    tool("pack", ...sources.map(inProject), "--raw", "-o", packed);
    return execFileSync(program, [packed, ...words.map(String)], { input, maxBuffer: Infinity });
}

/** The software renderer's picture of the sprites, on black. Colours are written as #rrggbbaa. */
export function drawNatively(sources, width, height, sprites) {
    const lines = sprites.map(({
        part = "-", clip, time = 0, x, y, scale = 1, flipX = false, blend, tint = "#ffffffff", flash = "#00000000",
        facing = { x: 0, y: 0 }, outfit = {}, pairs = [],
    }) => [
        part, clip, time, x, y, scale, Number(flipX), Number(blend === "add"), tint, flash, facing.x, facing.y,
        ...Object.entries(outfit).flat(), ...pairs.flat(),
    ].join(" "));
    return native(sources, ["draw", width, height], lines.join("\n"));
}

/** Runs in a page: defines `onBlack(canvas)`, which gives any canvas's pixels on black as base64. */
export function defineOnBlack() {
    window.onBlack = (canvas) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.fillRect(0, 0, canvas.width, canvas.height);
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
        let text = "";
        for (let at = 0; at < data.length; at += 8192) text += String.fromCharCode.apply(null, data.subarray(at, at + 8192));
        return btoa(text);
    };
}

export function assertPicture(base64, wanted, what, tolerance = 0) {
    const got = Buffer.from(base64, "base64");
    assert.equal(got.length, wanted.length, `${what}: the sizes differ`);
    assert.ok(wanted.some((byte, at) => at % 4 !== 3 && byte), `${what}: the reference is blank`);
    const at = got.findIndex((byte, index) => Math.abs(byte - wanted[index]) > tolerance);
    assert.equal(at, -1, `${what}: byte ${at} is ${got[at]}, not ${wanted[at]}`);
}
