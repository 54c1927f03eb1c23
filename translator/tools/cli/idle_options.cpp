#include "translator/tools/cli/idle_options.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"

namespace esslc::cli {

using namespace project;

std::vector<Diagnostic> idle_options(const Request& request, const Files& files) {
  const Order& order = request.order;
  const Layer& layer = order.layer;
  std::vector<Diagnostic> warnings;
  const auto warn_if = [&](bool is_idle, std::string_view option, std::string_view reason) {
    if (is_idle) {
      warnings.push_back(unused_option(fmt::format("`{}` does nothing {}", option, reason)));
    }
  };
  warn_if(order.to.base_folder && !order.to.folder && !order.to.header, "--base-dir",
          "without --out-dir or --embed");
  warn_if(order.stdin_name != Order().stdin_name && std::ranges::count(order.paths, "-") == 0,
          "--stdin-name", "without the path `-`");
  warn_if(
      layer.stage && !order.paths_are_changes && order.paths.size() == 2 * order.programs.size(),
      "--stage", "for the shaders of a --program");
  warn_if(layer.limits && order.command == Command::preprocess, "--limits", "for the preprocessor");
  warn_if(order.translation && order.translation->draw_id == DrawIdMode::native &&
              order.translation->draw_id_name != Options().draw_id_name,
          "--draw-id-name", "with `--draw-id native`");
  warn_if(request.colour == ColourChoice::always && request.format != Format::text, "--colour",
          "for this --format");
  for (const std::string& folder : layer.include_folders) {
    const auto status = files.status(folder);
    warn_if(!status || status->kind != FileKind::folder, "-I " + folder,
            "since there is no such folder");
  }
  std::map<std::string_view, std::uint32_t> locations;
  for (const auto& [name, location] : layer.attribute_locations) {
    const std::uint32_t earlier =
        std::exchange(locations.try_emplace(name, location).first->second, location);
    warn_if(earlier != location, fmt::format("--attribute {}={}", name, earlier),
            "where a later one has that name");
  }
  std::set<std::string_view> axes;
  for (const Axis& axis : layer.axes) {
    warn_if(!axes.insert(axis.name).second, "--variant " + axis.name,
            "where a later one has that name");
  }
  for (const MacroOption& macro : layer.macros) {
    warn_if(axes.contains(macro.name), (macro.value ? "-D " : "-U ") + macro.name,
            "beside a --variant of that name");
  }
  return warnings;
}

}  // namespace esslc::cli
