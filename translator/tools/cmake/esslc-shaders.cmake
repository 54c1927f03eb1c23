# Translates shaders as a step of the build. docs/build-step.md has the whole of it.
#
#   esslc_add_shaders(NAME TARGETS target... SOURCES file-or-folder...
#     [PROGRAMS vertex fragment...] [BASE_DIRECTORY folder] [OUTPUT_DIRECTORY folder]
#     [DEFINES NAME[=VALUE]...] [INCLUDE_DIRECTORIES folder...] [PRELUDES file...]
#     [VARIANTS NAME[=A,B,...]...] [DRAW_ID mode] [PROFILE profile] [API api] [CONFIG file]
#     [ATTRIBUTES NAME=LOCATION...] [EMBED] [REFLECT] [MINIFY] [OPTIONS flag...])
#
# The helpers read the arg_ variables of esslc_add_shaders.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/esslc-sources.cmake")

# Sets `esslc` to a command that runs on this machine.
function(_esslc_find_command)
  if(NOT ESSLC_EXECUTABLE AND TARGET esslc::esslc AND NOT CMAKE_CROSSCOMPILING)
    set(esslc $<TARGET_FILE:esslc::esslc> PARENT_SCOPE)
    return()
  endif()
  # Only PATH: in a cross build CMake's own prefixes hold programs for the other machine.
  find_program(ESSLC_EXECUTABLE esslc PATHS ENV PATH NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    DOC "An esslc command that runs on this machine")
  if(NOT ESSLC_EXECUTABLE)
    message(FATAL_ERROR "esslc_add_shaders needs an esslc command that runs on this machine. Put "
      "one on PATH or name it in ESSLC_EXECUTABLE. Unless this is a cross build, FetchContent "
      "builds one if you set ESSLC_BUILD_CLI first.")
  endif()
  set(esslc "${ESSLC_EXECUTABLE}" PARENT_SCOPE)
endfunction()

# Makes each path in the list `variable` absolute.
function(_esslc_make_absolute variable base)
  set(paths)
  foreach(path IN LISTS ${variable})
    if(NOT path MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${base}" NORMALIZE)
      string(REGEX REPLACE "([^:/])/$" "\\1" path "${path}")
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${variable} "${paths}" PARENT_SCOPE)
endfunction()

# Sets `flags` to what every run shares.
function(_esslc_collect_flags)
  set(keywords DEFINES INCLUDE_DIRECTORIES PRELUDES VARIANTS DRAW_ID PROFILE API CONFIG
    BASE_DIRECTORY ATTRIBUTES)
  set(spellings -D -I --prelude --variant --draw-id --profile --api --config --base-dir --attribute)
  set(flags)
  foreach(keyword flag IN ZIP_LISTS keywords spellings)
    foreach(value IN LISTS arg_${keyword})
      list(APPEND flags ${flag} "${value}")
    endforeach()
  endforeach()
  if(arg_API)  # it is for the set's other GLSL, and a run may have only WebGL shaders
    list(APPEND flags --silence unused-option)
  endif()
  if(arg_MINIFY)
    list(APPEND flags --minify)
  endif()
  if(arg_REFLECT)
    list(APPEND flags --reflect)
  endif()
  set(flags ${flags} ${arg_OPTIONS} PARENT_SCOPE)
endfunction()

