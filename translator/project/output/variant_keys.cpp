#include "translator/project/output/variant_keys.h"

#include <charconv>
#include <set>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/output/c_struct.h"

namespace esslc::project {
namespace {

// Far from the integers that a caller might pass by mistake.
constexpr std::int32_t first_named_key = 1 << 30;

// A macro's value, as part of a name.
std::string word_for(const std::optional<std::string>& value) {
  if (!value) return "undefined";
  const std::string word = as_identifier(*value);
  if (word.empty()) return "empty";
  return value->starts_with('-') ? "minus_" + word : word;
}

// The number that a caller would pass for a value without being told.
std::optional<std::int32_t> natural_key(const std::optional<std::string>& value) {
  if (!value || value == "false") return 0;
  if (value == "true") return 1;
  std::int32_t number = 0;
  std::from_chars(value->data(), value->data() + value->size(), number);
  return std::to_string(number) == value ? std::optional(number) : std::nullopt;
}

bool is_plain_integer(const std::optional<std::string>& value) {
  return natural_key(value) && value && is_digit(value->back());
}

}  // namespace

VariantKeys::VariantKeys(const Variants& variants) {
  std::vector<std::map<std::optional<std::string>, std::size_t>> places;
  for (std::size_t variant = 0; variant < variants.count(); ++variant) {
    const std::vector<MacroOption> options = variants.macros(variant);
    places.resize(options.size());
    for (std::size_t i = 0; i < options.size(); ++i) {
      const auto& [name, value] = options[i];
      if (variant == 0) {
        const std::string member = lower_case(as_identifier(name));
        macros_.push_back({name, is_identifier(member) ? member : '_' + member});
      }
      Macro& macro = macros_[i];
      const auto [place, is_new] = places[i].try_emplace(value, macro.values.size());
      if (is_new) macro.values.push_back({value, variant});
      macro.value_in_variant.push_back(place->second);
    }
  }
}

std::optional<std::map<VariantKeys::Case, std::size_t>> VariantKeys::cases_of(
    const Choices& choices, const std::vector<const Macro*>& macros) {
  std::map<Case, std::size_t> cases;
  Case values;
  for (const auto& [variant, choice] : choices) {
    values.clear();
    for (const Macro* macro : macros) values.push_back(macro->value_in_variant[variant]);
    if (cases.try_emplace(values, choice).first->second != choice) return std::nullopt;
  }
  return cases;
}

std::vector<std::pair<std::string, std::size_t>> VariantKeys::label(const Choices& choices) const {
  std::vector<const Macro*> deciding;
  deciding.reserve(macros_.size());
  for (const Macro& macro : macros_) deciding.push_back(&macro);
  for (const Macro& macro : macros_) {
    std::vector<const Macro*> others = deciding;
    std::erase(others, &macro);
    if (cases_of(choices, others)) deciding = std::move(others);
  }
  const auto cases = cases_of(choices, deciding);
  std::vector<std::pair<std::string, std::size_t>> labels;
  for (const auto& [values, choice] : *cases) {
    std::string& label = labels.emplace_back("", choice).first;
    for (std::size_t i = 0; i < values.size(); ++i) {
      label +=
          fmt::format("_{}_{}", deciding[i]->member, word_for(deciding[i]->values[values[i]].text));
    }
  }
  return labels;
}

// Gives the cases of a `switch`, and declares a constant for each value that is not an integer.
std::string VariantKeys::add_cases(HeaderText& header, const Macro& macro) {
  std::set<std::int32_t> taken;
  for (const Value& value : macro.values) {
    if (is_plain_integer(value.text)) taken.insert(*natural_key(value.text));
  }
  std::string cases;
  std::int32_t next_named = first_named_key;
  for (const Value& value : macro.values) {
    std::optional<std::int32_t> key = natural_key(value.text);
    if (!is_plain_integer(value.text)) {
      while (!key || !taken.insert(*key).second) key = next_named++;
      const std::string& name = header.claim_numbered(
          fmt::format("{}_key_{}_{}", header.subject(), macro.member, word_for(value.text)), "",
          value.text ? fmt::format("-D{}={}", macro.name, *value.text) : "-U" + macro.name);
      header.append(fmt::format("enum {{ {} = {} }};\n", name, *key));
    }
    cases += fmt::format("    case {}: number += {}; break;\n", *key, value.first_variant);
  }
  return cases;
}

void VariantKeys::add_finder(HeaderText& header, const std::string& programs) const {
  std::vector<std::string_view> names;
  names.reserve(macros_.size());
  for (const Macro& macro : macros_) names.push_back(macro.member);
  CStruct key(header, names);
  const std::string& type = header.claim(header.subject() + "_key");
  std::string finder =
      fmt::format("\nstatic inline const esslc_program* {}({} key) {{\n  size_t number = 0;\n",
                  header.claim(header.subject() + "_find"), type);
  for (std::size_t i = 0; i < macros_.size(); ++i) {
    key.add("int32_t", {}, "");
    finder += fmt::format("  switch (key.{}) {{\n{}    default: return NULL;\n  }}\n", key.name(i),
                          add_cases(header, macros_[i]));
  }
  key.declare(type, finder + fmt::format("  return &{}[number];\n}}\n", programs));
}

}  // namespace esslc::project
