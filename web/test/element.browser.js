// <flick-book>. Each element here has the id `fox`.
/* global Flickbook, fox, lab */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { assertSamePixels, heard, hold, open, requests, setReducedMotion } from "./browser.js";
import { inProject, pack, packLines, scratch, tool } from "./support.js";

const MARKUP = "<img src=x onerror=window.injected=1>";
packLines(`
clip walk  row 1  hold 100ms
  step 4 event foot
clip hit   row 4  frames 0-1  hold 50ms  once
clip "${MARKUP}"  row 0
  step 0 event "${MARKUP}"
input strike trigger
input shy flag
rule walk -> hit if strike and not shy
`, "fox.fkb");
packLines("clip other row 2", "slow.fkb");
const [heroFlick, villagerFlick] = ["hero", "villager"].map((name) => inProject(`art/village/${name}.flick`));
pack(heroFlick, "village.fkb", villagerFlick);
const HERO = 'src="village.fkb" book-part="hero"';
tool("unpack", join(scratch, "fox.fkb"), "-o", join(scratch, "fox"));

async function openFox(t, attributes, options) {
    const page = await open(t, `<flick-book id="fox" ${attributes}></flick-book>`, options);
    await heard(page, "load");
    return page;
}

const timeAfter = (page, count, gap) => page.evaluate(([frames, each]) => {
    lab.frames(frames, each);
    return fox.time;
}, [count, gap]);

const isResting = (page) => page.evaluate(() => lab.settle().then(() => lab.waiting.size === 0));

const shown = (page) => page.evaluate(() => (
    { text: fox.shadowRoot.textContent, seen: fox.offsetWidth > 20 && fox.offsetHeight > 10 }
));

async function assertShows(page, drawing, scale) {
    assertSamePixels(...await page.evaluate(async ([url, times]) => (
        [lab.pixels(fox.shadowRoot.firstChild), await lab.reference(url, times)]
    ), [`fox/${drawing}.png`, scale]), `drawing ${drawing}`);
}

test("it plays on the browser's own clock, and fires events", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit"', { ownClock: false });
    await heard(page, "finish");
    assert.deepEqual(
        await page.evaluate(() => lab.events.map(({ type, drawing }) => `${type} ${drawing ?? ""}`)),
        ["load ", "step 32", "step 33", "finish 33"],
    );
    await assertShows(page, 33, 1);
});

test("it has a pixel for each of a dense screen's", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" scale="2"', { viewport: { deviceScaleFactor: 1.5 } });
    await assertShows(page, 8, 3);
    await timeAfter(page, 3, 100);
    await assertShows(page, 10, 3);
    assert.equal(await page.evaluate(() => fox.offsetWidth), 64);
});

test("it plays a plain image, and follows its attributes", async (t) => {
    const page = await openFox(t, 'src="hero.png" cell="32x32" rows="idle, walk" clip="walk" fps="5"');
    await timeAfter(page, 2, 200);
    await assertShows(page, 9, 1);
    await page.evaluate(() => Object.assign(fox, { clip: "idle", scale: 2, speed: 2 }));
    assert.equal(await timeAfter(page, 1, 200), 400);
    await assertShows(page, 2, 2);
    const mirrored = await page.evaluate(() => {
        const rows = () => lab.pixels(fox.shadowRoot.firstChild).filter((_, at) => at % 4 === 0).slice(32 * 64, 33 * 64);
        const before = rows();
        fox.flip = "x";
        return [rows(), before.reverse()];
    });
    assertSamePixels(...mirrored, "flipped");
});

test("the speed is the same at 60 and 144 Hz", async (t) => {
    for (const rate of [60, 144]) {
        const page = await openFox(t, 'src="fox.fkb"');
        await timeAfter(page, 1, 0);
        assert.equal(await timeAfter(page, 10 * rate, 1000 / rate), 400);
        assert.deepEqual(await page.evaluate(() => ["step", "event", "loop"].map((kind) => (
            lab.events.filter(({ type }) => type === kind).length
        ))), [101, 13, 12]);
    }
});

test("after a hidden tab or a sleep it goes on from where it was", async (t) => {
    const page = await openFox(t, 'src="fox.fkb"');
    assert.equal(await timeAfter(page, 6, 10), 50);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    assert.equal(await timeAfter(page, 1, 700), 50);
    assert.equal(await timeAfter(page, 5, 10), 100);
    assert.equal(await timeAfter(page, 1, 3_600_123), 100);
    assert.equal(await timeAfter(page, 5, 10), 150);
});

