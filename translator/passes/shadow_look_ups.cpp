#include "translator/passes/shadow_look_ups.h"

#include <array>
#include <vector>

#include "translator/link/bindings.h"
#include "translator/passes/build.h"
#include "translator/passes/look_up_function.h"

namespace esslc::passes {

using namespace ir;

namespace {

// OpenGL's defaults, for a state of zeros.
constexpr int gl_lequal = 0x203;
constexpr int gl_nearest_mipmap_linear = 0x2702;

// What the bits of a minification filter's number say.
enum class FilterBit : std::uint16_t { blends_texels = 1, blends_levels = 2, has_mipmaps = 0x100 };

constexpr Type vec4_type = Type::vector(Base::floating, 4);

Term state_or(const Term& state, unsigned component, int fallback) {
  const Term value = state.component(component).repeatable();
  return value.apply(Op::equal, bool_type, {value.term_of(0)})
      .apply(Op::select, int_type, {value.term_of(fallback), value});
}

// `if_set` if the filter has the bit.
Term pick_by_filter(const Term& filter, FilterBit bit, const Term& if_set, const Term& otherwise) {
  return filter.apply(Op::bit_and, int_type, {filter.term_of(static_cast<int>(bit))})
      .as(bool_type)
      .apply(Op::select, if_set.type(), {if_set, otherwise});
}

// Of level 0, with the number of layers if there are any.
Term shadow_size(const Term& sampler) {
  const unsigned rows = is_layered(sampler_traits(sampler.type().base()).shape) ? 3 : 2;
  return sampler.call(Type::vector(Base::integer, rows), Builtin::texture_size, 0);
}

// 1 or 0 for each depth. The lowest three bits of a comparison's number say whether it passes for
// a reference that is less, equal and greater.
Term compare_depths(HelperFunction& function, const Term& coordinates, const Term& depths,
                    const Term& state) {
  const Term given = coordinates.component(coordinates.type().rows() - 1);
  const Term reference =
      function.let("reference", given.call(Builtin::clamp, 0.0F, 1.0F).as(vec4_type));
  const auto one_if = [&](Builtin order) {
    return reference.call(vec4_type.with_base(Base::boolean), order, depths).as(Base::integer);
  };
  const Term bit = one_if(Builtin::greater_than_equal) + one_if(Builtin::greater_than);
  return state_or(state, comparison_component, gl_lequal)
      .as(bit.type())
      .apply(Op::shift_right, bit.type(), {bit})
      .apply(Op::bit_and, bit.type(), {bit.filled_with(1)})
      .as(Base::floating);
}

class ShadowLookUp : LookUpFunction {
 public:
  ShadowLookUp(Module& module, const Expr& call, FunctionId fetch)
      : LookUpFunction(module, call, fetch != FunctionId::none), fetch_(fetch) {}

  FunctionId finish(std::string_view name) {
    if (!state_) return function_.finish(name, in_cube());
    const Term level = function_.let("level", chosen_level());
    const auto compare = [&](Builtin rounding) {
      const Term offset = offset_ ? *offset_ : coordinates_.first(2).filled_with(0);
      const ExprId arguments[] = {sampler_.take(), state_->take(), coordinates_.take(),
                                  level.call(rounding).as(Base::integer).take(), offset.take()};
      return Term(module_, make_call(module_, fetch_, arguments));
    };
    const Term fetched =
        compare(Builtin::floor)
            .call(Builtin::mix, compare(Builtin::ceil), level.call(Builtin::fract));
    return function_.finish(name, past_level_zero(level, fetched));
  }

 private:
  Term constant_offset() const { return {module_, clone(module_, look_up_.offset)}; }

  Term at_level_zero() const {
    return offset_ ? sampler_.call(float_type, Builtin::texture_lod_offset, coordinates_, 0.0F,
                                   constant_offset())
                   : sampler_.call(float_type, Builtin::texture_lod, coordinates_, 0.0F);
  }

  // The sampler picks its level from how the direction differs within a square of four pixels. So
  // there is a look-up for each of the four, in which that pixel keeps its direction, and the
  // others move theirs until the differences are the wanted gradients.
  Term in_cube() {
    const Term direction = function_.let("direction", coordinates_.first(3));
    const auto lacking = [&](std::string_view name, unsigned axis) {
      const Term actual = direction.call(axis == 0 ? Builtin::dfdx : Builtin::dfdy);
      return function_.let(
          name, bias_ ? actual * (bias_->call(Builtin::exp2) - 1.0F) : *gradients_[axis] - actual);
    };
    const Term along_x = lacking("along_x", 0);
    const Term along_y = lacking("along_y", 1);
    const Term pixel(module_, use_builtin(module_, BuiltinVariable::frag_coord, "gl_FragCoord",
                                          vec4_type, Storage::input));
    const Term corner = function_.let(
        "corner", ((pixel.first(2) * 0.5F).call(Builtin::fract) * 2.0F).call(Builtin::floor));
    const auto for_pixel = [&](float x, float y) {
      const Term moved =
          direction + along_x * (corner.component(0) - x) + along_y * (corner.component(1) - y);
      return sampler_.call(float_type, Builtin::texture,
                           moved.apply(Op::construct, vec4_type, {coordinates_.component(3)}));
    };
    const auto for_row = [&](float y) {
      return for_pixel(0, y).call(Builtin::mix, for_pixel(1, y), corner.component(0));
    };
    return past_level_zero(level_count() - 1.0F,
                           for_row(0).call(Builtin::mix, for_row(1), corner.component(1)));
  }

