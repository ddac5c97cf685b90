/** What is inside <flick-book>: the picture, a message and a play button. */

const STYLE = ":host{display:inline-block;position:relative}"
    + ":host([hidden]),:host([aria-hidden=true]) button{display:none}"
    + "canvas{display:block;image-rendering:pixelated}"
    + "span{display:block;max-width:30em;padding:4px 8px;font:13px sans-serif;overflow-wrap:anywhere}"
    + "[part=error]{border:1px solid;background:#fee;color:#900}"
    + "[part=warning]{border:1px solid;background:#ffd;color:#640}"
    // The last picture stays while the next one loads, so that the page does not shift.
    + "canvas:not([width='0'])~[part=loading]{position:absolute;top:0;white-space:nowrap;background:#000b;color:#fff}"
    // The whole picture is the button, and a small sign in its corner says what it does.
    + "button{position:absolute;inset:0;width:100%;padding:0;border:0;background:none;cursor:pointer}"
    + "button::after{position:absolute;right:0;bottom:0;width:18px;border-radius:9px;"
    + "background:#000b;color:#fff;font:9px/18px sans-serif;content:'\\25ba'}"
    + "[aria-label=Pause]::after{content:'\\275a\\275a'}";

export class Shadow {
    readonly canvas = document.createElement("canvas");
    readonly #message = document.createElement("span");
    readonly #button = document.createElement("button");
    readonly #internals: ElementInternals;

    constructor(host: HTMLElement, pressed: () => void) {
        const root = host.attachShadow({ mode: "open" }), style = new CSSStyleSheet();
        style.replaceSync(STYLE);
        root.adoptedStyleSheets = [style];
        root.append(this.canvas);
        this.#internals = host.attachInternals();
        this.#button.part.value = "play";
        this.#button.onclick = pressed;
        this.clear();
    }

    /** Takes the picture and the message away. */
    clear(): void {
        const { canvas } = this;
        canvas.width = canvas.height = 0;
        canvas.style.width = canvas.style.height = "";
        this.say();
    }

    say(part?: "loading" | "error" | "warning", message = ""): void {
        if (part) {
            this.#message.part.value = part;
            this.#message.textContent = message;
        }
        this.#keep(this.#message, part !== undefined);
    }

    offer(action: "Play" | "Pause" | undefined): void {
        if (action) this.#button.setAttribute("aria-label", action);
        this.#keep(this.#button, action !== undefined);
    }

    #keep(child: HTMLElement, wanted: boolean): void {
        if (!wanted) child.remove();
        else if (!child.parentNode) this.canvas.after(child);
        // A screen reader does not look inside an image.
        this.#internals.role = this.canvas.nextSibling ? "group" : "img";
    }
}
