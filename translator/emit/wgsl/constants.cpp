#include <algorithm>
#include <cmath>
#include <limits>

#include "translator/emit/wgsl/printer.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

// A constant of more scalars is written out twice at most, so that the output stays in proportion
// to the source.
constexpr std::uint32_t most_repeated_scalars = 64;

}  // namespace

void Printer::constant(Type type, const Scalar* values) {
  if (type.is_scalar()) return scalar(type.base(), *values);
  if (type.is_basic() || module_.scalar_count(type) <= most_repeated_scalars) {
    return literal(type, values);
  }
  const auto [entry, is_first_use] = large_constants_.try_emplace({values, type.bits()});
  if (is_first_use) return literal(type, values);
  if (entry->second == NameId::none) {
    entry->second = fresh_.make_numbered("table");
    named_constants_.push_back({entry->second, type, values});
  }
  name(entry->second);
}

void Printer::literal(Type type, const Scalar* values) {
  if (type.is_scalar()) return scalar(type.base(), *values);
  const std::span<const Scalar> all(values, module_.scalar_count(type));
  const bool is_uniform =
      std::ranges::all_of(all, [&](Scalar each) { return each.bits == values->bits; });
  type_name(type);
  text_.put('(');
  const auto next = [&](Type part) {
    if (values != all.data()) text_.comma();
    literal(part, values);
    values += module_.scalar_count(part);
  };
  if (is_uniform && type.is_vector()) {
    next(type.indexed());
  } else if (is_uniform && values->bits == 0) {
    // A constructor without arguments gives zero.
  } else if (type.is_struct()) {
    for (const Field& field : module_[type.structure()].fields) next(field.type);
  } else {
    const Type part = type.is_array() ? type.element() : Type::scalar(type.base());
    while (values != all.data() + all.size()) next(part);
  }
  text_.put(')');
}

// An int or a float has no suffix, since that is the type that it takes where nothing else decides.
void Printer::scalar(Base base, Scalar value) {
  if (base == Base::floating) {
    // The shortest decimal that rounds to the largest float lies above it, and is refused.
    if (std::fabs(value.as_float()) != std::numeric_limits<float>::max()) {
      return text_.number(value.as_float());
    }
    if (value.as_float() < 0) text_.prefix("-");
    return text_.put("0x1.fffffep127");
  }
  if (base == Base::boolean) return text_.put(value.as_bool() ? "true" : "false");
  const bool is_negative = base == Base::integer && value.as_int() < 0;
  if (is_negative) text_.prefix("-");
  text_.number(is_negative ? 0U - value.bits : value.bits);
  if (base == Base::unsigned_integer) text_.put('u');
}

}  // namespace esslc::wgsl