test("it rests while off screen, paused, removed or finished", async (t) => {
    const page = await openFox(t, 'src="fox.fkb"');
    for (const [rest, wake] of [
        [() => { fox.style.marginTop = "5000px"; }, () => fox.scrollIntoView()],
        [() => { fox.pause(); }, () => fox.play()],
        [() => { (window.kept = fox).remove(); }, () => { document.body.append(window.kept); fox.scrollIntoView(); }],
    ]) {
        const time = await timeAfter(page, 3, 10);
        await page.evaluate(rest);
        assert.ok(await isResting(page), `${rest}`);
        await page.evaluate(() => lab.frames(1, 300));
        await page.evaluate(wake);
        assert.ok(!await isResting(page), `${wake}`);
        assert.equal(await timeAfter(page, 2, 10), time + 10);
    }
    await page.evaluate(() => { fox.clip = "hit"; });
    await timeAfter(page, 2, 100);
    assert.ok(await isResting(page));
});

test("under reduced motion it is a still, until asked to play", async (t) => {
    const page = await openFox(t, 'src="fox.fkb"', { reducedMotion: true });
    assert.equal(await timeAfter(page, 5, 100), 0);
    await assertShows(page, 8, 1);
    await setReducedMotion(page, false);
    assert.ok(!await isResting(page));
    await setReducedMotion(page, true);
    assert.ok(await isResting(page));
    await page.evaluate(() => fox.play());
    assert.equal(await timeAfter(page, 3, 100), 200);
});

test("under reduced motion it has a button that plays and stops it", async (t) => {
    const page = await open(t, `<flick-book id="fox" src="fox.fkb" scale="2"></flick-book>
        <flick-book src="fox.fkb" paused></flick-book><flick-book src="fox.fkb" aria-hidden="true"></flick-book>
        <flick-book src="hero.png" cell="256x192"></flick-book>`, { reducedMotion: true });
    await heard(page, "load", 4);
    const buttons = () => page.$$eval("flick-book", (all) => all.flatMap(({ shadowRoot }) => (
        [...shadowRoot.querySelectorAll("button")].filter((one) => one.offsetWidth).map((one) => one.ariaLabel)
    )));
    assert.deepEqual(await buttons(), ["Play"]);
    await page.click("#fox");
    assert.deepEqual([await timeAfter(page, 3, 100), await buttons()], [200, ["Pause"]]);
    await page.keyboard.press(" ");
    assert.deepEqual([await timeAfter(page, 3, 100), await buttons()], [200, ["Play"]]);
    await setReducedMotion(page, false);
    await page.evaluate(() => lab.settle());
    assert.deepEqual(await buttons(), []);
});

test("it follows rules when asked", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" rules');
    await page.evaluate(() => ["strike", "shy"].forEach((input) => fox.set(input)));
    assert.equal(await page.evaluate(() => fox.currentClip), "walk");
    await page.evaluate(() => fox.set("shy", false));
    await page.evaluate(() => fox.set("strike"));
    assert.equal(await page.evaluate(() => fox.currentClip), "hit");
    await assertShows(page, 32, 1);
});

test("fifty elements make one request", async (t) => {
    await heard(await open(t, '<flick-book src="fox.fkb"></flick-book>'.repeat(50)), "load", 50);
    assert.deepEqual(requests.filter((path) => path === "/fox.fkb"), ["/fox.fkb"]);
});

test("a failure is an event, and mending the attribute mends it", async (t) => {
    const page = await open(t, '<flick-book id="fox" src="gone.fkb" scale="big"></flick-book>');
    await heard(page, "error");
    await page.evaluate(() => { fox.src = "fox.fkb"; });
    await heard(page, "error", 2);
    await page.evaluate(() => { fox.scale = 1; });
    await heard(page, "load");
    assert.deepEqual(await page.evaluate(() => lab.events.map(({ type, message }) => message ?? type)), [
        "gone.fkb: the server answered 404", 'scale="big" should be a number', "load",
    ]);
    await assertShows(page, 8, 1);
});

test("an error is an event, a line in the console and a message on the page", async (t) => {
    const page = await open(t, '<flick-book id="fox" src="fox.fkb" clip="wlak"></flick-book>');
    await heard(page, "error");
    const [message] = await kindsHeard(page);
    assert.match(message, /^there is no clip named 'wlak'; the book has walk, hit, /);
    assert.deepEqual(await shown(page), { text: message, seen: true });
    assert.deepEqual(page.logged, [`<flick-book>: ${message}`]);

    await page.evaluate(() => {
        fox.addEventListener("error", (event) => event.preventDefault());
        fox.clip = "hti";
    });
    await heard(page, "error");
    assert.deepEqual([(await shown(page)).text, page.logged.length], ["", 1]);
});

