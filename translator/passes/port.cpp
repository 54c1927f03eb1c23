#include "translator/passes/port.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "translator/base/format.h"
#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/link/desktop_rules.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool keeps_varying_locations(const Module& module, const TargetRow& target) {
  return keeps_language(target, module.version) ||
         (target.is_desktop_glsl() && target.dialect->version >= 410);
}

// Without their locations, varyings match by name.
void require_same_names(const Module& vertex, const Module& fragment, const TargetRow& target,
                        Diagnostics& diagnostics) {
  const link::Interface outputs(vertex);
  for (const VariableId id : link::Interface(fragment).inputs) {
    const Variable* output = link::find_by_location(outputs, fragment[id]);
    if (output == nullptr || output->name == fragment[id].name || !fragment[id].is_used) continue;
    diagnostics
        .report(rules::not_in_target, fragment[id].location,
                "a varying that matches by its location alone", language_of(target))
        .help(fmt::format("call it `{}`, as the vertex shader does", vertex.text(output->name)));
  }
}

// A default holds for the whole program, but the stage that gives it may not use the uniform.
void borrow_defaults(Module& module, const Module& other) {
  if (other.uniform_defaults.empty()) return;
  std::unordered_map<NameId, const Scalar*> given;
  for (const auto [id, values] : other.uniform_defaults) given[other[id].name] = values;
  std::vector<UniformDefault> defaults;
  for (const VariableId id : module.variables.ids()) {
    if (module[id].storage != Storage::uniform) continue;
    const Scalar* values = module.default_of(id);
    if (const auto found = given.find(module[id].name); found != given.end()) {
      values = found->second;
    }
    if (values != nullptr) defaults.push_back({id, values});
  }
  module.uniform_defaults = std::move(defaults);
}

void port_varying(const Module& module, Variable& varying, const TargetRow& target, bool is_linked,
                  Diagnostics& diagnostics) {
  if (!target.dialect || !target.dialect->has_varying_blocks()) varying.block = VariableId::none;
  // Desktop GLSL asks this only of the fragment shader.
  const auto is_integer = [](const Field& field) { return field.type.holds_integer(); };
  if (varying.type.holds_struct()
          ? std::ranges::any_of(module[varying.type.structure()].fields, is_integer)
          : varying.type.holds_integer()) {
    varying.interpolation = Interpolation::flat;
  }
  if (varying.layout_location < 0 || keeps_varying_locations(module, target)) return;
  varying.layout_location = -1;
  if (!is_linked) {
    diagnostics.report(rules::location_dropped, varying.location, language_of(target),
                       module.text(varying.name));
  }
}

void port_globals(Module& module, const TargetRow& target, bool is_linked,
                  Diagnostics& diagnostics) {
  const bool is_vertex = module.stage == Stage::vertex;
  const bool has_builtin_colours =
      module.active_builtin(BuiltinVariable::frag_color) != VariableId::none ||
      module.active_builtin(BuiltinVariable::frag_data) != VariableId::none;
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    Variable& global = module[line.variable()];
    if (global.storage == (is_vertex ? Storage::output : Storage::input)) {
      port_varying(module, global, target, is_linked, diagnostics);
    } else if (global.storage == Storage::output && has_builtin_colours && !global.is_written) {
      global.storage = Storage::global;  // it would take their location
    } else if (module.is_block(global.type) && !target.is_desktop_glsl()) {
      module[global.type.structure()].layout = BlockLayout::std140;
    }
  }
  if (!target.dialect || !target.dialect->has_varying_blocks()) module.varying_blocks.clear();
}

// Desktop GLSL from 1.30 on says this by a layout. The other APIs count rows in `conventions.h`.
void port_frag_coord(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  const VariableId id = module.active_builtin(BuiltinVariable::frag_coord);
  if (id == VariableId::none) {
    module.has_upper_left_origin = module.has_integer_pixel_centres = false;
  }
  if (target.is_desktop_glsl() && !target.dialect->is_legacy()) return;
  if (module.has_upper_left_origin && target.is_glsl()) {
    diagnostics
        .report(rules::not_in_target, module[id].location, "`origin_upper_left`",
                language_of(target))
        .help("subtract gl_FragCoord.y from a uniform that has the framebuffer's height");
  }
  if (!std::exchange(module.has_integer_pixel_centres, false)) return;
  static constexpr Scalar centre[] = {Scalar::of(0.5F), Scalar::of(0.5F), {}, {}};
  for (const ExprId each : module.exprs.ids()) {
    Expr& read = module[each];
    if (read.op != Op::variable || read.variable() != id) continue;
    const ExprId shift = module.add_constant(read.type, Precision::none, {}, centre);
    read = module[module.add(Op::subtract, read.type, read.precision, read.location,
                             {module.exprs.add(read), shift})];
  }
}

void port_stage(Module& module, const TargetRow& target, bool is_linked, Diagnostics& diagnostics) {
  const std::uint32_t expression_count = module.exprs.id_limit();
  if (!keeps_language(target, module.version)) {
    declare_fixed_function(module, target, diagnostics);
    port_textures(module, target, diagnostics);
  }
  port_globals(module, target, is_linked, diagnostics);
  port_frag_coord(module, target, diagnostics);
  if (module.exprs.id_limit() == expression_count) return;
  for_each_reachable(module, [&](Function& function) { note_uses(module, function); });
}

}  // namespace

void port(StageToPort vertex, StageToPort fragment, Target target) {
  const bool is_linked = vertex.module != nullptr && fragment.module != nullptr;
  if (is_linked) {
    const TargetRow& row = row_of(target, fragment.module->version);
    if (!keeps_varying_locations(*fragment.module, row)) {
      require_same_names(*vertex.module, *fragment.module, row, *fragment.diagnostics);
    }
    borrow_defaults(*vertex.module, *fragment.module);
    borrow_defaults(*fragment.module, *vertex.module);
  }
  for (const auto [module, diagnostics] : {vertex, fragment}) {
    if (module != nullptr) {
      port_stage(*module, row_of(target, module->version), is_linked, *diagnostics);
    }
  }
  if (is_linked) supply_fixed_function_varyings(*vertex.module, *fragment.module);
}

}  // namespace esslc::passes
