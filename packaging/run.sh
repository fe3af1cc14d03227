#!/bin/sh
# Runs padlint with these arguments, for the GitHub Action and the pre-commit hook.
#
# PADLINT_ARCHIVE is the path or the URL of padlint's archive. It is unpacked
# once, under PADLINT_HOME. Without it, the padlint on the path runs.
set -eu

if [ -z "${PADLINT_ARCHIVE:-}" ]; then
  command -v padlint >/dev/null && exec padlint "$@"
  echo "padlint is not on the path; install it, or set PADLINT_ARCHIVE to its archive" >&2
  exit 2
fi

# A release never changes, but a file at one path may.
case $PADLINT_ARCHIVE in
http://* | https://*) identity=$(printf %s "$PADLINT_ARCHIVE" | sha256sum) ;;
*) identity=$(sha256sum <"$PADLINT_ARCHIVE") || exit 2 ;;
esac
home=${PADLINT_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/padlint-releases}
folder=$home/${identity%% *}

unpack() {
  archive=$PADLINT_ARCHIVE
  if [ ! -f "$archive" ]; then
    archive=$1/download.tar.gz
    curl --fail --silent --show-error --location --retry 3 --output "$archive" "$PADLINT_ARCHIVE" || return
  fi
  mkdir "$1/padlint" && tar -xz -C "$1/padlint" --strip-components=1 <"$archive" &&
    [ -x "$1/padlint/bin/padlint" ] && mv -T "$1/padlint" "$folder"
}

if [ ! -d "$folder" ]; then
  mkdir -p "$home"
  scratch=$(mktemp -d "$home/unpacking.XXXXXX")
  # Another run may have been quicker, which is no failure.
  unpack "$scratch" || true
  rm -rf "$scratch"
fi
if [ ! -d "$folder" ]; then
  echo "cannot unpack padlint from $PADLINT_ARCHIVE" >&2
  exit 2
fi

# Later steps of a GitHub job can then call padlint themselves.
[ -z "${GITHUB_PATH:-}" ] || (cd "$folder/bin" && pwd) >>"$GITHUB_PATH"
exec "$folder/bin/padlint" "$@"
