/* The text of a starting .flick. */
#include "tool/init.h"

#include <string.h>

static void put_word(FILE *out, const char *before, const char *word) {
    const char *quote = !*word || strpbrk(word, " \t#\",") ? "\"" : "";
    fprintf(out, "%s%s", before, quote);
    for (; *word; word++) {
        if (*word == '"')
            fputc('"', out);
        fputc(*word, out);
    }
    fputs(quote, out);
}

static void put_key(FILE *out, fk_colour key) {
    fprintf(out, "key #%02x%02x%02x", key.r, key.g, key.b);
}

static void put_source(FILE *out, const cli_sheet *art) {
    const fk_source_options *options = &art->options;
    fk_grid grid = art->page->grid;
    put_word(out, "source ", art->name);
    if (grid.cell_width)
        fprintf(out, " cell %dx%d", grid.cell_width, grid.cell_height);
    if (grid.margin)
        fprintf(out, " margin %d", grid.margin);
    if (grid.spacing)
        fprintf(out, " spacing %d", grid.spacing);
    if (options->keyed) {
        fputc(' ', out);
        put_key(out, options->key);
    }
    if (options->keyed && options->tolerance)
        fprintf(out, " tolerance %d", options->tolerance);
    if (options->pivot_kind == FK_PIVOT_AT)
        fprintf(out, " pivot %.9g %.9g", options->pivot.x, options->pivot.y);
    else if (options->pivot_kind != FK_PIVOT_OWN)
        fputs(options->pivot_kind == FK_PIVOT_CENTRE ? " pivot centre" : " pivot bottom", out);
    if (options->prefix)
        put_word(out, " prefix ", options->prefix);
    for (int i = 0; i < options->layer_count; i++)
        put_word(out, i ? " " : " layers ", options->layers[i]);
    fputc('\n', out);
}

static void put_advice(FILE *out, const cli_sheet *art) {
    if (art->suggests_key) {
        fputs("# To make the colour of the border clear, add:  ", out);
        put_key(out, art->options.key);
        fputc('\n', out);
    }
    if (art->options.pivot_kind == FK_PIVOT_OWN)
        fputs("# To place and flip the drawings by their feet, add:  pivot bottom\n", out);
}

static void put_cuts(FILE *out, const cli_sheet *art) {
    fputs("\n# There is no grid, so each frame is cut by its x, y, width and height.\n", out);
    for (int i = 0; i < fk_drawing_count(art->book); i++) {
        fk_area area = fk_drawing_get(art->book, i)->area;
        fprintf(out, "cut %d %d %d %d  # %d\n", area.x, area.y, area.width, area.height, i);
    }
}

/* Ends a clip's line. */
static void put_time(FILE *out, const fk_source_options *options) {
    fk_time hold = options->hold;
    if (!hold)
        fputs("  fps 10\n", out);
    else if (options->in_ticks)
        fprintf(out, "  hold %.15gt\n", (double)hold * 60 / FK_SECOND);
    else if (hold % FK_MILLISECOND && FK_SECOND % hold == 0)
        fprintf(out, "  fps %d\n", (int)(FK_SECOND / hold));
    else
        fprintf(out, "  hold %.15gms\n", (double)hold * 1000 / FK_SECOND);
}

static bool is_empty(const fk_page *page, fk_area area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (cli_pixel(page, x, y)[3])
                return false;
    return true;
}

/* Drawings are in reading order, so a row lasts while they go rightwards, side by side. */
static int end_of_row(const fk_book *book, int first) {
    int end = first + 1;
    for (; end < fk_drawing_count(book); end++) {
        fk_area a = fk_drawing_get(book, end - 1)->area, b = fk_drawing_get(book, end)->area;
        if (b.x <= a.x || b.y >= a.y + a.height)
            break;
    }
    return end;
}

static void put_rows(FILE *out, const cli_sheet *art) {
    for (int row = 0, first = 0, end; first < fk_drawing_count(art->book); row++, first = end) {
        end = end_of_row(art->book, first);
        int last = end - 1;
        while (last >= first && is_empty(art->page, fk_drawing_get(art->book, last)->area))
            last--;
        if (last < first && (row || end < fk_drawing_count(art->book)))
            continue;
        if (art->page->grid.cell_width)
            fprintf(out, "clip row%d  row %d", row, row);
        else if (last > first)
            fprintf(out, "clip row%d  frames %d-%d", row, first, last);
        else
            fprintf(out, "clip row%d  frames %d", row, first);
        put_time(out, &art->options);
    }
}

void cli_sheet_write(FILE *out, const cli_sheet *art) {
    bool has_grid = art->page->grid.cell_width > 0;
    int count = fk_drawing_count(art->book);
    fputs("# Animation for the sheet below. `flickbook view` plays this file as you edit it.\n",
          out);
    put_source(out, art);
    put_advice(out, art);
    if (!has_grid && count > 1)
        put_cuts(out, art);
    fputs("\n# Rename the clips. They loop, and can also take, for example:\n"
          "#   frames 0-2 1   hold 120ms   pingpong   once   then idle   flip x\n",
          out);
    if (count == 1 || (has_grid && end_of_row(art->book, 0) == 1)) {
        fputs("clip all", out); /* a single column is one animation, not a still for each row */
        put_time(out, &art->options);
    } else {
        put_rows(out, art);
    }
}
