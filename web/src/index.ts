/** Frame animation for the web. Where there is a DOM, importing this defines <flick-book>. */
import { FlickBookElement } from "./element.js";

export type { Book, Clip, Input } from "./book.js";
export { type Context, fitCanvas } from "./canvas.js";
export { everyFrame } from "./clock.js";
export { FlickBookElement, type FlickBookEventMap } from "./element.js";
export type { Events, PlayerEvent } from "./events.js";
export { load, unload } from "./load.js";
export type { Place, Point, Rect } from "./place.js";
export type { Actor, Player } from "./player.js";
export type { Row, Sheet } from "./sheet.js";
export type { Sprite } from "./sprite.js";

if (typeof customElements !== "undefined" && !customElements.get("flick-book"))
    customElements.define("flick-book", FlickBookElement);
