/* Prints a conversion as assembly. One book.inc serves both players: what only the full one needs
 * is assembled only if FK_FULL is defined. */
#include "export/retro/retro.h"

const fk_assembler fk_ca65 = {
    .folder = "6502/",
    .byte = ".byte",
    .word = ".word",
    .equals = "=",
    .low = "<",
    .if_defined = ".ifdef",
    .if_undefined = ".ifndef",
    .otherwise = ".else",
    .end_if = ".endif",
};

const fk_assembler fk_pasmo = {
    .folder = "z80/",
    .byte = "defb",
    .word = "defw",
    .equals = "equ",
    .low = "",
    .if_defined = "IF DEFINED",
    .if_undefined = "IF NOT DEFINED",
    .otherwise = "ELSE",
    .end_if = "ENDIF",
};

typedef struct printer {
    const fk_retro *retro;
    const fk_assembler *words;
    const char *book; /* starts each of its labels */
    fk_buffer *out;
} printer;

static printer start_printer(const fk_retro *retro, fk_buffer *out) {
    return (printer){retro, retro->machine->assembler, retro->labels.lower, out};
}

static void define(const printer *p, const char *name, int value, const char *comment) {
    fk_buffer_print(p->out, "%-15s %s %-3d ; %s\n", name, p->words->equals, value, comment);
}

void fk_retro_print_segment(const char *usual, const char *name, fk_buffer *out) {
    if (name) /* The demo's linker script knows only the usual ones. */
        fk_buffer_print(out, ".ifdef FK_DEMO\n%s.else\n.segment \"%s\"%s\n.endif\n", usual, name,
                        usual[1] == 'z' ? ": zeropage" : "");
    else
        fk_buffer_print(out, "%s", usual);
}

void fk_retro_print_pose_label(fk_retro *retro, int number) {
    static const char *const flips[] = {"", ", flip x", ", flip y", ", flip xy"};
    const fk_pose *pose = &retro->poses.items[number];
    fk_buffer_print(&retro->tables, "%s_pose_%d: ; drawing \"%s\"%s\n", retro->labels.lower, number,
                    fk_safe_name_of(fk_drawing_get(retro->book, pose->drawing)->name).text,
                    flips[pose->flip]);
}

void fk_retro_print_sprite(const fk_retro *retro, fk_piece piece, fk_buffer *out) {
    int graphic = retro->graphics.items[piece.graphic].offset / retro->machine->graphic_size;
    fk_buffer_print(out, "    .byte <%d, <%d, %d, $%02X\n", piece.x, piece.y,
                    retro->options.first_graphic + graphic, (unsigned)piece.detail);
}

int fk_retro_print_sprites(fk_retro *retro, const char *fields) {
    int most = 0;
    fk_buffer_print(&retro->tables, "\n; A pose's sprites are each %s. %d ends them.\n", fields,
                    FK_END_OF_SPRITES);
    for (int i = 0; i < retro->poses.count; i++) {
        const fk_pose *pose = &retro->poses.items[i];
        fk_retro_print_pose_label(retro, i);
        for (int j = 0; j < pose->pieces.count; j++)
            fk_retro_print_sprite(retro, pose->pieces.items[j], &retro->tables);
        fk_buffer_print(&retro->tables, "    .byte %d\n", FK_END_OF_SPRITES);
        most = FK_MAX(most, pose->pieces.count);
    }
    fk_retro_define(retro, "FK_SPRITES", most, "the most that a pose uses");
    fk_retro_define(retro, "FK_FIRST_GRAPHIC", retro->options.first_graphic,
                    "the number that the tables give the first tile or block");
    return most;
}

static void print_bytes(const uint8_t *bytes, int count, int in_a_row, fk_buffer *out) {
    for (int i = 0; i < count; i++)
        fk_buffer_print(out, "%s$%02X%s", i % in_a_row ? ", " : "    .byte ", bytes[i],
                        (i + 1) % in_a_row ? "" : "\n");
}

