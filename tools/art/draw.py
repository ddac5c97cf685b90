#!/usr/bin/python3
"""Draws the pictures in art/village and art/fight again. It needs Pillow."""

import fighter
import folk
import scenery

if __name__ == "__main__":
    folk.draw()
    fighter.draw()
    scenery.draw()
