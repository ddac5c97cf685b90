#!/bin/bash
# One file of each kind that the page opens.
fixtures=$CHECKOUT/tests/fixtures
cp "$fixtures/aseprite/layers.aseprite" hero.aseprite
cp "$fixtures/image/blink.gif" .
cp -r "$fixtures"/godot/* "$fixtures/tiled" .
flickbook pack hero.flick -o packed/hero.json
sed 's|"hero.png"|"packed/hero.png"|' packed/hero.json >hero.json
