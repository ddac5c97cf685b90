// Loads the art, and runs the game at the size of the stage.
import { Controls, toggle } from "./controls.js";
import { everyFrame, fitCanvas, load } from "./flickbook.js";
import { HEIGHT, World } from "./world.js";

const find = (selector) => document.querySelector(selector);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function show(world) {
    // A whole number of the screen's pixels for each of the art's keeps them all the same size.
    const { clientWidth, clientHeight } = find("#stage");
    const scale = Math.max(Math.floor(clientHeight * devicePixelRatio / HEIGHT), 1) / devicePixelRatio;
    const width = clientWidth / scale, height = clientHeight / scale;
    world.draw(fitCanvas(find("#stage canvas"), width, height, scale), width, height);
    find("#feet").textContent = world.feet;
    find("#coins").textContent = world.taken;
}

try {
    const world = new World(...await Promise.all([load("hero.fkb"), load("scene.fkb")]));
    const controls = new Controls(find("#controls")), sceneryIsOn = toggle(find("#scenery"));
    everyFrame((milliseconds) => {
        world.advance(milliseconds, controls.read(), reducedMotion.matches && !sceneryIsOn());
        show(world);
    });
    const offerScenery = () => (find("#scenery").hidden = !reducedMotion.matches);
    reducedMotion.addEventListener("change", offerScenery);
    offerScenery();
    find("#status").hidden = true;
    find("#controls").disabled = false;
} catch (error) {
    find("#status").textContent = `The demo could not load. ${error.message}`;
}
