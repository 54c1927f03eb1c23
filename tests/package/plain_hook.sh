#!/usr/bin/env bash
# Commits to the pre-commit example, with the git hook that the manual gives.
source "$(dirname "$0")/common.sh"
PATH=$ESSLC_BUILD_DIR/bin:$PATH

cd pre-commit
git init -q
# shellcheck disable=SC2016
sed -n '\,^#!/bin/sh$,,/^```$/{/```/!p}' "$checkout/docs/guide-ci.md" >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
echo shaders/lib >.gitignore
git add --all
git commit -qm first

echo "== A staged error is refused, though the disk has it mended"
cp shaders/water.frag ../sound
echo wrong >>shaders/water.frag
git add --all
refuses 'shaders/water\.frag:[0-9]+:[0-9]+: error' git commit -qm change
cp ../sound shaders/water.frag
refuses 'shaders/water\.frag:[0-9]+:[0-9]+: error' git commit -qm change

echo "== An error that is not staged is not, and ignored includes are found"
echo '// Fine.' >>shaders/water.frag
git add --all
echo wrong >>shaders/water.frag
git commit -qm change
git reset -q --hard

echo "== A submodule's new commit checks the shaders that include from it"
git init -q shaders/kit
commit_kit() {
  echo "$1" >shaders/kit/kit.inc
  git -C shaders/kit add --all
  git -C shaders/kit commit -qm kit
}
commit_kit '// Fine.'
git submodule --quiet add ./shaders/kit shaders/kit
echo '#include "kit/kit.inc"' >>shaders/water.frag
git commit -qam kit
commit_kit wrong
refuses 'kit\.inc:[0-9]+:[0-9]+: error' git commit -qam kit
git -C shaders/kit reset -q --hard HEAD~

echo "== An include that was never added is missed"
touch shaders/new.inc
echo '#include "new.inc"' >>shaders/water.frag
refuses 'new\.inc' git commit -qam change
