/* The program prints every result, and check.cmake compares that with what 1.0.0 printed. */
#ifndef RELEASE_H
#define RELEASE_H

#include <flickbook/io.h>
#include <stdio.h>

/* Prints an expression and its value, which may be any number or a truth. */
#define SHOW(value) printf("%s = %.12g\n", #value, (double)(value))

/* Ends the program if what later lines rely on is false. */
#define NEED(condition) need((condition), #condition)

void need(bool holds, const char *condition);

/* This allocator counts its blocks, so that main can show that all were released. */
fk_allocator counting_allocator(void);

/* The bytes last until the next call. */
const uint8_t *read_file(const char *path, size_t *size);

/* A hash of RGBA pixels, in which all clear pixels are equal. */
unsigned hash_pixels(const uint8_t *rgba, int count);

void show_drawings(const fk_book *book);
void show_storage(const fk_book *book);
void show_clips(const fk_book *book);
void show_rules(const fk_book *book);

void use_builder(void);
void use_players(const fk_book *book);
void use_saved_bytes(const fk_book *book);
void use_drawing(const fk_book *book);
void use_files(const fk_book *book);

#endif
