#!/bin/sh
# usage: same.sh BINARY ENV
# Checks that a round trip keeps every instruction and id, and that the text compiles again.
set -e
spirule "$1" -o "$1.again"
spirv-val --target-env "$2" "$1.again"
spirv-dis --raw-id "$1" -o "$1.before"
spirv-dis --raw-id "$1.again" | diff "$1.before" -
spirule "$1" --emit=mlir -o "$1.mlir"
spirule "$1.mlir" -o "$1.text"
spirv-val --target-env "$2" "$1.text"
