// A fox on an endless path. The camera follows him, and the scenery repeats every LAP pixels.

export const HEIGHT = 112;
const LAP = 480, TILE = 16, GROUND = HEIGHT - 24;
const [GRASS, DIRT, LEDGE, BUSH, FLOWER] = [1, 3, 4, 7, 8]; // drawings of scene.flick
const PLANTS = [[32, BUSH], [112, FLOWER], [208, BUSH], [224, FLOWER], [368, FLOWER], [416, BUSH]];
const LEDGES = [64, 352], LEDGE_TOP = GROUND - 52;
const COIN_REACH = 10, COIN_RETURNS_BEYOND = 200;

const modulo = (value, length) => ((value % length) + length) % length;

export class World {
    x = 0;
    left = false;
    feet = 0;
    taken = 0;

    constructor(hero, scene) {
        this.scene = scene;
        this.fox = hero.player("idle");
        this.backdrop = scene.player("backdrop").sprite;
        this.bat = scene.player("flap");
        const onPath = [48, 68, 88, 168, 188, 208, 288, 308, 400, 420].map((x) => [x, GROUND - 12]);
        const onLedges = LEDGES.flatMap((x) => [8, 24, 40].map((by) => [x + by, LEDGE_TOP - 10]));
        this.coins = [...onPath, ...onLedges].map(([x, y]) => {
            const player = scene.player("spin");
            player.seek(x * 4);
            return { x, y, player };
        });
    }

    attack() {
        this.fox.play("attack");
    }

    /** `pace` is a clip: idle, walk or run. With `still`, only the fox moves. */
    advance(milliseconds, pace, still) {
        if (this.fox.clip === "idle") this.fox.play(pace);
        else if (this.fox.clip !== "attack") this.fox.switch(pace);

        const events = this.fox.advance(still && this.fox.clip === "idle" ? 0 : milliseconds);
        this.x += events.move({ flipX: this.left }).x;
        for (const event of events) if (event.name === "foot") this.feet++;

        this.bat.advance(still ? 0 : milliseconds);
        for (const coin of this.coins) {
            const spinning = coin.player.clip === "spin", distance = Math.abs(this.#offset(coin.x));
            coin.player.advance(still && spinning ? 0 : milliseconds);
            if (spinning && distance < COIN_REACH && coin.y > LEDGE_TOP) {
                coin.player.play("explode");
                this.taken++;
            } else if (distance > COIN_RETURNS_BEYOND) {
                coin.player.play("spin");
            }
        }
    }

    draw(context, width) {
        const middle = Math.round(width / 2);
        const put = (sprite, x, y) => sprite.draw(context, { x: middle + this.#offset(x), y });
        const repeat = (sprite, scrolled, y) => {
            const length = sprite.bounds().width;
            for (let x = -modulo(scrolled, length); x < width; x += length)
                sprite.draw(context, { x, y });
        };
        repeat(this.backdrop, this.x / 4, -62);
        repeat(this.scene.sprite(GRASS), this.x - middle, GROUND);
        repeat(this.scene.sprite(DIRT), this.x - middle, GROUND + TILE);
        for (const [x, plant] of PLANTS) put(this.scene.sprite(plant), x, GROUND - TILE);
        for (const x of LEDGES)
            for (const n of [0, 1, 2]) put(this.scene.sprite(LEDGE + n), x + n * TILE, LEDGE_TOP);
        for (const { x, y, player } of this.coins) if (!player.finished) put(player.sprite, x, y);
        put(this.bat.sprite, 10, 22);
        this.fox.sprite.draw(context, { x: middle, y: GROUND, flipX: this.left });
    }

    /** How far to the right of the fox a thing's nearest repeat is. */
    #offset(x) {
        return modulo(x - this.x + LAP / 2, LAP) - LAP / 2;
    }
}
