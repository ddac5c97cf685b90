// Plays the exports for Phaser, Pixi and CSS in one headless Chromium. The files in pages/ run there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { lines } from "./manual.js";
import { decode } from "./pictures.js";

const here = fileURLToPath(new URL(".", import.meta.url));

const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".png": "image/png" };
let browser;

function launch() {
  return puppeteer.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    pipe: true,
    args: [
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-gpu-compositing",
    ],
  });
}

export const closeBrowser = () => browser?.close();

// The exports are served under /cases, and this folder under /.
function serve(root, { url }, response) {
  const path = new URL(url, "http://127.0.0.1").pathname;
  const file = path.startsWith("/cases/") ? join(root, path.slice("/cases".length)) : join(here, path);
  try {
    const body = path === "/" ? '<!doctype html><link rel="icon" href="data:,"><base>' : readFileSync(file);
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/html" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}

// Calls a function of a file in pages/ for each case, in one tab. A function that gives no picture
// has a screenshot taken.
async function visit(samples, root, file, name, options) {
  browser ??= await launch();
  const server = createServer((request, response) => serve(root, request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const page = await browser.newPage();
  try {
    const complaints = new Set();
    page.on("pageerror", (error) => complaints.add(error.message));
    page.on("console", (message) => {
      const complains = ["warn", "error"].includes(message.type()) && !message.text().includes("GPU stall");
      if (complains) complaints.add(message.text());
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const results = [];
    for (const { name: folder, plan, shots, pages, warnings } of samples) {
      const { width, height } = plan;
      const { png, steps } = await page.evaluate(
        async (file, name, folder, sample) => {
          document.querySelector("base").href = `/cases/${folder}/`;
          return (await import(`/pages/${file}`))[name](sample);
        },
        file,
        name,
        folder,
        { ...plan, shots, pages, warnings, ...options },
      );
      const clip = { x: 0, y: 0, width, height };
      const shot = png?.split(",")[1] ?? (await page.screenshot({ clip, encoding: "base64", optimizeForSpeed: true }));
      results.push({ picture: decode(Buffer.from(shot, "base64")), steps });
    }
    assert.deepEqual([...complaints], []);
    return results;
  } finally {
    await page.close();
    server.close();
  }
}

export const phaser = (version) => (samples, root) =>
  visit(samples, root, "phaser.js", "play", { version, code: lines("Phaser", "js", "clipName()") });

export const pixi = (samples, root) =>
  visit(samples, root, "pixi.js", "play", { code: lines("Pixi", "js", "clipName") });

export const css = (samples, root) => visit(samples, root, "css.js", "play", { code: lines("CSS", "html", '""') });

export const plainPhaser = (samples, root) => visit(samples, root, "phaser.js", "list", { version: "phaser3" });

export const plainPixi = (samples, root) => visit(samples, root, "pixi.js", "list", {});
