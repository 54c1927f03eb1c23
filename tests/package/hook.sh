#!/usr/bin/env bash
# Commits to the pre-commit example, with the hook whose id is given, from a git URL.
source "$(dirname "$0")/common.sh"
hook=$1
publish_esslc
export PRE_COMMIT_HOME=$work/cache
export CMAKE_BUILD_TYPE=Unoptimised  # it has no flags, so the hook builds itself soonest
if [[ $hook == esslc-check-system ]]; then
  install_esslc "$ESSLC_BUILD_DIR"
  PATH=$work/prefix/bin:$PATH
fi

cd pre-commit
sed -i -e "s|repo: .*|repo: $url|" -e "s|rev: .*|rev: $(git -C ../esslc.git rev-parse main)|" \
  -e "s|id: .*|id: $hook|" .pre-commit-config.yaml
git init -q
pre-commit install
commit() { git add --all && git commit -qm change; }

if [[ $hook == esslc-check ]]; then
  CXX=false refuses 'esslc could not be built' commit
fi
prints 'esslc\.+Passed' commit
export CXX=false  # it is built once

# caught PATTERN FILE EDIT: the hook refuses the commit of that edit.
caught() {
  sed -i "$3" "$2"
  refuses "$1" commit
  git reset -q --hard
}

caught 'water\.frag:[0-9]+:[0-9]+: error' shaders/water.frag 's/1\.0/1/'
caught 'water\.frag' shaders/water.vert 's/height/level/g'  # its program no longer links
caught 'water\.vert:[0-9]+:[0-9]+: error' shaders/lib/waves.glsl 's/float wave/float ripple/'
caught 'water\.vert:[0-9]+:[0-9]+: error' shaders/prelude.glsl '/time/d'
caught 'index\.html:9:[0-9]+: error' index.html 's/gl_FragColor/gl_FragColour/'
caught 'preludes' esslc.toml 's/preludes/prelude/'

rm shaders/lib/waves.glsl
refuses 'water\.vert:1:[0-9]+: error' commit
git reset -q --hard
git mv shaders/lib/waves.glsl waves.txt
mkdir -p shaders/lib
refuses 'water\.vert:1:[0-9]+: error' commit
git reset -q --hard

# What is only included needs no stage and no main, and other files are no business of the hook's.
echo '// Sums of sines.' >>shaders/lib/waves.glsl
echo 'Water.' >'--read me.txt'
prints 'esslc\.+Passed' commit

echo 'float stray() { return 1; }' >shaders/stray.glsl
refuses 'stray\.glsl.*not-checked' commit
