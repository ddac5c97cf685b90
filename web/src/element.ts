import { numberOf, placeOf, setFlag, setText, SHEET_ATTRIBUTES, sheetOf, textOf } from "./attributes.js";
import type { Book } from "./book.js";
import { fitCanvas } from "./canvas.js";
import { everyFrame } from "./clock.js";
import type { PlayerEvent } from "./events.js";
import { load } from "./load.js";
import type { Place, Rect } from "./place.js";
import { Actor, type Player } from "./player.js";

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- it only types the listeners */

export interface FlickBookEventMap
    extends HTMLElementEventMap, Record<PlayerEvent["kind"], CustomEvent<PlayerEvent>> {}

const LOADED_BY = ["src", "rules", ...SHEET_ATTRIBUTES];
const SHOWN_BY = ["clip", "scale", "speed", "flip", "smooth", "paused"] as const;
const PROPERTIES = ["src", ...SHOWN_BY] as const;
const STYLE = `:host { display: inline-block } :host([hidden]) { display: none }
    canvas { display: block; image-rendering: pixelated }`;

/** Where there is no DOM the class can still be imported, though not constructed. */
const Base = typeof HTMLElement === "undefined" ? (Object as never) : HTMLElement;

/** Backwards, a clip that does not loop ends at its start. */
function hasEnded({ book, clip, speed, finished, time }: Player): boolean {
    return speed < 0 ? time === 0 && !book.clips[book.clipNumber(clip)]?.loops : finished;
}

function rewind(player: Player): void {
    if (player.speed < 0) player.seek(Infinity);
    else player.restart();
}

/** `<flick-book src="hero.fkb" clip="walk" scale="4">` */
export class FlickBookElement extends Base {
    /** @internal */
    static readonly observedAttributes = [...LOADED_BY, ...SHOWN_BY];

