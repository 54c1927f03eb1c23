#pragma once

#include "builtins/language/types.h"

namespace esslc::spirv {

// An instruction in the form for each kind of operand.
template <class Instruction>
struct ByBase {
  Instruction floating{};
  Instruction integer = floating;
  Instruction unsigned_integer = integer;
  Instruction boolean = integer;

  constexpr Instruction of(Type operand) const {
    switch (operand.base()) {
      case Base::integer: return integer;
      case Base::unsigned_integer: return unsigned_integer;
      case Base::boolean: return boolean;
      default: return floating;
    }
  }
};

}  // namespace esslc::spirv
