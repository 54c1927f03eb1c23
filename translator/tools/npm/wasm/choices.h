#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "translator/project/config/layer.h"
#include "translator/project/output/json.h"

// Reads the options that JavaScript hands over as JSON. A mistake is thrown as a usage Failure that
// names the option.
namespace esslc::npm {

using Value = const project::Json&;

// A property that an object may have, and what to do with its value.
struct Key {
  std::string_view name;
  std::function<void(Value)> read;
};

project::Json parse_json(std::string_view text);
void read_object(Value object, const std::vector<Key>& keys);

const std::string& text_of(Value value);
bool flag_of(Value value);
std::uint32_t number_of(Value value, std::uint32_t least, std::uint32_t most);
std::vector<MacroOption> macros_of(Value object);

// Where a list is expected, one item will do, as in esslc.toml.
std::function<void(Value)> each(std::function<void(Value)> read);

// The options that the library and the plug-in share: what is judged, and what is written.
std::vector<Key> shared_keys(project::Layer& layer, Options& translation);

}  // namespace esslc::npm
