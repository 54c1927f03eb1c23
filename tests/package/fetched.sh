#!/usr/bin/env bash
# Uses esslc through FetchContent from a git URL: first the least of it, then all of it as shared
# libraries. Both use one build folder, so the translator is compiled once.
source "$(dirname "$0")/common.sh"
publish_esslc

build fetcher -DURL="$url" -DUSERS='renderer;library' "${only_fmt[@]}"
check_renderer fetcher/out/renderer
check_library_example fetcher/out/library

# By default it leaves the project's build type and its installation alone.
prints '^CMAKE_BUILD_TYPE:STRING=$' cat fetcher/out/CMakeCache.txt
cmake --install fetcher/out --prefix nothing
[[ ! -e nothing ]]

build fetcher -DUSERS='renderer;library;build-step' -U 'CMAKE_DISABLE_FIND_PACKAGE_*' \
  -U ESSLC_BUILD_BRIDGE -DESSLC_BUILD_CLI=ON -DESSLC_INSTALL=ON -DBUILD_SHARED_LIBS=ON
check_renderer fetcher/out/renderer
check_library_example fetcher/out/library
check_bridge_example fetcher/out/library
check_build_step_example fetcher/out/build-step

install_esslc fetcher/out
rm -rf fetcher/out

# Shared libraries export our names alone, and all of the C API.
find prefix -name 'libesslc_*.so' -print0 |
  xargs -0 nm --dynamic --defined-only --demangle --format=just-symbols |
  grep -v -e '^$' -e '\.so:$' >exported
finds_nothing -vE '^((typeinfo|typeinfo name|vtable) for )?esslc(_|::)' exported
"$CC" -E -P -I prefix/include renderer/renderer.c | grep -oP '\besslc_\w+(?=\()' >declared
prints esslc_translate_program cat declared
finds_nothing -vxFf exported declared

# They bring their own dependencies, and the command finds them.
prints '^esslc [0-9]' prefix/bin/esslc --version
build library "${only_fmt[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON
check_library_example library/out
check_bridge_example library/out
