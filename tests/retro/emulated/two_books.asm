; Two books on a Spectrum. It stands in for the demo's program.inc. For each tick and character, it
; prints the step and then the second box named "hit", or else a zero, to listen.lua.

        org $8000
        include "one/book.inc"
        include "two/book.inc"
        include "player.inc"

first:  defs FK_PLAYER_SIZE
second: defs FK_PLAYER_SIZE

start:  ld sp,$FF00
        ld hl,one_book
        ld (first+FK_BOOK),hl
        ld hl,two_book
        ld (second+FK_BOOK),hl
        ld ix,first
        ld a,ONE_CLIP_A
        call fk_start
        ld ix,second
        ld a,TWO_CLIP_A
        call fk_start
        ld b,20
frame:  push bc
        ld ix,first
        ld a,ONE_BOX_HIT
        call report
        ld ix,second
        ld a,TWO_BOX_HIT
        call report
        pop bc
        djnz frame
        ld bc,$01FF
        out (c),a
        jr $

report: ld bc,$00FF
        ld d,(ix+FK_STEP)
        out (c),d
        inc b
        call fk_find_box
        ld bc,$00FF
        ld d,4
        jr c,print
        out (c),b
        jp fk_tick
print:  ld a,(hl)
        out (c),a
        inc hl
        dec d
        jr nz,print
        jp fk_tick
