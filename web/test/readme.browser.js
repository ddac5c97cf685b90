// Follows the README in an empty folder: its commands, and then each page, unchanged and bundled.
/* global lab, onBlack */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { heard, put, requests, visit } from "./browser.js";
import { assertPicture, defineOnBlack, drawNatively } from "./native.js";
import { inProject, scratch } from "./support.js";

const sections = readFileSync(inProject("web/README.md"), "utf8").split(/^## /m);
const blocks = (language) => sections.flatMap((section) => (
    [...section.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter(([, kind]) => !language || kind === language)
        .map(([, , text]) => ({ title: section.split("\n")[0], text }))
));

const app = join(scratch, "app"), clone = join(scratch, "flickbook");
mkdirSync(app);
mkdirSync(join(clone, "web"), { recursive: true });
symlinkSync(inProject("build"), join(clone, "build"));
cpSync(inProject("art"), join(clone, "art"), { recursive: true });
execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", join(clone, "web")], {
    cwd: inProject("web"),
});
for (const { text } of blocks("sh"))
    execFileSync("sh", ["-ec", text], { cwd: app, env: { ...process.env, npm_config_offline: "true" }, stdio: "pipe" });
symlinkSync(inProject("web/node_modules/pixi.js"), join(app, "node_modules/pixi.js"));

// The bundled pages are served from a folder that has the art, but no node_modules.
cpSync(app, join(scratch, "site"), { recursive: true, filter: (path) => !path.endsWith("node_modules") });

async function bundle(page) {
    const [script, src, contents] = /<script type="module"(?: src="(.*?)")?>(.*?)<\/script>/s.exec(page);
    put("app/main.js", src ? blocks("js")[0].text : contents);
    await build({
        absWorkingDir: app, entryPoints: ["main.js"], bundle: true, splitting: true, format: "esm", outdir: "../site",
    });
    return page.replace(script, '<script type="module" src="main.js"></script>')
        .replace(/<script type="importmap">.*?<\/script>/s, "");
}

const HERO = ["art/hero.flick"];
const timesFour = (sprites) => sprites.map((sprite) => ({ ...sprite, x: 4 * sprite.x, y: 4 * sprite.y, scale: 4 }));

/** Waits for the page's frame loops, runs frames, and gives the canvas. The first frame takes no time. */
async function after(page, frames, gap, loops = 1) {
    await page.waitForFunction((count) => lab.waiting.size >= count, { polling: 10 }, loops);
    return page.evaluate((count, milliseconds) => {
        lab.frames(count, milliseconds);
        return onBlack(document.querySelector("canvas"));
    }, frames, gap);
}

const CHECKS = {
    async "With no script of your own"(page) {
        await heard(page, "load", (await page.$$("flick-book")).length);
        const pictures = await page.$$eval("flick-book", (elements) => {
            lab.frames(2, 150);
            return elements.map(({ shadowRoot }) => onBlack(shadowRoot.querySelector("canvas")));
        });
        const wanted = [
            [HERO, { clip: "walk" }], [HERO, { clip: "run" }],
            [["art/village/hero.flick"], { clip: "walk", y: 30, facing: { x: -1, y: 0 }, outfit: { hat: "wizard" } }],
        ];
        assert.equal(pictures.length, wanted.length);
        wanted.forEach(([sources, sprite], n) => assertPicture(
            pictures[n], drawNatively(sources, 128, 128, timesFour([{ time: 150, x: 16, y: 31, ...sprite }])), `element ${n}`,
        ));
    },

    async "On a canvas"(page) {
        const fox = (time, x) => drawNatively(HERO, 640, 256, timesFour([{ clip: "walk", time, x, y: 60 }]));
        assertPicture(await after(page, 2, 350), fox(350, 26), "after five steps");
        assertPicture(await after(page, 61, 100), fox(6450, 14), "back at the left");
    },

    async "Playing backwards"(page) {
        const fox = (time) => drawNatively(HERO, 192, 160, timesFour([{ clip: "attack", time, x: 20, y: 36 }]));
        const said = () => page.$eval("output", ({ value }) => value);
        assertPicture(await after(page, 2, 300), fox(150), "on the way");
        assert.equal(await said(), "Playing");
        assertPicture(await after(page, 1, 300), fox(0), "at the start");
        assert.deepEqual([await said(), page.logged.filter((text) => text.includes("rewind"))], ["Ended", []]);
    },

    async "Parts, facings, outfits and colours"(page) {
        const fox = { part: "hero", clip: "walk", time: 170, y: 40 };
        const pairs = [["#e8c19cff", "#ffc0cbff"], ["#d6a574ff", "#f08fa8ff"]];
        assertPicture(await after(page, 2, 170), drawNatively(
            ["art/village/hero.flick", "art/village/villager.flick"], 640, 192, timesFour([
                { ...fox, x: 20, facing: { x: 0, y: 1 }, outfit: { hat: "straw", weapon: "sword" } },
                { ...fox, x: 60, facing: { x: -1, y: 0 }, tint: "#87ceebff" },
                { ...fox, x: 100, facing: { x: 0, y: -1 }, flash: "#ff000080" },
                { ...fox, part: "villager", x: 140, facing: { x: 1, y: 0 }, outfit: { hat: "crown" }, pairs },
            ]),
        ), "the four");
    },

    async "Fixed ticks, rules and hits"(page) {
        const health = () => page.$eval("output", ({ value }) => value);
        await after(page, 1, 0);
        await page.$eval("button", (button) => button.click());
        assertPicture(await after(page, 1, 105), drawNatively(["art/fight/fighter.flick"], 640, 256, timesFour([
            { clip: "hurt", x: 84, y: 62, flipX: true, outfit: { base: "wolf" }, flash: "#ffffffb4" },
            { clip: "jab", time: 90, x: 50, y: 62 },
        ])), "the jab lands");
        await after(page, 10, 100);
        assert.equal(await health(), "94");
    },

    async "Thousands of sprites, with WebGL"(page) {
        const foxes = Array.from({ length: 2000 }, (_, n) => ({
            clip: n % 2 ? "walk" : "run", time: n * 7 + 120.5, x: 26 + n % 50 * 25, y: 40 + Math.floor(n / 50) * 17,
            flipX: n % 3 === 0,
        }));
        assertPicture(await after(page, 2, 120.5), drawNatively(HERO, 1280, 720, foxes), "the foxes");
    },

    async "With Pixi"(page) {
        // Pixi has a frame loop of its own, for its housekeeping.
        const fox = (time) => drawNatively(HERO, 256, 160, [{ clip: "run", time, x: 128, y: 144, scale: 4, flipX: true }]);
        assertPicture(await after(page, 2, 150, 2), fox(150), "the third step");
        assertPicture(await after(page, 1, 150), fox(300), "the fifth step");
    },
};

