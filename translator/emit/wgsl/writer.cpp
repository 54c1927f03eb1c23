#include "translator/emit/wgsl/writer.h"

#include "translator/emit/wgsl/printer.h"
#include "translator/rules/target.h"
#include "translator/target/output_names.h"

namespace esslc::wgsl {

using namespace ir;

Printer::Printer(Module& module, const link::StageLayout& layout, bool minify,
                 Diagnostics& diagnostics)
    : text_(module.arena, 2048 + 6 * std::size_t{module.exprs.id_limit()}, minify),
      module_(module),
      layout_(layout),
      diagnostics_(diagnostics),
      fresh_(module),
      spellings_(module.variables.id_limit()),
      inputs_{module.names().intern("in")},
      outputs_{module.names().intern("out")},
      struct_uses_(module.structs.id_limit()) {}

void Printer::print(std::string& out) {
  gather_ports();
  name_resources();
  for (const Declaration line : module_.declarations) {
    if (line.kind != Declaration::Kind::function || line.function() == module_.main) continue;
    if (module_[line.function()].is_reachable) function(module_[line.function()]);
  }
  entry_point();
  const std::size_t functions_end = text_.size();

  resources();
  port_struct(inputs_);
  port_struct(outputs_);
  used_globals();
  const std::size_t globals_end = text_.size();

  directives();
  used_structs();

  // The three parts were written from the bottom up, and a blank line ends each declaration.
  const std::string_view all = text_.view();
  out.reserve(out.size() + all.size());
  out.append(all.substr(globals_end))
      .append(all.substr(functions_end, globals_end - functions_end))
      .append(all.substr(0, functions_end));
  if (text_.is_minified()) out += '\n';
}

void Printer::directives() {
  const std::size_t start = text_.size();
  if (module_.active_builtin(BuiltinVariable::clip_distance) != VariableId::none) {
    text_.lines("enable clip_distances;\n");
  }
  if (has_second_source()) text_.lines("enable dual_source_blending;\n");
  // ESSL allows a derivative in any branch, and leaves it undefined only if neighbours part ways.
  if (takes_derivatives_) text_.lines("diagnostic(off, derivative_uniformity);\n");
  if (text_.size() != start) text_.end_line();
}

// One spelling always gives the same short one, so each scope hides just what it did.
NameId Printer::minified(NameId id) {
  while (short_name_of(id).name == NameId::none) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string word;
    for (std::size_t rest = ++short_name_count_; rest != 0; rest = (rest - 1) / letters.size()) {
      word += letters[(rest - 1) % letters.size()];
    }
    const NameId name = module_.names().intern(word);
    if (clashes_in_wgsl(module_.names(), name, NameKind::global)) continue;
    if (!short_name_of(name).is_kept) short_name_of(id).name = name;
  }
  return short_name_of(id).name;
}

Printer::ShortName& Printer::short_name_of(NameId id) {
  if (index_of(id) >= short_names_.size()) short_names_.resize(module_.names().id_limit());
  return short_names_[index_of(id)];
}

void Printer::pass_limit(Location location, unsigned limit, std::string_view what) const {
  diagnostics_.abandon(rules::wgsl_limit, location, limit, what);
}

void write(Module& module, const link::StageLayout& layout, const Options& options,
           Diagnostics& diagnostics, std::string& out) {
  Printer(module, layout, options.minify, diagnostics).print(out);
}

}  // namespace esslc::wgsl
