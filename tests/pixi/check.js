// node check.js TOOL ART: packs the art in several ways, and has Pixi.js show every step of each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import process from "node:process";
import puppeteer from "puppeteer-core";

const [tool, art] = process.argv.slice(2);
const work = mkdtempSync(join(tmpdir(), "flickbook-pixi-"));

const CASES = {
  plain: { inputs: [art], flags: [], expect: ({ pages }) => pages === 1 },
  tight: {
    inputs: [join(art, "hero.flick")],
    flags: ["--turn", "--padding", "0", "--extrude", "0"],
    expect: ({ turned }) => turned > 0,
  },
  paged: {
    inputs: [join(art, "hero.flick"), join(art, "bat")],
    flags: ["--max-size", "64", "--power-of-two"],
    expect: ({ pages }) => pages > 2,
  },
};

const SCRIPTS = {
  "/page.js": new URL("page.js", import.meta.url),
  "/pixi.mjs": new URL("node_modules/pixi.js/dist/pixi.mjs", import.meta.url),
};
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".png": "image/png" };

function serve(request, response) {
  const path = new URL(request.url, "http://localhost").pathname;
  try {
    const body = path === "/" ? "<!doctype html>" : readFileSync(SCRIPTS[path] ?? join(work, path));
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/html" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}

const flickbook = (...words) => execFileSync(tool, words, { encoding: "utf8", stdio: "pipe" });

// The .fkb of the same inputs says what each step should show, whatever the JSON says.
function prepare(name, { inputs, flags }) {
  const book = join(work, name, "book.fkb");
  flickbook("pack", ...inputs, "-o", join(work, name, "atlas.json"), ...flags);
  flickbook("pack", ...inputs, "-o", book);
  flickbook("unpack", book, "-o", join(work, name, "whole"));
  return JSON.parse(flickbook("info", book, "--json"));
}

const server = createServer(serve).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
try {
  for (const [name, packing] of Object.entries(CASES)) {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const seen = await page.evaluate(
      async (folder, info) => (await import("/page.js")).check(folder, info),
      `/${name}`,
      prepare(name, packing),
    );
    process.stdout.write(`${name}: ${JSON.stringify(seen)}\n`);
    assert.ok(seen.visible > seen.steps / 2, "most steps should show something");
    assert.ok(packing.expect(seen), "the atlas should be of the kind that this case is for");
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
  rmSync(work, { recursive: true });
}
