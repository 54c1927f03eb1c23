target_sources(esslc_core PRIVATE
  condition.cpp directives.cpp expander.cpp extensions.cpp faulty_tokens.cpp include_folders.cpp
  includes.cpp lexer.cpp macros.cpp numbers.cpp preprocessor.cpp reader.cpp shared_start.cpp text.cpp version.cpp)
add_subdirectory(../bundle bundle)
