/** Turning sprites into textured triangles, for WebGL or WebGPU. */
import type { Book } from "./book.js";
import { type Address, c, memory, orOutOfMemory, result } from "./core.js";
import { type Place, writeBatchPlace } from "./place.js";
import type { Player } from "./player.js";
import type { Sprite } from "./sprite.js";

/** Neighbouring quads that one draw call can draw. */
export interface Run {
    /** The page, with premultiplied alpha. It is always the same object, so key textures by it. */
    image: ImageBitmap;
    blend: "over" | "add";
    /** Only a flash sets this. Each texel is then drawn as white, with its own alpha. */
    silhouette: boolean;
    firstIndex: number;
    indexCount: number;
}

/** The batch owns it, and its arrays are views of the core's memory. Upload them at once. */
export interface Mesh {
    /** Each has 20 bytes: x and y as floats, a straight RGBA tint as bytes, and u and v as floats. */
    vertices: Uint8Array<ArrayBuffer>;
    /** There are six for each quad. A flip reverses the winding, so leave culling off. */
    indices: Uint32Array<ArrayBuffer>;
    runs: Run[];
}

const ORDERS = ["added", "depth", "page"];
const QUAD_BYTES = 80, QUAD_INDICES = 6;

const collected = new FinalizationRegistry<Address>((batch) => c.fk_batch_free(batch));

/**
 * In each frame, clear it, add the sprites, take the mesh, and make one draw call for each run. It
 * keeps its memory, and allocates nothing for a sprite once it has seen its busiest frame.
 */
export class Batch {
    /** It is made with the first sprite, since the core starts with the first book. */
    #address: Address = 0;
    readonly #books = new Map<Address, Book>();
    readonly #mesh: Mesh = { vertices: new Uint8Array(), indices: new Uint32Array(), runs: [] };

    clear(): void {
        if (this.#address) c.fk_batch_clear(this.#address);
        this.#books.clear();
    }

    /** Adds a sprite, or the one that a player shows, with all that it wears. */
    add(shown: Sprite | Player, place: Place): void {
        if (!this.#address)
            collected.register(this, this.#address = orOutOfMemory(c.fk_batch_create(0, 0)));
        const { book } = shown;
        shown.putSprite();
        c.fk_web_batch_add(this.#address, writeBatchPlace(book, place));
        this.#books.set(book.whole.address, book.whole);
    }

    /** Sprites that tie stay in the order in which they were added. `page` gives the fewest runs. */
    mesh(order: "added" | "depth" | "page" = "added"): Readonly<Mesh> {
        const mesh = this.#mesh, number = ORDERS.indexOf(order);
        if (number < 0) throw new RangeError(`the order must be one of ${ORDERS.join(", ")}`);
        if (!this.#address) return mesh;
        orOutOfMemory(c.fk_web_mesh(this.#address, number));
        const { buffer } = memory();
        const vertices = result(0), indices = result(1), quads = result(2), runs = result(3);
        // Growing the memory empties the views, so then they are made again too.
        if (mesh.vertices.byteOffset !== vertices || mesh.vertices.length !== quads * QUAD_BYTES)
            mesh.vertices = new Uint8Array(buffer, vertices, quads * QUAD_BYTES);
        if (mesh.indices.byteOffset !== indices || mesh.indices.length !== quads * QUAD_INDICES)
            mesh.indices = new Uint32Array(buffer, indices, quads * QUAD_INDICES);
        for (let index = 0; index < runs; index++) this.#readRun(index);
        mesh.runs.length = runs;
        return mesh;
    }

    #readRun(index: number): void {
        c.fk_web_run(index);
        const image = this.#books.get(result(0))?.pages[result(1)];
        if (!image) throw new Error(`page ${result(1)} has no pixels to draw`);
        const run = this.#mesh.runs[index] ??= {} as Run;
        run.image = image;
        run.blend = result(2) ? "add" : "over";
        run.firstIndex = result(3) * QUAD_INDICES;
        run.indexCount = result(4) * QUAD_INDICES;
        run.silhouette = result(5) === 1;
    }
}
