// The keys and buttons, read once a frame.

const KEYS = {
    ArrowLeft: "left", KeyA: "left", ArrowRight: "right", KeyD: "right", Space: "jump", KeyX: "attack",
};
const DIRECTIONS = { left: -1, right: 1 };

/** Makes a button turn itself on and off, and returns the function that says which it is. */
export function toggle(button) {
    const isOn = () => button.getAttribute("aria-pressed") === "true";
    button.addEventListener("click", () => button.setAttribute("aria-pressed", !isOn()));
    return isOn;
}

export class Controls {
    /** The action of each key and pointer that is down, in the order of pressing. */
    #held = new Map();
    /** The actions since the last frame, so that a quick tap is not lost. */
    #pressed = new Set();
    #shift = false;
    #runIsOn;

    constructor(panel) {
        this.#runIsOn = toggle(panel.querySelector("#run"));
        for (const button of panel.querySelectorAll("[data-action]")) this.#listenTo(button);
        // A click leaves the focus alone, so that Space still jumps afterwards.
        panel.addEventListener("mousedown", (event) => event.preventDefault());

        addEventListener("keydown", (event) => this.#keyDown(event));
        addEventListener("keyup", ({ code, shiftKey }) => {
            this.#held.delete(code);
            this.#shift = shiftKey;
        });
        for (const type of ["pointerup", "pointercancel"])
            addEventListener(type, ({ pointerId }) => this.#held.delete(pointerId));

        // After any of these, the page is not told that a key has come up.
        for (const type of ["blur", "pagehide"]) addEventListener(type, () => this.#releaseAll());
        document.addEventListener("visibilitychange", () => this.#releaseAll());
        addEventListener("contextmenu", (event) => event.defaultPrevented || this.#releaseAll());
    }

    /** `direction` is -1, 0 or 1. `jump` and `attack` are true once for each press. */
    read() {
        const pressed = this.#pressed;
        this.#pressed = new Set();
        const latest = [...pressed, ...this.#held.values()].findLast((action) => action in DIRECTIONS);
        return {
            direction: DIRECTIONS[latest] ?? 0,
            run: this.#shift || this.#runIsOn(),
            jump: pressed.has("jump"),
            attack: pressed.has("attack"),
        };
    }

    #listenTo(button) {
        const { action } = button.dataset;
        button.addEventListener("pointerdown", (event) => {
            if (event.button === 0) this.#press(event.pointerId, action);
        });
        // A click with no pointer comes from the keyboard or a screen reader.
        button.addEventListener("click", ({ detail }) => detail || this.#pressed.add(action));
        // On a phone, holding a button would open the menu.
        button.addEventListener("contextmenu", (event) => event.preventDefault());
    }

    #keyDown(event) {
        this.#shift = event.shiftKey;
        if (event.metaKey) this.#releaseAll(); // macOS hides releases while Command is down.
        const action = KEYS[event.code];
        if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.code === "Space" && event.target.matches("button, flick-book")) return;
        event.preventDefault();
        if (!this.#held.has(event.code)) this.#press(event.code, action);
    }

    #press(source, action) {
        this.#held.set(source, action);
        this.#pressed.add(action);
    }

    #releaseAll() {
        this.#held.clear();
        this.#pressed.clear();
        this.#shift = false;
    }
}
