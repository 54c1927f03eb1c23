#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::passes {

// Moves calls into new functions. Pass what the moved code needs, build its body, then finish.
class Outliner {
 public:
  explicit Outliner(ir::Module& module) : module_(module) {}

  // A function that `rewrite` makes is declared just before the one that it was given.
  template <class Rewrite>
  void for_each_reachable(const Rewrite& rewrite) {
    for (const ir::Declaration line : module_.declarations) {
      if (line.kind == ir::Declaration::Kind::function && module_[line.function()].is_reachable) {
        rewrite(module_[line.function()]);
      }
      declarations_.push_back(line);
    }
    module_.declarations = std::exchange(declarations_, {});
  }

  // Makes `value` the next argument, and leaves a reference to its parameter in its place.
  void pass(ir::ExprId& value, std::string_view name,
            ir::Storage storage = ir::Storage::parameter_in);
  // The same for an operand of a call or a constructor, which may be an `out` argument.
  void pass_operand(ir::Expr& call, std::uint32_t index);

  // Adds the function, with the parameters that were passed and its notes, and gives a call of it.
  ir::ExprId finish(ir::Function function);

 private:
  ir::Module& module_;
  std::vector<ir::Declaration> declarations_;
  std::vector<ir::VariableId> parameters_;
  std::vector<ir::ExprId> arguments_;
};

}  // namespace esslc::passes