test("an attribute that makes no sense is named, and is not passed over", async (t) => {
    const SHEET = 'src="hero.png" cell="32"';
    const cases = [
        ['src="fox.fkb" fps="5"', /^`fps` is for a plain image, which needs a `cell` size$/],
        ['src="fox.fkb" speed="0,5"', /^speed="0,5" should be a number/],
        ['src="fox.fkb" scale="-1"', /^scale="-1" should be at least 0/],
        ['src="fox.fkb" scale="5000"', /^at scale="5000" the picture is too large/],
        ['src="fox.fkb" flip="true"', /^flip="true" should be x, y or xy/],
        ['src="hero.png" cell="32px"', /^cell="32px" should be a size such as 32x32/],
        ['src="hero.png" cell="0"', /width must be a whole number from 1/],
        ['src="hero.png" cell="300"', /a cell of 300x300 does not fit in an image of 256x192/],
        [`${SHEET} margin="190"`, /does not fit past the margin/],
        [`${SHEET} margin="2px"`, /^margin="2px" should be a number/],
        [`${SHEET} spacing="-1"`, /the spacing must be a whole number from 0/],
        [`${SHEET} fps="0"`, /fps must be more than 0/],
        [`${SHEET} rows="6"`, /^rows="6" should be the names of clips, such as "idle walk"$/],
        [`${SHEET} rows="a b c d e f g"`, /clip 'g' is in row 6, but the last is 5/],
        ['src="village.fkb" book-part="heroo"', /no part named 'heroo'; the book has hero, villager/],
        [`${HERO} facing="sideways"`, /'sideways' is not a facing/],
        [`${HERO} wear="straw"`, /^wear="straw" should be pairs such as hat=straw/],
        [`${HERO} wear="cap=straw"`, /no slot named 'cap'; the book has /],
        [`${HERO} wear="hat=top"`, /no hat named 'top'; the book has straw, wizard, crown/],
        [`${HERO} tint="redd"`, /'redd'/],
        [`${HERO} recolour="red blue"`, /^recolour="red blue" should be pairs/],
        [`${SHEET} clip="walk"`, /no clip named 'walk'; the book has row0, row1/],
    ];
    const page = await open(t, cases.map(([attributes]) => `<flick-book ${attributes}></flick-book>`).join(""));
    await heard(page, "error", cases.length);
    const texts = await page.$$eval("flick-book", (all) => all.map(({ shadowRoot }) => shadowRoot.textContent));
    cases.forEach(([, message], at) => assert.match(texts[at], message));
});

test("a grid that leaves part of the sheet out warns as the native tool does, and plays", async (t) => {
    const grids = [[32, 0, 0], [30, 0, 0], [48, 0, 0], [30, 1, 2], [31, 0, 1], [31, 1, 1], [32, 2, 0], [28, 2, 4], [32, 0, 1]];
    const page = await open(t);
    const wanted = grids.map(([cell, margin, spacing]) => spawnSync(inProject("build/flickbook"), [
        "info", "hero.png", "--cell", cell, "--margin", margin, "--spacing", spacing,
    ], { cwd: scratch, encoding: "utf8" }).stderr.trim());
    assert.deepEqual(await page.evaluate((all) => Promise.all(all.map(([cell, margin, spacing]) => new Promise((resolve) => {
        const element = document.body.appendChild(document.createElement("flick-book"));
        for (const pair of Object.entries({ src: "hero.png", cell, margin, spacing })) element.setAttribute(...pair);
        element.addEventListener("warning", ({ message }) => message.includes("divide") && resolve(message));
        element.addEventListener("load", () => setTimeout(resolve, 0, ""));
    }))), grids), wanted);
    assert.equal(wanted.filter(Boolean).length, 4);
    await heard(page, "load", grids.length);
    const logged = page.logged.filter((text) => !text.includes("cuts through"));
    assert.deepEqual(logged.sort(), wanted.filter(Boolean).map((text) => `<flick-book>: ${text}`).sort());
});

