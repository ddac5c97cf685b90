; Draws characters on the Spectrum's screen, cropped at its edges. Include book.inc and player.inc.
;
; A character that is drawn is FK_DRAWN_SIZE bytes, zeroed at first: a player, and then what it
; covers. Each routine takes its address in IX, which it keeps, and changes AF, BC, DE and HL.
;
;   fk_draw    saves what is under the character, and draws it.
;   fk_erase   puts that back. Erase characters in the reverse of the order in which they were drawn.
;
; Attributes are left alone: FK_ATTRIBUTE gives the art its colours.
;
; For books with a prefix, define FK_MASKS as theirs, and FK_COVER_SIZE as the largest of theirs.

FK_COLUMN       equ FK_PLAYER_SIZE      ; the rectangle that it covers, in bytes and lines
FK_LINE         equ FK_PLAYER_SIZE + 1
FK_WIDTH        equ FK_PLAYER_SIZE + 2
FK_HEIGHT       equ FK_PLAYER_SIZE + 3  ; 0 if it covers nothing
FK_COVERED      equ FK_PLAYER_SIZE + 4
FK_DRAWN_SIZE   equ FK_COVERED + FK_COVER_SIZE

fk_row_gap:     defw 0                  ; the bytes of each row that are off the screen

fk_erase:
        ld a,(ix+FK_HEIGHT)
        or a
        ret z
        call fk_find_cover
fk_erase_line:
        push de
        ld c,(ix+FK_WIDTH)
        ldir
        pop de
        push af
        call fk_line_down
        pop af
        dec a
        jr nz,fk_erase_line
        ld (ix+FK_HEIGHT),a
        ret

fk_draw:
        ld (ix+FK_HEIGHT),0
        call fk_place
        ret c
        push hl
        call fk_find_cover
        push de
fk_save_line:
        push de
        ex de,hl
        ld c,(ix+FK_WIDTH)
        ldir
        ex de,hl
        pop de
        push af
        call fk_line_down
        pop af
        dec a
        jr nz,fk_save_line
        pop de
        pop hl

        ld c,(ix+FK_HEIGHT)
fk_draw_line:
        push de
        ld b,(ix+FK_WIDTH)
fk_draw_byte:
        ld a,(de)
        IF FK_MASKS = 0
        and (hl)
        inc hl
        or (hl)
        ENDIF
        IF FK_MASKS = 1
        inc hl
        and (hl)
        dec hl
        or (hl)
        inc hl
        ENDIF
        IF FK_MASKS = 2
        or (hl)
        ENDIF
        inc hl
        ld (de),a
        inc e
        djnz fk_draw_byte
        ld de,(fk_row_gap)
        add hl,de
        pop de
        call fk_line_down
        dec c
        jr nz,fk_draw_line
        ret

; Sets the character's rectangle, and gives the first byte to draw in HL. Sets the carry instead if
; none is on the screen.
fk_place:
        IF DEFINED FK_FULL
        ld e,(ix+FK_CEL)
        ld d,(ix+FK_CEL+1)
        inc de
        ld a,1                          ; the pose's address is the cel's fourth and fifth bytes
        ELSE
        ld a,(ix+FK_POSE)
        ld de,fk_poses
        ENDIF
        call fk_look_up
        call fk_take_span
        push hl
        ld l,(ix+FK_Y)
        ld h,(ix+FK_Y+1)
        ld c,192
        call fk_crop
        pop hl
        ret c
        ld (ix+FK_LINE),a
        ld d,b
        push de                         ; the lines to draw, and those above the screen

        ld a,(ix+FK_X)
        and 7
        ld de,5
        sbc hl,de                       ; `and` cleared the carry
fk_next_copy:
        add hl,de
        cp (hl)
        jr c,fk_next_copy
        inc hl
        call fk_take_span
        push hl
        ld l,(ix+FK_X)
        ld h,(ix+FK_X+1)
        REPT 3
        sra h
        rr l
        ENDM
        ld c,32
        call fk_crop
        ld c,e                          ; the columns left of the screen
        pop hl
        pop de
        ret c
        ld (ix+FK_COLUMN),a
        ld (ix+FK_WIDTH),b
        ld (ix+FK_HEIGHT),d

        dec hl
        ld a,(hl)                       ; the copy's whole width
        inc hl
        ld d,(hl)
        inc hl
        ld h,(hl)
        ld l,d
        IF FK_MASKS != 2
        add a,a
        sla b
        sla c
        ENDIF
        ld d,a
        sub b
        ld (fk_row_gap),a
        ld b,0
        add hl,bc
        ld c,d
        inc e
fk_skip_line:
        dec e
        ret z
        add hl,bc
        jr fk_skip_line

; Takes an offset into A and a length into B, from HL.
fk_take_span:
        ld a,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ret

; Crops a span of length B that starts at HL + A, to lie from 0 to below C. Gives its new start in A
; and its length in B, and in E how much came off its start; or sets the carry if nothing is left.
fk_crop:
        call fk_add_signed
        ld e,0
        ld a,h
        or a
        jr z,fk_crop_end
        inc a
        scf
        ret nz
        sub l
        scf
        ret z
        ld e,a
        ld a,b
        scf
        sbc a,e
        ret c
        inc a
        ld b,a
        ld l,0
fk_crop_end:
        ld a,c
        scf
        sbc a,l
        ret c
        inc a
        cp b
        jr nc,fk_cropped
        ld b,a
fk_cropped:
        ld a,l
        or a
        ret

; Gives the rectangle's place on the screen in DE, its height in A, the saved bytes in HL, and B = 0.
fk_find_cover:
        ld d,(ix+FK_LINE)
        ld e,(ix+FK_COLUMN)
        call fk_screen_address
        push ix
        pop hl
        ld bc,FK_COVERED
        add hl,bc
        ld a,(ix+FK_HEIGHT)
        ret

; Turns line D and column E into an address in DE: 010ttsss rrrccccc, for line ttrrrsss.
fk_screen_address:
        ld a,d
        and %00111000
        add a,a
        add a,a
        or e
        ld e,a
        ld a,d
        rra
        rra
        rra
        xor d
        and %00011000
        xor d
        and %00011111
        or %01000000
        ld d,a
        ret

; Moves the screen address in DE down a line.
fk_line_down:
        inc d
        ld a,d
        and 7
        ret nz
        ld a,e
        add a,32
        ld e,a
        ret c
        ld a,d
        sub 8
        ld d,a
        ret
