; Plays each clip in turn on a 48K Spectrum. It calls nothing in the ROM.

hero            equ $6000               ; what it covers may be the whole screen
ATTRIBUTES      equ $5800
VECTORS         equ $FE00               ; 257 bytes, each the high and the low byte of
HANDLER         equ $FDFD               ; this

SKY             equ 0
LIGHT           equ 6
HILL            equ HILL_COLOUR
EARTH           equ 2
SCENERY_GROUND  equ 19

row MACRO letters
        defb letters
        ENDM

; The character walks in front of the hillside, so that must have the art's ink. All is as bright
; as the art, or the hillside's cells would show.
tile MACRO ink, paper, r0, r1, r2, r3, r4, r5, r6, r7
        IF paper = HILL && ink = LIGHT
        defb FK_ATTRIBUTE
        ELSE
        defb (FK_ATTRIBUTE & $40) + paper * 8 + ink
        ENDIF
        defb r0, r1, r2, r3, r4, r5, r6, r7
        ENDM

        org $8000
        include "book.inc"
        include "scenes.inc"
        include "player.inc"
        include "draw.inc"
        include "scenery.inc"

scene:          defw 0
frames_left:    defw 0
frames_owed:    defb 0
shown:          defs 5                  ; the pose, x and y on the screen

start:  di
        ld sp,HANDLER
        xor a
        out ($FE),a                     ; a black border
        ld ix,hero
        ld (ix+FK_HEIGHT),a
        IF DEFINED FK_FULL
        ld hl,fk_book
        ld (hero+FK_BOOK),hl
        ENDIF
        call draw_scenery
        call take_interrupts
        halt
        ld hl,frames_owed
        ld (hl),0
        call first_scene

; The beam takes most of a frame to come down to the character, so a small one never flickers.
redraw: ld hl,hero+FK_POSE
        ld de,shown
        ld bc,5
        ldir
        call fk_erase
        call fk_draw
wait:   call sound_events
        halt
catch_up:                               ; a large one may take several frames, but keeps time
        call next_frame
        ld hl,frames_owed
        dec (hl)
        jr nz,catch_up
        ld hl,hero+FK_POSE
        ld de,shown
        ld b,5
compare:
        ld a,(de)
        cp (hl)
        jr nz,redraw
        inc hl
        inc de
        djnz compare
        jr wait

next_frame:
        ld hl,(frames_left)
        dec hl
        ld (frames_left),hl
        ld a,h
        or l
        jp nz,fk_tick
        ld hl,(scene)
        ld a,(hl)
        inc hl
        or (hl)
        dec hl
        jr nz,start_scene
first_scene:
        ld hl,scenes
start_scene:
        ld de,frames_left
        ld bc,2
        ldir
        ld de,hero+FK_X
        ld c,4
        ldir
        ld a,(hl)
        inc hl
        ld (scene),hl
        jp fk_start

; Any event makes a tap.
sound_events:
        ld a,(fk_event_count)
        or a
        ret z
        ld a,%00010000
        out ($FE),a
        ld b,60
        djnz $
        xor a
        out ($FE),a
        ret

take_interrupts:
        ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld (hl),HIGH HANDLER
        ldir
        ld a,$C3                        ; jp
        ld (HANDLER),a
        ld hl,count_frame
        ld (HANDLER+1),hl
        ld a,HIGH VECTORS
        ld i,a
        im 2
        ei
        ret

count_frame:
        push af
        ld a,(frames_owed)
        inc a
        ld (frames_owed),a
        pop af
        ei
        reti

; BC counts the cells, and HL goes through the scenery, whose last row repeats.
draw_scenery:
        IF HIGHEST_ROW < SCENERY_GROUND - 2
        ld hl,scenery + HIGHEST_ROW * 32
        ld de,scenery + HIGHEST_ROW * 32 + 1
        ld bc,32 * (SCENERY_GROUND - 1 - HIGHEST_ROW) - 1
        ld (hl),'h'                     ; bare hillside, wherever other colours would clash
        ldir
        ENDIF
        ld hl,scenery
        ld bc,0
next_cell:
        push hl
        push bc
        ld a,(hl)
        call draw_cell
        pop bc
        pop hl
        inc hl
        ld de,scenery_tiles
        or a
        sbc hl,de
        add hl,de
        jr nz,same_row
        ld hl,scenery_tiles-32
same_row:
        inc bc
        ld a,b
        cp 3
        jr nz,next_cell
        ret

; Draws the tile of letter A in cell BC.
draw_cell:
        and 31
        ld e,a
        ld d,0
        ld l,e
        ld h,d
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ld de,scenery_tiles
        add hl,de
        ld e,c
        ld a,b
        add a,HIGH ATTRIBUTES
        ld d,a
        ld a,(hl)
        ld (de),a
        ld a,b
        add a,a
        add a,a
        add a,a
        or $40
        ld d,a
        ld b,8
next_line:
        inc hl
        ld a,(hl)
        ld (de),a
        inc d
        djnz next_line
        ret
