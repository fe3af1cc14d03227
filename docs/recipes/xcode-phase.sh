#!/bin/sh
# A Run Script phase, after Compile Sources. The target's Other C Flags need:
#   -gen-cdb-fragment-path $(OBJROOT)/commands
# Set User Script Sandboxing (ENABLE_USER_SCRIPT_SANDBOXING) to No: the sandbox
# lets a script read only the project files that it lists as inputs.
cd "$SRCROOT" || exit 2
# Xcode shows a warning inline only if its path is absolute.
padlint check -p "$OBJROOT/commands" --allow-errors |
  awk '/^[^\/ ].*: (warning|note): / { printf "%s/", ENVIRON["PWD"] } { print }'
