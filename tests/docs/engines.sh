#!/bin/bash
# The page exports an artist's file. The step "engines" plays the same exports in the engines.
cp "$CHECKOUT/tests/fixtures/aseprite/layers.aseprite" hero.aseprite
rm hero.png hero.flick
