; The Flickbook player for the 6502. Include book.inc first.
;
; Each routine takes a character's number in X, which it keeps, and changes A and Y. Define
; FK_CHARACTERS before this file for more or fewer than eight.
;
;   fk_start   starts clip A from its beginning. Call it first.
;   fk_play    does the same unless that clip is playing, so a game can ask every frame.
;   fk_tick    lets one video frame pass. Call it after the frame has been shown.
;
; After each, the first fk_event_count bytes of fk_events are the events that it passed. The
; next call replaces them, whichever character it is for.
;
; This is the plain player, for one book. To get the full player, define FK_FULL before book.inc, as
; a book with a prefix does. fk_cels.inc and fk_boxes.inc describe what it adds.

.ifndef FK_CHARACTERS
FK_CHARACTERS = 8
.endif

; The most events that one call can pass. It must be enough for every book.
.ifndef FK_FULL
FK_EVENT_ROOM = FK_MOST_EVENTS
.endif
.ifndef FK_EVENT_ROOM
FK_EVENT_ROOM = 8
.endif

; A book defines these too, but the full player can be assembled without one.
.ifndef FK_DO_EVENT
.enum
        FK_DO_EVENT = 251
        FK_DO_MOVE
        FK_DO_LOOP
        FK_DO_THEN
        FK_DO_STOP
.endenum
FK_SIDES   = 255
FK_NO_MORE = 255
.endif

.ifndef fk_pointer
.zeropage
fk_pointer:     .res 2
.endif

.bss
fk_clip:        .res FK_CHARACTERS
fk_pose:        .res FK_CHARACTERS
fk_left:        .res FK_CHARACTERS      ; frames of the hold; 0 once the clip has finished
fk_x_lo:        .res FK_CHARACTERS      ; the pivot's place on the screen, signed. The game
fk_x_hi:        .res FK_CHARACTERS      ; sets it, and the clip's movement is added to it.
fk_y_lo:        .res FK_CHARACTERS
fk_y_hi:        .res FK_CHARACTERS
fk_next_lo:     .res FK_CHARACTERS      ; where its script goes on
fk_next_hi:     .res FK_CHARACTERS
fk_event_count: .res 1
fk_events:      .res FK_EVENT_ROOM

.code

; Adds the signed byte in A to a character's coordinate. The flags must be those of loading A.
.macro fk_move_by low, high
        bpl :+
        dec high,x
:       clc
        adc low,x
        sta low,x
        bcc :+
        inc high,x
:
.endmacro

.ifdef FK_FULL
.include "fk_cels.inc"
.endif

fk_play:
        ldy #0
        sty fk_event_count
        cmp fk_clip,x
        bne fk_enter
        rts

fk_start:
        ldy #0
        sty fk_event_count
fk_enter:
        sta fk_clip,x
.ifdef FK_FULL
        jsr fk_find_script
.else
        tay
        lda fk_scripts_lo,y
        sta fk_pointer
        lda fk_scripts_hi,y
.endif
        jmp fk_run

fk_tick:
        lda #0
        sta fk_event_count
        lda fk_left,x
        beq @wait
        dec fk_left,x
        beq @go_on
@wait:  rts
@go_on: lda fk_next_lo,x
        sta fk_pointer
        lda fk_next_hi,x

; Obeys the script as far as its next pose. A is the high byte for fk_pointer.
fk_run:
        sta fk_pointer+1
@next:  jsr fk_read
        cmp #FK_DO_EVENT
        bcs @command
        sta fk_pose,x
        jsr fk_read
        sta fk_left,x
.ifdef FK_FULL
        jsr fk_read
        sta fk_step,x
        jsr fk_read
        sta fk_view_lo,x
        jsr fk_read
        sta fk_view_hi,x
.endif
        lda fk_pointer
        sta fk_next_lo,x
        lda fk_pointer+1
        sta fk_next_hi,x
.ifdef FK_FULL
        jmp fk_find_cel
.endif
@stop:  rts

@command:
        beq @event
        cmp #FK_DO_LOOP
        bcc @move
        beq @loop
        cmp #FK_DO_STOP
        beq @stop
        jsr fk_read                     ; FK_DO_THEN
        jmp fk_enter

@event: jsr fk_read
        ldy fk_event_count
        sta fk_events,y
        inc fk_event_count
        jmp @next

@loop:  jsr fk_read
        pha
        jsr fk_read
        tay
        pla
        sta fk_pointer
        tya
        jmp fk_run

.ifdef FK_FULL
@move:  jsr fk_travel
.else
@move:  jsr fk_read
        fk_move_by fk_x_lo, fk_x_hi
        jsr fk_read
        fk_move_by fk_y_lo, fk_y_hi
.endif
        jmp @next

; Takes the byte at fk_pointer into A, and sets the flags by it.
fk_read:
        ldy #0
        lda (fk_pointer),y
        inc fk_pointer
        bne :+
        inc fk_pointer+1
:       ora #0
        rts
