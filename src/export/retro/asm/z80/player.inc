; The Flickbook player for the Z80. Include book.inc too.
;
; A character is FK_PLAYER_SIZE bytes, anywhere in memory. Each routine takes its address in IX,
; which it keeps, and changes AF, BC, DE and HL.
;
;   fk_start   starts clip A from its beginning. Call it first.
;   fk_play    does the same unless that clip is playing, so a game can ask every frame.
;   fk_tick    lets one video frame pass. Call it after the frame has been shown.
;
; After each, the first fk_event_count bytes of fk_events are the events that it passed. The
; next call replaces them, whichever character it is for.
;
; This is the plain player, for one book. To get the full player, define FK_FULL before book.inc, as
; a book with a prefix does. Then set a character's FK_BOOK before fk_start. It also adds:
;
;   fk_find_box   finds box B, from 0, of those named A. A point is a box with no size. It sets the
;                 carry if the step has one, and then HL points at its dx, width, dy and height.

FK_CLIP         equ 0
FK_LEFT         equ 1                   ; frames of the hold; 0 once the clip has finished
FK_POSE         equ 2
FK_X            equ 3                   ; the pivot's place on the screen, in signed words. The
FK_Y            equ 5                   ; game sets it, and the clip's movement is added to it.
FK_NEXT         equ 7                   ; where its script goes on
        IF DEFINED FK_FULL
FK_BOOK         equ 9                   ; the address of the book
FK_STEP         equ 11                  ; the low byte of the step's number in its clip
FK_CEL          equ 12                  ; the address of the step's pose and boxes
FK_PLAYER_SIZE  equ 14
        IF NOT DEFINED FK_EVENT_ROOM
FK_EVENT_ROOM   equ 8                   ; it must be at least each book's MOST_EVENTS
        ENDIF
        ELSE
FK_PLAYER_SIZE  equ 9
FK_EVENT_ROOM   equ FK_MOST_EVENTS
        ENDIF

fk_event_count: defb 0
fk_events:      defs FK_EVENT_ROOM

fk_play:
        ld hl,fk_event_count
        ld (hl),0
        cp (ix+FK_CLIP)
        ret z
fk_start:
        ld hl,fk_event_count
        ld (hl),0
fk_enter:
        ld (ix+FK_CLIP),a
        IF DEFINED FK_FULL
        ld e,(ix+FK_BOOK)
        ld d,(ix+FK_BOOK+1)
        ELSE
        ld de,fk_scripts
        ENDIF
        call fk_look_up
        jr fk_run

fk_tick:
        xor a
        ld (fk_event_count),a
        cp (ix+FK_LEFT)
        ret z
        dec (ix+FK_LEFT)
        ret nz
        ld l,(ix+FK_NEXT)
        ld h,(ix+FK_NEXT+1)

; Obeys the script at HL as far as its next pose.
fk_run:
        ld a,(hl)
        inc hl
        ld c,(hl)                       ; whatever A is, this is its first operand
        inc hl
        cp FK_DO_EVENT
        jr nc,fk_command
        ld (ix+FK_POSE),a
        ld (ix+FK_LEFT),c
        IF DEFINED FK_FULL
        ld a,(hl)
        inc hl
        ld (ix+FK_STEP),a
        ld a,(hl)
        inc hl
        ld (ix+FK_CEL),a
        ld a,(hl)
        inc hl
        ld (ix+FK_CEL+1),a
        ENDIF
        ld (ix+FK_NEXT),l
        ld (ix+FK_NEXT+1),h
        ret

fk_command:
        jr z,fk_note_event
        cp FK_DO_LOOP
        jr c,fk_move
        jr z,fk_go_back
        cp FK_DO_STOP
        ret z
        ld a,c                          ; FK_DO_THEN
        jr fk_enter

fk_go_back:
        ld h,(hl)
        ld l,c
        jr fk_run

fk_note_event:
        push hl
        ld hl,fk_event_count            ; which the list follows
        inc (hl)
        ld e,(hl)
        ld d,0
        add hl,de
        ld (hl),c
        pop hl
        jr fk_run

fk_move_by MACRO coordinate, distance
        ld l,(ix+coordinate)
        ld h,(ix+coordinate+1)
        ld a,distance
        call fk_add_signed
        ld (ix+coordinate),l
        ld (ix+coordinate+1),h
        ENDM

fk_move:
        ld b,(hl)
        inc hl
        push hl
        fk_move_by FK_X, c
        fk_move_by FK_Y, b
        pop hl
        jr fk_run

; Adds the signed byte in A to HL. Changes DE.
fk_add_signed:
        ld e,a
        rla
        sbc a,a
        ld d,a
        add hl,de
        ret

; Gives, in HL, word number A of the table at DE.
fk_look_up:
        ld l,a
        ld h,0
        add hl,hl
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

        IF DEFINED FK_FULL
fk_find_box:
        ld l,(ix+FK_CEL)
        ld h,(ix+FK_CEL+1)
        ld de,5                         ; the size of a box, and of what comes before the first
        ld c,a
        inc b
fk_next_box:
        add hl,de
        ld a,(hl)
        cp FK_NO_MORE
        ret z
        cp c
        jr nz,fk_next_box
        djnz fk_next_box
        inc hl
        scf
        ret
        ENDIF
