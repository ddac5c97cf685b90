; A cartridge that ticks and draws every clip between marks, for cycles.lua to time. It serves for
; the C64's player too: that takes the same cycles here, where no video chip steals any.

FK_CHARACTERS  = 1
FK_OAM         = $0200
FK_POINTERS    = $0600
FK_FIRST_BLOCK = 0

BEGIN    = $0700
END_TICK = $0701
END_DRAW = $0702
FINISH   = $0703

.include "book.inc"
.include "player.inc"
.include "draw.inc"

.segment "HEADER"
        .byte "NES", $1A, 2, 1
.segment "VECTORS"
        .word start, start, start

.bss
clip:   .res 1
way:    .res 1
ticks:  .res 1

.rodata
WAYS = 10
across: .lobytes -1, 1, 1, -1, 1, -1, 0,  0, 1, -1
down:   .lobytes -1, 1, 1, -1, 0,  0, 1, -1, -1, 1
flips:  .byte     0, 0, 3,  3, 3,  3, 3,  3,  3, 3

.code

.macro put left, top
        lda #<left
        sta fk_x_lo
        lda #>left
        sta fk_x_hi
        lda #top
        sta fk_y_lo
        lda #0
        sta fk_y_hi
        tax
        tay
.endmacro

.macro time routine, mark
        sta BEGIN
        jsr routine
        sta mark
.endmacro

start:  ldx #$FF
        txs
        lda #WAYS - 1
        sta way
@way:   lda #FK_CLIPS - 1
        sta clip
@clip:  jsr play_clip
        dec clip
        bpl @clip
        dec way
        bpl @way
        sta FINISH
:       jmp :-

play_clip:
        ldx #0
.ifdef FK_FULL
        lda #<fk_book
        ldy #>fk_book
        jsr fk_set_book
        lda #CHOICE
        sta fk_choice
        ldy way
.ifdef FK_TILES
        lda flips,y
        sta fk_flip
.endif
        lda across,y
        pha
        lda down,y
        tay
        pla
        jsr fk_face
.endif
        lda clip
        jsr fk_start
        lda #10
        sta ticks
@tick:  put 128, 100
        time fk_draw, END_DRAW
        put 250, 100                    ; the C64's x carries here
        time fk_draw, END_DRAW
        put 255, 255                    ; any movement carries here
        lda fk_left
        beq @done
        lda #1                          ; each tick ends a hold
        sta fk_left
        time fk_tick, END_TICK
        dec ticks
        bne @tick
@done:  rts
