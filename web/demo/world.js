// A fox on an endless path. The camera follows him, and the scenery repeats every LAP pixels.

/** The least height that shows everything. A taller view has more sky, and then more earth. */
export const HEIGHT = 112;
const SKY_ABOVE = 62, LAP = 960, TILE = 16, GROUND = HEIGHT - 24;
const [GRASS, DIRT, LEDGE, BUSH, FLOWER] = [1, 3, 4, 7, 8]; // drawings of scene.flick
const PLANTS = [
    [32, BUSH], [112, FLOWER], [208, BUSH], [224, FLOWER], [368, FLOWER], [416, BUSH],
    [528, FLOWER], [640, BUSH], [720, FLOWER], [800, BUSH], [896, FLOWER],
];
const LEDGES = [48, 352, 640, 848], LEDGE_TOP = GROUND - 72;
const LOW_COINS = [48, 68, 88, 168, 188, 208, 400, 420, 560, 580, 600, 760, 780, 880, 900];
const HIGH_COINS = [128, 268, 288, 308, 490, 510, 720, 820]; // Only a jump reaches these.
const COIN_REACH = { x: 10, y: 18 }, COIN_RETURNS_BEYOND = 460, FOX_MIDDLE = 12;
const WALK_SPEED = 30, RUN_SPEED = 90, JUMP_HEIGHT = 26; // pixels a second, and pixels

const modulo = (value, length) => ((value % length) + length) % length;

export class World {
    x = 0;
    left = false;
    feet = 0;
    taken = 0;
    /** Whether he has set off but not yet moved. He goes on until he has, so a tap moves him. */
    #settingOff = false;

    constructor(hero, scene) {
        this.scene = scene;
        this.fox = hero.player("idle");
        this.jumpLength = hero.clips.find(({ name }) => name === "jump").length;
        this.backdrop = scene.player("backdrop").sprite;
        this.bat = scene.player("flap");
        const coin = (x, height) => {
            const player = scene.player("spin");
            player.seek(x * 4);
            return { x, height, player };
        };
        this.coins = [...LOW_COINS.map((x) => coin(x, 12)), ...HIGH_COINS.map((x) => coin(x, 46))];
    }

    /** `input` is from Controls. With `still`, nothing moves unless the player moves it. */
    advance(milliseconds, input, still) {
        this.#chooseClip(input);
        this.#moveFox(still && this.fox.clip === "idle" ? 0 : milliseconds, input);
        this.bat.advance(still ? 0 : milliseconds);
        for (const coin of this.coins) {
            const spinning = coin.player.clip === "spin", distance = Math.abs(this.#offset(coin.x));
            const level = Math.abs(coin.height - this.#height - FOX_MIDDLE) < COIN_REACH.y;
            coin.player.advance(still && spinning ? 0 : milliseconds);
            if (spinning && distance < COIN_REACH.x && level) {
                coin.player.play("explode");
                this.taken++;
            } else if (distance > COIN_RETURNS_BEYOND) {
                coin.player.play("spin");
            }
        }
    }

    draw(context, width, height) {
        const middle = Math.round(width / 2), sky = Math.min(Math.round(height - HEIGHT), SKY_ABOVE);
        const put = (sprite, x, y) => sprite.draw(context, { x: middle + this.#offset(x), y });
        const repeat = (sprite, scrolled, y) => {
            const length = sprite.bounds().width;
            for (let x = -modulo(scrolled, length); x < width; x += length)
                sprite.draw(context, { x, y });
        };
        context.translate(0, sky);
        repeat(this.backdrop, this.x / 4, -SKY_ABOVE);
        for (let y = GROUND; y < height - sky; y += TILE)
            repeat(this.scene.sprite(y === GROUND ? GRASS : DIRT), this.x - middle, y);
        for (const [x, plant] of PLANTS) put(this.scene.sprite(plant), x, GROUND - TILE);
        for (const x of LEDGES)
            for (const n of [0, 1, 2]) put(this.scene.sprite(LEDGE + n), x + n * TILE, LEDGE_TOP);
        for (const coin of this.coins)
            if (!coin.player.finished) put(coin.player.sprite, coin.x, GROUND - coin.height);
        put(this.bat.sprite, -30, 22);
        this.fox.sprite.draw(context, { x: middle, y: GROUND - this.#height, flipX: this.left });
    }

    get #jumping() {
        return this.fox.clip === "jump" && !this.fox.finished;
    }

    /** An arc over the middle two thirds of the jump's clip: the rest is crouching. */
    get #height() {
        const fromTop = 3 * (this.fox.time / this.jumpLength - 0.5);
        return this.#jumping ? Math.max(JUMP_HEIGHT * (1 - fromTop ** 2), 0) : 0;
    }

    #chooseClip({ direction, run, jump, attack }) {
        const { fox } = this, pace = run ? "run" : "walk";
        if (fox.clip === "attack") return;
        if (direction) this.left = direction < 0;
        if (this.#jumping) return;
        if (jump || attack) {
            fox.restart(jump ? "jump" : "attack");
            this.#settingOff = false;
        } else if (!direction) {
            if (!this.#settingOff) fox.play("idle");
        } else if (fox.clip === "walk" || fox.clip === "run") {
            fox.switch(pace); // He keeps his stride.
        } else {
            fox.play(pace);
            this.#settingOff = true;
        }
    }

    #moveFox(milliseconds, { direction, run }) {
        if (this.#jumping) this.x += direction * (run ? RUN_SPEED : WALK_SPEED) * milliseconds / 1000;
        const events = this.fox.advance(milliseconds), moved = events.move({ flipX: this.left }).x;
        this.x += moved;
        // The foot that he sets off from was on the ground already.
        for (const { name, step } of events)
            if (name === "foot" && !(this.#settingOff && step === 0)) this.feet++;
        if (moved) this.#settingOff = false;
    }

    /** How far to the right of the fox a thing's nearest repeat is. */
    #offset(x) {
        return modulo(x - this.x + LAP / 2, LAP) - LAP / 2;
    }
}
