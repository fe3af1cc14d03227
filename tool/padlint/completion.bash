# shellcheck shell=bash
# Bash completion for padlint.

_padlint() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # Bash makes the equals sign a word of its own.
  if [[ $word == = ]]; then
    word=
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if [[ $before == --format ]]; then
    choices="text json sarif github markdown html"
  elif [[ $before == --allocator ]]; then
    choices="bucket16 apple-magazine apple-xzone glibc musl jemalloc mimalloc tcmalloc kmalloc"
  elif [[ $word == -* ]]; then
    choices="-j -o -p --allocator --allow-errors --baseline --cache-dir --deep --diff
      --explain --extra-arg --format --heap-only --help --memory-limit --min-saving
      --no-cache --record --remove-arg --report-unused-suppressions --shard
      --statistics --superclass-size --system-headers --target --timeout --undo
      --version --words --write-baseline"
  elif ((COMP_CWORD == 1)); then
    choices="check show verify fix diff merge lsp"
  fi
  # No choice has a space in it, and macOS's Bash has no mapfile.
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _padlint padlint
