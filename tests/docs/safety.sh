#!/bin/bash
# Three mods: one that is fine, one that reaches outside its folder, and one with too many drawings.
mkdir mod
cp hero.flick hero.png mod
echo 'source ../hero.png cell 32x32' >mod/thief.flick
echo 'source hero.png cell 1x1' >mod/greedy.flick
