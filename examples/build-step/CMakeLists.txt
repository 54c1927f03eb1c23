cmake_minimum_required(VERSION 3.25)
project(build_step_example C)

find_package(esslc 0.1 REQUIRED COMPONENTS command)

# Files to ship: shaders/glsl330/batch.vert.glsl, shaders/spirv/batch.vert.spv and so on.
esslc_add_shaders(shaders
  TARGETS glsl330 spirv msl
  SOURCES shaders/batch.vert shaders/batch.frag
  DEFINES MAX_DRAWS=64)

# The same in the header web_essl.h, minified, with and without fog.
esslc_add_shaders(web
  TARGETS essl
  SOURCES shaders/batch.vert shaders/batch.frag
  DEFINES MAX_DRAWS=64
  VARIANTS FOG
  EMBED MINIFY)

add_executable(list_variants list_variants.c)
target_link_libraries(list_variants PRIVATE web)
