; The full player as the C functions of fk_player.h, for flickbook.s. cc65 passes the last argument
; in A and X, and the others on its own stack.

.import popa, popax
.importzp ptr1, ptr2, tmp1, tmp2

; The player borrows cc65's scratch space, so it needs no zero page of its own.
FK_FULL    = 1
fk_pointer = ptr1
fk_map     = ptr2

.include "player.inc"
.include "fk_boxes.inc"

; A book counts on room for eight events. If it needs more, it checks that it has them.
.assert FK_EVENT_ROOM >= 8, error, "define FK_EVENT_ROOM as 8 or more"
.exportzp FK_EVENT_ROOM

.export _fk_clip := fk_clip, _fk_step := fk_step, _fk_pose := fk_pose, _fk_left := fk_left
.export _fk_choice := fk_choice, _fk_box := fk_box
.export _fk_event_count := fk_event_count, _fk_events := fk_events
.export _fk_set_book, _fk_start, _fk_play, _fk_tick, _fk_face, _fk_set_place, _fk_x, _fk_y
.export _fk_find_box, _fk_find_point, _fk_boxes_meet

.code

; Takes the character's number from the stack into X. Keeps A.
fk_pop_character:
        pha
        jsr popa
        tax
        pla
        rts

_fk_set_book:
        stx tmp1
        jsr fk_pop_character
        ldy tmp1
        jmp fk_set_book

_fk_start:
        jsr fk_pop_character
        jmp fk_start

_fk_play:
        jsr fk_pop_character
        jmp fk_play

_fk_tick:
        tax
        jmp fk_tick

_fk_face:
        sta tmp1
        jsr popa
        jsr fk_pop_character
        ldy tmp1
        jmp fk_face

_fk_set_place:
        sta tmp1
        stx tmp2
        jsr popax
        stx ptr1
        jsr fk_pop_character
        sta fk_x_lo,x
        lda ptr1
        sta fk_x_hi,x
        lda tmp1
        sta fk_y_lo,x
        lda tmp2
        sta fk_y_hi,x
        rts

_fk_x:  tay
        lda fk_x_lo,y
        ldx fk_x_hi,y
        rts

_fk_y:  tay
        lda fk_y_lo,y
        ldx fk_y_hi,y
        rts

_fk_find_box:
        sta tmp1
        jsr popa
        jsr fk_pop_character
        ldy tmp1
        jsr fk_find_box
fk_return_carry:
        ldx #0
        txa
        rol
        rts

_fk_find_point:
        jsr fk_pop_character
        jsr fk_find_point
        jmp fk_return_carry

_fk_boxes_meet:
        sta fk_other_box
        jsr popa
        sta tmp1
        jsr popa
        jsr fk_pop_character
        ldy tmp1
        jsr fk_boxes_meet
        jmp fk_return_carry
