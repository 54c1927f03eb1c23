#pragma once

#include <cstdint>
#include <vector>

#include "translator/front/preprocess/includes.h"
#include "translator/front/preprocess/lexer.h"

// Where the Reader is.
namespace esslc::pp {

// What a #line does to the lines that follow it.
struct Renumbering {
  Location directive = Location::none;
  std::int64_t line_shift = 0;
  std::uint32_t file = 0;
};

struct OpenFile {
  Lexer lexer;
  Includes::Entry* entry = nullptr;  // if it is an include
  std::vector<Renumbering> renumberings;
};

struct Conditional {
  Token directive;
  Location else_location = Location::none;
  bool is_in_inactive_group = false;
  bool has_chosen = false;  // one of its groups is or was active
  bool is_active = false;
};

}  // namespace esslc::pp
