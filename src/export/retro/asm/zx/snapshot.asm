; The demo as a 48K snapshot: 27 bytes of registers, and then all of the memory. Assemble with --bin.

        org $4000 - 27
        defb $3F                        ; I
        defs 18                         ; the other set, and HL, DE, BC, IY and IX
        defb 0, 0                       ; interrupts off, and R
        defw 0                          ; AF
        defw stack                      ; SP
        defb 1, 0                       ; the interrupt mode, and the border

        include "program.inc"

        org $FFFC
stack:  defw start, 0                   ; a snapshot resumes by a return
