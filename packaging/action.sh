#!/usr/bin/env bash
# The one step of action.yml, which passes its inputs in the environment.
set -euo pipefail

here=$(dirname "$0")
if [[ -z ${PADLINT_ARCHIVE:-} ]]; then
  version=$(sed -n 's/^project(padlint VERSION \([0-9.]*\).*/\1/p' "$here/../CMakeLists.txt")
  PADLINT_ARCHIVE=$GITHUB_SERVER_URL/$PADLINT_REPOSITORY/releases/download/v$version/padlint-$version-linux-x86_64.tar.gz
fi
export PADLINT_ARCHIVE PADLINT_HOME=$RUNNER_TEMP/padlint

# xargs splits the words and honours quotes, but expands nothing.
words=$(xargs -r printf '%s\n' <<<"${PADLINT_ARGUMENTS:-}") || exit 2
arguments=()
[[ -z $words ]] || mapfile -t arguments <<<"$words"
exec "$here/run.sh" check --format=github "${arguments[@]}"
