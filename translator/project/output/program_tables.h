#pragma once

#include <span>
#include <string>
#include <string_view>

#include <esslc/enums.h>
#include <esslc/reflection.h>

#include "translator/project/output/header_text.h"

namespace esslc::project {

// An output that the header already has.
struct EmbeddedCode {
  Stage stage;
  std::string_view array;  // its name in C
  std::size_t size;
};

struct EmbeddedProgram {
  std::string_view name;
  std::string_view defines;
  Target target;
  std::span<const EmbeddedCode> stages;
  const Reflection& reflection;
};

// Gives the initialiser of an esslc_program, and adds the tables that it points to.
std::string add_program_tables(HeaderText& header, const EmbeddedProgram& program);

}  // namespace esslc::project
