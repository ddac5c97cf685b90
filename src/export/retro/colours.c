/* Gives the art's colours their numbers on the machine, by the master palette that it was drawn
 * with. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

#include <limits.h>

/* A colour this near to a palette's, as a distance, may be that colour after some rounding. */
enum { NEAR = 16 };

enum { FIRST_WHITE = 0x20, LAST_WHITE = 0x30 };

static int channel_gap(uint32_t a, uint32_t b, int shift) {
    return (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
}

/* This measures as a television does: brightness, and two colour differences that count about
 * double. These palettes are muted, and plain RGB trades hue for brightness: it makes pure red a
 * C64's orange. Only equal colours are 0 apart. */
int fk_colour_distance(uint32_t a, uint32_t b) {
    int64_t red = channel_gap(a, b, 16), green = channel_gap(a, b, 8), blue = channel_gap(a, b, 0);
    int64_t y = 299 * red + 587 * green + 114 * blue; /* these three in thousandths */
    int64_t u = 1000 * blue - y, v = 1000 * red - y;
    return (int)((y * y + u * u * 5 / 8 + v * v) / 1000000) + (a != b);
}

/* Where the NES's two whites look the same, $30 is the one that programmers expect. */
int fk_nearest_colour(const fk_machine_colours *machine, const uint32_t *master, uint32_t rgb,
                      int first, int end) {
    int nearest = first, least = INT_MAX;
    for (int i = first; i < end; i++) {
        int distance = fk_colour_distance(rgb, master[i]);
        bool wins_tie = distance == least && i == LAST_WHITE && nearest == FIRST_WHITE;
        if (!(machine->unused >> i & 1) && (distance < least || wins_tie)) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static int nearest_in(const fk_retro *retro, const uint32_t *master, uint32_t rgb) {
    return fk_nearest_colour(retro->machine->colours, master, rgb, 0,
                             retro->machine->colours->count);
}

static int misfit_of_colour(const fk_retro *retro, const uint32_t *master, uint32_t rgb) {
    int distance = fk_colour_distance(rgb, master[nearest_in(retro, master, rgb)]);
    return FK_MIN(distance, NEAR);
}

static int misfit(const fk_retro *retro, const uint32_t *master) {
    const fk_pictures *pictures = &retro->pictures;
    int sum = 0;
    for (int i = 1; i <= pictures->colour_count; i++) {
        sum += misfit_of_colour(retro, master, pictures->colours[i].rgb);
        for (int j = 0; j < pictures->recolourings.count; j++)
            if (pictures->recolourings.items[j].rgb[i] != pictures->colours[i].rgb)
                sum += misfit_of_colour(retro, master, pictures->recolourings.items[j].rgb[i]);
    }
    return sum;
}

/* Another palette must explain half of what the usual one does not. So art that was drawn with none
 * of them is not swayed by a colour that matches by chance. */
static fk_master_palette recognise_master(const fk_retro *retro) {
    const fk_machine_colours *machine = retro->machine->colours;
    int best = 0, least = misfit(retro, machine->masters[0].colours);
    least = least ? least / 2 + 1 : 0;
    for (int i = 1; i < machine->master_count; i++) {
        int own = misfit(retro, machine->masters[i].colours);
        best = own < least ? i : best;
        least = FK_MIN(own, least);
    }
    return machine->masters[best];
}

static int first_alike(const fk_retro *retro, int colour) {
    return fk_lowest_bit(fk_retro_colours_shown_by(retro, retro->pictures.colours[colour].shown));
}

/* The machine tells sprites apart only by number, so two colours with one number cannot part. */
static void match_recolouring(const fk_retro *retro, fk_recolouring *change) {
    const fk_pictures *pictures = &retro->pictures;
    for (int i = 1; i <= pictures->colour_count; i++)
        change->shown[i] = (uint8_t)nearest_in(retro, pictures->master.colours,
                                               change->rgb[first_alike(retro, i)]);
}

bool fk_retro_match_colours(fk_retro *retro) {
    fk_pictures *pictures = &retro->pictures;
    if (!fk_retro_find_recolourings(retro))
        return false;
    if (!retro->options.master_palette)
        pictures->master = recognise_master(retro);
    else if (!fk_retro_read_master(retro, retro->options.master_palette))
        return false;
    for (int i = 1; i <= pictures->colour_count; i++)
        pictures->colours[i].shown =
            nearest_in(retro, pictures->master.colours, pictures->colours[i].rgb);
    for (int i = 0; i < pictures->recolourings.count; i++)
        match_recolouring(retro, &pictures->recolourings.items[i]);
    return true;
}

/* The NES has several blacks and two whites, which a master palette may show a shade apart. */
bool fk_retro_look_alike(const fk_retro *retro, int a, int b) {
    const uint32_t *usual = retro->machine->colours->masters->colours;
    return usual[a] == usual[b];
}

fk_colour_set fk_retro_colours_shown_by(const fk_retro *retro, int number) {
    fk_colour_set set = 0;
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        if (fk_retro_look_alike(retro, retro->pictures.colours[i].shown, number))
            set |= fk_colour_bit(i);
    return set;
}

void fk_retro_merge_colours(fk_retro *retro) {
    uint8_t first[1 + FK_MOST_ART_COLOURS] = {0};
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        first[i] = (uint8_t)first_alike(retro, i);
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < pose->width * pose->height; i++)
            pose->pixels[i] = first[pose->pixels[i]];
}

const char *fk_retro_background_hint(const fk_retro *retro) {
    return retro->pictures.has_clear
               ? ""
               : "; if one colour is a background, make it transparent with `key`";
}

int fk_retro_spare_colour(const fk_retro *retro, const uint8_t *choices, int count) {
    int choice = 0;
    while (choice < count - 1 && fk_retro_colours_shown_by(retro, choices[choice]))
        choice++;
    return choices[choice];
}

void fk_retro_warn_of_colours(const fk_retro *retro) {
    const fk_art_colour *colours = retro->pictures.colours;
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        if (first_alike(retro, i) != i)
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "#%06x and #%06x are nearest to the same colour of the %s",
                    (unsigned)colours[first_alike(retro, i)].rgb, (unsigned)colours[i].rgb,
                    retro->machine->name);
    if (retro->pictures.overlaid_poses && !retro->pictures.has_clear)
        fk_warn(&retro->options, FK_WARNING_MISTAKE,
                "sprites are overlaid, and no pixel is transparent%s",
                fk_retro_background_hint(retro));
}
