#!/usr/bin/env bash
# The esslc-check hook. It builds esslc in pre-commit's own clone the first time, and runs it.
# Each revision has a clone of its own, so a command that is there is up to date.
set -euo pipefail

clone=$(cd "$(dirname "$0")/../.." && pwd)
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

[[ -x $esslc ]] || build >&2
exec "$esslc" "$@"
