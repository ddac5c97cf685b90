; Puts characters into the NES's table of sprites. Include book.inc and player.inc first, and define
; FK_OAM as the page that is sent to $4014. Load fk_palettes at $3F10, and tiles.chr as the sprites'
; pattern table, from tile FK_FIRST_GRAPHIC on. Sprites are 8 by FK_SPRITE_HEIGHT. Before drawing a
; frame, hide the last one's sprites by filling FK_OAM with $FF.
;
; A game that uses neslib can instead give a pose to oam_meta_spr: its address is in fk_poses_lo and
; fk_poses_hi.

.ifndef FK_FULL
.include "sprites.inc"
.endif

.bss
fk_oam_next:    .res 1                  ; the game sets this to 0 at the start of each frame

.ifndef FK_FULL

.code

; Adds the sprites of character X that are on the screen, from fk_oam_next on. Keeps X.
fk_draw:
        jsr fk_open_pose
@next:  jsr fk_next_sprite
        bcs @done
        lda fk_sprite_x+1
        ora fk_sprite_y+1
        bne @next
        ldy fk_oam_next
        lda fk_sprite_y
        sbc #0                          ; with the carry clear, less one: sprites show a line late
        sta FK_OAM,y
        lda fk_sprite_art
        sta FK_OAM+1,y
        lda fk_sprite_look
        sta FK_OAM+2,y
        lda fk_sprite_x
        sta FK_OAM+3,y
        tya
        clc
        adc #4
        sta fk_oam_next
        jmp @next
@done:  rts

.else

.bss
fk_drawn:       .res 1                  ; the character
fk_flip_bits:   .res 1                  ; as in a sprite's attributes

.code

; Puts the offset at Y in the pose into a byte of sprite X. Sets Z if it is on the screen.
.macro fk_put_offset byte, origin, mask
        eor mask
        clc
        adc origin
        sta FK_OAM+byte,x
        iny
        lda origin+1
        adc #0
.endmacro

; The same for the full player, with the character's flip and its choice of colours.
fk_draw:
        jsr fk_open_map
        jsr fk_open_cel
        jsr fk_open_sprites
        lda fk_flip,x
        lsr
        ror
        ror
        sta fk_flip_bits
        bit fk_flip_bits
        bvc @down
        fk_subtract fk_origin_x, #8
@down:  ldy #1                          ; sprites show a line late
        bit fk_flip_bits
        bpl @lift
        ldy fk_size,x
        iny
@lift:  sty fk_scratch
        fk_subtract fk_origin_y, fk_scratch

        stx fk_drawn
        ldx fk_oam_next
        ldy #0
@next:  lda (fk_pointer),y
        cmp #128
        beq @done
        fk_put_offset 3, fk_origin_x, fk_mask_x
        bne @beside
        lda (fk_pointer),y
        fk_put_offset 0, fk_origin_y, fk_mask_y
        bne @beyond
        lda (fk_pointer),y
        sta FK_OAM+1,x
        iny
        lda fk_map+1
        bne @recolour
@look:  eor (fk_pointer),y
        eor fk_flip_bits
        sta FK_OAM+2,x
        inx
        inx
        inx
        inx
@on:    iny
        bne @next                       ; a pose of 64 sprites ends here
@done:  stx fk_oam_next
        ldx fk_drawn
        rts

@beside:
        iny
@beyond:
        lda #$FF
        sta FK_OAM,x
        iny
        bne @on

@recolour:                              ; gives the bits of the palette that change
        sty fk_scratch
        lda (fk_pointer),y
        and #3
        tay
        lda (fk_map),y
        ldy fk_scratch
        eor (fk_pointer),y
        and #3
        bpl @look

.endif
