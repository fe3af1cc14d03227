# shellcheck shell=bash
# Bash completion for padlint.

_padlint() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
  local verb=${COMP_WORDS[1]} verbs="check show verify fix census advise diff merge lsp"
  # Bash makes the equals sign a word of its own.
  if [[ $word == = ]]; then
    word=
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if [[ $before == --format ]]; then
    choices="text json sarif github gitlab markdown html"
  elif [[ $before == --allow ]]; then
    choices="unproven abi vendored"
  elif [[ $before == --enable ]]; then
    choices=exposed-padding
  elif [[ $before == --allocator ]]; then
    choices="bucket16 apple-magazine apple-xzone glibc musl jemalloc mimalloc tcmalloc kmalloc scudo newlib newlib-nano dlmalloc windows"
  elif [[ $word == -* ]]; then
    [[ " $verbs " == *" $verb "* ]] || verb=check
    choices=$("$1" "$verb" --help | grep -Eo '^  --?[a-z-]+')
  elif ((COMP_CWORD == 1)); then
    choices=$verbs
  fi
  # No choice has a space in it, and macOS's Bash has no mapfile.
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _padlint padlint