test("each block of the README is a command that has run, or a page that has a check", () => {
    assert.deepEqual(blocks().map(({ title }) => title).sort(), ["Install", "With a bundler", ...Object.keys(CHECKS)].sort());
});

for (const { title, text } of blocks("html")) {
    for (const folder of ["app", "site"]) {
        test(`${title}, ${folder === "app" ? "as it is" : "through a bundler"}`, async (t) => {
            put(`${folder}/index.html`, folder === "app" ? text : await bundle(text));
            const page = await visit(t, `${folder}/index.html`);
            await page.evaluate(defineOnBlack);
            await CHECKS[title](page);
            assert.equal(requests.some((path) => path.includes("node_modules")), folder === "app");
            if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${title}.png`) });
        });
    }
}

const run = (command, ...words) => execFileSync(command, words, { cwd: app, encoding: "utf8" });

test("the installed package plays a clip in Node", () => {
    put("app/play.mjs", `import { readFileSync } from "node:fs"; import { load } from "flickbook";
        const events = (await load(readFileSync("hero.fkb"))).player("walk").advance(140);
        console.log([...events].map((event) => event.name || event.drawing).join())`);
    assert.equal(run("node", "play.mjs"), "8,foot,9,10\n");
});

test("the installed package has types", () => {
    put("app/typed.mts", `import { Attack, Batch, load, type PlayerEvent } from "flickbook";
        import "flickbook/readers";
        const hero = (await load("hero.png", { cell: [32, 32], rows: ["idle"], onWarning: console.log })).actor();
        export const events: PlayerEvent[] = [...hero.advance(16)];
        const foes = [{ id: 1, sprite: hero.sprite, place: {}, health: 9 }];
        for (const { target } of new Attack("hit", "body").hits(hero.tick(), {}, foes)) target.health--;
        new Batch().add(hero, { facing: "up", outfit: { hat: "straw" }, tint: [255, 0, 0] });
        document.createElement("flick-book").addEventListener("event", (event) => event.detail.name);
        // @ts-expect-error
        hero.advance("16");`);
    run(
        inProject("web/node_modules/.bin/tsc"), "--noEmit", "--strict", "--noUncheckedSideEffectImports",
        "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck", "typed.mts",
    );
});

test("a classic script plays a .fkb, and a bundle without the readers says how to get them", async (t) => {
    put("app/main.js", 'import "flickbook"');
    await build({ absWorkingDir: app, entryPoints: ["main.js"], bundle: true, outfile: "bundled.js" });
    for (const script of ["node_modules/flickbook/dist/flickbook.global.js", "bundled.js"]) {
        put("app/index.html", `<script src="${script}"></script><flick-book src="hero.fkb" clip="walk"></flick-book>`);
        const page = await visit(t, "app/index.html");
        await page.evaluate(defineOnBlack);
        await heard(page, "load");
        assertPicture(await page.$eval("flick-book", ({ shadowRoot }) => {
            lab.frames(2, 140);
            return onBlack(shadowRoot.firstChild);
        }), drawNatively(HERO, 32, 32, [{ clip: "walk", time: 140, x: 16, y: 31 }]), script);
        if (script !== "bundled.js") continue;
        await page.$eval("flick-book", (element) => void (element.src = "art/hero.flick"));
        await heard(page, "error");
        assert.match(await page.evaluate(() => lab.events.at(-1).message), /with a bundler, import "flickbook\/readers"$/);
    }
});
