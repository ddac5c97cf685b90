/* Prints the files through which a program in C reaches a book. */
#include "export/retro/retro.h"

#include <stdlib.h>

enum { NES_SPRITE_WIDTH = 8, NES_FLIP_X = 0x40 };
enum { LEAST_EVENT_ROOM = 8 }; /* as fk_wrappers.inc requires */

static bool has_palettes(const fk_retro *retro) {
    return retro->machine == &fk_nes || retro->pictures.recolourings.count;
}

/* Without its stars, a name cannot end a comment or start another. */
static void print_comment(const char *text, fk_buffer *out) {
    fk_buffer_print(out, " /* ");
    for (const char *at = text; *at; at++)
        fk_buffer_append(out, *at == '*' ? "_" : at, 1);
    fk_buffer_print(out, " */\n");
}

static void declare_metasprites(const char *book, fk_buffer *out) {
    fk_buffer_print(out,
                    "\n/* These are for neslib's oam_meta_spr, with a table for each value of "
                    "fk_pose. The flipped\n * ones face the other way, and need %s_flipped.s. */\n"
                    "extern const unsigned char *const %s_metasprites[];\n"
                    "extern const unsigned char *const %s_metasprites_flipped[];\n",
                    book, book, book);
}

void fk_retro_print_header(const fk_retro *retro, fk_buffer *out) {
    const fk_labels *labels = &retro->labels;
    const char *book = labels->lower;
    fk_buffer_print(out,
                    "/* A book for the %s, written by flickbook retro. Link %s_book.s. */\n"
                    "#ifndef %s_BOOK_H\n#define %s_BOOK_H\n\n#include \"flickbook.h\"\n\n",
                    retro->machine->name, book, labels->upper, labels->upper);
    for (const fk_constant *at = labels->constants.items; at != FK_END(labels->constants); at++) {
        fk_buffer_print(out, "#define %-23s %-3d", at->name, at->value);
        print_comment(at->comment, out);
    }
    fk_buffer_print(
        out, "\n/* Give this to fk_set_book. */\nextern const unsigned char %s_book[];\n", book);
    if (has_palettes(retro))
        fk_buffer_print(out,
                        "\n/* These are %s. The same number follow for each choice. */\n"
                        "extern const unsigned char %s_palettes[];\n",
                        retro->machine == &fk_nes ? "16 bytes for $3F10" : "2 bytes for $D025",
                        book);
    if (retro->options.segments.graphics)
        fk_buffer_print(out,
                        "\n/* These are the bytes of %s. */\n"
                        "extern const unsigned char %s_graphics[%d];\n",
                        retro->machine->graphics_file, book,
                        (int)retro->graphic_bytes.size + !retro->graphic_bytes.size);
    if (retro->machine == &fk_nes)
        declare_metasprites(book, out);
    fk_buffer_print(out, "\n#endif\n");
}

static void print_pose_list(const fk_retro *retro, const char *name, const char *stem,
                            fk_buffer *out) {
    const char *book = retro->labels.lower;
    fk_buffer_print(out, "\n.export _%s_%s\n_%s_%s:", book, name, book, name);
    fk_retro_print_addresses(retro, ".word", stem, retro->poses.count, out);
}

void fk_retro_print_module(const fk_retro *retro, fk_buffer *out) {
    const char *book = retro->labels.lower;
    fk_buffer_print(out, "; A book to link with a program in C, written by flickbook retro.\n\n"
                         "FK_FULL = 1\n.ifndef FK_EVENT_ROOM\n");
    /* Most books need not ask the player for its room, so they can be linked without it. */
    if (retro->most_events <= LEAST_EVENT_ROOM)
        fk_buffer_print(out, "FK_EVENT_ROOM = %d\n", LEAST_EVENT_ROOM);
    else
        fk_buffer_print(out, ".importzp FK_EVENT_ROOM\n");
    fk_buffer_print(out, ".endif\n.include \"book.inc\"\n\n.export _%s_book := %s_book\n", book,
                    book);
    if (has_palettes(retro))
        fk_buffer_print(out, ".export _%s_palettes := %s_palettes\n", book, book);
    if (retro->machine == &fk_nes)
        print_pose_list(retro, "metasprites", "pose", out);
    if (retro->options.segments.graphics)
        fk_buffer_print(out,
                        "\n.segment \"%s\"\n.export _%s_graphics\n_%s_graphics:\n"
                        "    .incbin \"%s\"\n",
                        retro->options.segments.graphics, book, book,
                        retro->machine->graphics_file);
}

static void print_flipped_pose(const fk_retro *retro, int number, fk_buffer *out) {
    const fk_pose *pose = &retro->poses.items[number];
    const fk_cel *cel = retro->cels.all.items;
    while (cel->pose != number)
        cel++;
    fk_buffer_print(out, "%s_flipped_%d:\n", retro->labels.lower, number);
    for (int i = 0; i < pose->pieces.count; i++) {
        fk_piece piece = pose->pieces.items[i];
        piece.x = cel->axis.x - piece.x - NES_SPRITE_WIDTH;
        piece.detail ^= NES_FLIP_X;
        if (abs(piece.x) > INT8_MAX)
            fk_buffer_print(out,
                            "    .error \"flipped, this is over 127 pixels from the pivot\"\n");
        fk_retro_print_sprite(retro, piece, out);
    }
    fk_buffer_print(out, "    .byte %d\n", FK_END_OF_SPRITES);
}

void fk_retro_print_flipped(const fk_retro *retro, fk_buffer *out) {
    fk_buffer_print(out, "; Flipped metasprites for neslib, written by flickbook retro.\n\n");
    fk_retro_print_segment(".rodata\n", retro->options.segments.rodata, out);
    print_pose_list(retro, "metasprites_flipped", "flipped", out);
    for (int i = 0; i < retro->poses.count; i++)
        print_flipped_pose(retro, i, out);
}
