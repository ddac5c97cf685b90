; The Flickbook player for cc65 on the NES. Link one copy, however many books the game has.
; FK_OAM, FK_CHARACTERS and FK_EVENT_ROOM may be given with cl65's --asm-define.

.ifndef FK_OAM
FK_OAM = $0200
.endif

.include "fk_wrappers.inc"
.include "draw.inc"

.export _fk_draw, _fk_flip := fk_flip, _fk_oam_next := fk_oam_next

_fk_draw:
        tax
        jmp fk_draw
