#include "translator/passes/fragment_outputs.h"

#include <algorithm>
#include <span>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/link/interface.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr Type colour_type = Type::vector(Base::floating, 4);

struct BuiltinRow {
  BuiltinVariable builtin;
  std::string_view name;
  std::string_view stand_in;
};

// By blend index, then the single colour and the array.
constexpr BuiltinRow colour_outputs[2][2] = {
    {{BuiltinVariable::frag_color, "gl_FragColor", "esslc_FragColor"},
     {BuiltinVariable::frag_data, "gl_FragData", "esslc_FragData"}},
    {{BuiltinVariable::secondary_frag_color, "gl_SecondaryFragColorEXT",
      "esslc_SecondaryFragColor"},
     {BuiltinVariable::secondary_frag_data, "gl_SecondaryFragDataEXT", "esslc_SecondaryFragData"}},
};

constexpr BuiltinRow colour_arrays[] = {colour_outputs[0][1], colour_outputs[1][1]};
constexpr BuiltinRow sample_masks[] = {
    {BuiltinVariable::sample_mask_in, "gl_SampleMaskIn", "esslc_SampleMaskIn"},
    {BuiltinVariable::sample_mask, "gl_SampleMask", "esslc_SampleMask"}};

// The element if the variable is an array, else all of it.
ExprId element_of(Module& module, VariableId id, std::uint32_t index) {
  const ExprId whole = module.add_reference(id);
  return module[id].type.is_array() ? make_index(module, whole, make_int(module, index)) : whole;
}

// A value that is shorter than its target goes into the leading components.
StmtId make_copy(Module& module, ExprId target, ExprId value) {
  const Type type = module[value].type;
  if (type != module[target].type) {
    constexpr std::uint32_t xyzw = 0b11'10'01'00;
    const std::uint32_t leading = xyzw & ((1U << 2 * type.rows()) - 1);
    target = module.add(Op::swizzle, type, module[target].precision, {}, {target}, leading);
  }
  return make_statement(module, make_assignment(module, target, value));
}

void copy_elements(Module& module, VariableId to, std::uint32_t first, VariableId from,
                   std::uint32_t count, std::vector<StmtId>& statements) {
  module[to].is_written = true;
  module[to].is_invariant |= module[from].is_invariant;
  for (std::uint32_t i = 0; i < count; ++i) {
    const ExprId target = element_of(module, to, first + i);
    statements.push_back(make_copy(module, target, element_of(module, from, i)));
  }
}

void declare_in_place_of_builtin(Module& module, VariableId id, const BuiltinRow& row) {
  module.builtins[index_of(row.builtin)] = VariableId::none;
  module[id].builtin = BuiltinVariable::none;
  module[id].name = module.names().intern(row.stand_in);
  declare_first(module, id);
}

void make_private(Module& module, VariableId id, const BuiltinRow& row) {
  module[id].storage = Storage::global;
  module[id].name = module.names().intern(std::string(row.stand_in) + "Copy");
}

bool has_dynamic_index(const Module& module, VariableId output) {
  for (const ExprId id : module.exprs.ids()) {
    if (is_dynamic_index(module, module[id]) && module.root_variable(id) == output &&
        module[module[id].operand(0)].op == Op::variable) {
      return true;
    }
  }
  return false;
}

// How many outputs must be copied from a global; 0 if the shader can write the output itself.
std::uint32_t count_copies(const Module& module, VariableId id, const TargetRow& target,
                           bool is_dual_source) {
  const Type type = module[id].type;

  // Under this extension gl_FragColor goes to every buffer.
  const bool is_broadcast = module.extensions.contains(Extension::draw_buffers) && !is_dual_source;
  if (is_broadcast && !type.is_array()) return module.limits.max_draw_buffers;
  // Browsers want a constant index on any output, even on a vector.
  return target.is_es() && has_dynamic_index(module, id) ? type.element_count() : 0;
}

void declare_colour_outputs(Module& module, const TargetRow& target) {
  const bool is_dual_source = std::ranges::any_of(colour_outputs[1], [&](const BuiltinRow& row) {
    return module.active_builtin(row.builtin) != VariableId::none;
  });
  std::vector<StmtId> epilogue;
  for (const int blend_index : {0, 1}) {
    for (const BuiltinRow& row : colour_outputs[blend_index]) {
      const VariableId written = module.active_builtin(row.builtin);
      if (written == VariableId::none) continue;
      declare_in_place_of_builtin(module, written, row);

      VariableId output = written;
      if (const std::uint32_t count = count_copies(module, written, target, is_dual_source)) {
        make_private(module, written, row);
        output = make_variable(module, colour_outputs[blend_index][1].stand_in,
                               colour_type.array_of(count), Precision::medium, Storage::output);
        declare_first(module, output);
        copy_elements(module, output, 0, written, count, epilogue);
      }
      // GLSL 1.50 has locations only by extension, and a lone output needs none.
      if (!target.lacks(Gap::output_locations) || is_dual_source) {
        module[output].layout_location = 0;
      }
      if (blend_index == 1) module[output].layout_index = 1;
    }
  }
  run_after_main(module, epilogue);
}

