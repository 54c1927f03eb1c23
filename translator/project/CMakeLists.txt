find_package(nlohmann_json REQUIRED)
find_path(ESSLC_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

# The built-in presets, as rows {"path", "text"}.
file(GLOB_RECURSE preset_files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/presets" CONFIGURE_DEPENDS presets/*)
set(preset_rows "")
foreach(name IN LISTS preset_files)
  file(READ "presets/${name}" text)
  string(APPEND preset_rows "{\"${name}\", R\"preset(${text})preset\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "presets/${name}")
endforeach()
file(CONFIGURE OUTPUT built_in_presets.inc CONTENT "@preset_rows@" @ONLY)

# The public headers that --embed copies into each of its own. MSVC takes a long string in pieces.
set(carried_headers "")
foreach(name IN ITEMS esslc_reflection program program_vulkan)
  set(path "${PROJECT_SOURCE_DIR}/translator/include/esslc/${name}.h")
  file(READ "${path}" text)
  string(REGEX REPLACE "#include <esslc/[a-z_]+\\.h>\n\n" "" text "${text}")
  string(REPLACE "\n\n" "\n)text\" R\"text(\n" text "${text}")
  string(APPEND carried_headers "constexpr std::string_view ${name}_h = R\"text(${text})text\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endforeach()
file(CONFIGURE OUTPUT carried_headers.inc CONTENT "@carried_headers@" @ONLY)

# Configuration, finding shaders, planning and outputs, over the interfaces in session.h.
add_library(esslc_project STATIC
  session.cpp
  base/files.cpp base/folders.cpp base/mapped_text.cpp base/name_folding.cpp base/paths.cpp
  base/problem.cpp base/record_file.cpp base/spool.cpp base/text.cpp
  scripts/literals.cpp scripts/modules.cpp scripts/scanner.cpp scripts/script.cpp scripts/values.cpp
  containers/containers.cpp containers/glsl_text.cpp containers/holes.cpp containers/host_code.cpp
  containers/html_scanner.cpp containers/inline_programs.cpp containers/shader_strings.cpp
  containers/stage_words.cpp
  config/config_files.cpp config/glob.cpp config/includes.cpp config/layer.cpp
  config/limit_names.cpp config/presets.cpp config/settings.cpp
  config/unmatched_overrides.cpp config/variants.cpp
  hosts/engines.cpp hosts/excuses.cpp hosts/spellings.cpp
  plan/changes.cpp plan/earlier_outputs.cpp plan/inline_jobs.cpp plan/pairing.cpp plan/planner.cpp
  plan/reach.cpp plan/stems.cpp
  work/other_sides.cpp work/pardons.cpp work/parts.cpp work/relocation.cpp work/scheduler.cpp
  work/trials.cpp work/verdict.cpp work/worker.cpp
  output/block_layout.cpp output/block_structs.cpp output/c_struct.cpp output/c_syntax.cpp
  output/depfile.cpp output/embed.cpp output/embedded_constants.cpp output/header_text.cpp
  output/json.cpp output/ledger.cpp output/product.cpp output/program_tables.cpp output/record.cpp
  output/reflection_json.cpp output/variant_keys.cpp)
target_include_directories(esslc_project PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(esslc_project PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(esslc_project SYSTEM PRIVATE "${ESSLC_TOML_INCLUDE_DIR}")
target_link_libraries(esslc_project PUBLIC esslc::translator fmt::fmt nlohmann_json::nlohmann_json)
