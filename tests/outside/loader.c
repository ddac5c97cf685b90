/* Loads a file, which takes every one of the codec libraries into the link. */
#include <flickbook/io.h>

#include <stdio.h>

int main(int argc, char **argv) {
    fk_error error;
    fk_book *book = fk_load(argc > 1 ? argv[1] : "-", NULL, &error);
    if (!book) {
        puts(error.message);
        return 1;
    }
    int drawings = fk_drawing_count(book);
    fk_book_free(book);
    printf("%d drawings\n", drawings);
    return drawings != 48;
}
