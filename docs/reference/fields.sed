# In `int x, y; /**< ... */`, Doxygen gives the comment only to the last field. This declares each
# field by itself, with a copy of the comment, and keeps them all on the same line.
:again
s#(^|\*/) +([a-z0-9_]+) ([a-z_]+), ([a-z_, ]+); +(/\*\*<.*\*/)$#\1 \2 \3; \5 \2 \4; \5#
t again
