#include "translator/passes/conventions.h"

#include <array>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr unsigned y = 1;
constexpr unsigned z = 2;
constexpr unsigned w = 3;

// A built-in input, and the private global that the shader now reads in its place.
struct CopiedInput {
  Term native;
  Term copy;
};

// The old variable becomes the copy, so that none of its uses has to change.
CopiedInput copy_input(Module& module, BuiltinVariable which, std::string_view name) {
  const VariableId copy = module.builtin(which);
  const VariableId native = module.variables.add(module[copy]);
  replace_builtin(module, copy, name, Storage::global);
  module.builtins[index_of(which)] = native;
  module[copy].precision = Precision::high;
  module[copy].is_written = true;
  return {{module, native}, {module, copy}};
}

bool has(const Module& module, BuiltinVariable which) {
  return module.active_builtin(which) != VariableId::none;
}

// The API's own base instance. The shader's gl_BaseInstance may be a uniform by now.
VariableId native_base_instance(Module& module) {
  const VariableId named = module.active_builtin(BuiltinVariable::base_instance);
  if (named != VariableId::none && module[named].builtin != BuiltinVariable::none) return named;
  const VariableId id =
      make_variable(module, "gl_BaseInstance", int_type, Precision::high, Storage::input);
  module[id].builtin = BuiltinVariable::base_instance;
  return id;
}

// Has the shader read `minuend - y` for the y of a built-in input.
template <class Minuend>
void mirror_y(Module& module, BuiltinVariable which, std::string_view name, Minuend minuend) {
  const auto [native, copy] = copy_input(module, which, name);
  const Term mirrored = native.term_of(minuend) - native.component(y);
  run_before_main(module, std::array{copy.assign(native), copy.component(y).assign(mirrored)});
}

// `change` is given the offset of each interpolateAtOffset, and gives its replacement.
template <class Change>
void change_offsets(Module& module, const Change& change) {
  for_each_call_with(module, Feature::interpolation_function, [&](Expr& expr) {
    if (expr.builtin() != Builtin::interpolate_at_offset) return;
    expr.operand(1) = change(Term(module, expr.operand(1))).take();
  });
}

}  // namespace

void convert_clip_space(Module& module, const TargetRow& target, bool flip_y) {
  if (!has(module, BuiltinVariable::position)) return;
  const Term position(module, module.builtin(BuiltinVariable::position));
  std::array<StmtId, 2> statements{};
  std::size_t count = 0;
  if (target.has(Convention::depth_from_zero)) {
    const Term depth = (position.component(z) + position.component(w)) * 0.5F;
    statements[count++] = position.component(z).assign(depth);
  }
  if (target.has(Convention::first_row_at_top) != flip_y) {
    statements[count++] = position.component(y).assign(-position.component(y));
  }
  run_as_main_returns(module, std::span(statements).first(count));
}

void default_point_size(Module& module) {
  if (has(module, BuiltinVariable::point_size)) return;
  const VariableId id =
      use_builtin_output(module, BuiltinVariable::point_size, "gl_PointSize", float_type);
  module[id].is_written = true;
  const Term size(module, id);
  run_before_main(module, std::array{size.assign(size.term_of(1.0F))});
}

void rebase_counters(Module& module, const TargetRow& target, const link::StageLayout& layout) {
  if (layout.first_vertex != VariableId::none) {
    const auto [native, copy] = copy_input(module, BuiltinVariable::vertex_id, "esslc_VertexID");
    run_before_main(module, std::array{copy.assign(native + Term(module, layout.first_vertex))});
  }
  if (target.has(Convention::instance_id_from_base) && has(module, BuiltinVariable::instance_id)) {
    const Term base(module, layout.base_instance != VariableId::none
                                ? layout.base_instance
                                : native_base_instance(module));
    const auto [native, copy] =
        copy_input(module, BuiltinVariable::instance_id, "esslc_InstanceID");
    run_before_main(module, std::array{copy.assign(native - base)});
  }
}

void flip_window_coordinates(Module& module, const TargetRow& target, bool flip_y,
                             VariableId height) {
  if (flip_y != module.has_upper_left_origin && has(module, BuiltinVariable::frag_coord)) {
    mirror_y(module, BuiltinVariable::frag_coord, "esslc_FragCoord", Term(module, height));
  }
  if (flip_y && has(module, BuiltinVariable::sample_position)) {
    mirror_y(module, BuiltinVariable::sample_position, "esslc_SamplePosition", 1.0F);
  }
  if (target.has(Convention::point_coord_along_rows) != flip_y &&
      has(module, BuiltinVariable::point_coord)) {
    mirror_y(module, BuiltinVariable::point_coord, "esslc_PointCoord", 1.0F);
  }
}

void flip_derivatives(Module& module) {
  for_each_call_with(module, Feature::y_derivative, [&](Expr& expr) {
    const ExprId call = module.exprs.add(expr);
    expr = module[module.add(Op::negate, expr.type, expr.precision, expr.location, {call})];
  });
  change_offsets(module, [&](const Term& offset) {
    static constexpr Scalar signs[] = {Scalar::of(1.0F), Scalar::of(-1.0F)};
    return offset * Term(module, module.add_constant(offset.type(), Precision::none, {}, signs));
  });
}

void snap_interpolation_offsets(Module& module) {
  change_offsets(module, [](const Term& offset) { return (offset * 16.0F).call(Builtin::floor); });
}

void clamp_frag_depth(Module& module) {
  if (!has(module, BuiltinVariable::frag_depth)) return;
  const VariableId id = module.builtin(BuiltinVariable::frag_depth);
  module[id].is_written = true;
  const Term depth(module, id);
  run_as_main_returns(module, std::array{depth.assign(depth.call(Builtin::clamp, 0.0F, 1.0F))});
}

}  // namespace esslc::passes
