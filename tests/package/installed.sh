#!/usr/bin/env bash
# Uses an installed esslc through find_package and through pkg-config.
source "$(dirname "$0")/common.sh"
install_esslc "$ESSLC_BUILD_DIR"

prints '^esslc [0-9]' prefix/bin/esslc --version
[[ -s prefix/share/man/man1/esslc.1 ]]
finds_nothing -rlF -e "$checkout" -e "$ESSLC_BUILD_DIR" --include '*.cmake' --include '*.pc' prefix

build library
check_library_example library/out
check_bridge_example library/out

build renderer "${only_fmt[@]}"
check_renderer renderer/out

# A version or a component that is not there is refused by name.
mkdir asker
ask_for() {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(asker C)' \
    "find_package(esslc $* REQUIRED)" >asker/CMakeLists.txt
  cmake -S asker -B asker/out
}
refuses 'requested version "99"' ask_for 99
refuses 'component teapot is not available' ask_for COMPONENTS teapot

PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name esslc.pc)")
export PKG_CONFIG_PATH LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..
mkdir by-hand

# compile_with PACKAGES COMPILER SOURCE. xargs undoes pkg-config's escaping of spaces.
compile_with() {
  local name=${3##*/}
  pkg-config --cflags --libs "$1" | xargs "$2" "${@:3}" -o "by-hand/${name%.*}"
}
compile_with esslc "$CXX" library/reflect_program.cpp -std=c++20
compile_with esslc "$CC" library/include_from_memory.c
compile_with esslc-bridge "$CC" library/to_metal.c
compile_with 'esslc esslc-draw' "$CC" renderer/renderer.c
check_library_example by-hand
check_bridge_example by-hand
check_renderer by-hand
