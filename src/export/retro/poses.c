/* Reading the drawings that the clips show, each once. */
#include "draw/transform.h"
#include "export/retro/port.h"

#include <math.h>
#include <string.h>

int fk_pose_pixel(const fk_pose *pose, fk_area area, fk_flip flip, int x, int y) {
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return 0;
    x = area.x + (flip & FK_FLIP_X ? area.width - 1 - x : x);
    y = area.y + (flip & FK_FLIP_Y ? area.height - 1 - y : y);
    return x < pose->width && y < pose->height ? pose->pixels[y * pose->width + x] : 0;
}

fk_area fk_pose_place(const fk_pose *pose, fk_area area) {
    area.x = pose->left + (pose->flip & FK_FLIP_X ? pose->width - area.width - area.x : area.x);
    area.y = pose->top + (pose->flip & FK_FLIP_Y ? pose->height - area.height - area.y : area.y);
    return area;
}

fk_colour_set fk_pose_colours(const fk_pose *pose, fk_area area) {
    fk_colour_set set = 0;
    for (int i = 0; i < area.width * area.height; i++)
        set |= 1U << fk_pose_pixel(pose, area, FK_FLIP_NONE, i % area.width, i / area.width);
    return set & ~1U;
}

bool fk_pose_first_ink(const fk_pose *pose, fk_area area, int *x, int *y) {
    for (int i = 0; i < area.width * area.height; i++) {
        if (fk_pose_pixel(pose, area, FK_FLIP_NONE, i % area.width, i / area.width)) {
            *x = area.x + i % area.width;
            *y = area.y + i / area.width;
            return true;
        }
    }
    return false;
}

static fk_area find_ink(const fk_pose *pose) {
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

/* As the renderer has it, an edge through a pixel's centre takes that pixel. */
static int edge_from(float pivot, int size, bool flipped) {
    return (int)ceil((flipped ? (double)pivot - size : -(double)pivot) - 0.5);
}

static fk_pose pose_without_pixels(const fk_book *book, int clip, const fk_step *step) {
    const fk_drawing *drawing = fk_drawing_get(book, step->drawing);
    fk_vec2 pivot = fk_anchor_pivot(drawing, step->flip);
    return (fk_pose){.drawing = step->drawing,
                     .clip = clip,
                     .flip = step->flip,
                     .width = drawing->width,
                     .height = drawing->height,
                     .left = edge_from(pivot.x, drawing->width, step->flip & FK_FLIP_X),
                     .top = edge_from(pivot.y, drawing->height, step->flip & FK_FLIP_Y)};
}

static bool check_size(const fk_port *port, const fk_pose *pose) {
    const fk_machine_facts *machine = port->machine;
    bool wide = pose->width > machine->width;
    return (!wide && pose->height <= machine->height) ||
           fk_port_refuse(port, FK_ERROR_LIMIT, pose->drawing, wide ? machine->width : 0,
                          wide ? 0 : machine->height,
                          "at %dx%d it is too large for the %s's screen of %dx%d", pose->width,
                          pose->height, machine->name, machine->width, machine->height);
}

/* Numbers the colours in place, so that the first quarter of `pixels` is left holding them. */
static bool read_pixels(fk_port *port, fk_pose *pose) {
    if (!fk_drawing_read(port->book, pose->drawing, pose->pixels, port->arena.error))
        return false;
    for (int i = 0; i < pose->width * pose->height; i++) {
        int colour = fk_port_colour(port, &pose->pixels[i * 4], pose->drawing, i % pose->width,
                                    i / pose->width);
        if (colour == FK_NONE)
            return false;
        pose->pixels[i] = (uint8_t)colour;
    }
    return true;
}

static int find_or_add(fk_port *port, fk_pose pose) {
    size_t size = (size_t)pose.width * (size_t)pose.height;
    for (int i = 0; i < port->poses.count; i++) {
        const fk_pose *old = &port->poses.items[i];
        if (old->width != pose.width || old->height != pose.height ||
            memcmp(old->pixels, pose.pixels, size) != 0)
            continue;
        if (old->flip == pose.flip && old->left == pose.left && old->top == pose.top)
            return i;
        pose.mirrors |= old->flip != pose.flip;
    }
    pose.ink = find_ink(&pose);
    if (port->poses.count == FK_MOST_POSES) {
        fk_port_refuse(
            port, FK_ERROR_LIMIT, pose.drawing, pose.ink.x, pose.ink.y,
            "over budget: the tables number %d different drawings, flipped ones included",
            FK_MOST_POSES);
        return FK_NONE;
    }
    pose.pixels = fk_arena_copy(&port->arena, pose.pixels, size, 1);
    return pose.pixels && FK_PUSH(&port->arena, &port->poses, pose) ? port->poses.count - 1
                                                                    : FK_NONE;
}

int fk_port_pose(fk_port *port, int clip, const fk_step *step) {
    uint8_t *known = &port->pose_numbers[step->drawing * 4 + (int)step->flip];
    if (*known)
        return *known - 1;
    fk_pose pose = pose_without_pixels(port->book, clip, step);
    if (!check_size(port, &pose))
        return FK_NONE;
    pose.pixels = fk_allocate(&port->arena.allocator, (size_t)pose.width * (size_t)pose.height, 4,
                              port->arena.error);
    int number = pose.pixels && read_pixels(port, &pose) ? find_or_add(port, pose) : FK_NONE;
    fk_release(&port->arena.allocator, pose.pixels);
    if (number != FK_NONE)
        port->poses.items[number].drawing_count++;
    *known = (uint8_t)(number + 1);
    return number;
}