bool fk_retro_print_palettes(fk_retro *retro, int size, const char *comment) {
    const fk_pictures *pictures = &retro->pictures;
    fk_buffer_print(&retro->tables, "\n; %s\n%s_palettes:\n", comment, retro->labels.lower);
    print_bytes(pictures->palettes, size, FK_MIN(size, 4), &retro->tables);
    for (int i = 0; i < pictures->recolourings.count; i++) {
        const fk_recolouring *choice = &pictures->recolourings.items[i];
        fk_buffer_print(&retro->tables, "    ; for choice %d\n", i + 1);
        print_bytes(choice->must_load ? choice->palettes : pictures->palettes, size,
                    FK_MIN(size, 4), &retro->tables);
    }
    return fk_retro_count_table(retro, 0, size * (1 + pictures->recolourings.count));
}

static void print_show(const printer *p, fk_op op, bool full) {
    const fk_view *view = &p->retro->cels.views.items[op.view];
    fk_buffer_print(p->out, "    %s %d, %d", p->words->byte, op.pose, op.frames);
    if (full)
        fk_buffer_print(p->out, ", %d\n    %s %s_%s_%d", op.step & UINT8_MAX, p->words->word,
                        p->book, view->has_sides ? "sides" : "cel",
                        view->has_sides ? op.view : view->cels[0]);
    fk_buffer_print(p->out, "\n");
}

static void print_op(const printer *p, int clip, fk_op op, bool full) {
    const char *byte = p->words->byte, *low = p->words->low;
    const fk_labels *labels = &p->retro->labels;
    switch (op.kind) {
    case FK_OP_SHOW:
        print_show(p, op, full);
        break;
    case FK_OP_EVENT:
        fk_buffer_print(p->out, "    %s FK_DO_EVENT, %s\n", byte, labels->events[op.event]);
        break;
    case FK_OP_MOVE:
        fk_buffer_print(p->out, "    %s FK_DO_MOVE, %s%d, %s%d\n", byte, low, op.dx, low, op.dy);
        break;
    case FK_OP_LOOP:
        fk_buffer_print(p->out, "    %s FK_DO_LOOP\n    %s %s_loop_%d\n", byte, p->words->word,
                        p->book, clip);
        break;
    case FK_OP_THEN:
        fk_buffer_print(p->out, "    %s FK_DO_THEN, %s\n", byte, labels->clips[op.target]);
        break;
    case FK_OP_STOP:
        fk_buffer_print(p->out, "    %s FK_DO_STOP\n", byte);
        break;
    }
}

static void print_script(const printer *p, int clip, bool full) {
    const fk_clip_script *script = &p->retro->scripts[clip];
    fk_op last = script->ops.items[script->ops.count - 1];
    fk_buffer_print(p->out, "%s_script_%d: ; %s\n", p->book, clip, p->retro->labels.clips[clip]);
    for (int i = 0; i < script->ops.count; i++) {
        if (last.kind == FK_OP_LOOP && last.target == i)
            fk_buffer_print(p->out, "%s_loop_%d:\n", p->book, clip);
        print_op(p, clip, script->ops.items[i], full);
    }
}

static void print_scripts(const printer *p) {
    int clips = fk_clip_count(p->retro->book);
    if (!p->retro->options.label_prefix) {
        fk_buffer_print(p->out, "%s FK_FULL\n", p->words->if_undefined);
        for (int i = 0; i < clips; i++)
            print_script(p, i, false);
        fk_buffer_print(p->out, "%s\n", p->words->otherwise);
    }
    fk_buffer_print(
        p->out, "; For the full player, each hold is followed by its step and its cel or sides.\n");
    for (int i = 0; i < clips; i++)
        print_script(p, i, true);
    if (!p->retro->options.label_prefix)
        fk_buffer_print(p->out, "%s\n", p->words->end_if);
}

void fk_retro_print_addresses(const fk_retro *retro, const char *directive, const char *stem,
                              int count, fk_buffer *out) {
    for (int i = 0; i < count; i++)
        fk_buffer_print(out, "%s%s %s_%s_%d", i % 6 ? "," : "\n    ", i % 6 ? "" : directive,
                        retro->labels.lower, stem, i);
    fk_buffer_print(out, "\n");
}

