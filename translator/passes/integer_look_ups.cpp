#include "translator/passes/integer_look_ups.h"

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/link/bindings.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"
#include "translator/rules/bridge.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

// A state is the three wrap modes and then the filter, as OpenGL's own numbers.
constexpr Type state_type = link::SamplerStates::type;
constexpr unsigned filter_component = 3;
constexpr int gl_nearest = 0x2600;
constexpr int gl_nearest_mipmap_nearest = 0x2700;
constexpr int gl_repeat = 0x2901;
constexpr int gl_mirrored_repeat = 0x8370;

// Builds the function for one form of look-up. It takes the sampler, its state, and then the
// look-up's other arguments.
class LookUpFunction {
 public:
  LookUpFunction(Module& module, const Expr& call)
      : module_(module),
        look_up_(look_up_of(call)),
        result_type_(call.type),
        function_(module),
        sampler_(*parameter_for(look_up_.sampler, "image")),
        state_(function_.parameter("state", state_type)),
        coordinates_(*parameter_for(look_up_.coordinates, "coordinates")),
        lod_(parameter_for(look_up_.lod, "lod")),
        gradient_x_(parameter_for(look_up_.gradients[0], "gradient_x")),
        gradient_y_(parameter_for(look_up_.gradients[1], "gradient_y")),
        offset_(parameter_for(look_up_.offset, "offset")),
        bias_(parameter_for(look_up_.bias, "bias")) {}

  FunctionId finish(std::string_view name) {
    const SamplerShape shape = sampler_traits(sampler_.type().base()).shape;
    if (shape == SamplerShape::cube) return function_.finish(name, texel_of_cube());
    const bool is_layered = shape == SamplerShape::layered;
    const Term place = is_layered ? function_.let("place", coordinates_.first(2)) : coordinates_;

    const Term level = function_.let("level", nearest_level(place));
    const Term size = function_.let("size", size_of(level));
    Term texel = nearest_texel(place, size);
    if (is_layered) {
      const Term layer = clamped_index(coordinates_.component(2) + 0.5F, size.component(2));
      texel = texel.apply(Op::construct, coordinates_.type().with_base(Base::integer), {layer});
    }
    return function_.finish(name, sampler_.call(result_type_, Builtin::texel_fetch, texel, level));
  }

 private:
  std::optional<Term> parameter_for(ExprId argument, std::string_view name) {
    if (argument == ExprId::none) return std::nullopt;
    return function_.parameter(name, module_[argument].type);
  }

  // A face has no wrap modes, as a direction never points past its edges.
  Term texel_of_cube() {
    const Term& p = coordinates_;
    const Term away = function_.let("away", p.call(Builtin::abs));
    const auto is_further = [&](unsigned axis, const Term& than) {
      return away.component(axis).apply(Op::greater_equal, bool_type, {than});
    };
    const Term x_or_y = is_further(1, away.component(0)).as(int_type);
    const Term is_z = is_further(2, away.component(0).call(Builtin::max, away.component(1)));
    axis_ = function_.let("axis", is_z.apply(Op::select, int_type, {p.term_of(2), x_or_y}));

    const Term on_cube = function_.let("on_cube", p / along_axis(away));
    const Term side = function_.let("side", along_axis(p).call(Builtin::sign));
    const auto for_axes = [&](const Term& x, const Term& y, const Term& z) {
      return along_axis(x.apply(Op::construct, p.type(), {y, z}));
    };
    const auto on = [&](unsigned axis) { return on_cube.component(axis); };
    const Term across = for_axes(-side * on(2), on(0), side * on(0));
    const Term down = for_axes(-on(1), side * on(2), -on(1));
    const Term place = function_.let(
        "place",
        across.apply(Op::construct, Type::vector(Base::floating, 2), {down}) * 0.5F + 0.5F);

    const Term level = function_.let("level", nearest_level(place));
    const Term size = function_.let("size", size_of(level));
    const Term face =
        *axis_ * 2 + side.apply(Op::less, bool_type, {side.term_of(0.0F)}).as(int_type);
    const Term texel = clamped_index(place * size, size)
                           .apply(Op::construct, p.type().with_base(Base::integer), {face});
    return sampler_.call(result_type_, Builtin::texel_fetch, texel, level);
  }

