#!/bin/bash
# What the page says about its examples.

# expect COLUMN TEXT ARGUMENT...: that column of the trace's steps is the text.
expect() {
    diff <(echo "$2") <(flickbook trace "${@:3}" | awk -v c="$1" '$2 == "step" { print $c }' | xargs)
}
expect 4 '2 3 4 2' moods.flick --clip blink --for 399ms
expect 4 '40 41 42 41 40 41 42' moods.flick --clip dizzy --for 2s
expect 4 '8 9 16 17 18 19 20 21 16' moods.flick --clip sprint --for 800ms
expect 1 '0 80 160' pal.flick --clip run --for 160ms
expect 4 '1' knight.flick --clip poke --for 2s
expect 4 '24 24 25 26 24' rabbit.flick --clip run --for 200ms
expect 4 '32 33' fox.flick --clip walk --facing left --for 100ms
expect 4 '0 40 40' fighter.flick --set 10ms:struck=1 --set 50ms:struck=1 --for 100ms
