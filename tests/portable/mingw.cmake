# Windows, with the tests under Wine. It takes the code that MSVC would in place of GCC's vectors.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CXX_FLAGS_INIT "-DESSLC_STANDARD_BLOCKS -Wa,-mbig-obj")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(fmt_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "")
set(doctest_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "")
