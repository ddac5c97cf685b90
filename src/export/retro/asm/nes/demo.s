; Plays each clip in turn on an NES.

PPU_CONTROL     = $2000
PPU_MASK        = $2001
PPU_STATUS      = $2002
OAM_ADDRESS     = $2003
PPU_SCROLL      = $2005
PPU_ADDRESS     = $2006
PPU_DATA        = $2007
NOISE           = $400C
OAM_DMA         = $4014
APU_CHANNELS    = $4015
APU_FRAMES      = $4017

FK_DEMO         = 1
FK_CHARACTERS   = 1
FK_OAM          = $0200

.include "book.inc"
.include "scenes.inc"
.include "player.inc"
.include "draw.inc"

TALL = FK_SPRITE_HEIGHT = 16

; An odd number puts a tall sprite in the second pattern table, where the demo has its scenery.
IN_SECOND_TABLE = TALL & FK_FIRST_GRAPHIC

; The four colours of the background's first palette.
SKY   = 0
LIGHT = 1
HILL  = 2
EARTH = 3
SCENERY_GROUND = 19

.macro row letters
        .byte letters
.endmacro

; One plane of a tile, given that plane's bit of the ink and of the paper.
.macro plane ink, paper, r0, r1, r2, r3, r4, r5, r6, r7
        .ifnblank r0
        .byte r0 * (ink) | (r0 ^ $FF) * (paper)
        plane ink, paper, r1, r2, r3, r4, r5, r6, r7
        .endif
.endmacro

.macro tile ink, paper, r0, r1, r2, r3, r4, r5, r6, r7
        .pushseg
        .segment "SCENERY"
        plane ink & 1, paper & 1, r0, r1, r2, r3, r4, r5, r6, r7
        plane ink / 2, paper / 2, r0, r1, r2, r3, r4, r5, r6, r7
        .popseg
.endmacro

.rodata
colours:
        .byte SKY_COLOUR, $38, HILL_COLOUR, $07
.include "scenery.inc"
.include "director.inc"

.segment "HEADER"
        .byte "NES", $1A, 2, 1, 0, 0, 0, FK_PAL

.segment "VECTORS"
        .word vertical_blank, start, ignore

.segment "SPRITES"
        .res (FK_FIRST_GRAPHIC - IN_SECOND_TABLE) * 16
        .incbin "tiles.chr"

.bss
frame_count:    .res 1

.code

.macro aim_ppu address
        lda #>address
        sta PPU_ADDRESS
        lda #<address
        sta PPU_ADDRESS
.endmacro

start:  sei
        cld
        ldx #$FF
        txs
        inx
        stx PPU_CONTROL
        stx PPU_MASK
        lda #$40                        ; no interrupts from the sound chip
        sta APU_FRAMES
        lda #%00001000
        sta APU_CHANNELS
        bit PPU_STATUS
        jsr wait_for_ppu                ; it needs two frames to warm up
        jsr wait_for_ppu
        jsr load_palettes
        jsr draw_scenery
        jsr first_scene
        jsr draw_character
        jsr wait_for_ppu
        lda #%10010000 | TALL << 5      ; interrupt each frame; the scenery's tiles are at $1000
        sta PPU_CONTROL
@frame: lda frame_count
:       cmp frame_count
        beq :-
        jsr sound_events
        jsr next_frame
        jsr draw_character
        jmp @frame

vertical_blank:
        pha
        lda #0
        sta OAM_ADDRESS
        sta PPU_SCROLL
        sta PPU_SCROLL
        lda #>FK_OAM
        sta OAM_DMA
        lda #%00011110                  ; show everything
        sta PPU_MASK
        inc frame_count
        pla
ignore: rti

wait_for_ppu:
        bit PPU_STATUS
        bpl wait_for_ppu
        rts

draw_character:
        ldy #0
        sty fk_oam_next
        lda #$FF                        ; below the screen
:       sta FK_OAM,y
        iny
        bne :-
        jsr fk_draw
.if IN_SECOND_TABLE
        ldx #0
:       dec FK_OAM+1,x
        .repeat 4
        inx
        .endrepeat
        bne :-
.endif
        rts

; Any event makes a tap.
sound_events:
        lda fk_event_count
        beq :+
        lda #%00010100                  ; quiet,
        sta NOISE
        lda #12                         ; low,
        sta NOISE+2
        lda #%00101000                  ; and short
        sta NOISE+3
:       rts

; The first colour of the sprites' palettes is the backdrop's too, so they go in first.
load_palettes:
        aim_ppu $3F10
        ldx #0
:       lda fk_palettes,x
        sta PPU_DATA
        inx
        cpx #16
        bne :-
        aim_ppu $3F00
        ldx #0
:       lda colours,x
        sta PPU_DATA
        inx
        cpx #4
        bne :-
        rts

draw_scenery:
        aim_ppu $2000
        ldx #0
@row:   txa
        jsr find_scenery_row
        ldy #0
:       lda (scene),y
        and #31
        sta PPU_DATA
        iny
        cpy #32
        bne :-
        inx
        cpx #30
        bne @row
        lda #0                          ; all of it in the first palette
        ldx #64
:       sta PPU_DATA
        dex
        bne :-
        rts
