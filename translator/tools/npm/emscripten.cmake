# Settings for the npm package's build: emcmake cmake -C emscripten.cmake

function(preset name)
  list(JOIN ARGN " " value)
  set(${name} "${value}" CACHE STRING "" FORCE)
endfunction()

preset(ESSLC_BUILD_NPM ON)
preset(ESSLC_BUILD_BRIDGE OFF)
preset(ESSLC_BUILD_TESTS OFF)
preset(ESSLC_INSTALL OFF)
preset(fmt_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../tests/portable")

# memory.copy is a call out of the module in V8, and slower than a loop for a short string. With a
# fixed separator, fmt leaves out the C++ locales.
preset(CMAKE_CXX_FLAGS -fwasm-exceptions -msimd128 -mno-bulk-memory-opt -fno-rtti
  -DFMT_STATIC_THOUSANDS_SEPARATOR=44 -DFMT_USE_LONG_DOUBLE=0 -DFMT_USE_INT128=0 -DFMT_USE_FLOAT128=0)
preset(CMAKE_CXX_FLAGS_RELEASE -Oz -DNDEBUG)
preset(CMAKE_CXX_FLAGS_DEBUG -O0)

# The modules stand alone, without Emscripten's JavaScript: src/ supplies their few imports. With
# the stack first in memory, an overflow would trap, and not overwrite data.
preset(CMAKE_EXE_LINKER_FLAGS --no-entry -sSTANDALONE_WASM -sAUTO_NATIVE_LIBRARIES=0 -sASSERTIONS=0
  -sERROR_ON_UNDEFINED_SYMBOLS=1 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -Wl,--stack-first
  -Wno-version-check)
