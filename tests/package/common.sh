# shellcheck shell=bash disable=SC2034
# What the package tests share. It leaves them in a new folder, which has a copy of each example.
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d "${TMPDIR:-/tmp}/esslc test.XXXXXX")  # the space is part of each test
trap 'rm -rf "$work"' EXIT
trap 'echo "FAILED at $0:$LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"
cp -R "$checkout"/examples/{build-step,library,pre-commit} \
  "$checkout"/tests/package/{fetcher,renderer} .

# The user's own git settings and repository stay out of it.
mapfile -t git_variables < <(git rev-parse --local-env-vars)
unset "${git_variables[@]}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
export CMAKE_GENERATOR=Ninja

fail() {
  echo "FAILED at $0:${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

# prints PATTERN COMMAND...: it succeeds, and says so.
prints() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} failed:"$'\n'"$output"
  grep -qE -- "$1" <<<"$output" || fail "${*:2} did not print '$1':"$'\n'"$output"
}

# refuses PATTERN COMMAND...: it fails, and says why.
refuses() {
  local output
  ! output=$("${@:2}" 2>&1) || fail "${*:2} succeeded:"$'\n'"$output"
  grep -qE -- "$1" <<<"$output" || fail "${*:2} did not print '$1':"$'\n'"$output"
}

# finds_nothing GREP ARGS
finds_nothing() {
  local status=0
  grep "$@" || status=$?
  ((status == 1)) || fail "grep $* found something, or failed"
}

# build PROJECT [CMAKE ARGS]: into PROJECT/out.
build() {
  cmake -S "$1" -B "$1/out" --no-warn-unused-cli "${@:2}"
  cmake --build "$1/out"
}

# Installs the build given into one folder, and moves the result
# to $work/prefix, where CMake then looks.
install_esslc() {
  cmake --install "$1" --prefix "$work/elsewhere" >/dev/null
  mv "$work/elsewhere" "$work/prefix"
  export CMAKE_PREFIX_PATH=$work/prefix
}

# Commits the checkout as it is now, edits included, to a new repository at $url.
url=file://$work/esslc.git
publish_esslc() {
  git init -q --bare -b main esslc.git
  local git=(git -C "$checkout" --git-dir "$work/esslc.git" --work-tree .)
  "${git[@]}" add CMakeLists.txt LICENSE .pre-commit-hooks.yaml builtins docs translator
  "${git[@]}" commit -qm esslc
}

# These CMake arguments stand for a machine that has fmt and no other library.
only_fmt=(-DCMAKE_DISABLE_FIND_PACKAGE_{glslang,SPIRV-Tools,SPIRV-Headers,spirv_cross_core}'=ON'
  -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,nlohmann_json,tomlplusplus,PkgConfig,doctest}'=ON')

# Each of these runs what its project has built in the folder given.
check_renderer() { prints 'shader accepted, context refused' "$1/renderer"; }

check_library_example() {
  prints '^#version 330' "$1/reflect_program"
  prints 'set transforms\[0\]: 64 x mat4' "$1/reflect_program"
  prints 'exp\(-0\.25 \* depth\)' "$1/include_from_memory"
}

check_bridge_example() { prints '#include <metal_stdlib>' "$1/to_metal"; }

check_build_step_example() {
  prints 'transforms\[64\]' cat "$1/shaders/glsl330/batch.vert.glsl"
  prints '^fragment ' cat "$1/shaders/msl/batch.frag.metal"
  spirv-val "$1/shaders/spirv/batch.vert.spv"
  prints 'fog_colour' "$1/list_variants"
  [[ $("$1/list_variants" | grep -c '^// defines') == 2 ]] || fail "there are not two variants"
}
