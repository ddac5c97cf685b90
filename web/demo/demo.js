// The page's buttons and keys.
import { everyFrame, fitCanvas, load } from "./flickbook.js";
import { HEIGHT, World } from "./world.js";

const find = (selector) => document.querySelector(selector);
const paceButtons = document.querySelectorAll("[data-pace]");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const DIRECTIONS = { ArrowLeft: "left", KeyA: "left", ArrowRight: "right", KeyD: "right" };

let pace = "idle";

function setPace(clip) {
    pace = clip;
    for (const button of paceButtons) button.ariaPressed = String(button.dataset.pace === clip);
}

function listen(world) {
    for (const button of paceButtons) button.onclick = () => setPace(button.dataset.pace);
    find("#turn").onclick = () => (world.left = !world.left);
    find("#attack").onclick = () => world.attack();

    const held = new Set();
    const steer = ({ shiftKey }) => {
        if (held.size) world.left = DIRECTIONS[[...held].at(-1)] === "left";
        setPace(held.size ? (shiftKey ? "run" : "walk") : "idle");
    };
    addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.code === "KeyX") world.attack();
        if (event.code in DIRECTIONS) held.add(event.code);
        if (held.size) steer(event);
    });
    addEventListener("keyup", (event) => {
        if (held.delete(event.code) || held.size) steer(event);
    });
    addEventListener("blur", () => {
        if (held.size) setPace("idle");
        held.clear();
    });
}

function show(world) {
    // A whole number of the screen's pixels for each of the art's keeps them all the same size.
    const room = find("#stage").clientWidth;
    const scale = Math.ceil(room * devicePixelRatio / 320) / devicePixelRatio;
    world.draw(fitCanvas(find("#stage canvas"), room / scale, HEIGHT, scale), room / scale);
    find("#feet").textContent = world.feet;
    find("#coins").textContent = world.taken;
}

try {
    const world = new World(...await Promise.all([load("hero.fkb"), load("scene.fkb")]));
    listen(world);
    everyFrame((milliseconds) => {
        world.advance(milliseconds, pace, reducedMotion.matches);
        show(world);
    });
} catch (error) {
    Object.assign(find("#failure"), { hidden: false, textContent: error.message });
}
