# A project in C alone that wants only the translator and the draw library.
cmake_minimum_required(VERSION 3.16)
project(renderer C)

find_package(esslc REQUIRED)

add_executable(renderer renderer.c)
target_link_libraries(renderer PRIVATE esslc::translator esslc::draw)
target_compile_options(renderer PRIVATE -pedantic-errors)
set_target_properties(renderer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
