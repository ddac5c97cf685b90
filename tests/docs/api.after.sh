#!/bin/bash
# What the page's examples say that they write.
grep -q SpriteFrames godot/hero.tres
test -f backs/40.png
test ! -f backs/24.png
grep -rq '"BANK1"' nes
grep -rq scout_ nes
