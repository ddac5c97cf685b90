#!/bin/bash
# The page shows two build files, and leaves running them to the reader.
rm art.c art.h
sed 's|"flickbook.h"|<flickbook/flickbook.h>|' game.c >main.c
cmake -S . -B by-cmake
cmake --build by-cmake
test "$(by-cmake/game)" = hero/walk

rm game.fkb
make
make --question
touch -d '1 minute' art/hero.png
make --dry-run | grep '^flickbook pack'

grep -q GAME_CLIP_WALK out/game.h
grep -q GAME_EVENT_FOOT out/game.h
