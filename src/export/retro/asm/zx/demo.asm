; The demo as a tape. Assemble with --tapbas, and type LOAD "".

        include "program.inc"
        end start
