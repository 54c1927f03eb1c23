#!/usr/bin/env bash
# Makes the .deb and the .tar.gz, unpacks them, and builds a project against each.
source "$(dirname "$0")/common.sh"

cpack --config "$ESSLC_BUILD_DIR/CPackConfig.cmake" -B packages
prints 'libc6' dpkg-deb --field packages/esslc_*.deb Depends

mkdir tar
tar -xf packages/esslc-*.tar.gz -C tar --strip-components 1
dpkg-deb --extract packages/esslc_*.deb deb

for prefix in tar deb/usr; do
  prints '^esslc [0-9]' "$prefix/bin/esslc" --version
  rm -rf renderer/out
  build renderer -DCMAKE_PREFIX_PATH="$work/$prefix"
  prints "^esslc_DIR.*$prefix/" cat renderer/out/CMakeCache.txt
  check_renderer renderer/out
done
