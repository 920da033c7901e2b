# Bash completion of pith and pithd: commands and flags from their --help, and otherwise files.
# shellcheck shell=bash

_pith() {
  local command=("$1") typed=$2 word words
  local verbs='/^Subcommands:/,/^$/s/^  ([a-z-]+).*/\1/p'
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if "${command[@]}" --help | sed -nE "$verbs" | grep -qxFe "$word"; then command+=("$word"); fi
  done
  if [[ $typed == -* ]]; then
    words=$({ "$1" --help && "${command[@]}" --help; } | sed -nE 's/^  (-.,)?(--[a-z-]+).*/\2/p')
  else
    words=$("${command[@]}" --help | sed -nE "$verbs")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed" | sort -u)
}

complete -o default -F _pith pith pithd
