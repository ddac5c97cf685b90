#include "codecs/palette.h"

#include <limits.h>
#include <string.h>

/* Finds where the colour is, or would go. */
static size_t slot_of(const fk_palette *palette, fk_rgba colour) {
    size_t slot = fk_rgba_hash(colour, FK_PALETTE_SLOT_BITS);
    while (palette->slots[slot] && palette->colours[palette->slots[slot] - 1] != colour)
        slot = (slot + 1) % (1 << FK_PALETTE_SLOT_BITS);
    return slot;
}

int fk_palette_find(const fk_palette *palette, fk_rgba colour) {
    return palette->slots[slot_of(palette, colour)] - 1;
}

int fk_palette_add(fk_palette *palette, fk_rgba colour) {
    uint16_t *slot = &palette->slots[slot_of(palette, colour)];
    if (!*slot && palette->count < FK_PALETTE_SIZE) {
        palette->colours[palette->count++] = colour;
        *slot = (uint16_t)palette->count;
    }
    return *slot - 1;
}

bool fk_palette_gather(fk_palette *palette, const uint8_t *rgba, size_t count) {
    fk_rgba last = 0;
    for (size_t i = 0; i < count; i++) {
        fk_rgba colour = fk_rgba_at(rgba + i * 4);
        if ((!i || colour != last) && fk_palette_add(palette, colour) == FK_NONE)
            return false;
        last = colour;
    }
    return true;
}

int fk_palette_bits(int count) {
    int bits = 1;
    while (1 << bits < count)
        bits++;
    return bits;
}

/* The quantiser splits the colours into groups, always cutting the group with the greatest squared
 * error across its widest channel. A few rounds of k-means then settle the groups' means. */

enum { MAX_SAMPLES = 1 << 15, HASH_BITS = 16, HASH_SIZE = 1 << HASH_BITS, ROUNDS = 4 };

typedef struct pixel_sum {
    uint64_t weight, sums[3];
} pixel_sum;

typedef struct sample {
    fk_rgba key; /* the bits that its pixels share */
    pixel_sum pixels;
} sample;

/* A group is a range of the samples. */
typedef struct group {
    int first, end;
    fk_rgba mean;
    int widest;
    uint64_t error;
} group;

struct fk_quantiser {
    int dropped_bits; /* of each channel, to keep the samples few */
    int sample_count, chosen_count;
    sample samples[MAX_SAMPLES];
    uint16_t slots[HASH_SIZE]; /* a hash table of samples' numbers plus one */
    int16_t chosen[3][FK_PALETTE_SIZE];
    struct {
        fk_rgba from, to;
    } recent[HASH_SIZE];
};

fk_quantiser *fk_quantiser_create(fk_arena *arena) {
    return fk_arena_take(arena, 1, sizeof(fk_quantiser));
}

static size_t hash_of(fk_rgba colour) {
    return fk_rgba_hash(colour, HASH_BITS);
}

static void add_sum(pixel_sum *to, const pixel_sum *more) {
    to->weight += more->weight;
    for (int channel = 0; channel < 3; channel++)
        to->sums[channel] += more->sums[channel];
}

static fk_rgba mean_of(const pixel_sum *pixels) {
    fk_rgba mean = FK_OPAQUE;
    for (int channel = 0; channel < 3 && pixels->weight; channel++)
        mean |= (fk_rgba)((pixels->sums[channel] + pixels->weight / 2) / pixels->weight)
                << 8 * channel;
    return mean;
}

static void add_sample(fk_quantiser *quantiser, sample more) {
    more.key &= (0xffU << quantiser->dropped_bits & 0xff) * 0x010101;
    size_t slot = hash_of(more.key);
    for (; quantiser->slots[slot]; slot = (slot + 1) % HASH_SIZE) {
        sample *known = &quantiser->samples[quantiser->slots[slot] - 1];
        if (known->key == more.key) {
            add_sum(&known->pixels, &more.pixels);
            return;
        }
    }
    quantiser->samples[quantiser->sample_count++] = more;
    quantiser->slots[slot] = (uint16_t)quantiser->sample_count;
}

static void merge_samples(fk_quantiser *quantiser) {
    int count = quantiser->sample_count;
    quantiser->dropped_bits++;
    quantiser->sample_count = 0;
    memset(quantiser->slots, 0, sizeof quantiser->slots);
    for (int i = 0; i < count; i++)
        add_sample(quantiser, quantiser->samples[i]);
}

void fk_quantiser_count(fk_quantiser *quantiser, const uint8_t *rgba, size_t count) {
    for (; count; count--, rgba += 4) {
        while (quantiser->sample_count == MAX_SAMPLES)
            merge_samples(quantiser);
        if (rgba[3])
            add_sample(quantiser, (sample){fk_rgba_at(rgba), {1, {rgba[0], rgba[1], rgba[2]}}});
    }
}

