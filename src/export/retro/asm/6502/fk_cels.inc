; What the full player adds for the 6502: several books, facings, flips and colour choices.
; player.inc includes this file. Each routine takes a character's number in X, which it keeps, and
; changes A and Y.
;
;   fk_set_book   gives the character the book whose address is in A (low) and Y (high), resets it,
;                 and starts the book's first clip. Call it first.
;   fk_face       turns it to the direction A across and Y down, of which only the signs count. It
;                 shows the nearest facing, and its clips move it that way. 0, 0 changes nothing.

; The fields of a book.
FK_BOOK_SIZE    = 0                     ; the NES's sprite height, or the C64's count of sprites
FK_BOOK_MAPS    = 9
FK_BOOK_SCRIPTS = 11

; The fields of a cel, which is what one step shows from one side.
FK_CEL_POSE     = 0
FK_CEL_AXIS_X   = 1
FK_CEL_AXIS_Y   = 2
FK_CEL_SPRITES  = 3
FK_CEL_BOXES    = 5

FK_FLIP_X       = 1
FK_FLIP_Y       = 2

; A heading is one of these on each axis. A flip changes its low bit.
FK_STILL        = 0
FK_FORWARD      = 2
FK_BACKWARD     = 3

.ifndef fk_map
.zeropage
fk_map:         .res 2
.endif

.bss
fk_step:        .res FK_CHARACTERS      ; the low byte of the step's number in its clip
fk_flip:        .res FK_CHARACTERS      ; a game on the NES may set FK_FLIP_X and FK_FLIP_Y
fk_choice:      .res FK_CHARACTERS      ; the game may set a CHOICE_, or 0 for the art's colours
fk_book_lo:     .res FK_CHARACTERS
fk_book_hi:     .res FK_CHARACTERS
fk_size:        .res FK_CHARACTERS      ; the book's FK_BOOK_SIZE
fk_view_lo:     .res FK_CHARACTERS      ; the step's cel, or its list of a cel for each side
fk_view_hi:     .res FK_CHARACTERS
fk_side:        .res FK_CHARACTERS      ; the place in such a list
fk_cel_lo:      .res FK_CHARACTERS
fk_cel_hi:      .res FK_CHARACTERS
fk_heading_x:   .res FK_CHARACTERS
fk_heading_y:   .res FK_CHARACTERS

; A cel's signed offset lands on the screen at its origin plus (the offset EOR the mask).
fk_origin_x:    .res 2
fk_origin_y:    .res 2
fk_mask_x:      .res 1                  ; $80, or $7F if flipped
fk_mask_y:      .res 1
fk_scratch:     .res 1

.rodata
fk_heading_keeps:   .byte $00, $00, $FF, $FF
fk_heading_inverts: .byte $00, $00, $00, $FF
fk_heading_columns: .byte 0, 0, 1, 2    ; these two add up to a place in the book's table of sides
fk_heading_rows:    .byte 0, 0, 3, 6

.code

.macro fk_point_at low, high
        lda low,x
        sta fk_pointer
        lda high,x
        sta fk_pointer+1
.endmacro

fk_set_book:
        sta fk_book_lo,x
        tya
        sta fk_book_hi,x
        fk_point_at fk_book_lo, fk_book_hi
        ldy #FK_BOOK_SIZE
        lda (fk_pointer),y
        sta fk_size,x
        lda #1
        sta fk_side,x
        lda #FK_FORWARD
        sta fk_heading_x,x
        lda #0
        sta fk_heading_y,x
        sta fk_flip,x
        sta fk_choice,x
        sta fk_x_lo,x
        sta fk_x_hi,x
        sta fk_y_lo,x
        sta fk_y_hi,x
        jmp fk_start

; Turns the signed byte in A into a heading.
fk_heading_of:
        ora #0
        beq :+
        asl
        lda #FK_FORWARD
        adc #0
:       rts

fk_face:
        sty fk_scratch
        tay
        ora fk_scratch
        bne :+
        rts
:       tya
        jsr fk_heading_of
        sta fk_heading_x,x
        lda fk_scratch
        jsr fk_heading_of
        sta fk_heading_y,x
        tay
        fk_point_at fk_book_lo, fk_book_hi
        lda fk_heading_rows,y
        ldy fk_heading_x,x
        clc
        adc fk_heading_columns,y
        tay
        lda (fk_pointer),y
        sta fk_side,x

