// Plays the Lua modules in LÖVE, on a virtual screen.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { lines } from "./manual.js";

function toLua(data) {
  if (typeof data === "string") return `"${[...Buffer.from(data)].map((byte) => `\\${byte}`).join("")}"`;
  if (typeof data !== "object") return String(data);
  const key = (name) => (Array.isArray(data) ? "" : `${name}=`);
  return `{${Object.entries(data).map(([name, value]) => key(name) + toLua(value))}}`;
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
  for (const name of ["conf.lua", "main.lua"]) copyFileSync(new URL(`love/${name}`, import.meta.url), join(root, name));
  execFileSync("xvfb-run", ["-a", "love", "."], { cwd: root, env: { ...process.env, HOME: root }, timeout: 120_000 });
  return samples.map(({ folder, plan: { width, height } }) => ({
    picture: { width, height, data: readFileSync(join(folder, "pixels")) },
    ...JSON.parse(readFileSync(join(folder, "seen.json"), "utf8")),
  }));
}
