; Puts characters into the NES's table of sprites. Include book.inc and player.inc first, and define
; FK_OAM as the page that is sent to $4014. Load fk_palettes at $3F10, and tiles.chr as the sprites'
; pattern table, of 8x8 sprites. Before drawing a frame, hide the last one's sprites by filling
; FK_OAM with $FF.
;
; A game that uses neslib can instead give a pose to oam_meta_spr: its address is in fk_poses_lo and
; fk_poses_hi.

.include "sprites.inc"

.bss
fk_oam_next:    .res 1                  ; the game sets this to 0 at the start of each frame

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
