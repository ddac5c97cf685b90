; Goes through the hardware sprites of a character's pose, for draw.inc. Both routines take the
; character's number in X, which they keep, and change A and Y.

.bss
fk_sprite_x:    .res 2                  ; from the top left of the screen, signed
fk_sprite_y:    .res 2
fk_sprite_art:  .res 1                  ; the block or the tile
fk_sprite_look: .res 1                  ; the colour or the attributes

.code

; Sets `sum` to a character's coordinate plus the signed byte in A.
.macro fk_offset sum, low, high
        ldy high,x
        ora #0
        bpl :+
        dey
:       clc
        adc low,x
        sta sum
        bcc :+
        iny
:       sty sum+1
.endmacro

.ifndef FK_FULL
fk_open_pose:
        ldy fk_pose,x
        lda fk_poses_lo,y
        sta fk_pointer
        lda fk_poses_hi,y
        sta fk_pointer+1
        rts
.endif

; Fills in the four above and clears the carry, or sets it if there are no more.
fk_next_sprite:
        jsr fk_read
        cmp #128
        beq @end
        fk_offset fk_sprite_x, fk_x_lo, fk_x_hi
        jsr fk_read
        fk_offset fk_sprite_y, fk_y_lo, fk_y_hi
        jsr fk_read
        sta fk_sprite_art
        jsr fk_read
        sta fk_sprite_look
        clc
@end:   rts
