#!/bin/bash
node "$CHECKOUT/tests/docs/browse.cjs" "$CHECKOUT/web" . ArrowRight
