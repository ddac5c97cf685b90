# Builds a small game for the NES and for the C64, with cc65. Walk with the pad or the joystick in
# port 2, and dash into the beetles with A or fire.
FLICKBOOK ?= flickbook

all: game.nes game.prg

# Both books are given both palettes, so that they agree on which is which.
NES = --machine nes --palette 0f,27,30 --palette 0f,2a,30
out/nes/hero/hero_book.s:     PLACE = $(NES) --segment graphics=HERO_TILES
out/nes/beetle/beetle_book.s: PLACE = $(NES) --segment graphics=BEETLE_TILES --first-tile 64

# All multicolour sprites share dark grey and white. The game copies the graphics to their blocks.
C64 = --machine c64 --palette b,1 --segment graphics=RODATA
out/c64/hero/hero_book.s:     PLACE = $(C64) --first-block 192
out/c64/beetle/beetle_book.s: PLACE = $(C64) --first-block 224

out/%/hero/hero_book.s: %/hero.flick %/hero.png
	$(FLICKBOOK) retro $< $(PLACE) --label-prefix hero -o $(@D)

out/%/beetle/beetle_book.s: %/beetle.flick %/beetle.png
	$(FLICKBOOK) retro $< $(PLACE) --label-prefix beetle -o $(@D)

# Each book's folder has the same player, so the game links just one of them.
BOOKS = out/$(1)/hero/hero_book.s out/$(1)/beetle/beetle_book.s
BUILD = cl65 -t $(1) -O -g -Ln $@.labels -I . -I out/$(1)/hero -I out/$(1)/beetle -o $@

game.nes: game.c machine.h nes/machine.c nes/start.s nes/game.cfg $(call BOOKS,nes)
	$(call BUILD,nes) -C nes/game.cfg $(filter %.c %.s,$^) out/nes/hero/flickbook.s

game.prg: game.c machine.h c64/machine.c $(call BOOKS,c64)
	$(call BUILD,c64) $(filter %.c %.s,$^) out/c64/hero/flickbook.s
