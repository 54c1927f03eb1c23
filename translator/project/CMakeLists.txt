find_package(nlohmann_json REQUIRED)
find_path(ESSLC_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

# Configuration, finding shaders, planning and outputs, over the interfaces in session.h.
add_library(esslc_project STATIC
  session.cpp
  base/files.cpp base/folders.cpp base/name_folding.cpp base/paths.cpp base/problem.cpp
  base/record_file.cpp base/spool.cpp base/text.cpp
  containers/containers.cpp containers/html.cpp containers/html_scanner.cpp
  containers/javascript.cpp containers/stage_words.cpp
  config/config_files.cpp config/glob.cpp config/includes.cpp config/layer.cpp
  config/limit_names.cpp config/settings.cpp config/unmatched_overrides.cpp config/variants.cpp
  plan/changes.cpp plan/earlier_outputs.cpp plan/pairing.cpp plan/planner.cpp plan/stems.cpp
  work/other_sides.cpp work/parts.cpp work/scheduler.cpp work/verdict.cpp work/worker.cpp
  output/c_syntax.cpp output/depfile.cpp output/embed.cpp output/embedded_constants.cpp
  output/json.cpp output/ledger.cpp output/product.cpp output/record.cpp output/reflection_json.cpp)
target_include_directories(esslc_project PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(esslc_project SYSTEM PRIVATE "${ESSLC_TOML_INCLUDE_DIR}")
target_link_libraries(esslc_project PUBLIC esslc::translator fmt::fmt nlohmann_json::nlohmann_json)