  // `result` if `level` is above 0, and else what the sampler gives at level 0.
  Term past_level_zero(const Term& level, const Term& result) const {
    return level.apply(Op::greater, bool_type, {level.term_of(0.0F)})
        .apply(Op::select, float_type, {result, at_level_zero()});
  }

  // Among the texture's levels. It has a fraction only if the filter blends two of them.
  Term chosen_level() {
    const Term zero = coordinates_.term_of(0.0F);
    const Term filter =
        function_.let("mode", state_or(*state_, filter_component, gl_nearest_mipmap_linear));
    const Term lod =
        lod_ ? *lod_
             : level_at(coordinates_.first(2).repeatable(),
                        function_.let("scale", shadow_size(sampler_).first(2).as(Base::floating)));
    const Term last = pick_by_filter(filter, FilterBit::has_mipmaps, level_count() - 1.0F, zero);
    const Term exact = function_.let("exact", lod.call(Builtin::clamp, zero, last));
    // A half rounds down.
    return pick_by_filter(filter, FilterBit::blends_levels, exact,
                          (exact - 0.5F).call(Builtin::ceil));
  }

  FunctionId fetch_;
};

}  // namespace

FunctionId make_shadow_fetch(Module& module, const Expr& call, std::string_view name) {
  HelperFunction function(module);
  const Term sampler = function.parameter("image", module[call.operand(0)].type);
  const Term state = function.parameter("state", link::SamplerStates::type);
  const Term coordinates = function.parameter("coordinates", module[call.operand(1)].type);
  const Term level = function.parameter("level", int_type);
  const Term offset = function.parameter("offset", Type::vector(Base::integer, 2));

  const Term size = function.let("size", shadow_size(sampler));
  // Some drivers give textureSize of one level to all the pixels that they shade together.
  const Term halved =
      size.first(2).apply(Op::shift_right, offset.type(), {level}).as(Base::floating);
  const Term extent = function.let("extent", halved.call(Builtin::max, halved.filled_with(1.0F)));
  const Term position =
      function.let("position", coordinates.first(2) * extent + offset.as(Base::floating));
  // Of the first of four texels. Without blending, that one has all the weight.
  const Term corner = function.let(
      "corner", pick_by_filter(state.component(filter_component), FilterBit::blends_texels,
                               position - 0.5F, position.call(Builtin::floor)));
  const auto texel = [&](std::string_view which, float to_centre) {
    const Term centre = (corner.call(Builtin::floor) + to_centre).repeatable();
    return function.let(which, wrapped_texel(centre, extent, state));
  };
  const std::array ends = {texel("low", 0.5F), texel("high", 1.5F)};

  const auto depth = [&](unsigned x, unsigned y) {
    std::vector parts = {ends[x].component(0), ends[y].component(1)};
    if (size.type().rows() == 3) {
      parts.push_back(
          clamped_index(coordinates.component(2) + 0.5F, size.component(2).as(Base::floating)));
    }
    const Term place = Term::construct(size.type(), parts);
    return sampler.call(vec4_type, Builtin::texel_fetch, place, level).component(0);
  };
  const Term depths = function.let(
      "depths",
      Term::construct(vec4_type, std::array{depth(0, 0), depth(0, 1), depth(1, 0), depth(1, 1)}));
  const Term lit = function.let("is_lit", compare_depths(function, coordinates, depths, state));
  const Term weights = function.let("weights", corner.call(Builtin::fract));
  const Term right(module, make_slice(module, lit.take(), 2, 2));
  const Term rows =
      function.let("rows", lit.first(2).call(Builtin::mix, right, weights.component(0)));
  return function.finish(
      name, rows.component(0).call(Builtin::mix, rows.component(1), weights.component(1)));
}

FunctionId make_shadow_look_up(Module& module, const Expr& call, FunctionId fetch,
                               std::string_view name) {
  return ShadowLookUp(module, call, fetch).finish(name);
}

}  // namespace esslc::passes
