#!/bin/bash
# The page's pack, with a file for each pattern that it leaves out.
mkdir -p forest/Fox forest/Previews
cp hero.png 'forest/Fox/fox (32x32).png'
cp coin.png forest/Fox/old_strip8.png
cp backdrop.png forest/Previews
flickbook render hero.flick -o forest/demo.gif