  Term along_axis(const Term& vector) const {
    return vector.apply(Op::index, float_type, {*axis_});
  }

  // How many texels of a face a change of direction spans. The face is 2 wide.
  Term span_on_face(const Term& change, const Term& scale) const {
    const Term on_face = change - coordinates_ * (along_axis(change) / along_axis(coordinates_));
    return on_face.call(float_type, Builtin::length) * scale.component(0) /
           (along_axis(coordinates_).call(Builtin::abs) * 2.0F);
  }

  // As floats.
  Term size_of(const Term& level) const {
    const Type type = Type::vector(Base::integer, axis_ ? 2 : coordinates_.type().rows());
    return sampler_.call(type, Builtin::texture_size, level).as(Base::floating);
  }

  // The whole part of `position`, kept from 0 to just below `count`.
  static Term clamped_index(const Term& position, const Term& count) {
    return position.call(Builtin::clamp, position.filled_with(0.0F), count - 1.0F)
        .as(Base::integer);
  }

  // With no filter in the state, a level that the shader gives is taken, and otherwise level 0.
  Term nearest_level(const Term& place) {
    // A vertex shader has no derivatives to pick a level by.
    if (module_.stage == Stage::vertex && !lod_ && !gradient_x_) lod_ = place.term_of(0.0F);
    const Term lod = lod_ ? *lod_ : level_of_detail(place);
    const Term count = sampler_.apply(Op::level_count, int_type).as(Base::floating);
    // A half rounds down.
    const Term nearest =
        function_.let("nearest", clamped_index((lod - 0.5F).call(Builtin::ceil), count));

    const Term filter = state_.component(filter_component);
    const Term has_mipmaps =
        lod_ ? filter.apply(Op::not_equal, bool_type, {filter.term_of(gl_nearest)})
             : filter.apply(Op::equal, bool_type, {filter.term_of(gl_nearest_mipmap_nearest)});
    return has_mipmaps.apply(Op::select, int_type, {nearest, nearest.term_of(0)});
  }

  // The logarithm of how many texels of level 0 a pixel spans, along its longer side.
  Term level_of_detail(const Term& place) {
    const Term scale = function_.let("scale", size_of(place.term_of(0)).first(place.type().rows()));
    const auto span = [&](const std::optional<Term>& gradient, Builtin derivative) {
      const Term change = gradient ? *gradient : (axis_ ? coordinates_ : place).call(derivative);
      if (axis_) {
        return span_on_face(
            function_.let(derivative == Builtin::dfdx ? "change_x" : "change_y", change), scale);
      }
      return (change * scale).call(float_type, Builtin::length);
    };
    const Term longer =
        span(gradient_x_, Builtin::dfdx).call(Builtin::max, span(gradient_y_, Builtin::dfdy));
    const Term lod = longer.call(Builtin::log2);
    return bias_ ? lod + *bias_ : lod;
  }

  // Works on the centres of texels, which no rounding in the division can carry over an edge.
  Term nearest_texel(const Term& place, const Term& size) {
    const unsigned axes = place.type().rows();
    const Term extent =
        axes == size.type().rows() ? size : function_.let("extent", size.first(axes));
    const Term unshifted = (place * extent).call(Builtin::floor) + 0.5F;
    const Term centre =
        function_.let("centre", offset_ ? unshifted + offset_->as(Base::floating) : unshifted);

    const auto has_mode = [&](int mode) {
      const Term modes = state_.first(axes);
      return modes.call(Type::vector(Base::boolean, axes), Builtin::equal, modes.filled_with(mode));
    };
    const Term repeated = centre.call(Builtin::mod, extent);
    const Term from_fold = (centre.call(Builtin::mod, extent + extent) - extent).call(Builtin::abs);
    const Term wrapped = centre.call(Builtin::mix, extent - from_fold, has_mode(gl_mirrored_repeat))
                             .call(Builtin::mix, repeated, has_mode(gl_repeat));
    return clamped_index(wrapped, extent);
  }

