#!/usr/bin/env bash
# Uses esslc_add_shaders from an installed esslc, with the generator given.
source "$(dirname "$0")/common.sh"
export CMAKE_GENERATOR=$1
install_esslc "$ESSLC_BUILD_DIR"

build build-step
check_build_step_example build-step/out

# project ARGUMENTS: makes `game` a project with one call of esslc_add_shaders.
project() {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(game NONE)' \
    'find_package(esslc REQUIRED COMPONENTS command)' \
    "esslc_add_shaders(art $*)" >game/CMakeLists.txt
}

# rebuilds OUTPUTS: the next build writes just those, and the one after it does nothing.
rebuilds() {
  local expected written
  for expected in "$*" ""; do
    touch before && sleep 0.05
    cmake --build game/out >log 2>&1 || fail "the build failed: $(<log)"
    written=$(find game/out/art -type f -newer before -printf '%P\n' | LC_ALL=C sort | paste -sd ' ')
    [[ $written == "$expected" ]] || fail "wrote '$written', not '$expected'"
  done
  sleep 0.05
}

mkdir -p 'game/my lib' game/a game/b
echo 'precision mediump float;' >'game/my prelude.glsl'
echo '#include "deep down.glsl"' >'game/my lib/sun.glsl'
echo '#define SUN 0.5' >'game/my lib/deep down.glsl'
echo 'varying vec4 v; void main() { gl_Position = v = vec4(SCALE); }' >game/a/sky.vert
printf '#include <sun.glsl>\nvarying vec4 v; void main() { gl_FragColor = v * SUN; }' >game/a/sky.frag
echo 'void main() { gl_FragColor = vec4(SCALE); }' >'game/b/flat red.frag'
shared='INCLUDE_DIRECTORIES "my lib" PRELUDES "my prelude.glsl"'
sources='SOURCES a/sky.vert "b/flat red.frag"'

echo "== A change rebuilds what it touches, and no more"
project TARGETS essl spirv "$sources $shared" DEFINES SCALE=2.0
cmake -S game -B game/out
all='essl/flat red.frag.glsl essl/sky.vert.glsl spirv/flat red.frag.spv spirv/sky.vert.spv'
rebuilds "$all"
touch game/a/sky.frag  # the other stage, though it is no source
rebuilds essl/sky.vert.glsl spirv/sky.vert.spv
touch 'game/my lib/deep down.glsl'
rebuilds essl/sky.vert.glsl spirv/sky.vert.spv
touch 'game/my prelude.glsl'
rebuilds "$all"
touch prefix/bin/esslc
rebuilds "$all"
rm game/out/art/spirv/sky.vert.spv
rebuilds spirv/sky.vert.spv
project TARGETS essl spirv "$sources $shared" DEFINES SCALE=3.0
rebuilds "$all"
prints '3\.0' cat game/out/art/essl/sky.vert.glsl

echo "== An error fails each build until it is mended, and an include may go away"
echo '#define SUN moon' >'game/my lib/deep down.glsl'
refuses 'error: .*moon' cmake --build game/out
refuses 'error: .*moon' cmake --build game/out
rm 'game/my lib/deep down.glsl'
echo '#define SUN 0.5' >'game/my lib/sun.glsl'
rebuilds essl/sky.vert.glsl spirv/sky.vert.spv

echo "== Variants, from the call and from esslc.toml"
project TARGETS essl SOURCES '"b/flat red.frag"' "$shared" VARIANTS SCALE=1.0,2.0 UNUSED
variants='essl/flat red.frag.0.glsl essl/flat red.frag.1.glsl essl/flat red.frag.glsl.variants.json'
rebuilds "$variants"
project TARGETS essl SOURCES '"b/flat red.frag"' "$shared" VARIANTS SCALE=1.0,wrong
refuses 'SCALE=wrong' cmake --build game/out
printf '[variants]\nSCALE = ["1.0", "2.0"]\n' >game/esslc.toml
rm -r game/out/art
project TARGETS essl SOURCES '"b/flat red.frag"' "$shared"
rebuilds "$variants"
rm game/esslc.toml

echo "== Programs whose stems differ, folders, and paths below a base"
cp game/a/sky.vert game/b/quad.vert
project TARGETS hlsl PROGRAMS b/quad.vert '"b/flat red.frag"' "$shared" DEFINES SCALE=2.0 \
  API opengl OPTIONS -Werror
rebuilds 'hlsl/flat red.frag.hlsl' hlsl/quad.vert.hlsl
project TARGETS wgsl SOURCES a "$shared" DEFINES SCALE=2.0 MINIFY OPTIONS -Werror
rebuilds wgsl/sky.frag.wgsl wgsl/sky.vert.wgsl
project TARGETS msl SOURCES a "$shared" DEFINES SCALE=2.0
rebuilds msl/sky.frag.metal msl/sky.vert.metal
cp -p 'game/b/flat red.frag' game/a/new.frag
rebuilds msl/new.frag.metal msl/sky.frag.metal msl/sky.vert.metal
cp game/a/new.frag game/b
project TARGETS essl SOURCES a/new.frag b/new.frag "$shared" DEFINES SCALE=2.0
refuses 'two sources are called new.frag' cmake -S game -B game/out
project TARGETS essl SOURCES a/new.frag b/new.frag "$shared" DEFINES SCALE=2.0 BASE_DIRECTORY .
cmake -S game -B game/out
rebuilds essl/a/new.frag.glsl essl/b/new.frag.glsl