// Whether the array is used other than by an index, for example as an argument.
bool is_used_whole(const Module& module, VariableId array) {
  const auto names_it = [&](const Expr& expr) {
    return expr.op == Op::variable && expr.variable() == array;
  };
  std::size_t uses = 0;
  std::size_t indexed_uses = 0;
  for (const ExprId id : module.exprs.ids()) {
    const Expr& expr = module[id];
    if (names_it(expr)) ++uses;
    if (expr.op == Op::index && names_it(module[expr.operand(0)])) ++indexed_uses;
  }
  return indexed_uses < uses;
}

// Turns a built-in array into a global, and gives a new variable for the built-in itself.
VariableId replace_by_global(Module& module, const BuiltinRow& row) {
  const VariableId global = module.builtin(row.builtin);
  const VariableId builtin = module.variables.add(module[global]);
  declare_in_place_of_builtin(module, global, row);
  make_private(module, global, row);
  module.builtins[index_of(row.builtin)] = builtin;
  return builtin;
}

// The shader works on a copy of a built-in array that it cannot use directly. Such an array has the
// driver's length, so as a whole it matches no other array's type. And though ESSL 1.00 lets a
// loop's index pick a colour buffer, not all its compilers do.
void copy_builtin_arrays(Module& module, std::span<const BuiltinRow> rows,
                         const TargetRow& target) {
  std::vector<StmtId> prologue;
  std::vector<StmtId> epilogue;
  for (const BuiltinRow& row : rows) {
    const VariableId id = module.active_builtin(row.builtin);
    if (id == VariableId::none) continue;
    if (!is_used_whole(module, id) && !(target.is_es() && has_dynamic_index(module, id))) continue;
    const VariableId builtin = replace_by_global(module, row);
    const std::uint32_t length = module[id].type.length();
    if (module[builtin].storage == Storage::input) {
      copy_elements(module, id, 0, builtin, length, prologue);
    } else {
      copy_elements(module, builtin, 0, id, length, epilogue);
    }
  }
  run_before_main(module, prologue);
  run_after_main(module, epilogue);
}

// Browsers want a constant index on a declared output too, and desktop GLSL does not.
void copy_indexed_outputs(Module& module) {
  if (!module.features.contains(Feature::dynamic_index)) return;
  std::vector<StmtId> epilogue;
  for (const VariableId id : link::Interface(module).outputs) {
    if (!has_dynamic_index(module, id)) continue;
    const VariableId output = module.variables.add(module[id]);
    module[id].storage = Storage::global;
    module[id].name = module.names().intern("esslc_Output" + std::to_string(epilogue.size()));
    declare_first(module, output);
    copy_elements(module, output, 0, id, module[id].type.element_count(), epilogue);
  }
  run_after_main(module, epilogue);
}

void copy_to_colour_outputs(Module& module) {
  const auto first_buffer = [&](VariableId id) {
    return static_cast<std::uint32_t>(std::max<int>(module[id].layout_location, 0));
  };
  const auto buffer_count = [&](VariableId id) { return module[id].type.element_count(); };
  const auto blend_index = [&](VariableId id) { return module[id].layout_index == 1 ? 1 : 0; };

  std::vector<VariableId> outputs;
  std::uint32_t lengths[2] = {};
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    const VariableId id = line.variable();
    // The writer refuses the integer outputs that this leaves.
    if (module[id].storage != Storage::output || module[id].type.base() != Base::floating) continue;
    outputs.push_back(id);
    std::uint32_t& length = lengths[blend_index(id)];
    length = std::max(length, first_buffer(id) + buffer_count(id));
  }

  const bool is_array = std::max(lengths[0], lengths[1]) > 1;
  std::vector<StmtId> epilogue;
  for (const VariableId id : outputs) {
    const BuiltinRow& row = colour_outputs[blend_index(id)][is_array ? 1 : 0];
    const Type type = colour_type.array_of(is_array ? lengths[blend_index(id)] : 0);
    const VariableId colours = use_builtin_output(module, row.builtin, row.name, type);
    module[id].storage = Storage::global;
    module[id].is_active = true;
    copy_elements(module, colours, first_buffer(id), id, buffer_count(id), epilogue);
  }
  run_after_main(module, epilogue);
}

}  // namespace

void lower_fragment_outputs(Module& module, const TargetRow& target) {
  if (module.stage != Stage::fragment) return;
  // Only desktop GLSL has both kinds of output, and a shader writes only one.
  if (target.lacks(Gap::declared_outputs) || keeps_language(target, module.version)) {
    copy_builtin_arrays(module, colour_arrays, target);
  } else {
    if (module.is_desktop() && target.is_es()) copy_indexed_outputs(module);
    declare_colour_outputs(module, target);
  }
  if (module.version == 100) return;
  if (target.lacks(Gap::declared_outputs)) copy_to_colour_outputs(module);
  if (target.is_desktop_glsl()) copy_builtin_arrays(module, sample_masks, target);
}

}  // namespace esslc::passes
