/* Prints a conversion as assembly. A name from the book reaches it only as a label or a safe name.
 */
#include "base/names.h"
#include "base/text.h"
#include "export/retro/retro.h"

const fk_assembler fk_ca65 = {"6502/", ".rodata\n", ".byte", ".word", "="};
const fk_assembler fk_pasmo = {"z80/", "", "defb", "defw", "equ"};

enum { END_OF_SPRITES = 128 };

typedef struct printer {
    fk_retro *retro;
    const fk_assembler *words;
    fk_buffer *out;
    fk_names taken;
    const char **clips, **events; /* their labels */
} printer;

static void define(const fk_assembler *words, fk_buffer *out, const char *name, int value,
                   const char *comment) {
    fk_buffer_print(out, "%-15s %s %-3d ; %s\n", name, words->equals, value, comment);
}

void fk_retro_define(fk_retro *retro, const char *name, int value, const char *comment) {
    define(retro->machine->assembler, &retro->constants, name, value, comment);
}

void fk_retro_print_pose_label(fk_retro *retro, int number) {
    static const char *const flips[] = {"", ", flip x", ", flip y", ", flip xy"};
    const fk_pose *pose = &retro->poses.items[number];
    fk_buffer_print(&retro->tables, "fk_pose_%d: ; drawing \"%s\"%s\n", number,
                    fk_safe_name_of(fk_drawing_get(retro->book, pose->drawing)->name).text,
                    flips[pose->flip]);
}

int fk_retro_print_sprites(fk_retro *retro, const char *fields) {
    int most = 0;
    fk_buffer_print(&retro->tables, "\n; A pose's sprites are each %s. %d ends them.\n", fields,
                    END_OF_SPRITES);
    for (int i = 0; i < retro->poses.count; i++) {
        const fk_pose *pose = &retro->poses.items[i];
        fk_retro_print_pose_label(retro, i);
        for (int j = 0; j < pose->pieces.count; j++) {
            fk_piece part = pose->pieces.items[j];
            fk_buffer_print(&retro->tables, "    .byte <%d, <%d, %d, $%02X\n", part.x, part.y,
                            part.graphic, (unsigned)part.detail);
        }
        fk_buffer_print(&retro->tables, "    .byte %d\n", END_OF_SPRITES);
        most = FK_MAX(most, pose->pieces.count);
    }
    fk_retro_define(retro, "FK_SPRITES", most, "the most that a pose uses");
    return most;
}

/* Defines CLIP_WALK_LEFT for "walk left". Names that come out alike are told apart by a number. */
static const char *define_label(printer *p, const char *prefix, const char *name, int number) {
    fk_arena *arena = &p->retro->arena;
    fk_safe_name stem = fk_safe_name_of(name);
    for (char *at = stem.text; *at; at++) {
        int lower = fk_lower(*at);
        if (!fk_is_digit(*at))
            *at = (char)(lower >= 'a' && lower <= 'z' ? lower - 'a' + 'A' : '_');
    }
    const char *label = fk_arena_print(arena, "%s_%s", prefix, stem.text);
    label = label ? fk_unique_name(&p->taken, arena, label, '_') : NULL;
    const char *comment = fk_arena_print(arena, "\"%s\"", fk_safe_name_of(name).text);
    if (!label || !comment)
        return NULL;
    define(p->words, p->out, label, number, comment);
    return label;
}

static bool define_labels(printer *p) {
    const fk_book *book = p->retro->book;
    p->clips = fk_arena_take(&p->retro->arena, (size_t)fk_clip_count(book), sizeof *p->clips);
    p->events = fk_arena_take(&p->retro->arena, (size_t)fk_event_count(book), sizeof *p->events);
    bool ok = p->clips && p->events;
    for (int i = 0; ok && i < fk_clip_count(book); i++)
        ok = (p->clips[i] = define_label(p, "CLIP", fk_clip_get(book, i)->name, i)) != NULL;
    for (int i = 0; ok && i < fk_event_count(book); i++)
        ok = (p->events[i] = define_label(p, "EVENT", fk_event_name(book, i), i)) != NULL;
    return ok;
}

static void print_op(const printer *p, int clip, fk_op op) {
    const char *low = p->words == &fk_ca65 ? "<" : ""; /* ca65 takes no negative byte */
    fk_buffer_print(p->out, "    %s ", p->words->byte);
    switch (op.kind) {
    case FK_OP_SHOW:
        fk_buffer_print(p->out, "%d, %d\n", op.a, op.b);
        break;
    case FK_OP_EVENT:
        fk_buffer_print(p->out, "FK_DO_EVENT, %s\n", p->events[op.a]);
        break;
    case FK_OP_MOVE:
        fk_buffer_print(p->out, "FK_DO_MOVE, %s%d, %s%d\n", low, op.a, low, op.b);
        break;
    case FK_OP_LOOP:
        fk_buffer_print(p->out, "FK_DO_LOOP\n    %s fk_loop_%d\n", p->words->word, clip);
        break;
    case FK_OP_THEN:
        fk_buffer_print(p->out, "FK_DO_THEN, %s\n", p->clips[op.a]);
        break;
    case FK_OP_STOP:
        fk_buffer_print(p->out, "FK_DO_STOP\n");
        break;
    }
}

