#include "release.h"

#include <stdlib.h>

static int blocks_taken, blocks_released;

void need(bool holds, const char *condition) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", condition);
    exit(1);
}

static void *allocate(void *user, size_t size) {
    NEED(user == &blocks_taken);
    blocks_taken++;
    return malloc(size ? size : 1);
}

static void release(void *user, void *memory) {
    NEED(user == &blocks_taken);
    blocks_released += memory != NULL;
    free(memory);
}

fk_allocator counting_allocator(void) {
    return (fk_allocator){.allocate = allocate, .release = release, .user = &blocks_taken};
}

const uint8_t *read_file(const char *path, size_t *size) {
    static uint8_t bytes[1 << 18];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    *size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return bytes;
}

unsigned hash_pixels(const uint8_t *rgba, int count) {
    uint32_t hash = 2166136261U;
    for (int i = 0; i < count * 4; i++)
        hash = (hash ^ (rgba[i | 3] ? rgba[i] : 0U)) * 16777619U;
    return hash;
}

static void use_book(const char *path, void (*more)(const fk_book *book)) {
    printf("\n== %s\n", path);
    fk_error error = {.status = FK_OK};
    fk_book *book = fk_load(path, NULL, &error);
    need(book != NULL, error.message);
    show_storage(book);
    show_drawings(book);
    show_clips(book);
    show_rules(book);
    if (more)
        more(book);
    fk_book_free(book);
}

static void use_everything(const fk_book *book) {
    use_saved_bytes(book);
    use_players(book);
    use_drawing(book);
    use_files(book);
}

int main(void) {
    NEED(FK_VERSION[0] != '0');
    use_book("art/all.flick", use_everything);
    use_book("stored/all.fkb", use_saved_bytes);
    use_book("stored/all-raw.fkb", use_saved_bytes);
    use_book("stored/two.fkb", NULL);
    use_builder();
    SHOW(blocks_taken > 0);
    SHOW(blocks_taken - blocks_released);
    return 0;
}
