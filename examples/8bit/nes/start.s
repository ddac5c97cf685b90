; Starts the NES and the C program, and holds the background's tiles.

.export __STARTUP__: absolute = 1, _wait_for_blank
.import _main, copydata
.importzp sp

.segment "HEADER"
        .byte "NES", $1A, 2, 1

.segment "VECTORS"
        .word blank, start, ignore

.segment "SCENERY"
        .res 16                                                 ; sky
        .byte $FF, $FF, $FF, $BB, $11, $00, $00, $00            ; grass
        .byte $00, $00, $00, $44, $EE, $FF, $FF, $FF
        .res 8                                                  ; earth
        .res 8, $FF
        .repeat 2                                               ; a point
        .byte $10, $38, $7C, $FE, $7C, $38, $10, $00
        .endrepeat

.bss
blanks: .res 1

.code
start:  sei
        cld
        ldx #$FF
        txs
        inx
        stx $2000
        stx $2001
        txa
@clear: .repeat 8, page
        sta page * 256,x
        .endrepeat
        inx
        bne @clear
        lda #$40                        ; no interrupts from the sound chip
        sta $4017
        bit $2002
        .repeat 2                       ; the picture chip needs two frames to warm up
:       bit $2002
        bpl :-
        .endrepeat
        lda #>$0800                     ; C's stack grows down from the end of memory
        sta sp+1
        jsr copydata
        jmp _main

_wait_for_blank:
        lda blanks
:       cmp blanks
        beq :-
        rts

blank:  inc blanks
ignore: rti
