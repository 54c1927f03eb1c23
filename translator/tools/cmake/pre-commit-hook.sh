#!/usr/bin/env bash
# usage: pre-commit-hook.sh built|system [FLAG...] FILE...
#
# `built` builds esslc in pre-commit's own clone the first time. Each revision has a clone of its
# own, so a command that is there is up to date.
set -euo pipefail

clone=$(cd "$(dirname "$0")/../../.." && pwd)
esslc=$clone/build-hook/esslc

# The build has a folder to itself, and only a whole command is moved into place. So neither an
# interrupted hook nor two at once can leave a broken one.
build() (
  folder=$(mktemp -d "$clone/build-XXXXXX")
  trap 'rm -rf "$folder"' EXIT
  if ! { cmake -S "$clone" -B "$folder" &&
    cmake --build "$folder" --target esslc --parallel "$(getconf _NPROCESSORS_ONLN)"; } \
    >"$folder/log" 2>&1; then
    tail -n 30 "$folder/log"
    echo "esslc could not be built, so no shader was checked."
    echo "$clone/docs/building.md lists the packages that it needs."
    exit 2
  fi
  mkdir -p "$(dirname "$esslc")"
  mv "$folder/bin/esslc" "$esslc"
)

# pre-commit leaves out deleted files, but a shader may still include one.
deleted_files() {
  local range=--cached
  [[ -z ${PRE_COMMIT_FROM_REF:-} ]] || range=$PRE_COMMIT_FROM_REF...$PRE_COMMIT_TO_REF
  git diff "$range" --name-only --no-renames --diff-filter=D -z
}

arguments=()
for argument in "${@:2}"; do
  [[ $argument != -* || ! -f $argument ]] || argument=./$argument # a file that looks like a flag
  arguments+=("$argument")
done
while IFS= read -rd '' file; do
  [[ -e $file ]] || arguments+=("./$file")
done < <(deleted_files)
((${#arguments[@]})) || exit 0

if [[ $1 == system ]]; then
  esslc=$(command -v esslc) || { echo "esslc is not on PATH, so no shader was checked." >&2 && exit 2; }
elif [[ ! -x $esslc ]]; then
  build >&2
fi
exec "$esslc" check --changed "${arguments[@]}"
