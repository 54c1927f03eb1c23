#include "translator/tools/npm/wasm/choices.h"

#include <array>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/limit_names.h"

namespace esslc::npm {
namespace {

using project::fail_usage;
using project::Json;

constexpr std::uint32_t largest_binding = 65535;

void expect(bool holds, std::string_view what, Value value) {
  if (holds) return;
  const std::string found = value.is_array()    ? "an array"
                            : value.is_object() ? "an object"
                                                : project::dump(value);
  fail_usage(fmt::format("expected {}, not {}", what, found));
}

// Puts the property's name before the message of a failure in `read`.
void for_each_property(Value object, const std::function<void(const std::string&, Value)>& read) {
  expect(object.is_object(), "an object", object);
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    try {
      read(name, value);
    } catch (project::Failure& failure) {
      std::string& message = failure.diagnostic.message;
      if (!project::contains(message, '`' + name + '`')) message.insert(0, name + ": ");
      throw;
    }
  }
}

// true defines a macro as 1, and false leaves it undefined.
std::optional<std::string> macro_value(Value value) {
  if (value.is_boolean()) return flag_of(value) ? std::optional<std::string>("1") : std::nullopt;
  if (value.is_number()) return project::dump(value);
  expect(value.is_string(), "a string, a finite number, true or false", value);
  return text_of(value);
}

project::LimitsChoice limits_of(Value value) {
  constexpr std::array<std::string_view, 2> names{"desktop", "minimum"};
  if (value.is_string()) {
    return {.is_minimum = names[project::choose("limits", text_of(value), names)] == "minimum"};
  }
  Limits limits;
  for_each_property(value, [&](const std::string& name, Value base) {
    if (name == "base") limits = project::parse_base_limits(text_of(base));
  });
  for_each_property(value, [&](const std::string& name, Value limit) {
    if (name == "base") return;
    expect(limit.is_number_integer(), "a whole number", limit);
    project::set_limit(limits, name, limit.get<std::int64_t>());
  });
  return {.limits = limits};
}

Extensions extensions_of(Value value) {
  std::vector<std::string> names;
  each([&](Value name) { names.push_back(text_of(name)); })(value);
  return project::parse_extensions(std::move(names));
}

std::vector<AttributeLocation> attribute_locations_of(Value object) {
  std::vector<AttributeLocation> locations;
  for_each_property(object, [&](const std::string& name, Value value) {
    locations.push_back(
        project::make_attribute_location(name, number_of(value, 0, largest_binding)));
  });
  return locations;
}

void read_bindings(Value object, BindingOptions& bindings) {
  const auto number = [](Value v) { return number_of(v, 0, largest_binding); };
  read_object(
      object,
      {{"uniformSet", [&](Value v) { bindings.uniform_set = number(v); }},
       {"firstUniformBinding", [&](Value v) { bindings.first_uniform_binding = number(v); }},
       {"samplerSet", [&](Value v) { bindings.sampler_set = number(v); }},
       {"firstSamplerBinding", [&](Value v) { bindings.first_sampler_binding = number(v); }},
       {"drawIdSlot", [&](Value v) { bindings.draw_id_slot = number(v); }}});
}

}  // namespace

Json parse_json(std::string_view text) {
  Json json = Json::parse(text.data(), text.data() + text.size(), nullptr, false);
  if (json.is_discarded()) fail_usage("a string is not well-formed Unicode");
  return json;
}

void read_object(Value object, const std::vector<Key>& keys) {
  std::vector<std::string_view> names;
  for (const Key& key : keys) names.push_back(key.name);
  for_each_property(object, [&](const std::string& name, Value value) {
    keys[project::choose("property", name, names)].read(value);
  });
}

const std::string& text_of(Value value) {
  expect(value.is_string(), "a string", value);
  return value.get_ref<const std::string&>();
}

bool flag_of(Value value) {
  expect(value.is_boolean(), "true or false", value);
  return value.get<bool>();
}

std::uint32_t number_of(Value value, std::uint32_t least, std::uint32_t most) {
  const std::int64_t number = value.is_number_integer() ? value.get<std::int64_t>() : -1;
  expect(number >= least && number <= most,
         fmt::format("a whole number from {} to {}", least, most), value);
  return static_cast<std::uint32_t>(number);
}

std::vector<MacroOption> macros_of(Value object) {
  std::vector<MacroOption> macros;
  for_each_property(object, [&](const std::string& name, Value value) {
    macros.push_back(project::make_macro(name, macro_value(value)));
  });
  return macros;
}

std::function<void(Value)> each(std::function<void(Value)> read) {
  return [read = std::move(read)](Value value) {
    if (!value.is_array()) return read(value);
    for (Value item : value.get_ref<const Json::array_t&>()) read(item);
  };
}

std::vector<Key> shared_keys(project::Layer& layer, Options& translation) {
  const auto flag = [](bool& target) { return [&target](Value v) { target = flag_of(v); }; };
  return {
      {"profile", [&](Value v) { layer.profile = project::parse_profile(text_of(v)); }},
      {"extensions", [&](Value v) { layer.extensions = extensions_of(v); }},
      {"limits", [&](Value v) { layer.limits = limits_of(v); }},
      {"defines", [&](Value v) { layer.macros = macros_of(v); }},
      {"includeOnce", [&](Value v) { layer.include_once = flag_of(v); }},
      {"warningsAsErrors", [&](Value v) { layer.warnings_as_errors = flag_of(v); }},
      {"silence", each([&](Value v) {
         layer.silenced_warnings.push_back(project::parse_warning_code(text_of(v)));
       })},
      {"target", [&](Value v) { translation.target = project::parse_target(text_of(v)); }},
      {"drawId", [&](Value v) { translation.draw_id = project::parse_draw_id_mode(text_of(v)); }},
      {"drawIdName", [&](Value v) { translation.draw_id_name = text_of(v); }},
      {"attributes",
       [&](Value v) {
         translation.attribute_locations = layer.attribute_locations = attribute_locations_of(v);
       }},
      {"guarded", flag(translation.guarded)},
      {"flipY", flag(translation.flip_y)},
      {"minify", flag(translation.minify)},
      {"lineDirectives", flag(translation.line_directives)},
      {"bindings", [&](Value v) { read_bindings(v, translation.bindings); }},
  };
}

}  // namespace esslc::npm
