cmake_minimum_required(VERSION 3.25)
project(library_example C CXX)

find_package(esslc 0.1 REQUIRED COMPONENTS translator OPTIONAL_COMPONENTS bridge)

add_executable(reflect_program reflect_program.cpp)
target_link_libraries(reflect_program PRIVATE esslc::translator)

add_executable(include_from_memory include_from_memory.c)
target_link_libraries(include_from_memory PRIVATE esslc::translator)

if(TARGET esslc::bridge)
  add_executable(to_metal to_metal.c)
  target_link_libraries(to_metal PRIVATE esslc::bridge)
endif()