static void print_script(const printer *p, int clip) {
    const fk_clip_script *script = &p->retro->scripts[clip];
    fk_op last = script->ops.items[script->ops.count - 1];
    fk_buffer_print(p->out, "fk_script_%d: ; %s\n", clip, p->clips[clip]);
    for (int i = 0; i < script->ops.count; i++) {
        if (last.kind == FK_OP_LOOP && last.a == i)
            fk_buffer_print(p->out, "fk_loop_%d:\n", clip);
        print_op(p, clip, script->ops.items[i]);
    }
}

/* A 6502 indexes 256 bytes at most, so it keeps the two halves of its addresses apart. */
static void print_addresses(const printer *p, const char *stem, int count) {
    bool split = p->words == &fk_ca65;
    for (int half = 0; half <= split; half++) {
        fk_buffer_print(p->out, "%ss%s:", stem, !split ? "" : half ? "_hi" : "_lo");
        const char *directive = !split ? p->words->word : half ? ".hibytes" : ".lobytes";
        for (int i = 0; i < count; i++)
            fk_buffer_print(p->out, "%s%s %s_%d", i % 6 ? "," : "\n    ", i % 6 ? "" : directive,
                            stem, i);
        fk_buffer_print(p->out, "\n");
    }
}

static void define_commands(const printer *p) {
    static const char *const commands[][2] = {{"FK_DO_EVENT", "its number"},
                                              {"FK_DO_MOVE", "dx, dy"},
                                              {"FK_DO_LOOP", "the address to go back to"},
                                              {"FK_DO_THEN", "the clip that follows"},
                                              {"FK_DO_STOP", "the last pose stays"}};
    fk_buffer_print(p->out,
                    "\n; A clip's script is pairs of a pose and a hold in video frames, with\n"
                    "; these commands between them.\n");
    for (int i = 0; i < FK_COUNT(commands); i++)
        define(p->words, p->out, commands[i][0], FK_MOST_POSES + i, commands[i][1]);
}

bool fk_retro_print_book(fk_retro *retro, fk_buffer *out) {
    printer p = {.retro = retro, .words = retro->machine->assembler, .out = out};
    int clips = fk_clip_count(retro->book);
    fk_buffer_print(out, "; A book for the %s, written by flickbook retro.\n\n",
                    retro->machine->name);
    if (!define_labels(&p))
        return false;
    fk_buffer_print(out, "\n");
    define(p.words, out, "FK_CLIPS", clips, "how many there are");
    define(p.words, out, "FK_PAL", retro->options.video == FK_VIDEO_PAL, "0 if timed for NTSC");
    define(p.words, out, "FK_MOST_EVENTS", FK_MAX(retro->most_events, 1), "in one tick");
    fk_buffer_append(out, retro->constants.bytes, retro->constants.size);
    define_commands(&p);
    fk_buffer_print(out, "\n%s", p.words->preamble);
    print_addresses(&p, "fk_script", clips);
    for (int i = 0; i < clips; i++)
        print_script(&p, i);
    fk_buffer_print(out, "\n");
    print_addresses(&p, "fk_pose", retro->poses.count);
    fk_buffer_append(out, retro->tables.bytes, retro->tables.size);
    return true;
}

void fk_retro_print_scenes(const fk_retro *retro, fk_buffer *out) {
    const fk_assembler *words = retro->machine->assembler;
    fk_buffer_print(out, "; What the demo shows, written by flickbook retro.\n\n");
    define(words, out, "SKY_COLOUR", retro->sky, "chosen so that the art stands out");
    define(words, out, "HILL_COLOUR", retro->hill, "likewise");
    define(words, out, "GROUND_ROW", retro->machine->ground / 8, "of 8 lines each");
    define(words, out, "HIGHEST_ROW", retro->highest / 8, "that the character reaches");
    fk_buffer_print(out, "\n; Video frames, x, y and a clip. No frames ends them.\n%sscenes:\n",
                    words->preamble);
    for (int i = 0; i < retro->scenes.count; i++) {
        fk_scene scene = retro->scenes.items[i];
        fk_buffer_print(out, "    %s %d, %d, %d\n    %s %d\n", words->word, scene.frames,
                        scene.x & 0xFFFF, scene.y & 0xFFFF, words->byte, scene.clip);
    }
    fk_buffer_print(out, "    %s 0\n", words->word);
}
