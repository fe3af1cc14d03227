#!/bin/sh
# A Run Script phase, after Compile Sources. The target's Other C Flags need:
#   -gen-cdb-fragment-path $(OBJROOT)/commands
cd "$SRCROOT" || exit 2
# Xcode shows a warning inline only if its path is absolute.
padlint check -p "$OBJROOT/commands" --allow-errors |
  awk '/^[^\/ ].*: (warning|note): / { printf "%s/", ENVIRON["PWD"] } { print }'
