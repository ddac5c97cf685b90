// node check.js BUILD CORPUS [ENGINE...]: exports each case, plays it in each engine, and compares
// the result with Flickbook's own. The files and the pictures are left in BUILD/engines.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { closeBrowser, css, phaser, pixi, plainPhaser, plainPixi } from "./browser.js";
import { godot3, godot4 } from "./godot.js";
import { love } from "./love.js";
import { command } from "./manual.js";
import { comparePictures, save } from "./pictures.js";

const here = fileURLToPath(new URL(".", import.meta.url));

const [build, corpus] = process.argv.slice(2, 4).map((path) => resolve(path));
const chosen = process.argv.slice(4);
const work = join(build, "engines");
const art = (path) => join(here, "../../art", path);
const real = (path) => join(corpus, path);
const awkward = join(here, "awkward.flick");
const TIGHT = ["--padding", "0", "--extrude", "0"];

const PLAYED = {
  awkward: { inputs: [awkward], flags: TIGHT, turns: true },
  paged: { inputs: [awkward], flags: ["--max-size", "48"], leastPages: 5 },
  several: { inputs: [art("hero.flick"), art("bat")] },
  facings: { inputs: [art("village/hero.flick")] },
  aseprite: { inputs: [real("aseprite/cute_framework/test/test_data/girl.aseprite")] },
  gif: { inputs: [real("gif/superpowers/prehistoric-platformer/characters/playable/gif-example/6-attack.gif")] },
  folder: { inputs: [real("frames/pirate-world/enemies")] },
};

// These are for the atlas that `pack` writes when it is given no format.
const LISTED = {
  all: { inputs: [art(".")], mostPages: 1 },
  tight: { inputs: [art("hero.flick")], flags: TIGHT, turns: true },
  several: { inputs: [art("hero.flick"), art("bat")] },
  split: { inputs: [art("hero.flick"), art("bat")], flags: ["--max-size", "64", "--power-of-two"], leastPages: 3 },
};

// `play` gives a result for each case. It has the `picture` and, if the format has a table of
// clips, the `steps` that were current.
const ENGINES = {
  godot: { section: "Godot 4", play: godot4 },
  godot3: { section: "Godot 3", play: godot3 },
  love: { section: "LÖVE and Lua", play: love },
  phaser3: { section: "Phaser", play: phaser("phaser3") },
  phaser4: { section: "Phaser", play: phaser("phaser") },
  pixi: { section: "Pixi", play: pixi, canTurn: true },
  css: { section: "CSS", play: css },
  "plain-phaser": { play: plainPhaser, cases: ["several", "split"] },
  "plain-pixi": { play: plainPixi, canTurn: true },
};

function run(program, cwd, words) {
  const result = spawnSync(join(build, program), words, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(result.status, 0, result.error ?? result.stderr);
  return result;
}

function shoot(mode, cases) {
  return Object.entries(cases).map(([name, wanted]) => {
    const plan = JSON.parse(run("tests/engines/engines_reference", work, [mode, "pixels", ...wanted.inputs]).stdout);
    const expected = { width: plan.width, height: plan.height, data: readFileSync(join(work, "pixels")) };
    const shots = plan.clips.flatMap((clip) => clip.shots.map((shot) => ({ clip: clip.name, ...shot })));
    return { name, ...wanted, plan, expected, shots };
  });
}

function exportCase(root, { section, canTurn }, sample) {
  const { name, inputs, flags = [], leastPages = 1, mostPages = Infinity, turns } = sample;
  const folder = join(root, name);
  const flickbook = (...words) => run("flickbook", folder, words);
  mkdirSync(folder, { recursive: true });
  const words = section ? command(section, inputs) : ["pack", ...inputs, "-o", "hero.json"];
  const { stdout, stderr } = flickbook(...words, ...flags, ...(turns && canTurn ? ["--turn"] : []));
  const pages = Number(stdout.match(/(\d+) pages?/)[1]);
  assert.ok(pages >= leastPages && pages <= mostPages, `${name} should not have ${pages} pages`);
  if (turns && canTurn) assert.match(readFileSync(join(folder, "hero.json"), "utf8"), /"rotated": true/);
  return { ...sample, folder, flickbook, pages, warnings: stderr };
}

// The exports leave out empty lists and tables, and Lua cannot tell one from the other.
function withoutEmpties(data) {
  if (typeof data !== "object") return data === 0 ? 0 : data; // Zero may have a sign.
  const entries = Object.entries(data).map(([key, value]) => [key, withoutEmpties(value)]);
  return Object.fromEntries(entries.filter(([, value]) => typeof value !== "object" || Object.keys(value).length));
}

function compareData({ steps, heard }, { shots }) {
  for (const [i, shot] of shots.entries()) {
    const when = { clip: shot.clip, ms: shot.ms };
    const same = (a, b) => assert.deepEqual([when, withoutEmpties(a)], [when, withoutEmpties(b)]);
    if (steps) {
      const { events = [], boxes = [], points = [], values = {} } = steps[i];
      same({ events, boxes, points, values }, shot.step);
    }
    if (heard) same(heard[i], shot.heard);
  }
}

async function check(name, engine, samples) {
  const root = join(work, name);
  const exported = samples
    .filter((sample) => engine.cases?.includes(sample.name) ?? true)
    .map((sample) => exportCase(root, engine, sample));
  const results = await engine.play(exported, root);
  for (const [i, sample] of exported.entries()) {
    try {
      comparePictures(results[i].picture, sample);
      compareData(results[i], sample);
      if (i === 0) save(join(sample.folder, "shown.png"), results[i].picture);
    } catch (error) {
      save(join(sample.folder, "shown.png"), results[i].picture);
      save(join(sample.folder, "expected.png"), sample.expected);
      console.error(`${sample.folder}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  return exported.reduce((sum, { shots }) => sum + shots.length, 0);
}

for (const name of chosen) assert.ok(name in ENGINES, `choose among ${Object.keys(ENGINES).join(", ")}`);
rmSync(work, { recursive: true, force: true });
mkdirSync(work);
const played = shoot("play", PLAYED);
const listed = shoot("list", LISTED);
for (const name of chosen.length ? chosen : Object.keys(ENGINES)) {
  const start = Date.now();
  try {
    const shots = await check(name, ENGINES[name], ENGINES[name].section ? played : listed);
    console.log(`${name}: compared ${shots} shots in ${Math.round((Date.now() - start) / 1000)} s`);
  } catch (error) {
    console.error(`${name}: ${error.stack}`);
    process.exitCode = 1;
  }
}
await closeBrowser();
