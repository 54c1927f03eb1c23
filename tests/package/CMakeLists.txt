# Each script uses esslc as a stranger's project would, in a temporary folder.
function(esslc_add_package_test name script)
  add_test(NAME package.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(package.${name} PROPERTIES LABELS package TIMEOUT 3000 ENVIRONMENT
    "ESSLC_BUILD_DIR=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endfunction()

if(ESSLC_INSTALL)
  esslc_add_package_test(installed installed.sh)
  esslc_add_package_test(archives archives.sh)
  esslc_add_package_test(build_step.ninja build_step.sh Ninja)
  esslc_add_package_test(build_step.make build_step.sh "Unix Makefiles")
  esslc_add_package_test(hook.system hook.sh esslc-check-system)
  esslc_add_package_test(hook.plain plain_hook.sh)
  # Installing writes a manifest into the build folder.
  set_tests_properties(package.installed package.archives package.build_step.ninja
    package.build_step.make package.hook.system PROPERTIES RESOURCE_LOCK install)
endif()

# These two each compile esslc once more, unoptimised, on all cores.
esslc_add_package_test(fetched fetched.sh)
esslc_add_package_test(hook.built hook.sh esslc-check)
set_tests_properties(package.fetched package.hook.built PROPERTIES PROCESSORS 2)

# The same projects are also built here, so that the warnings and clang-tidy reach their code. An
# empty config file makes their find_package settle for this build's targets.
file(TOUCH "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/esslc-config.cmake")
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/esslc-config-version.cmake"
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
add_subdirectory(renderer)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/library" library)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/build-step" build-step)
