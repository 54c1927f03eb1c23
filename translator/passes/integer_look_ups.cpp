#include "translator/passes/integer_look_ups.h"

#include <optional>

#include "translator/passes/look_up_function.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr int gl_nearest = 0x2600;
constexpr int gl_nearest_mipmap_nearest = 0x2700;

class IntegerLookUp : LookUpFunction {
 public:
  IntegerLookUp(Module& module, const Expr& call)
      : LookUpFunction(module, call, true), result_type_(call.type) {}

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

  // With no filter in the state, a level that the shader gives is taken, and otherwise level 0.
  Term nearest_level(const Term& place) {
    // A vertex shader has no derivatives to pick a level by.
    if (module_.stage == Stage::vertex && has_implicit_level()) lod_ = place.term_of(0.0F);
    const Term lod = lod_ ? *lod_ : level_of_detail(place);
    const Term count = level_count();
    // A half rounds down.
    const Term nearest =
        function_.let("nearest", clamped_index((lod - 0.5F).call(Builtin::ceil), count));

    const Term filter = state_->component(filter_component);
    const Term has_mipmaps =
        lod_ ? filter.apply(Op::not_equal, bool_type, {filter.term_of(gl_nearest)})
             : filter.apply(Op::equal, bool_type, {filter.term_of(gl_nearest_mipmap_nearest)});
    return has_mipmaps.apply(Op::select, int_type, {nearest, nearest.term_of(0)});
  }

  // The logarithm of how many texels of level 0 a pixel spans, along its longer side.
  Term level_of_detail(const Term& place) {
    const Term scale = function_.let("scale", size_of(place.term_of(0)).first(place.type().rows()));
    if (!axis_) return level_at(place, scale);
    const Term change_x = function_.let("change_x", change_of(coordinates_, 0));
    const Term change_y = function_.let("change_y", change_of(coordinates_, 1));
    return level_for_spans(span_on_face(change_x, scale), span_on_face(change_y, scale));
  }

  Term nearest_texel(const Term& place, const Term& size) {
    const unsigned axes = place.type().rows();
    const Term extent =
        axes == size.type().rows() ? size : function_.let("extent", size.first(axes));
    const Term unshifted = (place * extent).call(Builtin::floor) + 0.5F;
    const Term centre =
        function_.let("centre", offset_ ? unshifted + offset_->as(Base::floating) : unshifted);
    return wrapped_texel(centre, extent, *state_);
  }

  Type result_type_;
  std::optional<Term> axis_;  // of a cube: the one that the direction is nearest to
};

}  // namespace

FunctionId make_integer_look_up(Module& module, const Expr& call, std::string_view name) {
  return IntegerLookUp(module, call).finish(name);
}

}  // namespace esslc::passes
