#include "translator/passes/texel_fetches.h"

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

using namespace ir;

namespace {

Term guarded_fetch(const Formulas::Given& given) {
  HelperFunction& function = *given.function;
  const Term& image = given.operands[0];
  const Term& level = given.operands[2];
  Term place = given.operands[1];
  const Type type = place.type();
  if (given.operands.size() == 4) {
    // An offset leaves the layer alone.
    const Term& offset = given.operands[3];
    place = function.let(
        "place",
        place + (offset.type() == type ? offset
                                       : offset.apply(Op::construct, type, {offset.term_of(0)})));
  }

  // As unsigned numbers, the negative ones are too large.
  const auto wrapped = [](const Term& value) { return value.as(Base::unsigned_integer); };
  const Term size = function.let("size", image.call(type, Builtin::texture_size, level));
  const Term has_place = wrapped(place)
                             .call(type.with_base(Base::boolean), Builtin::less_than, wrapped(size))
                             .call(bool_type, Builtin::all);
  const Term has_level =
      wrapped(level).apply(Op::less, bool_type, {wrapped(image.apply(Op::level_count, int_type))});
  const Term texel =
      function.let("texel", image.call(given.node.type, Builtin::texel_fetch, place, level));
  const Term zero(given.module, Zeros(given.module).of(texel.type()));
  return has_place.apply(Op::logical_and, bool_type, {has_level})
      .apply(Op::select, texel.type(), {texel, zero});
}

}  // namespace

void guard_texel_fetches(Module& module) {
  Formulas formulas(module);
  for_each_call_with(module, Feature::texel_fetch,
                     [&](Expr& call) { formulas.call(call, "fetch", guarded_fetch); });
}

}  // namespace esslc::passes
