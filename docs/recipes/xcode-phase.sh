#!/bin/sh
# A Run Script phase for Xcode, which shows the findings as warnings. Set User
# Script Sandboxing (ENABLE_USER_SCRIPT_SANDBOXING) to No: the sandbox lets a
# script read only the project files that it lists as inputs.
cd "$SRCROOT" || exit 2
# Xcode shows a warning inline only if its path is absolute.
padlint check -p "$PROJECT_FILE_PATH" --xcode-target="$TARGET_NAME" \
  --xcode-configuration="$CONFIGURATION" --allow-errors |
  awk '/^[^\/ ].*: (warning|note): / { printf "%s/", ENVIRON["PWD"] } { print }'
