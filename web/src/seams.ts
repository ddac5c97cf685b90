/** Noticing that a sheet's cells cut through its figures. */

/** How a sheet is cut along one axis, in pixels. */
interface Cuts {
    cell: number;
    margin: number;
    spacing: number;
}

/** These are shares of the ink that the average line across the sheet would cut. */
const CUTS_FIGURES = 1 / 4, CUTS_NOTHING = 1 / 50;
const SMALLEST_CELL = 8, FEWEST_CELLS = 3;

const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** For the line before each column, and before each row, how many pixels have ink on both sides. */
function inkOnLines({ data, width, height }: ImageData): [columns: number[], rows: number[]] {
    const columns = Array<number>(width).fill(0), rows = Array<number>(height).fill(0);
    for (let y = 0, alpha = 3; y < height; y++) {
        for (let x = 0; x < width; x++, alpha += 4) {
            if (!data[alpha]) continue;
            if (x && data[alpha - 4]) columns[x] = (columns[x] ?? 0) + 1;
            if (y && data[alpha - 4 * width]) rows[y] = (rows[y] ?? 0) + 1;
        }
    }
    return [columns, rows];
}

/** Tiles meet at their edges too, so cuts are blamed only if another size fits and cuts nothing. */
function betterCell(lines: number[], { cell, margin, spacing }: Cuts): number | undefined {
    const usual = mean(lines), room = lines.length - 2 * margin + spacing;
    const inkCut = (size: number) => mean(lines.filter((_, at) => (
        at > margin && (at - margin) % (size + spacing) === 0
    )));
    if (!(inkCut(cell) > usual * CUTS_FIGURES)) return undefined;
    for (let size = SMALLEST_CELL; (size + spacing) * FEWEST_CELLS <= room; size++)
        if (room % (size + spacing) === 0 && inkCut(size) <= usual * CUTS_NOTHING) return size;
    return undefined;
}

/** @internal These words mark the warning. */
export const CUTS_THROUGH = "cuts through the figures";

/** @internal */
export function seamWarning(
    pixels: ImageData, { width, height, margin, spacing }: Record<"width" | "height" | "margin" | "spacing", number>,
): string | undefined {
    const [columns, rows] = inkOnLines(pixels);
    const across = betterCell(columns, { cell: width, margin, spacing });
    const down = betterCell(rows, { cell: height, margin, spacing });
    const advice = [across && `a width of ${across}`, down && `a height of ${down}`].filter(Boolean).join(" and ");
    return advice ? `a cell of ${width}x${height} ${CUTS_THROUGH}; try ${advice}` : undefined;
}
