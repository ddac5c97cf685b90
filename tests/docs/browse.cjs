// node browse.cjs PROJECT FOLDER KEY: serves a guide's folder as the guide does, and presses the key in
// Chromium. The page must show a fox that moves, with no error. Puppeteer comes from PROJECT.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");

const [project, folder, key] = process.argv.slice(2);
const puppeteer = require(require.resolve("puppeteer-core", { paths: [project] }));

// Runs in the page. It counts the pixels of the fox's orange, in a screenshot.
async function countFur(png) {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xff2f7aea).length;
}

async function watch(page, port) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
        const isIcon = message.location().url?.endsWith("favicon.ico");
        if (message.type() === "error" && !isIcon) errors.push(message.text());
    });
    await page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "networkidle0" });
    await page.keyboard.down(key);
    const counts = new Set();
    for (let tries = 0; tries < 100 && counts.size < 3; tries++)
        counts.add(await page.evaluate(countFur, await page.screenshot({ encoding: "base64" }))).delete(0);
    assert.deepEqual(errors, []);
    assert.equal(counts.size, 3, "the page should show a fox that moves");
}

async function main() {
    const browser = await puppeteer.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        // CI runs as root, for whom Chromium has no sandbox.
        args: ["--no-sandbox", "--no-proxy-server", "--disable-gpu", "--enable-unsafe-swiftshader",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"]);
    try {
        const [greeting] = await once(server.stdout, "data");
        await watch(await browser.newPage(), /port (\d+)/.exec(greeting)[1]);
    } finally {
        server.kill();
        await browser.close();
    }
}

main();
