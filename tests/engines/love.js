// Plays the Lua modules in LÖVE, on a virtual screen.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { lines } from "./manual.js";

const here = fileURLToPath(new URL(".", import.meta.url));

function toLua(data) {
  if (typeof data === "string") return `"${[...Buffer.from(data)].map((byte) => `\\${byte}`).join("")}"`;
  if (typeof data !== "object") return String(data);
  const key = (name) => (Array.isArray(data) ? "" : `${name}=`);
  return `{${Object.entries(data).map(([name, value]) => key(name) + toLua(value))}}`;
}

// It has more tables than LuaJIT allows in one function.
function exportLargeBook(flickbook, root) {
  const clips = Array.from({ length: 3000 }, (_, i) => `clip c${i} row 1 box a 1 2 3 4 point b 5 6\n`);
  cpSync(join(here, "../../art/hero.png"), join(root, "art.png"));
  writeFileSync(join(root, "large.flick"), `source art.png cell 32x32\n${clips.join("")}`);
  flickbook("pack", join(root, "large.flick"), "--format", "lua", "-o", join(root, "large.lua"));
}

export function love(samples, root) {
  const plans = samples.map(({ name, plan, shots }) => ({
    name,
    width: plan.width,
    height: plan.height,
    shots: shots.map(({ clip, ms, x, y, moved }) => ({ clip, ms, x, y, moved })),
  }));
  writeFileSync(join(root, "plans.lua"), `return ${toLua(plans)}`);
  writeFileSync(join(root, "manual.lua"), lines("LÖVE and Lua", "lua", "CLIP"));
  exportLargeBook(samples[0].flickbook, root);
  cpSync(join(here, "love"), root, { recursive: true });
  execFileSync("xvfb-run", ["-a", "love", "."], { cwd: root, env: { ...process.env, HOME: root }, timeout: 120_000 });
  return samples.map(({ folder, plan: { width, height } }) => ({
    picture: { width, height, data: readFileSync(join(folder, "pixels")) },
    ...JSON.parse(readFileSync(join(folder, "seen.json"), "utf8")),
  }));
}
