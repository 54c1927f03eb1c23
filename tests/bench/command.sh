#!/usr/bin/env bash
# Times the command, the hook and esslc_add_shaders. Each figure is the best of several runs.
#
#   tests/bench/command.sh build/bin/esslc [FOLDER]
#
# It takes the .vert and .frag files below FOLDER, or else makes shaders of 10 KB. It needs
# esslc_library_time beside esslc, and hyperfine, GNU time, Ninja and glslangValidator.
set -euo pipefail

cmake_folder=$(cd "$(dirname "$0")/../../translator/tools/cmake" && pwd)
esslc=$(realpath "$1")
library_time=$(dirname "$esslc")/esslc_library_time
corpus=${2:+$(realpath "$2")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$esslc" esslc

# seconds RUNS COMMAND [HYPERFINE ARGS]
seconds() {
  hyperfine --shell=none --ignore-failure --style=none --runs "$1" --export-csv times.csv \
    --command-name run "${@:2}" 2>/dev/null
  awk -F, 'NR == 2 { print $7 }' times.csv
}

# peak_megabytes ARGUMENT...
peak_megabytes() {
  command time --quiet --format %M --output peak ./esslc "$@" >/dev/null 2>&1 || true
  awk '{ print $1 / 1000 }' peak
}

# show LABEL FORMAT EXPRESSION [GOAL]
show() {
  awk -v label="$1" -v format="$2" -v goal="${4:-}" \
    "BEGIN { printf \"%-52s %12s   %s\\n\", label, sprintf(format, $3), goal }"
}

# A fragment shader with this many functions, half of them switched off as in an engine.
make_shader() {
  echo 'precision highp float; varying vec3 normal; uniform vec3 light;'
  for ((i = 0; i < $1; i++)); do
    cat <<END
#if $((i % 2))
// Lights a surface in way number $i.
vec3 shade$i(const in vec3 colour, const in float roughness) {
  float facing = clamp(dot(normalize(normal), light), 0.0, 1.0);
  return mix(colour * facing, vec3($i.0), pow(roughness, 2.0));
}
#endif
END
  done
  echo 'void main() { gl_FragColor = vec4(shade1(light, 0.5), 1.0); }'
}

# spread FOLDER COUNT [LAST_LINE]: that many files with different stems, from the samples in turn.
spread() {
  mkdir -p "$1"
  awk -v folder="$1" -v count="$2" -v last="${3:-}" '
    { while ((getline line < $0) > 0) text[NR] = text[NR] line "\n"
      close($0); suffix[NR] = substr($0, length($0) - 4) }
    END { for (i = 0; i < count; i++) {
            path = folder "/" i suffix[i % NR + 1]
            print text[i % NR + 1] last > path; close(path) } }' samples
}

mkdir small one
make_shader 2 >small/a.frag
make_shader 40 >one/a.frag
if [[ $corpus ]]; then
  find "$corpus" -name '*.vert' -o -name '*.frag' | sort >samples
else
  echo "$work/one/a.frag" >samples
fi
largest=$(xargs -d '\n' stat --format '%s %n' <samples | sort -n | tail -1 | cut -d ' ' -f 2-)

nothing=$(seconds 300 /bin/true)
for command in check 'translate --target glsl330' 'translate --target spirv'; do
  show "One small shader, $command" '%.2f x' \
    "$(seconds 300 "./esslc $command small/a.frag") / $nothing" '/bin/true; goal 2.5 or less'
done
show 'Peak memory, largest shader to GLSL' '%.1f MB' \
  "$(peak_megabytes translate --target glsl330 "$largest")" 'goal 10 or less'

# compare LABEL RUNS LIBRARY_SECONDS ARGUMENTS
compare() {
  local one two apart check="./esslc check -j1 $4"
  one=$(seconds "$2" "$check")
  two=$(seconds "$2" "./esslc check -j2 $4")
  apart=$(seconds "$2" "sh -c 'taskset 1 $check & taskset 2 $check; wait'")
  show "$1, one thread" '%.0f ms' "$one * 1000"
  show "$1, against the library" '%.0f %%' "$3 / $one * 100" 'goal 80 or more'
  show "$1, two threads" '%.2f x' "$one / $two" 'goal 1.8 or more'
  show "$1, in each of two processes" '%.2f x' "2 * $one / $apart" 'what two cores give here'
}

spread many 10000
compare '10,000 files' 10 "$("$library_time" many)" many
# Variants that share their start are done too soon to show more than the process's own start.
mkdir unlike
echo 'const int variant = VARIANT;' | cat - one/a.frag >unlike/a.frag
compare '1,000 unlike variants' 50 "$("$library_time" unlike 1000)" \
  "--variant VARIANT=$(seq -s, 0 999) unlike"

# sharing LABEL ARGUMENTS: against 1,000 files that each have the whole text.
sharing() {
  show "$1, against separate files" '%.2f x' \
    "$(seconds 10 "./esslc check -j1 $2") / $(seconds 10 './esslc check -j1 whole')" 'goal 0.5 or less'
}

mkdir whole behind
text=$(<one/a.frag)
echo "${text%void main*}" >prelude.glsl
echo "${text/0.5), 1.0/0.5), VARIANT}" >varied.frag
for ((index = 0; index < 1000; index++)); do
  main="void main() { gl_FragColor = vec4(shade1(light, 0.5), $index); }"
  echo "$main" >"behind/$index.frag"
  echo "${text%void main*}$main" >"whole/$index.frag"
done
sharing '1,000 variants' "--variant VARIANT=$(seq -s, 0 999) varied.frag"
sharing '1,000 behind a prelude' '--prelude prelude.glsl behind'

translate='./esslc translate -j1 --target glsl330 many --out-dir out'
show '10,000 files to GLSL, one thread' '%.0f ms' \
  "$(seconds 3 "$translate" --prepare 'rm -rf out') * 1000"
show '10,000 files to GLSL, over the last outputs' '%.0f ms' "$(seconds 3 "$translate") * 1000"
show '10,000 files reflected, one thread' '%.0f ms' "$(seconds 3 './esslc reflect -j1 many') * 1000"
rm -r many out

spread copies/0 1000
for ((copy = 1; copy < 100; copy++)); do cp -Rl copies/0 "copies/$copy"; done
show 'Peak memory, 1,000 files' '%.1f MB' "$(peak_megabytes check --format json copies/0)"
show 'Peak memory, 10 such folders' '%.1f MB' "$(peak_megabytes check --format json copies/?)"
show 'Peak memory, 100 such folders' '%.1f MB' "$(peak_megabytes check --format json copies)"
rm -r copies

# The worst case for the hook is that every shader includes the file that changed.
spread tree 5000 '#include "common.glsl"'
spread plain 5000
echo '#define COMMON 1' | tee tree/common.glsl >tree/unused.glsl
git init -q tree
validator=$(seconds 1 "sh -c 'glslangValidator plain/*'")
hook="env -C tree 'PATH=$work:$PATH' '$cmake_folder/pre-commit-hook.sh' system"
show 'Hook, an include of all 5,000 shaders' '%.3f x' \
  "$(seconds 5 "$hook common.glsl") / $validator" 'glslangValidator; goal 0.1 or less'
show 'Hook, an include of none of them' '%.3f x' "$(seconds 5 "$hook unused.glsl") / $validator" \
  glslangValidator

# build_step LABEL SOURCES
build_step() {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(game NONE)' \
    "include(\"$cmake_folder/esslc-shaders.cmake\")" \
    "esslc_add_shaders(art TARGETS glsl330 SOURCES $2)" >game/CMakeLists.txt
  cmake -S game -B game/out -G Ninja -DESSLC_EXECUTABLE="$esslc" >/dev/null
  show "Build step, $1, from clean" '%.0f ms' \
    "$(seconds 3 'ninja -C game/out -j2' --prepare 'ninja -C game/out clean') * 1000"
  show "Build step, $1, one changed" '%.0f ms' \
    "$(seconds 5 'ninja -C game/out -j2' --prepare 'touch game/art/0.frag') * 1000"
}

# A shader with errors would end the build.
echo "$work/one/a.frag" >samples
spread game/art 1000
build_step '1,000 listed' "$(cd game && echo art/*)"
build_step '1,000 in a folder' art
