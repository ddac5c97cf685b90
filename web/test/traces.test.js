// The WebAssembly build against `flickbook trace`, on every run that the cases ask for.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { load } from "../dist/flickbook.js";
import { inProject, pack, packLines, scratch, tool } from "./support.js";

const CASES = inProject("tests/tool/cases");
const CUTS = [1, 1000 / 60, 1000 / 144, 350, Infinity];
const text = { type: "string" };
const FLAGS = {
    clip: text, for: text, speed: text, facing: text, seed: text, part: text, values: { type: "boolean" },
    set: { ...text, multiple: true, default: [] },
};

function milliseconds(time) {
    const [, number, unit] = /^([\d.]+)(ms|s)$/.exec(time);
    return number * (unit === "s" ? 1000 : 1);
}

/** The words of each run that is meant to succeed. */
function runsOf(path) {
    return readFileSync(path, "utf8").split(/^# trace:/m).slice(1)
        .filter((run) => !/^#!/m.test(run))
        .map((run) => run.split(/[\r\n]/)[0].match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")));
}

function valuesOf(book, { kind, clip, step, values, beginsClip }) {
    return [
        beginsClip && book.clips.find(({ name }) => name === clip).values,
        kind === "step" ? book.step(clip, step).values : values,
    ].map((some) => Object.entries(some || {}).map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(" "))
        .filter(Boolean);
}

function trace(book, flags, cut) {
    const FLICKS = 705_600; // in a millisecond; the clock counts these so that it does not drift
    const actor = book.actor(flags.clip), end = milliseconds(flags.for), lines = [];
    let now = 0;
    const advanceTo = (time) => {
        const until = Math.round(time * FLICKS);
        do {
            const flicks = Math.min(Math.round(cut * FLICKS), until - now);
            for (const event of actor.advance(flicks / FLICKS)) {
                const { at, kind, clip, step, name } = event, { facing } = flags;
                const { drawing } = facing ? book.step(clip, step).facing(facing) : event;
                const last = { step: [drawing], event: [name] }[kind] ?? [];
                if (flags.values) last.push(...valuesOf(book, event));
                lines.push([+(now / FLICKS + at).toFixed(3), kind, clip, ...last].join("\t"));
            }
            now += flicks;
        } while (now < until);
    };
    actor.speed = Number(flags.speed ?? 1);
    actor.seed(Number(flags.seed ?? 0));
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
            assert.deepEqual(trace(values.part ? book.part(values.part) : book, values, cut), native, `${args.join(" ")}, cut at ${cut} ms`);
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

test("each part of a pack, from every side", () => {
    const sources = ["hero", "villager"].map((name) => inProject(`art/village/${name}.flick`));
    tool("pack", ...sources, "-o", join(scratch, "village.fkb"));
    const facings = ["left", "Up-Left", "right_down", "nne", "back", "side", "135", "200.5", "-90"];
    return compare(join(scratch, "village.fkb"), ["hero", "villager"].flatMap((part) => facings.map((facing) => (
        ["--part", part, `--facing=${facing}`, "--for", "1s", "--set", "100ms:moving=1", "--set", "500ms:strike=1"]
    ))));
});

test("the values of clips, steps and events", () => {
    packLines(`clip a row 0 frames 0-2 then b cost=3 kind="a b"
        step 1 weight=-1.5 event thud sound="é.wav" volume=0.25
        clip b row 1 frames 0 1 cost=4`, "values.fkb");
    return compare(join(scratch, "values.fkb"), [["--values", "--for", "1s"]]);
});
