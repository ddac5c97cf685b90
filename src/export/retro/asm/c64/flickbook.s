; The Flickbook player for cc65 on the C64. Link one copy, however many books the game has.
; FK_POINTERS, FK_CHARACTERS and FK_EVENT_ROOM may be given with cl65's --asm-define.

.ifndef FK_POINTERS
FK_POINTERS = $07F8                     ; for the screen at $0400
.endif

FK_FIRST_BLOCK = 0                      ; each book has its own, from --first-block

.include "fk_wrappers.inc"
.include "draw.inc"

.export _fk_draw

_fk_draw:
        jsr fk_pop_character
        tay
        jmp fk_draw
