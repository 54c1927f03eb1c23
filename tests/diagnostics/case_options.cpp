#include <algorithm>
#include <stdexcept>

#include "tests/diagnostics/case_file.h"

namespace esslc::test {
namespace {

template <class Enum>
Enum named(const std::string& name, Enum last) {
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (name_of(static_cast<Enum>(value)) == name) return static_cast<Enum>(value);
  }
  throw std::invalid_argument("unknown value " + name);
}

std::optional<File> find_file(const Case& test_case, std::string_view name) {
  const auto found = std::ranges::find(test_case.files, name, &File::name);
  return found == test_case.files.end() ? std::nullopt : std::optional(*found);
}

void enable_extension(Extensions& extensions, const std::string& name) {
  extensions.choice = name == "all" ? Extensions::Choice::all : Extensions::Choice::listed;
  if (name != "all" && name != "none") extensions.list.push_back(name);
}

AttributeLocation attribute_location(const std::string& text) {
  const std::size_t equals = text.find('=');
  return {text.substr(0, equals), static_cast<std::uint32_t>(std::stoul(text.substr(equals + 1)))};
}

void apply(const std::string& option, const Case& test_case, CaseSettings& settings) {
  const std::size_t equals = option.find('=');
  const std::string key = option.substr(0, equals);
  const std::string value = equals == std::string::npos ? "1" : option.substr(equals + 1);
  Options& options = settings.options;
  // clang-format off
  if (key.starts_with("-D")) { options.macros.push_back({key.substr(2), value});
  } else if (key.starts_with("-U")) { options.macros.push_back({key.substr(2), std::nullopt});
  } else if (key == "-Werror") { options.warnings_as_errors = true;
  } else if (key == "--silence") { options.silenced_warnings.push_back(value);
  } else if (key == "--profile") { options.profile = named(value, Profile::gles);
  } else if (key == "--api") { options.api = named(value, Api::vulkan);
  } else if (key == "--extensions") { enable_extension(options.extensions, value);
  } else if (option == "--limits=minimum") { options.minimum_limits = true;
  } else if (key == "--prelude") { options.preludes.push_back(find_file(test_case, value).value());
  } else if (key == "--target") { options.target = named(value, Target::wgsl);
  } else if (key == "--draw-id") { options.draw_id = named(value, DrawIdMode::attribute);
  } else if (key == "--draw-id-name") { options.draw_id_name = value;
  } else if (key == "--draw-id-slot") { options.bindings.draw_id_slot = std::stoul(value);
  } else if (key == "--first-sampler-binding") { options.bindings.first_sampler_binding = std::stoul(value);
  } else if (key == "--attribute") { options.attribute_locations.push_back(attribute_location(value));
  } else if (key == "--flip-y") { options.flip_y = true;
  } else if (key == "--minify") { options.minify = true;
  } else if (key == "--unguarded") { options.guarded = false;
  } else if (key == "--reflect") { options.reflect = true;
  } else if (key == "--stage") { settings.stage = named(value, Stage::callable);
  } else if (key == "--preprocess") { settings.action = CaseSettings::Action::preprocess;
  } else if (key == "--no-bridge") { settings.has_bridge = false;
  } else { throw std::invalid_argument("unknown option " + option);
}
  // clang-format on
  if (key == "--target") settings.action = CaseSettings::Action::translate;
}

}  // namespace

CaseSettings settings_of(const Case& test_case) {
  CaseSettings settings;
  settings.options.read_include = [&test_case](const IncludeRequest& request) {
    return find_file(test_case, request.name);
  };
  for (const std::string& option : test_case.options) apply(option, test_case, settings);
  return settings;
}

}  // namespace esslc::test
