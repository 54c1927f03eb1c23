#include "builtins/language/signature.h"

namespace esslc {

Type Signature::result_for(std::span<const Type> arguments) const {
  using Form = Pattern::Form;
  if (arguments.size() != count_) return error_type;

  Type chosen;  // the first argument that fell to a family
  for (std::size_t i = 0; i < count_; ++i) {
    const Pattern& pattern = parameters_[i];
    const Type argument = arguments[i];
    if (pattern.form == Form::exact) {
      if (argument != pattern.type) return error_type;
    } else if (pattern.form == Form::any_sampler) {
      if (!argument.is_sampler() || argument.base() == Base::sampler_external) return error_type;
      const SamplerTraits traits = sampler_traits(argument.base());
      if (traits.is_shadow || traits.shape != sampler_traits(pattern.type.base()).shape) {
        return error_type;
      }
      chosen = argument;
    } else {
      if (chosen.is_error()) chosen = argument;
      if (argument != chosen.with_base(pattern.type.base()) ||
          argument.is_matrix() != (pattern.form == Form::matrix) ||
          (pattern.form == Form::vector && argument.rows() == 1)) {
        return error_type;
      }
    }
  }

  if (result_.form == Form::exact) return result_.type;
  if (result_.form == Form::texel) return Type::vector(sampler_traits(chosen.base()).texel, 4);
  return chosen.with_base(result_.type.base());
}

}  // namespace esslc
