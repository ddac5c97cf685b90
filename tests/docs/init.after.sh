#!/bin/bash
grep '^source' forest/forest.flick | diff - <(echo 'source "Fox/fox (32x32).png" cell 32x32')
