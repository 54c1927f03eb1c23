#pragma once

#include <array>
#include <vector>

#include "translator/emit/glsl/capabilities.h"
#include "translator/ir/module.h"
#include "translator/target/text.h"

namespace esslc::glsl {

// Whether a call of a built-in function needs a function of ours in its place.
bool is_emulated(const ir::Module& module, const ir::Expr& call, Dialect dialect);

// The overloads that an output defines for itself: packHalf2x16 becomes esslc_PackHalf2x16.
class Emulation {
 public:
  // Notes the overload, and writes its name.
  void call(const ir::Module& module, const ir::Expr& call, Text& text, Needs& needs);

  void write_definitions(Text& text) const;

 private:
  struct Overload {
    Builtin builtin;
    Type result;
    std::array<Type, 3> parameters{void_type, void_type, void_type};

    bool operator==(const Overload&) const = default;
  };

  void add(const Overload& overload);
  static void write_signature(const Overload& overload, Text& text);
  static void write_call_for_each_component(const Overload& overload, Text& text);

  std::vector<Overload> overloads_;
};

}  // namespace esslc::glsl
