// The WebAssembly build against `flickbook trace`, on every run that the cases ask for.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { load } from "../dist/flickbook.js";
import { inProject, pack, tool } from "./support.js";

const CASES = inProject("tests/tool/cases");
const CUTS = [1, 1000 / 60, 1000 / 144, 350, Infinity];
const text = { type: "string" };
const FLAGS = { clip: text, for: text, speed: text, set: { ...text, multiple: true, default: [] } };

function milliseconds(time) {
    const [, number, unit] = /^([\d.]+)(ms|s)$/.exec(time);
    return number * (unit === "s" ? 1000 : 1);
}

/** The words of each run that is meant to succeed. The package cannot turn a sprite or set a seed. */
function runsOf(path) {
    return readFileSync(path, "utf8").split(/^# trace:/m).slice(1)
        .filter((run) => !/^#!|^.* --(facing|seed) /m.test(run))
        .map((run) => run.split(/[\r\n]/)[0].match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")));
}

function trace(book, flags, cut) {
    const FLICKS = 705_600; // in a millisecond; the clock counts these so that it does not drift
    const actor = book.actor(flags.clip), end = milliseconds(flags.for), lines = [];
    let now = 0;
    const advanceTo = (time) => {
        const until = Math.round(time * FLICKS);
        do {
            const flicks = Math.min(Math.round(cut * FLICKS), until - now);
            for (const { at, kind, clip, drawing, name } of actor.advance(flicks / FLICKS)) {
                const last = { step: [drawing], event: [name] }[kind] ?? [];
                lines.push([+(now / FLICKS + at).toFixed(3), kind, clip, ...last].join("\t"));
            }
            now += flicks;
        } while (now < until);
    };
    actor.speed = Number(flags.speed ?? 1);
    const settings = flags.set.map((setting) => /^(.+?):(.+)=(.+)$/.exec(setting))
        .map(([, time, input, value]) => ({ time: milliseconds(time), input, value: Number(value) }))
        .filter(({ time }) => time <= end).sort((a, b) => a.time - b.time);
    settings.forEach(({ time, input, value }, n) => {
        if (time !== settings[n - 1]?.time) advanceTo(time);
        actor.set(input, value);
    });
    advanceTo(end);
    return lines;
}

async function compare(path, runs) {
    const book = await load(pack(path, "case.fkb"));
    for (const args of runs) {
        const native = tool("trace", path, ...args).trimEnd().split("\n");
        const { values } = parseArgs({ args, options: FLAGS, strict: false });
        for (const cut of CUTS)
            assert.deepEqual(trace(book, values, cut), native, `${args.join(" ")}, cut at ${cut} ms`);
    }
}

const cases = readdirSync(CASES, { recursive: true }).filter((name) => name.endsWith(".flick"))
    .map((name) => ({ name, runs: runsOf(join(CASES, name)) })).filter(({ runs }) => runs.length);

test("there are cases", () => assert.ok(cases.length >= 30));

for (const { name, runs } of cases) test(name, () => compare(join(CASES, name), runs));

test("odd speeds, and backwards", () => compare(
    inProject("art/hero.flick"),
    ["0.37", "-1.3", "29"].map((speed) => ["--clip", "walk", "--for", "5s", "--speed", speed]),
));