/* A 6502 indexes 256 bytes at most, so it keeps the two halves of its addresses apart. */
static void print_index(const printer *p, const char *stem, int count) {
    bool split = p->words == &fk_ca65;
    for (int half = 0; half <= split; half++) {
        fk_buffer_print(p->out, "%s_%ss%s:", p->book, stem, !split ? "" : half ? "_hi" : "_lo");
        const char *directive = !split ? p->words->word : half ? ".hibytes" : ".lobytes";
        fk_retro_print_addresses(p->retro, directive, stem, count, p->out);
    }
}

/* These are the same for every book, so only the first in a program defines them. */
static void define_commands(const printer *p) {
    static const char *const commands[][2] = {{"FK_DO_EVENT", "its number"},
                                              {"FK_DO_MOVE", "dx, dy"},
                                              {"FK_DO_LOOP", "the address to go back to"},
                                              {"FK_DO_THEN", "the clip that follows"},
                                              {"FK_DO_STOP", "the last pose stays"}};
    const fk_assembler *words = p->words;
    fk_buffer_print(p->out,
                    "\n; A clip's script is pairs of a pose and a hold in video frames, with\n"
                    "; these commands between them.\n%s FK_DO_EVENT\n",
                    words->if_undefined);
    for (int i = 0; i < FK_COUNT(commands); i++)
        define(p, commands[i][0], FK_MOST_POSES + i, commands[i][1]);
    define(p, "FK_SIDES", UINT8_MAX, "starts a list of a cel for each side");
    define(p, "FK_NO_MORE", UINT8_MAX, "ends a cel");
    fk_buffer_print(p->out, "%s\n\n", words->end_if);
}

static void define_constants(const printer *p, bool full) {
    const fk_labels *labels = &p->retro->labels;
    for (const fk_constant *at = labels->constants.items; at != FK_END(labels->constants); at++)
        if (at->full == full)
            define(p, at->name, at->value, at->comment);
}

/* The layout is the one that fk_cels.inc reads. */
static void print_6502_book(const printer *p) {
    const fk_retro *retro = p->retro;
    const char *upper = retro->labels.upper;
    fk_buffer_print(p->out,
                    ".assert %s_MOST_EVENTS <= FK_EVENT_ROOM, error, \"define FK_EVENT_ROOM as %d "
                    "or more for the player\"\n\n%s_book:\n    .byte %s_%s\n    .byte ",
                    upper, retro->most_events, p->book, upper,
                    retro->machine == &fk_nes ? "SPRITE_HEIGHT" : "SPRITES");
    for (int i = 1; i < FK_DIRECTIONS; i++)
        fk_buffer_print(p->out, "%s%d", i > 1 ? ", " : "", 1 + 2 * retro->cels.sides[i]);
    fk_buffer_print(p->out, " ; each direction's place in a list of sides\n    .word %s_maps - 16",
                    p->book);
    fk_retro_print_addresses(retro, ".word", "script", fk_clip_count(retro->book), p->out);
    fk_buffer_print(p->out, "%s_maps: ; what each choice makes of a sprite's palette or colour\n",
                    p->book);
    for (int i = 0; i < retro->pictures.recolourings.count; i++)
        print_bytes(retro->pictures.recolourings.items[i].map, FK_MAP_BYTES, FK_MAP_BYTES, p->out);
}

static void print_z80_book(const printer *p) {
    fk_buffer_print(p->out, "%s_book equ %s_scripts\n", p->book, p->book);
}

static void print_cel(const printer *p, int number) {
    const fk_cel *cel = &p->retro->cels.all.items[number];
    const char *byte = p->words->byte, *low = p->words->low;
    fk_buffer_print(p->out, "%s_cel_%d:\n    %s %d, %d, %d\n    %s %s_pose_%d\n", p->book, number,
                    byte, cel->pose, (cel->axis.x + 1) & UINT8_MAX, (cel->axis.y + 1) & UINT8_MAX,
                    p->words->word, p->book, cel->pose);
    for (int i = 0; i < cel->box_count; i++) {
        fk_area area = cel->boxes[i].area;
        fk_buffer_print(p->out, "    %s %s, %s%d, %d, %s%d, %d\n", byte,
                        p->retro->cels.names.items[cel->boxes[i].name], low, area.x, area.width,
                        low, area.y, area.height);
    }
    fk_buffer_print(p->out, "    %s FK_NO_MORE\n", byte);
}

