; Takes the demo's one character through the scenes, for ever. Call first_scene, and then next_frame
; once a frame. Both leave the character's number in X.

.zeropage
scene:          .res 2

.bss
frames_left:    .res 2

.code

.macro take_word low, high
        lda (scene),y
        sta low
        iny
        lda (scene),y
        sta high
        iny
.endmacro

first_scene:
.ifdef FK_FULL
        ldx #0
        lda #<fk_book
        ldy #>fk_book
        jsr fk_set_book
.endif
        lda #<scenes
        sta scene
        lda #>scenes
        sta scene+1
next_scene:
        ldy #0
        take_word frames_left, frames_left+1
        ora frames_left
        beq first_scene
        take_word fk_x_lo, fk_x_hi
        take_word fk_y_lo, fk_y_hi
        lda (scene),y
        tax
        tya
        sec                             ; past the clip too
        adc scene
        sta scene
        bcc :+
        inc scene+1
:       txa
        ldx #0
        jmp fk_start

next_frame:
        lda frames_left
        bne :+
        dec frames_left+1
:       dec frames_left
        lda frames_left
        ora frames_left+1
        beq next_scene
        ldx #0
        jmp fk_tick

; Points `scene` at the scenery for row A of the screen, before the scenes need it. Keeps X and Y.
find_scenery_row:
        sec
        sbc #GROUND_ROW - SCENERY_GROUND
        bcs :+
        lda #0
:       cmp #SCENERY_GROUND + 2
        bcc :+
        lda #SCENERY_GROUND + 1
:       sta scene+1                     ; times 256, and then over 8
        lda #0
        .repeat 3
        lsr scene+1
        ror
        .endrepeat
        adc #<scenery
        sta scene
        lda scene+1
        adc #>scenery
        sta scene+1
        rts
