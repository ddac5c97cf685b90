; Plays each clip in turn on a Commodore 64. Load demo.prg and RUN it.

BANK            = $4000
CHARSET         = BANK + $3800
SCREEN          = BANK + $3C00
COLOUR_RAM      = $D800
RASTER          = $D012
SID             = $D400

FK_DEMO         = 1
FK_CHARACTERS   = 1
FK_POINTERS     = SCREEN + $3F8

.include "book.inc"
.include "scenes.inc"
FK_FIRST_BLOCK  = <-FK_FIRST_GRAPHIC    ; the demo keeps the sprites at the start of the bank
.include "player.inc"
.include "draw.inc"

; In extended colour mode a character has its own ink, and one of four papers.
SKY   = 0
LIGHT = 1
HILL  = 2
EARTH = 3
SCENERY_GROUND = 19

; With the bank nearly full of sprites there is no room for characters, and each cell is plain.
HAS_CHARSET = FK_BLOCKS * 64 <= CHARSET - BANK

.macro row letters
        .byte letters
.endmacro

.macro tile ink, paper, r0, r1, r2, r3, r4, r5, r6, r7
        .byte r0, r1, r2, r3, r4, r5, r6, r7
        .pushseg
        .segment "INKS"
        .byte ink * HAS_CHARSET + paper * (1 - HAS_CHARSET)
        .segment "PAPERS"
        .byte paper << 6
        .popseg
.endmacro

.segment "INKS"
inks:
.segment "PAPERS"
papers:
.rodata
colours:
        .byte SKY_COLOUR, 15, HILL_COLOUR, 9
.include "scenery.inc"
.include "director.inc"

.segment "SPRITES"
sprites:
        .incbin "sprites.bin"
.assert sprites <= BANK, error, "the program must end before the video bank"

.segment "ADDRESS"
        .word $0801

.segment "BASIC"                        ; 10 SYS 2061
        .word :+, 10
        .byte $9E, "2061", 0
:       .word 0
        jmp start

.zeropage
from:           .res 2
to:             .res 2

.bss
screen_row:     .res 1

.code

.macro point pointer, address
        lda #<(address)
        sta pointer
        lda #>(address)
        sta pointer+1
.endmacro

start:  sei
        lda #0
        sta $D011                       ; a blank screen, while it is being made
        sta $D020
        jsr copy_sprites
        jsr draw_scenery
        jsr set_up_chips
        jsr wait_for_border
        lda #$5B                        ; extended colour text
        sta $D011
        jsr first_scene
@frame: ldy #0
        jsr fk_draw
        jsr sound_events
        jsr wait_for_border
        jsr next_frame
        jmp @frame

; Sprites that change below the picture never tear.
wait_for_border:
        lda #251
:       cmp RASTER
        bne :-
:       cmp RASTER
        beq :-
        rts

; Any event makes a tap.
sound_events:
        lda fk_event_count
        beq :+
        lda #1
:       ora #$80                        ; noise, with the gate open or shut
        sta SID+4
        rts

; From the last page down, since the two places may overlap.
copy_sprites:
        PAGES = FK_BLOCKS / 4 + 1
        point from, sprites + PAGES * 256
        point to, BANK + PAGES * 256
        ldx #PAGES
        ldy #0
@page:  dec from+1
        dec to+1
@byte:  dey
        lda (from),y
        sta (to),y
        tya
        bne @byte
        dex
        bne @page
        rts

draw_scenery:
.if HAS_CHARSET
        ldx #0
:       lda scenery_tiles,x
        sta CHARSET,x
        inx
        bne :-
.endif
        point to, SCREEN
        point from, COLOUR_RAM
        lda #0
@row:   sta screen_row
        jsr find_scenery_row
        ldy #39
:       jsr draw_cell
        dey
        bpl :-
        fk_add to, 40
        fk_add from, 40
        lda screen_row
        clc
        adc #1
        cmp #25
        bne @row
        rts

; Column Y. The scenery is 32 columns wide, and repeats.
draw_cell:
        tya
        pha
        and #31
        tay
        lda (scene),y
        and #31
        tax
        pla
        tay
        txa
        ora papers,x
        sta (to),y
        lda inks,x
        tax
        lda colours,x
        sta (from),y
        rts

set_up_chips:
        lda $DD00
        and #%11111100
        ora #%00000010                  ; video bank 1
        sta $DD00
        lda #(SCREEN - BANK) / 64 | (CHARSET - BANK) / 1024
        sta $D018
        ldx #3
:       lda colours,x
        sta $D021,x
        dex
        bpl :-
        lda #FK_SHARED_1
        sta $D025
        lda #FK_SHARED_2
        sta $D026
        lda #0
        sta FK_VIC_ENABLE
        sta SID+6                       ; no sustain
        lda #$02                        ; a short decay
        sta SID+5
        lda #$08
        sta SID+1                       ; a low pitch
        sta SID+24                      ; half volume
        rts
