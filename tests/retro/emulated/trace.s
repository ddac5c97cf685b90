; For sim65: plays every clip at once, a character each, and prints their state after each call.
; Half way, it asks them all for clip 0. players.c does the same with the C player.

.export _main
.import _putchar

TICKS = 1400

.include "book.inc"
FK_CHARACTERS = FK_CLIPS
.include "player.inc"

.bss
ticks:  .res 2
who:    .res 1
event:  .res 1

.code

.macro for_each call
        .local next
        ldx #0
next:   stx who
        call
        jsr print_state
        inx
        cpx #FK_CHARACTERS
        bne next
.endmacro

_main:  for_each jsr start_own_clip
        jsr tick_half
        for_each jsr ask_for_first
        jsr tick_half
        lda #0
        tax
        rts

start_own_clip:
        txa
        jmp fk_start

ask_for_first:
        lda #0
        jmp fk_play

tick_half:
        lda #<(-TICKS / 2)
        sta ticks
        lda #>(-TICKS / 2)
        sta ticks+1
tick_all:
        for_each jsr fk_tick
        inc ticks
        bne tick_all
        inc ticks+1
        bne tick_all
        rts

.macro print_each field, a1, a2, a3, a4, a5, a6
        .ifnblank field
        lda field,x
        jsr print
        print_each a1, a2, a3, a4, a5, a6
        .endif
.endmacro

print_state:
        print_each fk_clip, fk_left, fk_pose, fk_x_lo, fk_x_hi, fk_y_lo, fk_y_hi
        lda fk_event_count
        jsr print
        ldy #0
@more:  cpy fk_event_count
        beq @done
        sty event
        lda fk_events,y
        jsr print
        ldy event
        iny
        bne @more
@done:  rts

print:  ldx #0
        jsr _putchar
        ldx who
        rts