test("a cell that cuts through the figures is named on the page, whether or not it divides the sheet", async (t) => {
    const cuts = (cell, advice) => `hero.png: a cell of ${cell} cuts through the figures; try ${advice}`;
    const cases = [
        ['cell="32"', ""], ['cell="256x192"', ""],
        ['cell="16"', cuts("16x16", "a width of 32 and a height of 32")],
        ['cell="30x32"', cuts("30x32", "a width of 32")],
        ['cell="32x48"', cuts("32x48", "a height of 32")],
    ];
    const page = await open(t, cases.map(([cell]) => `<flick-book src="hero.png" ${cell}></flick-book>`).join(""));
    await heard(page, "load", cases.length);
    const texts = () => page.$$eval("flick-book", (all) => {
        lab.frames(2, 150);
        return all.map(({ shadowRoot }) => shadowRoot.textContent);
    });
    assert.deepEqual(await texts(), cases.map(([, text]) => text));

    await page.$$eval("flick-book", ([, , mended, cancelled]) => {
        mended.setAttribute("cell", "32");
        cancelled.addEventListener("warning", (event) => event.preventDefault());
        cancelled.setAttribute("cell", "16");
    });
    await heard(page, "load", cases.length + 2);
    assert.deepEqual((await texts()).slice(2, 4), ["", ""]);
});

test("tiles that meet at their edges give no warning", async (t) => {
    assert.deepEqual(await (await open(t)).evaluate(async () => {
        const canvas = new OffscreenCanvas(96, 48), warnings = [];
        canvas.getContext("2d").fillRect(0, 4, 96, 44);
        await Flickbook.load(await canvas.convertToBlob(), { cell: 16, onWarning: (text) => warnings.push(text) });
        return warnings;
    }), []);
});

test("an attribute that does not do what it seems to gives a warning", async (t) => {
    const page = await openFox(t, 'src="hero.png" cell="32" row="1" paused="false"');
    assert.deepEqual(await kindsHeard(page), [
        "load",
        "there is no `row` attribute; name the clips with `rows`, and choose one with `clip`",
        'paused="false" turns it on; leave the attribute out instead',
    ]);
});

test("a part, a facing, an outfit and colours show as they do on a canvas", async (t) => {
    const page = await openFox(t, `${HERO} clip="walk" recolour="#2f9f9a=#ff0000, #1f6070=navy"`);
    await timeAfter(page, 2, 70);
    const place = {}, pictures = new Set();
    for (const [properties, change] of [
        [{}, {}],
        [{ facing: "Left" }, { facing: "left" }],
        [{ facing: 270 }, { facing: "up" }],
        [{ wear: "hat=straw weapon=sword" }, { outfit: { hat: "straw", weapon: "sword" } }],
        [{ wear: " hat = crown; weapon=mallet," }, { outfit: { hat: "crown", weapon: "mallet" } }],
        [{ tint: "#8f8" }, { tint: "#8f8" }],
        [{ flash: "#fff8" }, { flash: "#fff8" }],
    ]) {
        const [got, wanted] = await page.evaluate(async (given, look) => {
            Object.assign(fox, given);
            const book = (await Flickbook.load("village.fkb")).part("hero")
                .recolour([["#2f9f9a", "red"], ["#1f6070", "#000080"]]);
            const { x, y, width, height } = book.bounds("walk", look);
            const draw = (context) => book.step("walk", 1).draw(context, { ...look, x: -x, y: -y });
            return [lab.pixels(fox.shadowRoot.firstChild), lab.paint(width, height, draw)];
        }, properties, Object.assign(place, change));
        assertSamePixels(got, wanted, JSON.stringify(properties));
        assert.ok(!pictures.has(got.join()), `${JSON.stringify(properties)} changed nothing`);
        pictures.add(got.join());
    }
    await page.evaluate(() => document.body.append(fox.cloneNode()));
    await heard(page, "load", 2);
    assert.ok(await page.$$eval("flick-book", ([one, other]) => one.book === other.book), "the copy is shared");
});

test("a property set to undefined or null goes back to its default", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit" scale="2" speed="2" flip="x" smooth');
    assert.deepEqual(await page.evaluate(() => {
        Object.assign(fox, { clip: undefined, scale: null, speed: undefined, flip: null });
        Object.assign(fox, { smooth: undefined, paused: undefined });
        return fox.getAttributeNames();
    }), ["id", "src"]);
    await assertShows(page, 8, 1);
});

const kindsHeard = (page) => page.evaluate(() => lab.events.splice(0).map(({ type, drawing, message }) => (
    message ?? `${type} ${drawing ?? ""}`.trim()
)));

