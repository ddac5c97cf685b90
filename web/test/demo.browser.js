// The demo page.
/* global lab */
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stageDemo } from "../scripts/stage.js";
import { heard, hold, visit } from "./browser.js";
import { scratch } from "./support.js";

const site = stageDemo();
cpSync(site, join(scratch, "demo"), { recursive: true });

const statusIs = (page, pattern) => page.waitForFunction((source) => {
    const status = document.querySelector("#status");
    return new RegExp(source).test(status.offsetHeight ? status.textContent : "hidden");
}, { polling: 10 }, pattern.source);

/** Opens the demo, and notes where it draws the fox and how far the ground has moved. */
async function openDemo(t, options) {
    const page = await visit(t, "demo/index.html", options);
    await statusIs(page, /^hidden$/);
    await page.evaluate(async () => {
        const { prototype } = (await import("./world.js")).World, { draw } = prototype;
        prototype.draw = function (...given) {
            window.world = this;
            draw.apply(this, given);
        };
        const sprites = Object.getPrototypeOf((await (await import("./flickbook.js")).load("hero.fkb")).sprite(0));
        const { draw: paint } = sprites;
        sprites.draw = function (context, place) {
            if (context.canvas.isConnected && context.canvas.closest("#stage") && this.book === window.world.fox.book)
                window.fox = { across: place.x * context.getTransform().a / context.canvas.width, y: place.y };
            paint.call(this, context, place);
        };
        lab.frames(1, 0);
    });
    return page;
}

/** Lets time pass, and gives how far the fox went and how many footsteps the page counted. */
const travel = (page, milliseconds, gap = 100) => page.evaluate((count, each) => {
    const feet = () => Number(document.querySelector("#feet").textContent), before = [window.world.x, feet()];
    lab.frames(count, each);
    return [Math.round(window.world.x - before[0]), feet() - before[1]];
}, milliseconds / gap, gap);

const coins = (page) => page.$eval("#coins", (tally) => Number(tally.textContent));

test("the fox walks, runs and takes coins, and stays in the middle", async (t) => {
    const page = await openDemo(t);
    assert.deepEqual(await travel(page, 1000), [0, 0]);
    await page.keyboard.down("ArrowRight");
    assert.deepEqual(await travel(page, 1500), [44, 5]);
    await page.keyboard.down("Shift");
    assert.deepEqual(await travel(page, 2000), [180, 10]);
    assert.equal(await coins(page), 6);
    await page.keyboard.down("KeyA");
    assert.equal((await travel(page, 30_000, 1000))[0], -2700);
    assert.ok(await page.evaluate(() => Math.abs(window.fox.across - 0.5) < 0.01));
    await page.keyboard.up("KeyA");
    await page.keyboard.up("ArrowRight");
    assert.deepEqual(await travel(page, 1000), [0, 0]);

    await page.keyboard.up("Shift");
    for (const tap of [
        () => page.keyboard.press("ArrowRight"),
        () => page.click("[data-action=right]"),
        () => page.tap("[data-action=right]"),
    ]) {
        await tap();
        assert.deepEqual(await travel(page, 300, 20), [2, 0], "a tap moves him, and is no footstep");
    }
});

test("he jumps as on the desktop, by key or button, and can reach the high coins", async (t) => {
    const page = await openDemo(t);
    for (const jump of [() => page.click("[data-action=jump]"), () => page.keyboard.press(" ")]) {
        await jump();
        assert.deepEqual(await page.evaluate(() => {
            const ground = window.fox.y;
            return Array.from({ length: 7 }, () => {
                lab.frames(1, 100);
                return Math.round((ground - window.fox.y) * 10) / 10;
            });
        }), [0, 19.5, 26, 19.5, 0, 0, 0]);
    }
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.click("#run");
    await page.keyboard.down("KeyD");
    await travel(page, 1100);
    const before = await coins(page);
    await page.keyboard.press(" ");
    assert.deepEqual(await travel(page, 600), [54, 0]);
    assert.equal(await coins(page), before + 1);
});

test("whatever is held is let go when the page cannot hear its release", async (t) => {
    const page = await openDemo(t);
    const assertStops = async (interrupt) => {
        assert.notEqual((await travel(page, 200))[0], 0);
        await page.evaluate(interrupt);
        assert.deepEqual(await travel(page, 500), [0, 0], `${interrupt}`);
    };
    for (const interrupt of [
        () => document.body.dispatchEvent(new Event("contextmenu", { bubbles: true })),
        () => dispatchEvent(new Event("blur")),
        () => dispatchEvent(new Event("pagehide")),
        () => document.dispatchEvent(new Event("visibilitychange")),
        () => dispatchEvent(new KeyboardEvent("keydown", { code: "MetaLeft", metaKey: true })),
    ]) {
        await page.keyboard.down("ArrowLeft");
        await assertStops(interrupt);
        await page.keyboard.up("ArrowLeft");
    }
    await page.evaluate(() => addEventListener("pointerdown", ({ pointerId }) => (window.pointerId = pointerId)));
    await page.hover("[data-action=left]");
    await page.mouse.down();
    await page.$eval("[data-action=left]", (button) => ( // A long press on a phone is still a press.
        button.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true }))
    ));
    await assertStops(() => dispatchEvent(new PointerEvent("pointercancel", { pointerId: window.pointerId })));
    await page.mouse.up();
});

test("it fits a phone, upright and sideways, with buttons of at least 44 pixels", async (t) => {
    const page = await openDemo(t, { reducedMotion: true });
    for (const [width, height] of [[320, 568], [568, 320], [390, 664], [844, 340], [1280, 720]]) {
        await page.setViewport({ width, height });
        await page.waitForFunction((wanted) => innerWidth === wanted, { polling: 10 }, width);
        assert.deepEqual(await page.evaluate(() => {
            lab.frames(1, 0);
            const { clientWidth, scrollWidth } = document.documentElement;
            const misfits = [...document.querySelectorAll("#stage canvas, .game button")].filter((part) => {
                const box = part.getBoundingClientRect();
                return box.width && (Math.min(box.width, box.height) < 44 || box.right > clientWidth || box.bottom > innerHeight);
            });
            return [scrollWidth - clientWidth, ...misfits.map((part) => part.outerHTML)];
        }), [0], `${width}x${height}`);
    }
});

test("under reduced motion the scenery is still until asked, and the fox can be played", async (t) => {
    const page = await openDemo(t, { reducedMotion: true });
    await heard(page, "load", 5);
    const changes = () => page.$eval("#stage canvas", (canvas) => {
        const before = canvas.toDataURL();
        lab.frames(2, 100);
        return canvas.toDataURL() !== before;
    });
    assert.equal(await changes(), false);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await travel(page, 300), [2, 0]);
    await page.click("#scenery");
    assert.equal(await changes(), true);
});

test("a slow load shows a sign, and a failed one shows why", async (t) => {
    cpSync(site, join(scratch, "broken"), { recursive: true });
    rmSync(join(scratch, "broken/hero.fkb"));
    const release = hold("/broken/hero.fkb"), page = await visit(t, "broken/index.html");
    await statusIs(page, /^Loading…$/);
    release();
    await statusIs(page, /^The demo could not load. hero.fkb: the server answered 404/);
    rmSync(join(scratch, "broken/flickbook.js"));
    await page.reload();
    await statusIs(page, /could not load its scripts/);
});
