import {
    bookOf, numberOf, placeOf, setFlag, setText, SHEET_ATTRIBUTES, sheetOf, textOf, warningsOf,
} from "./attributes.js";
import type { Book } from "./book.js";
import { fitCanvas } from "./canvas.js";
import { everyFrame } from "./clock.js";
import type { PlayerEvent } from "./events.js";
import { load } from "./load.js";
import type { Place, Rect } from "./place.js";
import { Actor, type Player } from "./player.js";
import { CUTS_THROUGH } from "./seams.js";
import { Shadow } from "./shadow.js";

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- it only types the listeners */

export interface FlickBookEventMap
    extends HTMLElementEventMap, Record<PlayerEvent["kind"], CustomEvent<PlayerEvent>> {
    warning: ErrorEvent;
}

const LOADED_BY = ["src", "book-part", "recolour", "rules", ...SHEET_ATTRIBUTES];
const SHOWN_BY = [
    "clip", "scale", "speed", "flip", "facing", "wear", "tint", "flash", "smooth", "paused",
] as const;
const PROPERTIES = ["src", ...SHOWN_BY] as const;

/** In milliseconds. A quicker load shows no sign, which would only flicker. */
const SLOW_LOAD = 300;
/** Past these, browsers leave a canvas blank. */
const LONGEST_SIDE = 32767, MOST_PIXELS = 2 ** 28;

/** Where there is no DOM the class can still be imported, though not constructed. */
const Base = typeof HTMLElement === "undefined" ? (Object as never) : HTMLElement;

function canMove({ book, clip }: Player): boolean {
    return book.clips[book.clipNumber(clip)]?.steps !== 1;
}

/** `<flick-book src="hero.fkb" clip="walk" scale="4">` */
export class FlickBookElement extends Base {
    /** @internal */
    static readonly observedAttributes = [...LOADED_BY, ...SHOWN_BY];

