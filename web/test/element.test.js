// <flick-book>. Each element here has the id `fox`.
/* global fox, lab */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertSamePixels, heard, open, requests, setReducedMotion } from "./browser.js";
import { packLines, scratch, tool } from "./support.js";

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

test("a sheet's attributes are not passed over in silence", async (t) => {
    const page = await open(t, `<flick-book src="fox.fkb" fps="5"></flick-book>
        <flick-book src="hero.png" cell="32" rows="6"></flick-book>`);
    await heard(page, "error", 2);
    assert.deepEqual(await page.evaluate(() => lab.events.map(({ message }) => message)), [
        "`fps` is for a plain image, which needs a `cell` size",
        'rows="6" should be the names of clips, such as "idle walk"',
    ]);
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

test("backwards, a clip that ends is played from its end, and rests at its start", async (t) => {
    const page = await openFox(t, 'src="fox.fkb" clip="hit" speed="-1"');
    assert.ok(await isResting(page));
    await page.evaluate(() => fox.play());
    await assertShows(page, 33, 1);
    assert.equal(await timeAfter(page, 3, 30), 40);
    assert.equal(await timeAfter(page, 2, 30), 0);
    await assertShows(page, 32, 1);
    assert.ok(await isResting(page));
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
    assert.deepEqual(found, { images: 0, inside: ["canvas"], injected: false });
    assert.deepEqual([events[2].clip, events[2].name], [MARKUP, MARKUP]);
    assert.ok(events[3].message.includes(`no clip named '${MARKUP}?'`));
});