static void print_sides(const printer *p, int number) {
    const fk_cels *cels = &p->retro->cels;
    fk_buffer_print(p->out, "%s_sides_%d:\n    %s FK_SIDES\n    %s", p->book, number,
                    p->words->byte, p->words->word);
    for (int side = 0; side < cels->side_count; side++)
        fk_buffer_print(p->out, "%s %s_cel_%d", side ? "," : "", p->book,
                        cels->views.items[number].cels[side]);
    fk_buffer_print(p->out, "\n");
}

static void print_full_tables(const printer *p) {
    const fk_cels *cels = &p->retro->cels;
    fk_buffer_print(p->out, "\n%s FK_FULL\n", p->words->if_defined);
    define_constants(p, true);
    (p->words == &fk_ca65 ? print_6502_book : print_z80_book)(p);
    fk_buffer_print(p->out,
                    "\n; A cel is a pose; the x and y from which a flip takes its offsets, plus "
                    "one; the\n; pose's address; and boxes, which are each a name, dx, width, dy "
                    "and height.\n; A point is a box with no size.\n");
    for (int i = 0; i < cels->all.count; i++)
        print_cel(p, i);
    for (int i = 0; i < cels->views.count; i++)
        if (cels->views.items[i].has_sides)
            print_sides(p, i);
    fk_buffer_print(p->out, "%s\n", p->words->end_if);
}

void fk_retro_print_book(const fk_retro *retro, fk_buffer *out) {
    printer p = start_printer(retro, out);
    int clips = fk_clip_count(retro->book);
    fk_buffer_print(out, "; A book for the %s, written by flickbook retro.\n\n",
                    retro->machine->name);
    if (retro->options.label_prefix)
        fk_buffer_print(out, "%s FK_FULL\nFK_FULL %s 1\n%s\n\n", p.words->if_undefined,
                        p.words->equals, p.words->end_if);
    define_constants(&p, false);
    define_commands(&p);
    if (p.words == &fk_ca65)
        fk_retro_print_segment(".rodata\n", retro->options.segments.rodata, out);
    print_index(&p, "script", clips);
    print_scripts(&p);
    fk_buffer_print(out, "\n");
    print_index(&p, "pose", retro->poses.count);
    fk_buffer_append(out, retro->tables.bytes, retro->tables.size);
    print_full_tables(&p);
}

static void print_usual_names(const printer *p) {
    const fk_labels *labels = &p->retro->labels;
    const char *equals = p->words->equals;
    fk_buffer_print(p->out, "\n; The demo knows the book by the usual names.\nfk_book %s %s_book\n",
                    equals, p->book);
    if (p->retro->machine == &fk_nes)
        fk_buffer_print(p->out, "fk_palettes = %s_palettes\n", p->book);
    for (const fk_constant *at = labels->constants.items; at != FK_END(labels->constants); at++)
        if (at->usual_name)
            fk_buffer_print(p->out, "%s %s %s\n", at->usual_name, equals, at->name);
    fk_buffer_print(p->out, "FK_EVENT_ROOM %s FK_MOST_EVENTS\n", equals);
}

void fk_retro_print_scenes(const fk_retro *retro, fk_buffer *out) {
    printer p = start_printer(retro, out);
    fk_buffer_print(out, "; What the demo shows, written by flickbook retro.\n\n");
    define(&p, "SKY_COLOUR", retro->sky, "chosen so that the art stands out");
    define(&p, "HILL_COLOUR", retro->hill, "likewise");
    define(&p, "GROUND_ROW", retro->machine->ground / 8, "of 8 lines each");
    define(&p, "HIGHEST_ROW", retro->highest / 8, "that the character reaches");
    if (retro->options.label_prefix)
        print_usual_names(&p);
    fk_buffer_print(out, "\n; Video frames, x, y and a clip. No frames ends them.\n%sscenes:\n",
                    p.words == &fk_ca65 ? ".rodata\n" : "");
    for (int i = 0; i < retro->scenes.count; i++) {
        fk_scene scene = retro->scenes.items[i];
        fk_buffer_print(out, "    %s %d, %d, %d\n    %s %d\n", p.words->word, scene.frames,
                        scene.x & 0xFFFF, scene.y & 0xFFFF, p.words->byte, scene.clip);
    }
    fk_buffer_print(out, "    %s 0\n", p.words->word);
}
