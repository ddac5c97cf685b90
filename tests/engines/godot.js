// Plays the .tres files in Godot 3's server, and those of Godot 4 through Flickbook's own reader.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { lines, replaceOnce } from "./manual.js";
import { blank, draw, load } from "./pictures.js";

function cachedLoader(folder) {
  const pictures = new Map();
  return (name) => pictures.get(name) ?? pictures.set(name, load(join(folder, name))).get(name);
}

export function godot3(samples, root) {
  writeFileSync(join(root, "project.godot"), "config_version=4\n");
  writeFileSync(join(root, "plans.json"), JSON.stringify(samples.map(({ name, plan }) => ({ name, ...plan }))));
  copyFileSync(new URL("watch.gd", import.meta.url), join(root, "watch.gd"));
  for (const { name, folder } of samples) {
    const script = lines("Godot 3", "gdscript", 'get_meta("clip")');
    writeFileSync(join(folder, "hero.gd"), replaceOnce(script, "res://", `res://${name}/`));
  }
  const { status, stderr, error } = spawnSync("godot3-server", ["--fixed-fps", "1000", "-s", "watch.gd"], {
    cwd: root,
    env: { ...process.env, HOME: root, LANG: "en_US.UTF-8" },
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.deepEqual({ status, stderr, error }, { status: 0, stderr: "", error: undefined });

  const seen = JSON.parse(readFileSync(join(root, "seen.json"), "utf8"));
  const page = cachedLoader(root);
  return samples.map(({ name, plan, shots }) => {
    const picture = blank(plan);
    for (const [i, { x, y }] of shots.entries()) {
      const { path, region, at } = seen[name][i];
      draw(picture, x + at[0], y + at[1], page(path.replace("res://", "")), region);
    }
    return { picture, steps: seen[name].map(({ step }) => step) };
  });
}

// Does what an AnimatedSprite2D and the manual's script would do.
function stepAt(clips, table, name, ms) {
  const clip = clips.find((candidate) => candidate.name === name);
  for (const [index, step] of clip.steps.entries()) {
    const ends = index === clip.steps.length - 1 && clip.loop_from === null && !table[name].next;
    if (ms < step.ms || ends) return { drawing: step.drawing, data: table[name].steps[index] };
    ms -= step.ms;
  }
  return stepAt(clips, table, clip.loop_from === null ? table[name].next : name, ms);
}

export function godot4(samples) {
  return samples.map(({ folder, flickbook, plan, shots }) => {
    const { clips, drawings } = JSON.parse(flickbook("info", "hero.tres", "--json").stdout);
    const table = JSON.parse(readFileSync(join(folder, "hero.tres"), "utf8").split("\nmetadata/clips = ")[1]);
    flickbook("unpack", "hero.tres", "-o", "whole");
    const whole = cachedLoader(join(folder, "whole"));
    const picture = blank(plan);
    const steps = shots.map(({ clip, ms, x, y }) => {
      const { drawing, data } = stepAt(clips, table, clip, ms);
      const { width, height, pivot } = drawings[drawing];
      const [left, top] = plan.hasPivot ? pivot.map(Math.floor) : [0, 0];
      draw(picture, x - left, y - top, whole(`${drawing}.png`), [0, 0, width, height]);
      return data;
    });
    return { picture, steps };
  });
}
