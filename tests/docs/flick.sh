#!/bin/bash
# The art that the page names, but art/ lacks.
cp "$CHECKOUT/tests/fixtures/aseprite/layers.aseprite" knight.aseprite

crop() {
    printf 'source %s\ncut %s\nclip cropped frames 0\n' "$1" "$2" >crop.flick
    flickbook render crop.flick -o 'crop%d.png' --force
    mv crop0.png "$3"
}
crop village/mallet.png '0 384 512 192' axe-attack.png
crop coin.png '0 0 16 16' pistol.png
