// Headless Chromium, or Firefox if TEST_BROWSER says so, on pages from the scratch folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";
import { inProject, scratch } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".png": "image/png" };

/** The paths asked for since the last page was opened. */
export const requests = [];

export const put = (name, contents) => writeFileSync(join(scratch, name), contents);

const held = new Map();

/** Keeps the server from answering for a path, until the function that it returns is called. */
export function hold(path) {
    let release;
    held.set(path, new Promise((resolve) => (release = resolve)));
    return release;
}

const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    requests.push(pathname);
    response.setHeader("cache-control", "no-store");
    if (pathname === "/hang-up") return void request.socket.destroy();
    await held.get(pathname);
    try {
        const body = readFileSync(join(scratch, pathname));
        response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" });
        response.end(body);
    } catch {
        // Firefox reports a script of no type as an error that the page threw.
        response.writeHead(404, { "content-type": TYPES[extname(pathname)] ?? "text/plain" }).end();
    }
}).listen(0, "127.0.0.1");
await once(server, "listening");

const onPath = (names) => execFileSync(
    "sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" },
).trim();

const LAUNCHES = {
    chromium: () => ({
        executablePath: process.env.CHROMIUM ?? onPath(["chromium"]),
        // CI runs as root, for whom Chromium has no sandbox.
        args: ["--no-sandbox", "--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"],
    }),
    firefox: () => ({
        browser: "firefox",
        executablePath: process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]),
        // Otherwise each test's page starts a process of its own.
        extraPrefsFirefox: {
            "fission.autostart": false, "dom.ipc.processCount": 1, "dom.ipc.keepProcessesAlive.web": 1,
            "dom.ipc.processPrelaunch.enabled": false,
        },
    }),
};

/** In milliseconds. Only a test that fails waits so long. */
const PATIENCE = 90_000;

export const browserName = process.env.TEST_BROWSER ?? "chromium";
assert.ok(browserName in LAUNCHES, "TEST_BROWSER should be chromium or firefox");
const browser = await puppeteer.launch({ ...LAUNCHES[browserName](), timeout: PATIENCE });
after(() => browser.close().then(() => server.close().closeAllConnections()));
for (const name of ["flickbook.js", "flickbook-readers.js"]) cpSync(inProject(`web/dist/${name}`), join(scratch, name));

/** Runs in the page: what tests use there, as `window.lab`. */
function equip(ownClock) {
    const realFrame = requestAnimationFrame.bind(window), waiting = new Map();
    let now = 0, last = 0;
    if (ownClock) {
        window.requestAnimationFrame = (call) => waiting.set(++last, call) && last;
        window.cancelAnimationFrame = (request) => waiting.delete(request);
    }
    window.lab = {
        waiting,
        events: [],
        /** Runs frames `gap` apart, on a clock as coarse as a browser's. */
        frames(count, gap) {
            for (const start = now, end = count; count--;) {
                now = start + (end - count) * gap;
                for (const [request, call] of [...waiting])
                    if (waiting.delete(request)) call(Math.round(now * 10) / 10);
            }
        },
        /** Lets observers and media queries report. */
        async settle() {
            for (let n = 0; n < 3; n++) await new Promise(realFrame);
        },
        pixels(canvas) {
            return [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data];
        },
        paint(width, height, draw) {
            const canvas = new OffscreenCanvas(width, height);
            draw(canvas.getContext("2d"));
            return this.pixels(canvas);
        },
        /** The pixels of a PNG from the native tool, each made `scale` times as wide and tall. */
        async reference(url, scale = 1) {
            const image = await createImageBitmap(await (await fetch(url)).blob());
            const [width, height] = [image.width * scale, image.height * scale];
            return this.paint(width, height, (context) => {
                context.imageSmoothingEnabled = false;
                context.drawImage(image, 0, 0, width, height);
            });
        },
    };
    for (const type of ["step", "event", "loop", "finish", "error", "warning", "load"])
        document.addEventListener(type, ({ target, detail, message }) => {
            if (target.localName === "flick-book") window.lab.events.push({ type, message, ...detail });
        }, true);
}

/** Runs in the page. A driver cannot change Firefox's preference, so this stands in for it. */
function imitateMotionPreference(matches) {
    const real = matchMedia.bind(window), preference = Object.assign(new EventTarget(), { matches });
    window.matchMedia = (query) => (query === "(prefers-reduced-motion: reduce)" ? preference : real(query));
}

export function setReducedMotion(page, reduce) {
    if (browserName === "chromium")
        return page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: reduce ? "reduce" : "no-preference" }]);
    return page.evaluate((matches) => {
        Object.assign(matchMedia("(prefers-reduced-motion: reduce)"), { matches }).dispatchEvent(new Event("change"));
    }, reduce);
}

/**
 * Opens a page for one test, which fails if the page throws. Frames come only from `lab.frames`.
 * `page.logged` lists the console's errors and warnings.
 */
export async function visit(test, path, { ownClock = true, reducedMotion = false, viewport } = {}) {
    const page = Object.assign(await browser.newPage(), { logged: [] }), thrown = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => thrown.push(error));
    page.on("console", (line) => /error|warn/.test(line.type()) && page.logged.push(line.text()));
    test.after(() => page.close().then(() => assert.deepEqual(thrown, [])));
    requests.length = 0;
    if (viewport) await page.setViewport({ width: 800, height: 600, ...viewport });
    if (browserName === "firefox") await page.evaluateOnNewDocument(imitateMotionPreference, reducedMotion);
    else await setReducedMotion(page, reducedMotion);
    await page.evaluateOnNewDocument(equip, ownClock);
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    return page;
}

/** Visits a page of that body, where the package is `window.Flickbook`. */
export function open(test, body = "", options = {}) {
    put("page.html", `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}
        <script type="module">import * as all from "./flickbook.js"; window.Flickbook = all</script>`);
    return visit(test, "page.html", options);
}

/** Waits for that many events of a type from the page's elements. */
export async function heard(page, type, count = 1) {
    await page.waitForFunction(
        (wanted) => window.lab.events.filter((event) => event.type === wanted.type).length >= wanted.count,
        { polling: 10 }, { type, count },
    );
    await page.evaluate(() => window.lab.settle());
}

export function assertSamePixels(got, wanted, what) {
    assert.equal(got.length, wanted.length, `${what}: the sizes differ`);
    assert.ok(wanted.some(Boolean), `${what}: the reference is blank`);
    assert.equal(got.findIndex((value, at) => value !== wanted[at]), -1, `${what}: a byte differs`);
}