echo "== What is no longer made is deleted, unless it has been changed"
holds() {
  local found
  found=$(find game/out/art -type f -printf '%P\n' | LC_ALL=C sort | paste -sd ' ')
  [[ $found == "$*" ]] || fail "there are '$found', not '$*'"
}
holds essl/a/new.frag.glsl essl/b/new.frag.glsl
echo '// mine' >>game/out/art/essl/b/new.frag.glsl
project TARGETS essl spirv SOURCES a "$shared" DEFINES SCALE=2.0
cmake --build game/out >/dev/null
rm game/a/new.frag
project TARGETS spirv SOURCES a "$shared" DEFINES SCALE=2.0
rebuilds spirv/sky.frag.spv spirv/sky.vert.spv
holds essl/b/new.frag.glsl spirv/sky.frag.spv spirv/sky.vert.spv

echo "== A new file counts if it can matter"
touch game/a/{.sky.vert.swp,sky.vert~,'#sky.vert#',notes.txt}
rebuilds
project TARGETS spirv SOURCES b/quad.vert a/sky.frag "$shared" DEFINES SCALE=2.0
rebuilds spirv/quad.vert.spv spirv/sky.frag.spv
touch game/b/{unrelated.frag,quad.vert.bak}
rebuilds
for file in b/Quad.frag b/ESSLC.toml esslc.toml; do
  echo wrong >"game/$file"
  refuses "$file.*error" cmake --build game/out
  rm "game/$file"
  rebuilds spirv/quad.vert.spv spirv/sky.frag.spv
done
rm game/b/unrelated.frag

echo "== The sources may hold the build folder and the outputs, and each target gets its options"
project TARGETS essl spirv hlsl SOURCES . "$shared" DEFINES SCALE=2.0 OUTPUT_DIRECTORY ../made \
  MINIFY OPTIONS -Werror --silence not-checked,unlinked-varyings --flip-y \
  --line-directives --uniform-set=1 --sampler-set 1 --first-uniform-binding 1 \
  --first-sampler-binding 9 --draw-id-slot 5
cmake --build game/out
touch game/a/sky.vert
cmake --build game/out
cmake --build game/out >log
finds_nothing Translating log
[[ -z $(find game/made -name '*.glsl.*') ]] || fail "an output was taken for a source"
rm -r game/made
project TARGETS hlsl SOURCES a MINIFY
prints 'minify does nothing' cmake -S game -B game/out

echo "== Reflection lies beside each output while it is asked for, and attributes keep their places"
echo 'attribute vec4 place; void main() { gl_Position = place; }' >game/b/pinned.vert
pinned='TARGETS essl100 spirv SOURCES b/pinned.vert ATTRIBUTES place=5 OPTIONS -Werror'
project "$pinned" REFLECT
rm -r game/out
cmake -S game -B game/out
rebuilds essl100/pinned.vert.glsl{,.reflect.json} spirv/pinned.vert.spv{,.reflect.json}
prints '"location":5' cat game/out/art/spirv/pinned.vert.spv.reflect.json
project "$pinned"
rebuilds essl100/pinned.vert.glsl spirv/pinned.vert.spv
holds essl100/pinned.vert.glsl spirv/pinned.vert.spv

echo "== A header is rebuilt too, and all is the same bytes in another folder"
project TARGETS glsl330 SOURCES a/sky.frag "$shared" DEFINES SCALE=2.0 EMBED OPTIONS --line-directives
rm -r game/out
cp -R game copy
cmake -S game -B game/out
rebuilds art_glsl330.h glsl330/sky.frag.glsl
touch 'game/my lib/sun.glsl'
rebuilds art_glsl330.h glsl330/sky.frag.glsl
build copy
diff -r game/out/art copy/out/art

echo "== So it is in a subfolder, with outputs inside the build folder or outside"
mkdir game/sub
printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(game NONE)' \
  'find_package(esslc REQUIRED COMPONENTS command)' 'add_subdirectory(sub)' >game/CMakeLists.txt
echo '#include "colour.glsl"' >game/sub/lamp.frag
echo 'void main() {}' >game/sub/colour.glsl
cat >game/sub/CMakeLists.txt <<'END'
esslc_add_shaders(inside TARGETS essl SOURCES lamp.frag)
esslc_add_shaders(outside TARGETS essl SOURCES lamp.frag OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/made)
END
cmake -S game -B game/nested -Werror=deprecated
for expected in 2 0 2 0; do
  ((expected == 0)) || { sleep 0.05 && touch game/sub/colour.glsl; }
  runs=$(cmake --build game/nested | grep -c Translating || true)
  ((runs == expected)) || fail "esslc ran $runs times, not $expected"
done

echo "== A cross build takes the host's command, not the package's"
cp -R prefix host
echo 'for another machine' >prefix/bin/esslc
rm -r copy/out
PATH=$work/host/bin:$PATH build copy -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_SIZEOF_VOID_P=2
diff -r game/out/art copy/out/art
rm -r copy/out
build copy -DCMAKE_SYSTEM_NAME=Generic -DESSLC_EXECUTABLE="$work/host/bin/esslc"
diff -r game/out/art copy/out/art

echo "== A wrong call is refused"
project TARGET essl SOURCES a/sky.vert
refuses 'unknown arguments: TARGET' cmake -S game -B game/out
project SOURCES a/sky.vert
refuses 'needs TARGETS' cmake -S game -B game/out
project TARGETS essl PROGRAMS a/sky.vert
refuses 'takes pairs' cmake -S game -B game/out