    readonly #shadow = new Shadow(this, () => {
        if (this.#askedToPlay && this.#player?.ended === false) this.#askedToPlay = false;
        else this.play();
        this.#runOrRest();
    });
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
    /** It stands for the load that is under way. Any other load has been overtaken. */
    #loading: symbol | undefined;
    #onScreen = false;
    #askedToPlay = false;
    #clipAsked = false;
    /** Whether any of the clip has been played. Until then, the direction chooses where it starts. */
    #begun = false;
    /** It is shown under the picture. */
    #warning: string | undefined;
    #slowLoad: number | undefined;
    #comingFailure: number | undefined;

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

    /** A word such as `down` or `up-left`, or degrees clockwise from the right. */
    get facing(): string { return this.getAttribute("facing") ?? ""; }
    set facing(facing: string | number) { setText(this, "facing", facing); }

    /** The outfit, such as `hat=straw weapon=sword`. */
    get wear(): string { return this.getAttribute("wear") ?? ""; }
    set wear(outfit: string) { setText(this, "wear", outfit); }

    /** A CSS colour that multiplies the picture. */
    get tint(): string { return this.getAttribute("tint") ?? ""; }
    set tint(colour: string) { setText(this, "tint", colour); }

    /** A CSS colour that the picture is mixed towards, as far as its alpha says. */
    get flash(): string { return this.getAttribute("flash") ?? ""; }
    set flash(colour: string) { setText(this, "flash", colour); }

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
        this.#begun = true;
        this.#show();
    }

    /** Plays, afresh if it had ended, even under reduced motion: call it on request. */
    play(): void {
        this.#askedToPlay = true;
        if (this.#player?.ended) this.#player.rewind();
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
        const idle = !this.#player && !this.#loading;
        if (idle || (LOADED_BY.includes(name) && old !== value)) {
            void this.#load();
        } else if (this.#player && !LOADED_BY.includes(name)) {
            this.#clipAsked ||= name === "clip";
            this.#apply(this.#player);
        }
    }

    async #load(): Promise<void> {
        const attempt = (this.#loading = Symbol()), warnings: string[] = [];
        this.#player = this.#warning = undefined;
        this.#cancelTimers();
        this.#runOrRest();
        await Promise.resolve(); // attributes that are set together make one load
        if (attempt !== this.#loading) return;
        const src = textOf(this, "src");
        if (src === undefined || !this.isConnected) {
            this.#loading = undefined;
            this.#shadow.clear();
            return;
        }
        this.#slowLoad = setTimeout(() => this.#shadow.say("loading", "Loading\u2026"), SLOW_LOAD);
        try {
            const book = await load(src, { ...sheetOf(this), onWarning: (text) => warnings.push(text) });
            if (attempt === this.#loading) this.#start(bookOf(this, book), warnings);
        } catch (error) {
            if (attempt === this.#loading) this.#failSoon(error);
        }
        if (attempt === this.#loading) this.#loading = undefined;
    }

    #start(book: Book, warnings: string[]): void {
        const clip = this.clip || undefined;
        this.#player = this.hasAttribute("rules") ? book.actor(clip) : book.player(clip);
        this.#begun = false;
        if (!this.#apply(this.#player)) return;
        this.dispatchEvent(new Event("load"));
        for (const message of [...warnings, ...warningsOf(this)]) {
            if (!this.dispatchEvent(new ErrorEvent("warning", { message, cancelable: true }))) continue;
            console.warn("<flick-book>:", message);
            // Other warnings may be true of a picture that is right, so a page's readers are spared them.
            if (message.includes(CUTS_THROUGH)) this.#shadow.say("warning", this.#warning = message);
        }
    }

    /** Brings the player and the picture into line with the attributes. */
    #apply(player: Player): boolean {
        this.#cancelTimers();
        try {
            const { clip, speed } = player;
            if (this.#clipAsked) player.play(this.clip || player.book.clipName(0));
            this.#clipAsked = false;
            player.speed = numberOf(this, "speed") ?? 1;
            if (player.clip !== clip) this.#begun = false;
            if (!this.#begun && (speed < 0 || player.speed < 0)) player.rewind();
            this.#scale = numberOf(this, "scale", 0) ?? 1;
            this.#place = placeOf(this);
            this.#frame = undefined;
            this.#draw(player);
            return true;
        } catch (error) {
            this.#failSoon(error);
            return false;
        }
    }

    /** Waits for the task to end, because the next attribute that it sets may put things right. */
    #failSoon(error: unknown): void {
        this.#cancelTimers();
        this.#comingFailure = setTimeout(() => this.#fail(error));
        this.#runOrRest();
    }

    /** Shows the message until an attribute changes, unless a listener cancels the event. */
    #fail(error: unknown): void {
        const message = error instanceof Error ? error.message : String(error);
        this.#player = undefined;
        this.#shadow.clear();
        if (this.dispatchEvent(new ErrorEvent("error", { message, error, cancelable: true }))) {
            console.error("<flick-book>:", message);
            this.#shadow.say("error", message);
        }
    }

    #cancelTimers(): void {
        clearTimeout(this.#slowLoad);
        clearTimeout(this.#comingFailure);
        this.#comingFailure = undefined;
    }

    #followDensity(signal: AbortSignal): void {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
            this.#followDensity(signal);
            this.#show();
        }, { signal, once: true });
    }

    #runOrRest(): void {
        const player = this.#comingFailure || this.paused ? undefined : this.#player;
        const reduced = this.#reducedMotion.matches;
        const playing = player?.speed && !player.ended && (this.#askedToPlay || !reduced);
        const action = playing ? "Pause" : "Play";
        this.#shadow.offer(reduced && player?.speed && canMove(player) ? action : undefined);
        if (playing && this.#onScreen) {
            this.#stopClock ??= everyFrame((time) => this.#advance(player, time));
        } else {
            this.#stopClock?.();
            this.#stopClock = undefined;
        }
    }

    #advance(player: Player, milliseconds: number): void {
        const before = { clip: player.clip, time: player.time };
        const events = [...player.advance(milliseconds)];
        const { clip, speed } = player;
        this.#begun ||= milliseconds > 0;
        if (speed < 0 && clip !== before.clip) {
            player.rewind();
        } else if (speed < 0 && before.time > 0 && player.ended) {
            // A player stops at its start with no event.
            const { drawing } = player.sprite;
            events.push({ kind: "finish", at: before.time / -speed, clip, step: 0, drawing, name: "" });
        }
        if (events.length) this.#show();
        for (const detail of events) this.dispatchEvent(new CustomEvent(detail.kind, { detail }));
    }

    #show(): void {
        try {
            if (this.#player && !this.#comingFailure) this.#draw(this.#player);
        } catch (error) {
            this.#failSoon(error);
        }
    }

    #draw({ book, clip, sprite }: Player): void {
        if (this.#frame?.clip !== clip) this.#frame = { clip, bounds: book.bounds(clip, this.#place) };
        const { x, y, width, height } = this.#frame.bounds, density = this.#scale * devicePixelRatio;
        if (Math.max(width, height) * density > LONGEST_SIDE || width * height * density ** 2 > MOST_PIXELS)
            throw new RangeError(`at scale="${this.#scale}" the picture is too large for a canvas`);
        const context = fitCanvas(this.#shadow.canvas, width, height, this.#scale);
        sprite.draw(context, { ...this.#place, x: -x, y: -y });
        this.#shadow.say(this.#warning ? "warning" : undefined, this.#warning);
        this.#runOrRest();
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