test("backwards, a clip that ends starts at its end, and finishes at its start", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit" speed="-1"');
    for (const start of [
        () => {},
        () => fox.play(),
        () => { fox.clip = "walk"; fox.clip = "hit"; },
        () => { Object.assign(fox, { clip: "walk", speed: 1 }); Object.assign(fox, { clip: "hit", speed: -1 }); },
    ]) {
        await page.evaluate(start);
        await assertShows(page, 33, 1);
        assert.equal(await timeAfter(page, 3, 30), 40, `${start}`);
        assert.equal(await timeAfter(page, 3, 30), 0);
        await assertShows(page, 32, 1);
        assert.equal(await page.evaluate(() => lab.events.at(-1).at), 10);
        assert.deepEqual((await kindsHeard(page)).filter((kind) => /finish/.test(kind)), ["finish 32"]);
        assert.ok(await isResting(page));
    }
});

test("a change of direction goes on from where the clip is, as a door does", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit"');
    const turn = (speed) => page.evaluate((given) => Object.assign(fox, { speed: given }).time, speed);
    await timeAfter(page, 3, 30);
    assert.equal(await turn(-1), 60);
    await timeAfter(page, 3, 30);
    assert.deepEqual([await turn(-2), await turn(1)], [0, 0]);
    await timeAfter(page, 5, 30);
    assert.equal(await turn(-1), 100);
    assert.equal(await timeAfter(page, 2, 30), 70);
});

test("attributes that are set in one task give no false error, in any order", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit"');
    const SHEET = { clip: "b", src: "hero.png", cell: "32", rows: "a b" };
    const BOOK = { clip: "hit", src: "fox.fkb", cell: "", rows: "" };
    const orders = (names) => (names.length ? names.flatMap((name) => (
        orders(names.filter((other) => other !== name)).map((rest) => [name, ...rest])
    )) : [[]]);
    const changes = orders(Object.keys(BOOK)).flatMap((order) => (
        [SHEET, BOOK].map((values) => order.map((name) => [name, values[name]]))
    ));
    for (const pauses of [0, 20]) {
        assert.deepEqual(await page.evaluate(async (all, microtasks) => {
            const clips = [];
            for (const change of all) {
                for (const [name, value] of change) {
                    fox.setAttribute(name, value);
                    for (let n = 0; n < microtasks; n++) await undefined;
                }
                while (!fox.book) await new Promise((resolve) => setTimeout(resolve));
                clips.push(fox.currentClip);
            }
            return clips;
        }, changes, pauses), changes.map((_, at) => (at % 2 ? "hit" : "b")));
    }
    await page.evaluate(() => Object.assign(fox, { scale: "big" }).setAttribute("scale", 2));
    await page.evaluate(() => lab.settle());
    assert.deepEqual(new Set(await kindsHeard(page)), new Set(["load"]));
    await assertShows(page, 32, 2);
});

test("a slow load shows a sign, and does not win over a later one", async (t) => {
    const page = await openFox(t, 'src="fox.fkb"');
    for (const slow of ["slow.fkb", "slow-and-missing.fkb"]) {
        const release = hold(`/${slow}`);
        await page.evaluate((src) => { fox.src = src; }, slow);
        await page.waitForFunction(() => fox.shadowRoot.querySelector("[part=loading]"), { polling: 10 });
        assert.deepEqual(await shown(page), { text: "Loading…", seen: true });
        await kindsHeard(page);
        await page.evaluate(() => { fox.src = "fox.fkb"; });
        await heard(page, "load");
        const overtaken = page.evaluate((src) => Flickbook.load(src).catch(() => {}).then(lab.settle), slow);
        release();
        await overtaken;
        assert.deepEqual([await kindsHeard(page), await shown(page)], [["load"], { text: "", seen: true }]);
        await assertShows(page, 8, 1);
    }
});

test("properties set before the element is defined take effect", async (t) => {
    const page = await open(t, `<flick-book id="fox"></flick-book>
        <script>fox.src = "fox.fkb"; fox.clip = "hit"</script>`);
    await heard(page, "load");
    await assertShows(page, 32, 1);
});

test("a clip's name never becomes markup", async (t) => {
    const page = await openFox(t, `src="fox.fkb" clip="${MARKUP}"`);
    await timeAfter(page, 1, 0);
    await page.evaluate(() => { fox.clip += "?"; });
    await heard(page, "error");
    const { events, ...found } = await page.evaluate(() => ({
        events: lab.events,
        images: document.images.length,
        inside: [...fox.shadowRoot.querySelectorAll("*")].map(({ localName }) => localName),
        injected: "injected" in window,
    }));
    assert.deepEqual(found, { images: 0, inside: ["canvas", "span"], injected: false });
    assert.deepEqual([events[2].clip, events[2].name], [MARKUP, MARKUP]);
    assert.ok(events[3].message.includes(`no clip named '${MARKUP}?'`));
});
