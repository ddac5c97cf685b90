/* The colours met are split into groups, always cutting the group with the greatest squared error
 * across its widest channel. A few rounds of k-means then settle the groups' means. */
#include "codecs/reduce.h"

#include <limits.h>
#include <string.h>

enum { MAX_SAMPLES = 1 << 15, HASH_BITS = 16, HASH_SIZE = 1 << HASH_BITS, ROUNDS = 4 };

/* Some pixels, by their number and the sum of each channel. */
typedef struct tally {
    uint64_t weight, sums[3];
} tally;

typedef struct sample {
    fk_rgba key; /* the bits that its pixels share */
    tally pixels;
} sample;

/* A stretch of the samples. */
typedef struct group {
    int first, end;
    fk_rgba mean;
    int widest;
    uint64_t error;
} group;

struct fk_reducer {
    int dropped_bits; /* of each channel, to keep the samples few */
    int sample_count, chosen_count;
    sample samples[MAX_SAMPLES];
    uint16_t slots[HASH_SIZE]; /* a hash table of samples' numbers plus one */
    int16_t chosen[3][FK_PALETTE_SIZE];
    struct {
        fk_rgba from, to;
    } recent[HASH_SIZE];
};

fk_reducer *fk_reducer_create(fk_arena *arena) {
    return fk_arena_take(arena, 1, sizeof(fk_reducer));
}

static size_t hash_of(fk_rgba colour) {
    return fk_rgba_hash(colour, HASH_BITS);
}

static void add_tally(tally *to, const tally *more) {
    to->weight += more->weight;
    for (int channel = 0; channel < 3; channel++)
        to->sums[channel] += more->sums[channel];
}

static fk_rgba mean_of(const tally *pixels) {
    fk_rgba mean = FK_OPAQUE;
    for (int channel = 0; channel < 3 && pixels->weight; channel++)
        mean |= (fk_rgba)((pixels->sums[channel] + pixels->weight / 2) / pixels->weight)
                << 8 * channel;
    return mean;
}

static void add_sample(fk_reducer *reducer, sample more) {
    more.key &= (0xffU << reducer->dropped_bits & 0xff) * 0x010101;
    size_t slot = hash_of(more.key);
    for (; reducer->slots[slot]; slot = (slot + 1) % HASH_SIZE) {
        sample *known = &reducer->samples[reducer->slots[slot] - 1];
        if (known->key == more.key) {
            add_tally(&known->pixels, &more.pixels);
            return;
        }
    }
    reducer->samples[reducer->sample_count++] = more;
    reducer->slots[slot] = (uint16_t)reducer->sample_count;
}

static void merge_samples(fk_reducer *reducer) {
    int count = reducer->sample_count;
    reducer->dropped_bits++;
    reducer->sample_count = 0;
    memset(reducer->slots, 0, sizeof reducer->slots);
    for (int i = 0; i < count; i++)
        add_sample(reducer, reducer->samples[i]);
}

void fk_reducer_count(fk_reducer *reducer, const uint8_t *rgba, size_t count) {
    for (; count; count--, rgba += 4) {
        while (reducer->sample_count == MAX_SAMPLES)
            merge_samples(reducer);
        if (rgba[3])
            add_sample(reducer, (sample){fk_rgba_at(rgba), {1, {rgba[0], rgba[1], rgba[2]}}});
    }
}

static group measure(const sample *samples, int first, int end) {
    tally all = {0};
    for (int i = first; i < end; i++)
        add_tally(&all, &samples[i].pixels);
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

static int split_into_groups(fk_reducer *reducer, group *groups, int most) {
    groups[0] = measure(reducer->samples, 0, reducer->sample_count);
    int count = 1;
    while (count < most) {
        group *worst = groups;
        for (int i = 1; i < count; i++)
            if (groups[i].error > worst->error)
                worst = &groups[i];
        if (!worst->error)
            break;
        int level = fk_rgba_channel(worst->mean, worst->widest);
        int middle = partition(reducer->samples, worst, level);
        if (middle == worst->first) /* the mean was rounded down to the lowest level */
            middle = partition(reducer->samples, worst, level + 1);
        groups[count++] = measure(reducer->samples, middle, worst->end);
        *worst = measure(reducer->samples, worst->first, middle);
    }
    return count;
}

static void set_chosen(fk_reducer *reducer, int index, fk_rgba colour) {
    for (int channel = 0; channel < 3; channel++)
        reducer->chosen[channel][index] = fk_rgba_channel(colour, channel);
}

static fk_rgba chosen_colour(const fk_reducer *reducer, int index) {
    return fk_rgba_of((uint8_t)reducer->chosen[0][index], (uint8_t)reducer->chosen[1][index],
                      (uint8_t)reducer->chosen[2][index], 255);
}

/* The index rides below the distance, so that the search is one minimum, which vectorises. */
static int nearest(const fk_reducer *reducer, fk_rgba colour) {
    int best = INT_MAX;
    for (int i = 0; i < reducer->chosen_count; i++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            int16_t off = (int16_t)(reducer->chosen[channel][i] - fk_rgba_channel(colour, channel));
            distance += off * off;
        }
        best = FK_MIN(best, distance * FK_PALETTE_SIZE + i);
    }
    return best % FK_PALETTE_SIZE;
}

static void settle(fk_reducer *reducer) {
    tally drawn[FK_PALETTE_SIZE] = {0};
    for (int i = 0; i < reducer->sample_count; i++) {
        const tally *pixels = &reducer->samples[i].pixels;
        add_tally(&drawn[nearest(reducer, mean_of(pixels))], pixels);
    }
    for (int i = 0; i < reducer->chosen_count; i++)
        if (drawn[i].weight)
            set_chosen(reducer, i, mean_of(&drawn[i]));
}

void fk_reducer_choose(fk_reducer *reducer, int most, fk_palette *palette) {
    group groups[FK_PALETTE_SIZE];
    reducer->chosen_count = split_into_groups(reducer, groups, most);
    for (int i = 0; i < reducer->chosen_count; i++)
        set_chosen(reducer, i, groups[i].mean);
    for (int round = 0; round < ROUNDS; round++)
        settle(reducer);
    *palette = (fk_palette){0};
    for (int i = 0; i < reducer->chosen_count; i++)
        fk_palette_add(palette, chosen_colour(reducer, i));
}

void fk_reducer_apply(fk_reducer *reducer, uint8_t *rgba, size_t count) {
    for (; count; count--, rgba += 4) {
        fk_rgba colour = fk_rgba_at(rgba);
        if (!colour)
            continue;
        size_t slot = hash_of(colour);
        if (reducer->recent[slot].from != colour) {
            reducer->recent[slot].from = colour;
            reducer->recent[slot].to = chosen_colour(reducer, nearest(reducer, colour));
        }
        fk_rgba_put(rgba, reducer->recent[slot].to);
    }
}
