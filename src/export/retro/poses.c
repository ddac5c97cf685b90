/* Reads each drawing that the clips show as a pose with numbered colours. */
#include "draw/sprite.h"
#include "export/retro/retro.h"

#include <string.h>

/* Gives the number of a pixel's colour, or FK_NONE if it is refused. */
static int number_colour(fk_retro *retro, const uint8_t *rgba, int drawing, fk_retro_pixel at) {
    const fk_machine_info *machine = retro->machine;
    retro->pictures.has_clear |= !rgba[3];
    if (!rgba[3])
        return 0;
    if (rgba[3] != 255) {
        fk_retro_refuse(retro, FK_ERROR_INVALID, drawing, at,
                        "its alpha is %d, but on the %s a pixel is either transparent or opaque",
                        rgba[3], machine->name);
        return FK_NONE;
    }
    uint32_t rgb = fk_rgb_of(rgba);
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        if (retro->pictures.colours[i].rgb == rgb)
            return i;
    if (retro->pictures.colour_count == machine->colours->most) {
        fk_retro_refuse(retro, FK_ERROR_INVALID, drawing, at, "#%06x is one colour too many: %s%s",
                        (unsigned)rgb, machine->colours->rule, fk_retro_background_hint(retro));
        return FK_NONE;
    }
    retro->pictures.colours[++retro->pictures.colour_count] = (fk_art_colour){rgb, 0, drawing, at};
    return retro->pictures.colour_count;
}

int fk_pose_pixel(const fk_pose *pose, fk_area area, fk_flip flip, int x, int y) {
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return 0;
    x = area.x + (flip & FK_FLIP_X ? area.width - 1 - x : x);
    y = area.y + (flip & FK_FLIP_Y ? area.height - 1 - y : y);
    return fk_pose_at(pose, x, y);
}

fk_area fk_pose_place(const fk_pose *pose, fk_area area) {
    area.x = pose->left + (pose->flip & FK_FLIP_X ? pose->width - area.width - area.x : area.x);
    area.y = pose->top + (pose->flip & FK_FLIP_Y ? pose->height - area.height - area.y : area.y);
    return area;
}

fk_colour_set fk_pose_colours(const fk_pose *pose, fk_area area) {
    fk_colour_set set = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            set |= fk_colour_bit(fk_pose_at(pose, x, y));
    return set;
}

fk_retro_pixel fk_pose_first_solid(const fk_pose *pose, fk_area area) {
    for (int i = 0; i < area.width * area.height; i++)
        if (fk_pose_pixel(pose, area, FK_FLIP_NONE, i % area.width, i / area.width))
            return (fk_retro_pixel){area.x + i % area.width, area.y + i / area.width};
    return (fk_retro_pixel){area.x, area.y};
}

static fk_area find_bounds(const fk_pose *pose) {
    int left = pose->width, top = pose->height, right = 0, bottom = 0;
    for (int i = 0; i < pose->width * pose->height; i++) {
        if (pose->pixels[i]) {
            left = FK_MIN(left, i % pose->width);
            top = FK_MIN(top, i / pose->width);
            right = FK_MAX(right, i % pose->width + 1);
            bottom = i / pose->width + 1;
        }
    }
    return right ? (fk_area){left, top, right - left, bottom - top} : (fk_area){0};
}

static fk_pose pose_without_pixels(const fk_book *book, int clip, const fk_step *step) {
    const fk_drawing *drawing = fk_drawing_get(book, step->drawing);
    fk_area bounds = fk_drawing_pixel_bounds(step->anchor, step->flip);
    return (fk_pose){.drawing = step->drawing,
                     .clip = clip,
                     .flip = step->flip,
                     .width = drawing->width,
                     .height = drawing->height,
                     .left = bounds.x,
                     .top = bounds.y};
}

static bool check_size(const fk_retro *retro, const fk_pose *pose) {
    const fk_machine_info *machine = retro->machine;
    bool wide = pose->width > machine->width;
    fk_retro_pixel outside = {wide ? machine->width : 0, wide ? 0 : machine->height};
    return (!wide && pose->height <= machine->height) ||
           fk_retro_refuse(retro, FK_ERROR_LIMIT, pose->drawing, outside,
                           "at %dx%d it is too large for the %s's screen of %dx%d", pose->width,
                           pose->height, machine->name, machine->width, machine->height);
}

/* Numbers the colours in place, so that the first quarter of `pixels` is left holding them. */
static bool read_pixels(fk_retro *retro, fk_pose *pose) {
    if (!fk_drawing_read(retro->book, pose->drawing, pose->pixels, retro->arena.error))
        return false;
    for (int i = 0; i < pose->width * pose->height; i++) {
        fk_retro_pixel at = {i % pose->width, i / pose->width};
        int colour = number_colour(retro, &pose->pixels[i * 4], pose->drawing, at);
        if (colour == FK_NONE)
            return false;
        pose->pixels[i] = (uint8_t)colour;
    }
    return true;
}

static int find_or_add(fk_retro *retro, fk_pose pose) {
    size_t size = (size_t)pose.width * (size_t)pose.height;
    for (int i = 0; i < retro->poses.count; i++) {
        const fk_pose *old = &retro->poses.items[i];
        if (old->width != pose.width || old->height != pose.height ||
            memcmp(old->pixels, pose.pixels, size) != 0)
            continue;
        if (old->flip == pose.flip && old->left == pose.left && old->top == pose.top)
            return i;
        pose.mirrors |= old->flip != pose.flip;
    }
    pose.bounds = find_bounds(&pose);
    if (retro->poses.count == FK_MOST_POSES) {
        fk_retro_refuse(
            retro, FK_ERROR_LIMIT, pose.drawing, (fk_retro_pixel){pose.bounds.x, pose.bounds.y},
            "over budget: the tables number %d different drawings, flipped ones included",
            FK_MOST_POSES);
        return FK_NONE;
    }
    pose.pixels = fk_arena_copy(&retro->arena, pose.pixels, size, 1);
    return pose.pixels && FK_PUSH(&retro->arena, &retro->poses, pose) ? retro->poses.count - 1
                                                                      : FK_NONE;
}

int fk_retro_pose(fk_retro *retro, int clip, const fk_step *step) {
    uint8_t *known = &retro->pose_numbers[step->drawing * 4 + (int)step->flip];
    fk_pose pose = pose_without_pixels(retro->book, clip, step);
    const fk_pose *old = *known ? &retro->poses.items[*known - 1] : NULL;
    if (old && old->left == pose.left && old->top == pose.top) /* A step may have its own pivot. */
        return *known - 1;
    if (!check_size(retro, &pose))
        return FK_NONE;
    pose.pixels = fk_allocate(&retro->arena.allocator, (size_t)pose.width * (size_t)pose.height, 4,
                              retro->arena.error);
    int number = pose.pixels && read_pixels(retro, &pose) ? find_or_add(retro, pose) : FK_NONE;
    fk_release(&retro->arena.allocator, pose.pixels);
    if (number != FK_NONE)
        retro->poses.items[number].drawing_count++;
    *known = (uint8_t)(number + 1);
    return number;
}