; Finds the cel and the pose that the character's step shows from its side.
fk_find_cel:
        fk_point_at fk_view_lo, fk_view_hi
        ldy #0
        lda (fk_pointer),y
        cmp #FK_SIDES
        bne @found
        ldy fk_side,x
        lda (fk_pointer),y
        pha
        iny
        lda (fk_pointer),y
        sta fk_pointer+1
        pla
        sta fk_pointer
        ldy #FK_CEL_POSE
        lda (fk_pointer),y
@found: sta fk_pose,x
        lda fk_pointer
        sta fk_cel_lo,x
        lda fk_pointer+1
        sta fk_cel_hi,x
        rts

; Gives the script of clip A, with the low byte in fk_pointer and the high byte in A.
fk_find_script:
        asl
        tay
        lda fk_book_hi,x
        adc #0
        sta fk_pointer+1
        lda fk_book_lo,x
        adc #FK_BOOK_SCRIPTS
        sta fk_pointer
        bcc :+
        inc fk_pointer+1
:       lda (fk_pointer),y
        pha
        iny
        lda (fk_pointer),y
        tay
        pla
        sta fk_pointer
        tya
        rts

; Obeys FK_DO_MOVE. Its dx goes along the heading, and its dy stays vertical.
fk_travel:
        jsr fk_read
        sta fk_scratch
        lda fk_flip,x
        and #FK_FLIP_X
        eor fk_heading_x,x
        jsr fk_scale
        fk_move_by fk_x_lo, fk_x_hi
        lda fk_flip,x
        lsr
        eor fk_heading_y,x
        jsr @down
        jsr fk_read
        sta fk_scratch
        lda fk_flip,x
        lsr
        eor #FK_FORWARD
@down:  jsr fk_scale
        fk_move_by fk_y_lo, fk_y_hi
        rts

; Gives fk_scratch times the heading in A, and sets the flags by it.
fk_scale:
        tay
        lda fk_scratch
        and fk_heading_keeps,y
        eor fk_heading_inverts,y
        sec
        sbc fk_heading_inverts,y
        rts

; Works out one axis of the origin. The carry says whether it is flipped.
.macro fk_find_origin origin, mask, low, high, axis
        lda #0
        ldy #$80
        bcc :+
        ldy #axis
        lda (fk_pointer),y
        ldy #$7F
:       sty mask
        clc
        adc low,x
        ldy high,x
        bcc :+
        iny
:       eor #$80                        ; less 128, which the mask puts back
        bpl :+
        dey
:       sta origin
        sty origin+1
.endmacro

.macro fk_subtract word, amount
        lda word
        sec
        sbc amount
        sta word
        bcs :+
        dec word+1
:
.endmacro

; Points fk_pointer at the character's cel, and fills in the origin and the masks.
fk_open_cel:
        fk_point_at fk_cel_lo, fk_cel_hi
        lda fk_flip,x
        lsr
        fk_find_origin fk_origin_x, fk_mask_x, fk_x_lo, fk_x_hi, FK_CEL_AXIS_X
        lda fk_flip,x
        cmp #FK_FLIP_Y
        fk_find_origin fk_origin_y, fk_mask_y, fk_y_lo, fk_y_hi, FK_CEL_AXIS_Y
        rts

; Points fk_pointer at the sprites of the character's pose.
fk_open_pose:
        fk_point_at fk_cel_lo, fk_cel_hi
fk_open_sprites:                        ; of the cel at fk_pointer
        ldy #FK_CEL_SPRITES
        lda (fk_pointer),y
        pha
        iny
        lda (fk_pointer),y
        sta fk_pointer+1
        pla
        sta fk_pointer
        rts

; Points fk_map at the colours of the character's choice. Without one, its high byte is 0.
fk_open_map:
        lda fk_choice,x
        beq @done
        fk_point_at fk_book_lo, fk_book_hi
        lda fk_choice,x
        asl
        asl
        asl
        asl
        ldy #FK_BOOK_MAPS
        adc (fk_pointer),y
        sta fk_map
        iny
        lda (fk_pointer),y
        adc #0
@done:  sta fk_map+1
        rts
