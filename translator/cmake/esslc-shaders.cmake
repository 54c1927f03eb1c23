# Translates shaders as a step of the build. docs/build-step.md has the whole of it.
#
#   esslc_add_shaders(NAME TARGETS target... SOURCES file-or-folder...
#     [PROGRAMS vertex fragment...] [BASE_DIRECTORY folder] [OUTPUT_DIRECTORY folder]
#     [DEFINES NAME[=VALUE]...] [INCLUDE_DIRECTORIES folder...] [PRELUDES file...]
#     [VARIANTS NAME[=A,B,...]...] [DRAW_ID mode] [PROFILE profile] [API api] [CONFIG file]
#     [EMBED] [MINIFY] [OPTIONS flag...])
#
# The helpers read the arg_ variables of esslc_add_shaders.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.25)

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
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${variable} "${paths}" PARENT_SCOPE)
endfunction()

# Sets `flags` to what every run shares.
function(_esslc_collect_flags)
  set(keywords DEFINES INCLUDE_DIRECTORIES PRELUDES VARIANTS DRAW_ID PROFILE API CONFIG
    BASE_DIRECTORY)
  set(spellings -D -I --prelude --variant --draw-id --profile --api --config --base-dir)
  set(flags)
  foreach(keyword flag IN ZIP_LISTS keywords spellings)
    foreach(value IN LISTS arg_${keyword})
      list(APPEND flags ${flag} "${value}")
    endforeach()
  endforeach()
  if(arg_MINIFY)
    list(APPEND flags --minify)
  endif()
  set(flags ${flags} ${arg_OPTIONS} PARENT_SCOPE)
endfunction()

# Sets `config` to the esslc.toml that holds for `source`, or to nothing.
function(_esslc_find_config source)
  set(config "${arg_CONFIG}")
  cmake_path(GET source PARENT_PATH folder)
  while(NOT config AND NOT folder STREQUAL source)
    if(EXISTS "${folder}/esslc.toml")
      set(config "${folder}/esslc.toml")
    endif()
    set(source "${folder}")
    cmake_path(GET source PARENT_PATH folder)
  endwhile()
  set(config "${config}" PARENT_SCOPE)
endfunction()

# Sets `inputs` to the files that are known to matter, and `names_are_known` unless only esslc can
# tell what the outputs are called.
function(_esslc_survey_sources)
  set(inputs ${arg_PROGRAMS})
  set(configs)
  set(names_are_known TRUE)
  if(arg_PROGRAMS OR arg_SOURCES MATCHES "\\.(html?|m?[jt]s)(;|$)")
    set(names_are_known FALSE)
  endif()
  foreach(source IN LISTS arg_SOURCES)
    if(IS_DIRECTORY "${source}")
      file(GLOB_RECURSE source CONFIGURE_DEPENDS "${source}/*")
      set(names_are_known FALSE)
    else()
      _esslc_find_config("${source}")
      list(APPEND configs ${config})
    endif()
    list(APPEND inputs ${source})
  endforeach()

  list(REMOVE_DUPLICATES configs)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configs})
  foreach(config IN LISTS configs)
    file(STRINGS "${config}" lines REGEX "^[^#]*(variants|program)" LIMIT_COUNT 1)
    if(lines)
      set(names_are_known FALSE)
    endif()
  endforeach()
  set(inputs ${inputs} ${configs} PARENT_SCOPE)
  set(names_are_known ${names_are_known} PARENT_SCOPE)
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
    elseif(name IN_LIST names)
      message(FATAL_ERROR "esslc_add_shaders: two sources are called ${name}. Give a "
        "BASE_DIRECTORY, and their outputs keep their paths below it.")
    endif()
    list(APPEND names "${name}")
  endforeach()
  set(names "${names}" PARENT_SCOPE)
endfunction()

# Sets `suffix` to what esslc appends to a source's name, for the one file that it always writes.
function(_esslc_suffix_for target)
  if(target STREQUAL "spirv")
    set(suffix .spv)
  elseif(target STREQUAL "hlsl")
    set(suffix .hlsl)
  elseif(target STREQUAL "msl")
    set(suffix .metal)
  else()
    set(suffix .glsl)
  endif()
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

# Adds one run of esslc that writes `output`. ARGN goes to add_custom_command, after the flags.
function(_esslc_add_run target label output)
  string(MD5 key "${output}")
  set(depfile "${work}/${key}.d")
  set(depfile_target "${output}")
  set(forget)
  cmake_policy(PUSH)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # CMake's Makefiles only ever add to their digest of the depfiles, so an include that is gone
    # would cause a rebuild each time. Without the digest they read the depfiles afresh.
    set(forget COMMAND rm -f CMakeFiles/${name}.dir/compiler_depend.internal)
  elseif(CMAKE_GENERATOR MATCHES "Ninja" AND CMAKE_VERSION VERSION_LESS 5)
    _esslc_decline_depfile_rewrite()
    _esslc_spell_for_ninja(depfile_target)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${esslc}" translate --target ${target} --out-dir "${arg_OUTPUT_DIRECTORY}/${target}"
            --depfile "${depfile}" --depfile-target "${depfile_target}" ${flags} ${ARGN}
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
    _esslc_add_run(${target} "${label}" "${arg_OUTPUT_DIRECTORY}/${target}/${label}${suffix}"
      "${source}" DEPENDS "${source}")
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
  else()
    set(output "${work}/${target}.stamp")
    list(APPEND arguments COMMAND touch "${output}")
  endif()

  _esslc_suffix_for(${target})
  list(TRANSFORM names PREPEND "${arg_OUTPUT_DIRECTORY}/${target}/")
  list(TRANSFORM names APPEND ${suffix})
  _esslc_add_run(${target} ${name} "${output}" ${arguments} BYPRODUCTS ${names} DEPENDS ${inputs})
endfunction()

function(esslc_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;MINIFY"
    "BASE_DIRECTORY;OUTPUT_DIRECTORY;DRAW_ID;PROFILE;API;CONFIG"
    "TARGETS;SOURCES;PROGRAMS;DEFINES;INCLUDE_DIRECTORIES;PRELUDES;VARIANTS;OPTIONS")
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
  _esslc_survey_sources()
  set(names)
  if(names_are_known)
    _esslc_name_outputs()
  endif()

  # A new file can be the other stage of an old one, which no depfile foresees. So every run depends
  # on this list, which is written only when it changes.
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.esslc")
  file(CONFIGURE OUTPUT "${work}/inputs.txt" CONTENT "@inputs@" @ONLY)

  add_library(${name} INTERFACE)
  set_target_properties(${name} PROPERTIES ESSLC_OUTPUT_DIRECTORY "${arg_OUTPUT_DIRECTORY}")
  if(arg_EMBED)
    target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${arg_OUTPUT_DIRECTORY}>")
  endif()
  foreach(target IN LISTS arg_TARGETS)
    if(names_are_known AND NOT arg_EMBED)
      _esslc_translate_each(${target})
    else()
      _esslc_translate_together(${target})
    endif()
  endforeach()
endfunction()
