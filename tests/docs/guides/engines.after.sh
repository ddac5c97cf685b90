#!/bin/bash
node "$CHECKOUT/tests/docs/browse.cjs" "$CHECKOUT/tests/engines" phaser Space
