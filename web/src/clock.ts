/** A longer wait for a frame is a sleep that nothing announced, as when a laptop is shut. */
const LONGEST_FRAME = 1000;

/**
 * Calls `frame` before each repaint, with the milliseconds since the last one, until the function
 * that it returns is called. Time spent hidden or asleep is not counted: the next frame gets 0.
 */
export function everyFrame(frame: (milliseconds: number) => void): () => void {
    let last = -Infinity;
    const forget = () => {
        last = -Infinity;
    };
    let request = requestAnimationFrame(function tick(now) {
        const passed = now - last;
        last = now;
        request = requestAnimationFrame(tick);
        frame(passed > LONGEST_FRAME ? 0 : passed);
    });
    document.addEventListener("visibilitychange", forget);
    return () => {
        cancelAnimationFrame(request);
        document.removeEventListener("visibilitychange", forget);
    };
}
