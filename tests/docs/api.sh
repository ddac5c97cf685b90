#!/bin/bash
# The files that the page and its driver name, but art/ lacks.
cp "$CHECKOUT/tests/fixtures/aseprite/layers.aseprite" knight.aseprite
cp -r bat no-previews
flickbook render hero.flick -o bat/preview.gif
mkdir godot
echo "someone's own file" >godot/hero.tres
cat >gunner.flick <<'FLICK'
source hero.png cell 32x32 pivot 16 31
clip shoot row 4 once box body 9 8 14 23
  step 1 event fire point muzzle 28 14 angle=-90
FLICK
