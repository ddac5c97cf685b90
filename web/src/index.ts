/** Frame animation for the web. Where there is a DOM, importing this defines <flick-book>. */
import { supplyCore } from "./core.js";
import { FlickBookElement } from "./element.js";

export { Attack, type Hit, type Target } from "./attack.js";
export { Batch, type Mesh, type Run } from "./batch.js";
export type { Book, Clip, Input, Slot } from "./book.js";
export { type Context, fitCanvas } from "./canvas.js";
export { everyFrame } from "./clock.js";
export type { Colour } from "./colour.js";
export { FlickBookElement, type FlickBookEventMap } from "./element.js";
export type { Events, PlayerEvent } from "./events.js";
export { load, type LoadOptions, unload } from "./load.js";
export type { Facing, Outfit, Place, Point, Rect } from "./place.js";
export type { Actor, Player } from "./player.js";
export type { Row, Sheet } from "./sheet.js";
export type { Picture, Sprite } from "./sprite.js";
export type { Values } from "./values.js";

// This comes last so that it ends the bundle. In the middle of the code, it gzips to 2 KB more.
import packed from "flickbook.wasm.gz";

supplyCore(packed);
if (typeof customElements !== "undefined" && !customElements.get("flick-book"))
    customElements.define("flick-book", FlickBookElement);