static group measure(const sample *samples, int first, int end) {
    pixel_sum all = {0};
    for (int i = first; i < end; i++)
        add_sum(&all, &samples[i].pixels);
    group found = {.first = first, .end = end, .mean = mean_of(&all)};
    uint64_t errors[3] = {0};
    for (int i = first; i < end; i++) {
        fk_rgba colour = mean_of(&samples[i].pixels);
        for (int channel = 0; channel < 3; channel++) {
            int off = fk_rgba_channel(colour, channel) - fk_rgba_channel(found.mean, channel);
            errors[channel] += samples[i].pixels.weight * (uint64_t)(off * off);
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        found.error += errors[channel];
        if (errors[channel] > errors[found.widest])
            found.widest = channel;
    }
    return found;
}

/* Moves the samples that are below a level to the front, and says where they end. */
static int partition(sample *samples, const group *whole, int level) {
    int middle = whole->first;
    for (int i = whole->first; i < whole->end; i++)
        if (fk_rgba_channel(mean_of(&samples[i].pixels), whole->widest) < level) {
            sample lower = samples[i];
            samples[i] = samples[middle];
            samples[middle++] = lower;
        }
    return middle;
}

static int split_into_groups(fk_quantiser *quantiser, group *groups, int most) {
    groups[0] = measure(quantiser->samples, 0, quantiser->sample_count);
    int count = 1;
    while (count < most) {
        group *worst = groups;
        for (int i = 1; i < count; i++)
            if (groups[i].error > worst->error)
                worst = &groups[i];
        if (!worst->error)
            break;
        int level = fk_rgba_channel(worst->mean, worst->widest);
        int middle = partition(quantiser->samples, worst, level);
        if (middle == worst->first) /* the mean was rounded down to the lowest level */
            middle = partition(quantiser->samples, worst, level + 1);
        groups[count++] = measure(quantiser->samples, middle, worst->end);
        *worst = measure(quantiser->samples, worst->first, middle);
    }
    return count;
}

static void set_chosen(fk_quantiser *quantiser, int index, fk_rgba colour) {
    for (int channel = 0; channel < 3; channel++)
        quantiser->chosen[channel][index] = fk_rgba_channel(colour, channel);
}

static fk_rgba chosen_colour(const fk_quantiser *quantiser, int index) {
    return fk_rgba_of((uint8_t)quantiser->chosen[0][index], (uint8_t)quantiser->chosen[1][index],
                      (uint8_t)quantiser->chosen[2][index], 255);
}

/* The index is kept in the bits below the distance. The search is then a plain minimum, which
 * compilers vectorise. */
static int nearest(const fk_quantiser *quantiser, fk_rgba colour) {
    int best = INT_MAX;
    for (int i = 0; i < quantiser->chosen_count; i++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            int16_t off =
                (int16_t)(quantiser->chosen[channel][i] - fk_rgba_channel(colour, channel));
            distance += off * off;
        }
        best = FK_MIN(best, distance * FK_PALETTE_SIZE + i);
    }
    return best % FK_PALETTE_SIZE;
}

static void settle(fk_quantiser *quantiser) {
    pixel_sum drawn[FK_PALETTE_SIZE] = {0};
    for (int i = 0; i < quantiser->sample_count; i++) {
        const pixel_sum *pixels = &quantiser->samples[i].pixels;
        add_sum(&drawn[nearest(quantiser, mean_of(pixels))], pixels);
    }
    for (int i = 0; i < quantiser->chosen_count; i++)
        if (drawn[i].weight)
            set_chosen(quantiser, i, mean_of(&drawn[i]));
}

void fk_quantiser_choose(fk_quantiser *quantiser, int most, fk_palette *palette) {
    group groups[FK_PALETTE_SIZE];
    quantiser->chosen_count = split_into_groups(quantiser, groups, most);
    for (int i = 0; i < quantiser->chosen_count; i++)
        set_chosen(quantiser, i, groups[i].mean);
    for (int round = 0; round < ROUNDS; round++)
        settle(quantiser);
    *palette = (fk_palette){0};
    for (int i = 0; i < quantiser->chosen_count; i++)
        fk_palette_add(palette, chosen_colour(quantiser, i));
}

void fk_quantiser_apply(fk_quantiser *quantiser, uint8_t *rgba, size_t count) {
    for (; count; count--, rgba += 4) {
        fk_rgba colour = fk_rgba_at(rgba);
        if (!colour)
            continue;
        size_t slot = hash_of(colour);
        if (quantiser->recent[slot].from != colour) {
            quantiser->recent[slot].from = colour;
            quantiser->recent[slot].to = chosen_colour(quantiser, nearest(quantiser, colour));
        }
        fk_rgba_put(rgba, quantiser->recent[slot].to);
    }
}
