; The Z80's twin of trace.s. It stands in for the demo's program.inc, and prints to listen.lua.

TICKS   equ 1400

        org $8000
        include "book.inc"
        include "player.inc"

characters:
        defs FK_CLIPS * FK_PLAYER_SIZE

start:  ld sp,$FF00
        ld iy,fk_start
        call for_each
        call tick_half
        ld iy,ask_for_first
        call for_each
        call tick_half
        ld bc,$01FF
        out (c),a
        jr $

ask_for_first:
        xor a
        jp fk_play

tick_half:
        ld iy,fk_tick
        ld hl,TICKS / 2
tick_all:
        push hl
        call for_each
        pop hl
        dec hl
        ld a,h
        or l
        jr nz,tick_all
        ret

; Calls IY for each character, with its number in A.
for_each:
        ld ix,characters
        xor a
next:   push af
        call call_iy
        push ix
        pop hl
        ld d,FK_NEXT
        call print
        ld hl,fk_event_count
        ld d,(hl)
        inc d
        call print
        ld de,FK_PLAYER_SIZE
        add ix,de
        pop af
        inc a
        cp FK_CLIPS
        jr nz,next
        ret

call_iy:
        jp (iy)

; D bytes from HL.
print:  ld bc,$00FF
        ld a,(hl)
        out (c),a
        inc hl
        dec d
        jr nz,print
        ret