# Sets `target_flags` to the `flags` that `target` has a use for, and adds the others to `idle`.
function(_esslc_flags_for target)
  if(target STREQUAL "spirv")
    set(unused "draw-id-slot")
  elseif(target STREQUAL "wgsl")
    set(unused "line-directives|draw-id-slot")
  elseif(target MATCHES "^(hlsl|msl)$")
    set(unused "minify|line-directives|uniform-set|sampler-set")
  else()
    set(unused "flip-y|(uniform|sampler)-set|first-(uniform|sampler)-binding|draw-id-slot")
  endif()
  # These have no locations in their text, but reflection gives them for glBindAttribLocation.
  if(target MATCHES "^(essl100|glsl120)$" AND NOT (arg_EMBED OR "--reflect" IN_LIST flags))
    string(APPEND unused "|attribute")
  endif()
  set(kept)
  set(skips_value FALSE)
  foreach(flag IN LISTS flags)
    if(skips_value)
      set(skips_value FALSE)
    elseif(flag MATCHES "^--(${unused})(=|$)")
      list(APPEND idle "--${CMAKE_MATCH_1}")
      if(flag MATCHES "-(set|binding|slot|attribute)$")
        set(skips_value TRUE)
      endif()
    else()
      list(APPEND kept "${flag}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES idle)
  set(target_flags "${kept}" PARENT_SCOPE)
  set(idle "${idle}" PARENT_SCOPE)
endfunction()

# No run will mention an option that none is given.
function(_esslc_warn_of_idle_options)
  foreach(target IN LISTS arg_TARGETS)
    set(idle)
    _esslc_flags_for(${target})
    foreach(option IN LISTS idle)
      list(APPEND "targets_without_${option}" ${target})
      if("${targets_without_${option}}" STREQUAL "${arg_TARGETS}")
        message(WARNING "esslc_add_shaders: ${option} does nothing for any target of ${name}")
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets `names` to the path of each source's output below its target's folder, less the suffix.
function(_esslc_name_outputs)
  set(names)
  foreach(source IN LISTS arg_SOURCES)
    if(arg_BASE_DIRECTORY)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${arg_BASE_DIRECTORY}" OUTPUT_VARIABLE name)
    else()
      cmake_path(GET source FILENAME name)
    endif()
    if(name MATCHES "^\\.\\./")
      message(FATAL_ERROR "esslc_add_shaders: ${source} is not below BASE_DIRECTORY")
    elseif(DEFINED "is_named_${name}")
      message(FATAL_ERROR "esslc_add_shaders: two sources are called ${name}. Give a "
        "BASE_DIRECTORY, and their outputs keep their paths below it.")
    endif()
    set("is_named_${name}" TRUE)
    list(APPEND names "${name}")
  endforeach()
  set(names "${names}" PARENT_SCOPE)
endfunction()

# Sets `suffix` to what esslc appends to a source's name, for the one file that it always writes.
# With REFLECT, `reflection_suffix` is the same for its reflection.
function(_esslc_suffix_for target)
  if(target STREQUAL "spirv")
    set(suffix .spv)
  elseif(target MATCHES "^(hlsl|wgsl)$")
    set(suffix .${target})
  elseif(target STREQUAL "msl")
    set(suffix .metal)
  else()
    set(suffix .glsl)
  endif()
  set(reflection_suffix ${suffix}.reflect.json PARENT_SCOPE)
  if(DEFINED arg_VARIANTS)
    string(APPEND suffix .variants.json)
  endif()
  set(suffix ${suffix} PARENT_SCOPE)
endfunction()

# CMake would start itself after each run to respell the depfile for Ninja, which takes ten times as
# long as the run. Up to CMake 4 a policy turns that off.
macro(_esslc_decline_depfile_rewrite)
  if(COMMAND cmake_diagnostic)
    cmake_policy(SET CMP0218 NEW) # or the next lines would have no say
    cmake_diagnostic(PUSH)
    cmake_diagnostic(SET CMD_DEPRECATED IGNORE)
    cmake_policy(SET CMP0116 OLD)
    cmake_diagnostic(POP)
  else()
    set(CMAKE_WARN_DEPRECATED OFF)
    cmake_policy(SET CMP0116 OLD)
  endif()
endmacro()

# Ninja knows a file in the build folder by its path from there.
function(_esslc_spell_for_ninja variable)
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${${variable}}" is_inside)
  if(is_inside)
    cmake_path(RELATIVE_PATH ${variable} BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
    set(${variable} "${CMAKE_NINJA_OUTPUT_PATH_PREFIX}${${variable}}" PARENT_SCOPE)
  endif()
endfunction()

# Adds one run of esslc that writes `output`. Its depfile and its record of outputs are named `key`.
# ARGN goes to add_custom_command, after the flags.
function(_esslc_add_run target label output key)
  set(depfile "${work}/${key}.d")
  set(record "${work}/${key}.record")
  set_property(TARGET ${name} PROPERTY "_esslc_has_${key}" TRUE)
  set(depfile_target "${output}")
  set(forget)
  cmake_policy(PUSH)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # CMake's Makefiles only ever add to their digest of the depfiles, so an include that is gone
    # would cause a rebuild each time. Without the digest they read the depfiles afresh.
    set(forget COMMAND ${remove} CMakeFiles/${name}.dir/compiler_depend.internal)
  elseif(CMAKE_GENERATOR MATCHES "Ninja" AND CMAKE_VERSION VERSION_LESS 5)
    _esslc_decline_depfile_rewrite()
    _esslc_spell_for_ninja(depfile_target)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${esslc}" translate --target ${target} --out-dir "${arg_OUTPUT_DIRECTORY}/${target}"
            --record "${record}" --depfile "${depfile}" --depfile-target "${depfile_target}"
            --depfile-for-ninja ${target_flags} ${ARGN}
    ${forget}
    DEPENDS "${esslc}" "${work}/inputs.txt" ${arg_PRELUDES}
    DEPFILE "${depfile}"
    COMMENT "Translating ${label} to ${target}"
    VERBATIM)
  cmake_policy(POP)
  target_sources(${name} PRIVATE "${output}")
endfunction()

# A run for each source, so that a change rebuilds only what it touches.
function(_esslc_translate_each target)
  _esslc_suffix_for(${target})
  foreach(source label IN ZIP_LISTS arg_SOURCES names)
    set(output "${arg_OUTPUT_DIRECTORY}/${target}/${label}${suffix}")
    string(MD5 key "${output}")
    set(reflection)
    if(arg_REFLECT)
      set(reflection "${arg_OUTPUT_DIRECTORY}/${target}/${label}${reflection_suffix}")
    endif()
    _esslc_add_run(${target} "${label}" "${output}" ${key} "${source}"
      BYPRODUCTS ${reflection} DEPENDS "${source}")
  endforeach()
endfunction()

# One run for the whole set, with its header or a stamp as the output.
function(_esslc_translate_together target)
  set(arguments ${arg_SOURCES})
  set(programs ${arg_PROGRAMS})
  while(programs)
    list(POP_FRONT programs vertex fragment)
    list(APPEND arguments --program "${vertex}" "${fragment}")
  endwhile()

  if(arg_EMBED)
    set(output "${arg_OUTPUT_DIRECTORY}/${name}_${target}.h")
    list(APPEND arguments --embed "${output}")
    file(REMOVE "${work}/${target}.stamp")
  else()
    set(output "${work}/${target}.stamp")
    list(APPEND arguments COMMAND ${touch} "${output}")
  endif()

  _esslc_suffix_for(${target})
  list(TRANSFORM names PREPEND "${arg_OUTPUT_DIRECTORY}/${target}/")
  set(reflections)
  if(arg_REFLECT)
    list(TRANSFORM names APPEND ${reflection_suffix} OUTPUT_VARIABLE reflections)
  endif()
  list(TRANSFORM names APPEND ${suffix})
  _esslc_add_run(${target} ${name} "${output}" ${target} ${arguments}
    BYPRODUCTS ${names} ${reflections} DEPENDS ${named_files})
endfunction()

# A run deletes its own stale outputs. This deletes those of the runs that are no longer made, but
# for any file that has changed since its record was written.
function(_esslc_remove_dropped_outputs)
  _esslc_escape_for_glob(pattern "${work}")
  file(GLOB records "${pattern}/*.record")
  foreach(record IN LISTS records)
    cmake_path(GET record STEM key)
    get_property(is_current TARGET ${name} PROPERTY "_esslc_has_${key}")
    if(is_current)
      continue()
    endif()
    file(READ "${record}" text)
    string(REGEX MATCHALL "\n[^\t\n]+" outputs "${text}")
    foreach(output IN LISTS outputs)
      string(SUBSTRING "${output}" 1 -1 output)
      string(REPLACE %25 % output "${output}")
      cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${work}" NORMALIZE)
      if("${record}" IS_NEWER_THAN "${output}" AND NOT IS_SYMLINK "${output}")
        file(REMOVE "${output}")
      endif()
    endforeach()
    file(REMOVE "${record}" "${work}/${key}.d" "${work}/${key}.stamp")
  endforeach()
endfunction()

function(esslc_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;REFLECT;MINIFY"
    "BASE_DIRECTORY;OUTPUT_DIRECTORY;DRAW_ID;PROFILE;API;CONFIG"
    "TARGETS;SOURCES;PROGRAMS;DEFINES;INCLUDE_DIRECTORIES;PRELUDES;VARIANTS;ATTRIBUTES;OPTIONS")
  list(LENGTH arg_PROGRAMS stage_count)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "esslc_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_TARGETS OR NOT (arg_SOURCES OR arg_PROGRAMS))
    message(FATAL_ERROR "esslc_add_shaders needs TARGETS, and SOURCES or PROGRAMS")
  elseif(stage_count MATCHES "[13579]$")
    message(FATAL_ERROR "esslc_add_shaders: PROGRAMS takes pairs of a vertex and a fragment shader")
  endif()

  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${name})
  endif()
  _esslc_make_absolute(arg_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  foreach(keyword IN ITEMS SOURCES PROGRAMS INCLUDE_DIRECTORIES PRELUDES CONFIG BASE_DIRECTORY)
    _esslc_make_absolute(arg_${keyword} "${CMAKE_CURRENT_SOURCE_DIR}")
  endforeach()
  list(REMOVE_DUPLICATES arg_SOURCES)
  list(REMOVE_DUPLICATES arg_TARGETS)

  _esslc_find_command()
  _esslc_collect_flags()
  _esslc_warn_of_idle_options()
  _esslc_survey_sources()
  set(names)
  if(names_are_known)
    _esslc_name_outputs()
  endif()

  # No depfile foresees a new file. So every run depends on the list of the files that could matter,
  # which is written only when it changes.
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.esslc")
  file(CONFIGURE OUTPUT "${work}/inputs.txt" CONTENT "@inputs@" @ONLY)

  # These start many times sooner than CMake does.
  set(touch touch)
  set(remove rm -f)
  if(CMAKE_HOST_WIN32)
    set(touch "${CMAKE_COMMAND}" -E touch)
    set(remove "${CMAKE_COMMAND}" -E rm -f)
  endif()

  add_library(${name} INTERFACE)
  set_target_properties(${name} PROPERTIES ESSLC_OUTPUT_DIRECTORY "${arg_OUTPUT_DIRECTORY}")
  if(arg_EMBED)
    target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${arg_OUTPUT_DIRECTORY}>")
  endif()
  foreach(target IN LISTS arg_TARGETS)
    _esslc_flags_for(${target})
    if(names_are_known AND NOT arg_EMBED)
      _esslc_translate_each(${target})
    else()
      _esslc_translate_together(${target})
    endif()
  endforeach()
  _esslc_remove_dropped_outputs()
endfunction()
