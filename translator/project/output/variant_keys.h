#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translator/project/config/variants.h"
#include "translator/project/output/header_text.h"

namespace esslc::project {

// How a header tells a program's variants apart by the values of their macros.
class VariantKeys {
 public:
  using Choices = std::map<std::size_t, std::size_t>;  // a number for some of the variants

  explicit VariantKeys(const Variants& variants);

  // Names each case by the macros that decide its choice: "_fog_1_lights_4", or "" if none does.
  std::vector<std::pair<std::string, std::size_t>> label(const Choices& choices) const;

  // Declares the struct `SUBJECT_key` and the function `SUBJECT_find`, which picks from `programs`.
  void add_finder(HeaderText& header, const std::string& programs) const;

 private:
  struct Value {
    std::optional<std::string> text;
    std::size_t first_variant;  // there, every other macro has its first value
  };

  struct Macro {
    std::string name;
    std::string member;  // in lower case, since the host may well define the macro too
    std::vector<Value> values;
    std::vector<std::size_t> value_in_variant;
  };

  using Case = std::vector<std::size_t>;  // a value for each of some macros

  // Gives nothing if these macros do not decide the choices.
  static std::optional<std::map<Case, std::size_t>> cases_of(
      const Choices& choices, const std::vector<const Macro*>& macros);
  static std::string add_cases(HeaderText& header, const Macro& macro);

  std::vector<Macro> macros_;
};

}  // namespace esslc::project
