/** Drawing on a 2D canvas. */
import type { Place, Point } from "./place.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A transform, in the order of the arguments of a context's `setTransform`. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/**
 * Gives a canvas one pixel for each of the screen's, and returns its context, cleared and scaled so
 * that the canvas is `width` by `height` units. Call it before each frame, since zooming and moving
 * to another screen change the density. A unit is `scale` CSS pixels.
 */
export function fitCanvas(
    canvas: HTMLCanvasElement, width: number, height: number, scale = 1,
): CanvasRenderingContext2D {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the canvas already has a context that is not 2D");
    const density = scale * devicePixelRatio;
    const across = Math.round(width * density), down = Math.round(height * density);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    canvas.style.width = `${across / devicePixelRatio}px`;
    canvas.style.height = `${down / devicePixelRatio}px`;
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    context.scale(across / width, down / height);
    return context;
}

/** A pixel belongs to a picture if its centre does, as in the software renderer. */
function snap({ x, y }: Point): Point {
    return { x: Math.ceil(x - 0.5), y: Math.ceil(y - 0.5) };
}

/** @internal Where a picture's top left corner goes, and the two corners next to that one. */
export type Corners = [origin: Point, right: Point, down: Point];

/** @internal */
export function matrixOf({ width, height }: ImageBitmap, [origin, right, down]: Corners): Matrix {
    return [
        (right.x - origin.x) / width, (right.y - origin.y) / width,
        (down.x - origin.x) / height, (down.y - origin.y) / height, origin.x, origin.y,
    ];
}

/** @internal */
export function paint(
    context: Context, picture: ImageBitmap, corners: Corners,
    { alpha = 1, smooth = false, blend }: Place,
): void {
    const { a, b, c, d, e, f } = context.getTransform();
    let [origin, right, down] = corners.map(({ x, y }) => (
        { x: a * x + c * y + e, y: b * x + d * y + f }
    )) as typeof corners;
    if (!(alpha > 0) || !Number.isFinite(origin.x + origin.y + right.x + right.y + down.x + down.y))
        return; // a canvas would ignore such values, and draw with its old ones

    // An edge between pixels would be blurred, and would leave a seam between tiles.
    const upright = (right.y === origin.y && down.x === origin.x)
        || (right.x === origin.x && down.y === origin.y);
    if (upright && !smooth) [origin, right, down] = [snap(origin), snap(right), snap(down)];

    context.save();
    context.setTransform(...matrixOf(picture, [origin, right, down]));
    if (blend === "add") context.globalCompositeOperation = "lighter";
    context.globalAlpha *= Math.min(alpha, 1);
    context.imageSmoothingEnabled = smooth;
    context.drawImage(picture, 0, 0);
    context.restore();
}
