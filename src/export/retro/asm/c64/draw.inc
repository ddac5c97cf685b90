; Shows characters on the C64's hardware sprites. Include book.inc and player.inc first, and define:
;
;   FK_POINTERS      the address of the sprite pointers: the screen's, plus $3F8
;   FK_FIRST_BLOCK   where sprites.bin lies in the video bank, over 64. It is added to the block
;                    numbers in the tables, so it is 0 if they were written with --first-block.
;
; Put FK_SHARED_1 and FK_SHARED_2 in $D025 and $D026 once. Every drawing is in the bank already, so
; a change of drawing copies nothing: it is one write to a sprite's pointer.

.include "sprites.inc"

FK_VIC_X           = $D000
FK_VIC_Y           = $D001
FK_VIC_X_HIGH      = $D010
FK_VIC_ENABLE      = $D015
FK_VIC_MULTICOLOUR = $D01C
FK_VIC_COLOUR      = $D027

.bss
fk_slot:        .res 1
fk_last_slot:   .res 1

.rodata
fk_bits:        .byte 1, 2, 4, 8, 16, 32, 64, 128

.code

; Makes sprite Y's bit of a register the same as the carry.
.macro fk_set_bit register
        lda register
        ora fk_bits,y
        bcs :+
        eor fk_bits,y
:       sta register
.endmacro

.macro fk_add word, amount
        lda word
        clc
        adc #amount
        sta word
        bcc :+
        inc word+1
:
.endmacro

; Shows character X on FK_SPRITES hardware sprites, from number Y up. Keeps X.
fk_draw:
        sty fk_slot
        tya
        clc
.ifdef FK_FULL
        adc fk_size,x
        sta fk_last_slot
        jsr fk_open_map
.else
        adc #FK_SPRITES
        sta fk_last_slot
.endif
        jsr fk_open_pose
@next:  jsr fk_next_sprite
        bcs @hide
        jsr fk_put_sprite
        jmp @next

@hide:  ldy fk_slot                     ; those that this pose has not used
@more:  cpy fk_last_slot
        bcs @done
        fk_set_bit FK_VIC_ENABLE
        iny
        bne @more
@done:  rts

; Uses the next slot, unless the sprite is off the screen.
fk_put_sprite:
        fk_add fk_sprite_x, 24          ; the borders
        fk_add fk_sprite_y, 50
        lda fk_sprite_x
        cmp #<344
        lda fk_sprite_x+1
        sbc #>344
        bcs @off
        lda fk_sprite_y+1
        bne @off
.ifdef FK_FULL
        jsr fk_recolour_sprite
.endif

        lda fk_slot
        asl
        tay
        lda fk_sprite_x
        sta FK_VIC_X,y
        lda fk_sprite_y
        sta FK_VIC_Y,y
        ldy fk_slot
        lda fk_sprite_art
        adc #FK_FIRST_BLOCK             ; the shift cleared the carry
        sta FK_POINTERS,y
        lda fk_sprite_look
        sta FK_VIC_COLOUR,y
        asl
        fk_set_bit FK_VIC_MULTICOLOUR
        lsr fk_sprite_x+1
        fk_set_bit FK_VIC_X_HIGH
        sec
        fk_set_bit FK_VIC_ENABLE
        inc fk_slot
@off:   rts

.ifdef FK_FULL
fk_recolour_sprite:
        lda fk_map+1
        beq @done
        lda fk_sprite_look
        and #$0F
        tay
        lda fk_sprite_look
        and #$F0
        ora (fk_map),y
        sta fk_sprite_look
@done:  rts
.endif
