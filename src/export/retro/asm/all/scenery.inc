; The demo's landscape, for either assembler. The machine defines `tile`, which takes an ink, a
; paper and eight rows; `row`; and the colours SKY, LIGHT, HILL and EARTH.

; The low five bits of a letter are the number of its tile.
scenery:
        row "                                "
        row "   s               s            "
        row "          s              op     "
        row "                         qr   s "
        row "     ijk       s                "
        row "     lmn                        "
        row " s               ijk   s        "
        row "            s    lmn            "
        row "                             s  "
        row "      aefd                      "
        row "    abhhhhcd          aefd      "
        row "  abhhvhhhhhcd      abhhhhcd    "
        row "abhhhhwhhvhhhhcd  abhhhvhhhhcd  "
        row "hhhvhhhhhwhhhhhhcbhhhhhwhhvhhhcb"
        row "hhhwhhhhhhhhhhhhhhhhhhhhhhwhhhhh"
        row "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh"
        row "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh"
        row "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh"
        row "hhuthhhhhhthhhhhhuhhhhhthuhhhhhh"
        row "gggggggggggggggggggggggggggggggg"  ; row SCENERY_GROUND
        row "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"  ; and all below it

scenery_tiles:
        tile LIGHT, SKY,  $00, $00, $00, $00, $00, $00, $00, $00
        tile HILL,  SKY,  $00, $00, $00, $00, $03, $0F, $3F, $FF  ; a-f: slopes and a summit
        tile HILL,  SKY,  $03, $0F, $3F, $FF, $FF, $FF, $FF, $FF
        tile HILL,  SKY,  $C0, $F0, $FC, $FF, $FF, $FF, $FF, $FF
        tile HILL,  SKY,  $00, $00, $00, $00, $C0, $F0, $FC, $FF
        tile HILL,  SKY,  $00, $07, $3F, $FF, $FF, $FF, $FF, $FF
        tile HILL,  SKY,  $00, $E0, $FC, $FF, $FF, $FF, $FF, $FF
        tile LIGHT, EARTH, $FF, $FF, $AA, $00, $00, $00, $00, $00 ; g: the path
        tile LIGHT, HILL, $00, $00, $00, $00, $00, $00, $00, $00  ; h: the hillside
        tile LIGHT, SKY,  $00, $00, $00, $00, $00, $03, $07, $0F  ; i-n: a cloud
        tile LIGHT, SKY,  $00, $00, $3C, $7E, $FF, $FF, $FF, $FF
        tile LIGHT, SKY,  $00, $00, $00, $00, $00, $00, $70, $F8
        tile LIGHT, SKY,  $3F, $7F, $7F, $2A, $00, $00, $00, $00
        tile LIGHT, SKY,  $FF, $FF, $FF, $AA, $00, $00, $00, $00
        tile LIGHT, SKY,  $FC, $FE, $FE, $AC, $00, $00, $00, $00
        tile LIGHT, SKY,  $03, $0E, $1C, $3C, $78, $78, $F8, $F8  ; o-r: the moon
        tile LIGHT, SKY,  $00, $00, $00, $00, $00, $00, $00, $00
        tile LIGHT, SKY,  $FC, $FC, $7E, $7F, $3F, $1F, $0F, $03
        tile LIGHT, SKY,  $00, $00, $02, $8E, $FC, $F8, $F0, $C0
        tile LIGHT, SKY,  $00, $00, $10, $38, $10, $00, $00, $00  ; s: a star
        tile LIGHT, HILL, $00, $00, $00, $00, $00, $10, $52, $34  ; t: grass
        tile LIGHT, HILL, $00, $00, $10, $28, $10, $00, $10, $10  ; u: a flower
        tile SKY,   HILL, $10, $10, $38, $38, $7C, $38, $7C, $FE  ; v, w: a fir
        tile SKY,   HILL, $7C, $FE, $10, $10, $00, $00, $00, $00
        tile SKY,   EARTH, $00, $40, $00, $00, $00, $04, $00, $00 ; x: the earth
