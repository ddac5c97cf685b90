// The demo page.
/* global lab */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stageDemo } from "../scripts/stage.js";
import { heard, visit } from "./browser.js";
import { scratch } from "./support.js";

test("the demo's fox idles, walks and runs by button or key, and takes coins", async (t) => {
    cpSync(stageDemo(), join(scratch, "demo"), { recursive: true });
    const page = await visit(t, "demo/index.html", { viewport: { width: 1000, height: 800 } });
    await heard(page, "load", 5);
    const footstepsIn = (seconds) => page.evaluate((frames) => {
        const feet = () => Number(document.querySelector("#feet").textContent), before = feet();
        lab.frames(frames, 100);
        return feet() - before;
    }, seconds * 10);
    const picture = () => page.$eval("#stage canvas", (canvas) => canvas.toDataURL());
    const press = (name) => page.click(`button::-p-text(${name})`);

    assert.equal(await footstepsIn(1), 0);
    const before = await picture();
    await footstepsIn(0.2);
    assert.notEqual(await picture(), before, "the coins spin");
    await press("Walk");
    assert.equal(await footstepsIn(1.5), 6);
    await press("Run");
    assert.equal(await footstepsIn(2), 10);
    assert.equal(await page.$eval("#coins", (tally) => tally.textContent), "6");
    await press("Idle");
    assert.equal(await footstepsIn(1), 0);

    await page.keyboard.down("ArrowLeft");
    assert.equal(await footstepsIn(1.5), 6);
    await page.keyboard.down("Shift");
    assert.equal(await footstepsIn(2), 10);
    await page.keyboard.up("ArrowLeft");
    assert.equal(await footstepsIn(1), 0);
});
