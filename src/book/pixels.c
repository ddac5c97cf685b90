#include "book/pixels.h"

#include "base/error.h"

#include <string.h>

static void reverse_axis(fk_view *view, ptrdiff_t *stride, int length) {
    view->origin += *stride * (length - 1);
    *stride = -*stride;
}

fk_view fk_drawing_view(const fk_book *book, const fk_drawing *drawing) {
    const fk_page *page = &book->pages.items[drawing->page];
    fk_view view = {.trimmed = fk_drawing_trimmed(drawing), .premultiplied = page->premultiplied};
    if (!page->pixels || !drawing->area.width)
        return view;

    ptrdiff_t pixel = 4, row = pixel * page->width;
    view.origin = page->pixels + drawing->area.y * row + drawing->area.x * pixel;
    view.right = drawing->turn ? row : pixel;
    view.down = drawing->turn ? pixel : row;
    if ((drawing->turn == FK_TURN_ANTICLOCKWISE) != ((drawing->mirror & FK_FLIP_X) != 0))
        reverse_axis(&view, &view.right, view.trimmed.width);
    if ((drawing->turn == FK_TURN_CLOCKWISE) != ((drawing->mirror & FK_FLIP_Y) != 0))
        reverse_axis(&view, &view.down, view.trimmed.height);
    return view;
}

bool fk_page_require_pixels(const fk_book *book, int page, fk_error *error) {
    return book->pages.items[page].pixels ||
           fk_fail(error, FK_ERROR_INVALID, "page %d was given without its pixels", page);
}

void fk_unpremultiply(uint8_t *rgba, size_t count) {
    for (; count; count--, rgba += 4) {
        int alpha = rgba[3];
        for (int channel = 0; channel < 3 && alpha; channel++)
            rgba[channel] = (uint8_t)FK_MIN((rgba[channel] * 255 + alpha / 2) / alpha, 255);
    }
}

bool fk_page_read(const fk_book *book, int page, uint8_t *rgba, fk_error *error) {
    const fk_page *found = fk_page_get(book, page);
    if (!found)
        return fk_fail(error, FK_ERROR_INVALID, "there is no page %d", page);
    if (!fk_page_require_pixels(book, page, error))
        return false;
    size_t count = (size_t)found->width * (size_t)found->height;
    memcpy(rgba, found->pixels, count * 4);
    if (found->premultiplied)
        fk_unpremultiply(rgba, count);
    return true;
}

static void read_row(const fk_view *view, int y, uint8_t *out) {
    size_t count = (size_t)view->trimmed.width;
    if (view->right == 4)
        memcpy(out, fk_view_pixel(view, 0, y), count * 4);
    else
        for (size_t x = 0; x < count; x++)
            memcpy(out + x * 4, fk_view_pixel(view, (int)x, y), 4);
    if (view->premultiplied)
        fk_unpremultiply(out, count);
}

bool fk_drawing_read(const fk_book *book, int drawing, uint8_t *rgba, fk_error *error) {
    const fk_drawing *found = fk_drawing_get(book, drawing);
    if (!found)
        return fk_fail(error, FK_ERROR_INVALID, "there is no drawing %d", drawing);
    if (!fk_page_require_pixels(book, found->page, error))
        return false;
    fk_view view = fk_drawing_view(book, found);
    size_t row = (size_t)found->width * 4;
    memset(rgba, 0, row * (size_t)found->height);
    uint8_t *corner = rgba + (size_t)view.trimmed.y * row + (size_t)view.trimmed.x * 4;
    for (int y = 0; y < view.trimmed.height; y++)
        read_row(&view, y, corner + (size_t)y * row);
    return true;
}
