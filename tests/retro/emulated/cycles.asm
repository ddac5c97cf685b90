; The Spectrum's twin of cycles.s, which stands in for the demo's program.inc. Each draw starts with
; a frame, and so is over before the video chip begins to hold up the processor.

BEGIN    equ $0700
END_TICK equ $0701
END_DRAW equ $0702
FINISH   equ $0703

        org $8000
        include "book.inc"
        include "player.inc"
        include "draw.inc"

hero:   defs FK_DRAWN_SIZE

start:  ld sp,$FD00
        ld hl,$FE00                     ; every interrupt goes to a RET at $FDFD
        ld de,$FE01
        ld bc,256
        ld (hl),$FD
        ldir
        ld a,$C9
        ld ($FDFD),a
        ld a,$FE
        ld i,a
        im 2
        ld bc,8000                      ; MAME holds the interrupt line for a snapshot's first frame
settle: dec bc
        ld a,b
        or c
        jr nz,settle
        ld ix,hero
        IF DEFINED FK_FULL
        ld hl,fk_book
        ld (hero+FK_BOOK),hl
        ENDIF
        ld b,FK_CLIPS
clip:   push bc
        ld a,b
        dec a
        call fk_start
        ld b,4
tick:   push bc
        ld hl,15                        ; the last line of a cell, and the last shift
        ld (hero+FK_Y),hl
draw:   push hl
        ld (hero+FK_X),hl
        ei
        halt
        ld (BEGIN),a
        call fk_draw
        ld (END_DRAW),a
        pop hl
        dec l
        bit 3,l
        jr nz,draw
        ld (ix+FK_LEFT),1               ; each tick ends a hold
        ld (BEGIN),a
        call fk_tick
        ld (END_TICK),a
        pop bc
        djnz tick
        pop bc
        djnz clip
        ld (FINISH),a
        jr $
