; Boxes and points for the full player on the 6502. Include player.inc first.
;
; Each routine takes a character's number in X, which it keeps, and changes A and Y. It sets the
; carry for yes.
;
;   fk_find_box     finds box Y, from 0, of those named A, and puts it in fk_box.
;   fk_find_point   finds the point named A, and puts it in fk_box_left and fk_box_top.
;   fk_boxes_meet   tests whether any box named A overlaps any box named fk_other_box of the
;                   character Y. Boxes that only touch do not meet.

.bss
fk_box:                                 ; signed words, in the same pixels as a character's place
fk_box_left:    .res 2
fk_box_top:     .res 2
fk_box_right:   .res 2                  ; the first pixel past the box
fk_box_bottom:  .res 2
fk_other_box:   .res 1

fk_held_box:    .res 8
fk_wanted_name: .res 1
fk_to_skip:     .res 1
fk_own:         .res 1
fk_own_box:     .res 1
fk_own_index:   .res 1
fk_other:       .res 1
fk_other_index: .res 1

.code

; Reads the offset and the size that follow Y in a cel, and gives the two edges on that axis.
.macro fk_find_edges near, far, origin, mask
        iny
        lda (fk_pointer),y
        eor mask
        clc
        adc origin
        sta near
        lda origin+1
        adc #0
        sta near+1
        iny
        bit mask
        bmi :++
        fk_subtract near, {(fk_pointer),y}
:       lda near
        clc
        adc (fk_pointer),y
        sta far
        lda near+1
        adc #0
        sta far+1
.endmacro

fk_find_point:
        ldy #0
fk_find_box:
        sta fk_wanted_name
        sty fk_to_skip
        fk_point_at fk_cel_lo, fk_cel_hi
        ldy #FK_CEL_BOXES
@next:  lda (fk_pointer),y
        cmp #FK_NO_MORE
        beq @none
        cmp fk_wanted_name
        bne @skip
        dec fk_to_skip
        bmi @found
@skip:  tya
        clc
        adc #5
        tay
        bne @next
@none:  clc
        rts

@found: sty fk_scratch
        jsr fk_open_cel
        ldy fk_scratch
        fk_find_edges fk_box_left, fk_box_right, fk_origin_x, fk_mask_x
        fk_find_edges fk_box_top, fk_box_bottom, fk_origin_y, fk_mask_y
        sec
        rts

; Goes to `apart` unless one edge comes before the other.
.macro fk_need_before edge, other, apart
        lda edge
        cmp other
        lda edge+1
        sbc other+1
        bpl apart
.endmacro

fk_boxes_meet:
        stx fk_own
        sta fk_own_box
        sty fk_other
        lda #0
        sta fk_own_index
@own:   ldx fk_own
        lda fk_own_box
        ldy fk_own_index
        jsr fk_find_box
        bcc @done
        inc fk_own_index
        ldy #7
:       lda fk_box,y
        sta fk_held_box,y
        dey
        bpl :-
        sty fk_other_index
        ldx fk_other
@other: inc fk_other_index
        lda fk_other_box
        ldy fk_other_index
        jsr fk_find_box
        bcc @own
        fk_need_before fk_box_left, fk_held_box+4, @other
        fk_need_before fk_held_box, fk_box_right, @other
        fk_need_before fk_box_top, fk_held_box+6, @other
        fk_need_before fk_held_box+2, fk_box_bottom, @other
        ldx fk_own
        sec
@done:  rts
