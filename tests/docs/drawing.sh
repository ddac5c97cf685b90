#!/bin/bash
# The page's raylib example runs against the stand-in.
cp "$CHECKOUT"/tests/raylib/stand-in/* .
printf '%s\n' 'source backdrop.png' 'clip sky' 'source tiles.png cell 16x16' >scenery.flick
