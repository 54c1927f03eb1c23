find_package(Vulkan REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(nlohmann_json REQUIRED)
find_program(ESSLC_GLSLANG glslangValidator REQUIRED)
find_path(ESSLC_SPIRV_GRAMMAR spirv.json PATH_SUFFIXES spirv/unified1 REQUIRED)

add_library(esslc_test_vulkan STATIC device.cpp)
target_include_directories(esslc_test_vulkan PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(esslc_test_vulkan PUBLIC Vulkan::Vulkan)

add_library(esslc_test_programs OBJECT hlsl.cpp programs.cpp)
target_compile_definitions(esslc_test_programs PUBLIC
  ESSLC_GLSLANG="${ESSLC_GLSLANG}"
  ESSLC_SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  ESSLC_SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(esslc_test_programs PUBLIC
  esslc_test_main esslc::bridge)

esslc_test_executable(esslc_spirv_test
  SOURCES bindings_test.cpp enums_test.cpp native_test.cpp validity_test.cpp
  LIBRARIES esslc_test_programs SPIRV-Tools nlohmann_json::nlohmann_json)
target_compile_definitions(esslc_spirv_test PRIVATE
  ESSLC_SPIRV_GRAMMAR="${ESSLC_SPIRV_GRAMMAR}" ESSLC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_test(NAME esslc_spirv_test COMMAND esslc_spirv_test)
set_tests_properties(esslc_spirv_test PROPERTIES LABELS unit ENVIRONMENT ESSLC_VERIFY_IR=1)

esslc_test_executable(esslc_vulkan_test
  SOURCES comparison.cpp corpus_test.cpp draw_id_test.cpp
          generated_test.cpp gl_renderer.cpp layouts_test.cpp
          pictures_test.cpp scene.cpp vulkan_renderer.cpp ../property/generator.cpp
  LIBRARIES esslc_test_programs esslc_test_vulkan esslc_test_gl nlohmann_json::nlohmann_json)
esslc_add_gpu_test(esslc_vulkan_test DRIVER llvmpipe GL es3.0 ENVIRONMENT ESSLC_VERIFY_IR=1
  FEATURES corpus largePoints shaderDrawParameters)