    readonly #canvas = document.createElement("canvas");
    readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    readonly #sight = new IntersectionObserver((entries) => {
        this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
        this.#runOrRest();
    });
    #connection: AbortController | undefined;
    #stopClock: (() => void) | undefined;
    #player: Player | undefined;
    #place: Place = {};
    #scale = 1;
    #frame: { clip: string; bounds: Rect } | undefined;
    #loads = 0;
    #onScreen = false;
    #askedToPlay = false;

    constructor() {
        super();
        const shadow = this.attachShadow({ mode: "open" }), style = new CSSStyleSheet();
        style.replaceSync(STYLE);
        shadow.adoptedStyleSheets = [style];
        shadow.append(this.#canvas);
        this.attachInternals().role = "img";
        this.#clear();
    }

    get src(): string { return this.getAttribute("src") ?? ""; }
    set src(url: string) { setText(this, "src", url); }

    /** The clip asked for. `currentClip` is the one that `then` or a rule has led to. */
    get clip(): string { return this.getAttribute("clip") ?? ""; }
    set clip(name: string) { setText(this, "clip", name); }

    get scale(): number { return Number(textOf(this, "scale") ?? 1); }
    set scale(scale: number) { setText(this, "scale", scale); }

    get speed(): number { return Number(textOf(this, "speed") ?? 1); }
    set speed(speed: number) { setText(this, "speed", speed); }

    /** `x`, `y`, `xy`, or empty. */
    get flip(): string { return this.getAttribute("flip") ?? ""; }
    set flip(axes: string) { setText(this, "flip", axes); }

    get smooth(): boolean { return this.hasAttribute("smooth"); }
    set smooth(smooth: boolean) { setFlag(this, "smooth", smooth); }

    get paused(): boolean { return this.hasAttribute("paused"); }
    set paused(paused: boolean) { setFlag(this, "paused", paused); }

    /** Undefined until the `load` event. */
    get book(): Book | undefined { return this.#player?.book; }
    get currentClip(): string | undefined { return this.#player?.clip; }

    /** Milliseconds from the start of the clip. Setting it seeks. */
    get time(): number { return this.#player?.time ?? 0; }
    set time(milliseconds: number) {
        this.#player?.seek(milliseconds);
        this.#show();
    }

    /** Plays, afresh if it had ended, even under reduced motion: call it on request. */
    play(): void {
        this.#askedToPlay = true;
        if (this.#player && hasEnded(this.#player)) rewind(this.#player);
        this.paused = false;
        this.#show();
    }

    pause(): void {
        this.paused = true;
    }

    /** Sets an input. It throws before the `load` event, and without the `rules` attribute. */
    set(input: string, value: number | boolean = true): void {
        const actor = this.#player;
        if (!(actor instanceof Actor))
            throw new Error("inputs need the `rules` attribute, and a book that has loaded");
        actor.set(input, value);
        queueMicrotask(() => { // inputs that are set together act together, even at rest
            if (actor === this.#player) this.#advance(actor, 0);
        });
    }

    /** @internal */
    connectedCallback(): void {
        // A property set before the element was defined hides the accessor of its name.
        for (const name of PROPERTIES.filter((own) => Object.hasOwn(this, own))) {
            const value = this[name];
            Reflect.deleteProperty(this, name);
            Reflect.set(this, name, value);
        }
        const { signal } = (this.#connection = new AbortController());
        this.#reducedMotion.addEventListener("change", () => this.#runOrRest(), { signal });
        this.#followDensity(signal);
        this.#sight.observe(this);
        if (!this.#player) void this.#load();
    }

    /** @internal */
    disconnectedCallback(): void {
        this.#connection?.abort();
        this.#sight.disconnect();
        this.#onScreen = false;
        this.#runOrRest();
    }

    /** @internal */
    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
        if (!LOADED_BY.includes(name) && this.#player) {
            this.#apply(this.#player, name === "clip");
        } else if (!this.#player || old !== value) {
            this.#player = undefined;
            void this.#load();
        }
    }

    async #load(): Promise<void> {
        const attempt = ++this.#loads, isLatest = () => attempt === this.#loads;
        this.#runOrRest();
        await Promise.resolve(); // attributes that are set together make one load
        const src = textOf(this, "src");
        if (!isLatest() || !this.isConnected) return;
        if (src === undefined) {
            this.#clear();
            return;
        }
        try {
            const book = await load(src, sheetOf(this));
            if (!isLatest()) return;
            const clip = this.clip || undefined;
            this.#player = this.hasAttribute("rules") ? book.actor(clip) : book.player(clip);
            if (this.#apply(this.#player, false)) this.dispatchEvent(new Event("load"));
        } catch (error) {
            if (isLatest()) this.#fail(error);
        }
    }

    /** Brings the player and the picture into line with the attributes. */
    #apply(player: Player, clipAsked: boolean): boolean {
        try {
            if (clipAsked) player.play(this.clip || player.book.clipName(0));
            player.speed = numberOf(this, "speed") ?? 1;
            this.#scale = numberOf(this, "scale", 0) ?? 1;
            this.#place = placeOf(this);
            this.#frame = undefined;
            this.#show();
            return true;
        } catch (error) {
            this.#fail(error);
            return false;
        }
    }

    /** Shows nothing until an attribute changes. */
    #fail(error: unknown): void {
        this.#player = undefined;
        this.#clear();
        this.#runOrRest();
        const message = error instanceof Error ? error.message : String(error);
        if (this.dispatchEvent(new ErrorEvent("error", { message, error, cancelable: true })))
            console.error("<flick-book>:", message);
    }

    #followDensity(signal: AbortSignal): void {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
            this.#followDensity(signal);
            this.#show();
        }, { signal, once: true });
    }

    #runOrRest(): void {
        const player = this.#player;
        const allowed = !this.paused && (this.#askedToPlay || !this.#reducedMotion.matches);
        const moving = player && player.speed !== 0 && !hasEnded(player);
        if (moving && allowed && this.#onScreen) {
            this.#stopClock ??= everyFrame((time) => this.#advance(player, time));
        } else {
            this.#stopClock?.();
            this.#stopClock = undefined;
        }
    }

    #advance(player: Player, milliseconds: number): void {
        const events = [...player.advance(milliseconds)];
        if (events.length) this.#show();
        else if (player.speed < 0) this.#runOrRest(); // no event tells of reaching the start
        for (const detail of events) this.dispatchEvent(new CustomEvent(detail.kind, { detail }));
    }

    #show(): void {
        const player = this.#player;
        if (!player) return;
        const { book, clip } = player;
        if (this.#frame?.clip !== clip) this.#frame = { clip, bounds: book.bounds(clip, this.#place) };
        const { x, y, width, height } = this.#frame.bounds;
        const context = fitCanvas(this.#canvas, width, height, this.#scale);
        player.sprite.draw(context, { ...this.#place, x: -x, y: -y });
        this.#runOrRest();
    }

    #clear(): void {
        this.#canvas.width = this.#canvas.height = 0;
        this.#canvas.style.width = this.#canvas.style.height = "";
    }
}

export interface FlickBookElement {
    addEventListener<K extends keyof FlickBookEventMap>(
        type: K, listener: (this: FlickBookElement, event: FlickBookEventMap[K]) => unknown,
        options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(...parameters: Parameters<HTMLElement["addEventListener"]>): void;
}

declare global {
    interface HTMLElementTagNameMap {
        "flick-book": FlickBookElement;
    }
}
