#!/usr/bin/env bash
# Commits to the pre-commit example, with the git hook that the manual gives.
source "$(dirname "$0")/common.sh"
PATH=$ESSLC_BUILD_DIR/bin:$PATH

cd pre-commit
git init -q
# shellcheck disable=SC2016
sed -n '/^```sh$/,/^```$/{/```/!p}' "$checkout/docs/pre-commit.md" >.git/hooks/pre-commit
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

echo "== An include that was never added is missed"
touch shaders/new.inc
echo '#include "new.inc"' >>shaders/water.frag
refuses 'new\.inc' git commit -qam change