  Module& module_;
  LookUp look_up_;
  Type result_type_;
  HelperFunction function_;
  // The parameters, in their order.
  Term sampler_;
  Term state_;
  Term coordinates_;
  std::optional<Term> lod_;
  std::optional<Term> gradient_x_;
  std::optional<Term> gradient_y_;
  std::optional<Term> offset_;
  std::optional<Term> bias_;

  std::optional<Term> axis_;  // of a cube: the one that the direction is nearest to
};

class Emulator {
 public:
  Emulator(Module& module, const link::StageLayout& layout, const TargetRow& target)
      : module_(module), target_(target), states_(layout.states) {
    for (const link::StageLayout::Sampler& sampler : layout.samplers) {
      first_states_[sampler.variable] = sampler.first_state;
    }
  }

  void run() {
    for_each_reachable(module_, [&](Function& function) {
      add_state_parameters(function);
      for_each_expr(module_, function.body, [&](Expr& expr) {
        if (features_of(module_, expr).contains(Feature::integer_look_up)) emulate(expr);
        if (expr.op == Op::call) add_state_arguments(expr);
      });
    });
  }

 private:
  bool has_state(Type type) const { return type.is_sampler() && link::has_state(type, target_); }

  void add_state_parameters(Function& function) {
    std::vector<VariableId> parameters;
    for (const VariableId id : function.parameters) {
      parameters.push_back(id);
      if (!has_state(module_[id].type)) continue;
      const VariableId state =
          make_variable(module_, "esslc_State" + std::to_string(parameters.size() - 1), state_type,
                        Precision::high, Storage::parameter_in);
      parameters.push_back(state_parameters_[id] = state);
    }
    function.parameters = module_.arena.copy(std::span(parameters));
  }

  void add_state_arguments(Expr& call) {
    std::vector<ExprId> arguments;
    for (const ExprId argument : call.operands()) {
      arguments.push_back(argument);
      if (has_state(module_[argument].type)) arguments.push_back(state_of(module_[argument]));
    }
    set_operands(module_, call, arguments);
  }

  ExprId state_of(const Expr& sampler, std::uint32_t element = 0) {
    if (sampler.op == Op::sequence) return state_of(module_[sampler.operand(1)], element);
    if (sampler.op == Op::index) {
      return state_of(module_[sampler.operand(0)], module_[sampler.operand(1)].values->as_uint());
    }
    const VariableId id = sampler.variable();
    if (!module_[id].is_global()) return module_.add_reference(state_parameters_.at(id));
    return make_index(module_, module_.add_reference(states_),
                      make_int(module_, first_states_.at(id) + element));
  }

  void emulate(Expr& call) {
    FunctionId& function = functions_[{call.builtin(), module_[call.operand(0)].type.base(),
                                       module_[call.operand(1)].type.rows(), call.operand_count}];
    if (function == FunctionId::none) {
      const std::string name = "esslc_LookUp" + std::to_string(functions_.size());
      function = LookUpFunction(module_, call).finish(name);
    }
    call.op = Op::call;
    call.detail = index_of(function);
  }

  Module& module_;
  const TargetRow& target_;
  VariableId states_;
  std::unordered_map<VariableId, std::uint32_t> first_states_;   // by uniform
  std::unordered_map<VariableId, VariableId> state_parameters_;  // by parameter
  // By the function, the sampler, the number of coordinates and the number of arguments.
  std::map<std::tuple<Builtin, Base, unsigned, std::uint32_t>, FunctionId> functions_;
};

}  // namespace

void emulate_integer_look_ups(Module& module, const link::StageLayout& layout,
                              const TargetRow& target, Diagnostics& diagnostics) {
  std::optional<Location> first;
  for_each_call_with(module, Feature::integer_look_up, [&](const Expr& call) {
    if (!link::has_state(module[call.operand(0)].type, target)) {
      diagnostics.abandon(rules::not_in_target, call.location, "a look-up in a cube of integers",
                          target.language);
    }
    if (!first) first = call.location;
  });
  if (!first) return;
  diagnostics.report(rules::integer_texture_clamped, *first, target.api);
  Emulator(module, layout, target).run();
}

}  // namespace esslc::passes
