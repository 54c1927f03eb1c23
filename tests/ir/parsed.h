#pragma once

#include <doctest/doctest.h>

#include <array>
#include <stdexcept>
#include <string>

#include "translator/translate.h"

namespace esslc::test {

// A fragment shader in ESSL 3.00, as the parser leaves it.
class Parsed {
 public:
  explicit Parsed(const std::string& code)
      : text_("#version 300 es\nprecision highp float;\n" + code) {
    Unit& unit = workspace_.units[0];
    unit.source = &source_;
    unit.result = &result_;
    unit.diagnostics.start(options_, source_.name);
    workspace_.link_diagnostics.start(options_, source_.name);
    run_pipeline(workspace_, std::array{&unit}, options_, Action::check, result_.reflection);
    REQUIRE_FALSE(unit.diagnostics.has_errors());
  }

  ir::Module& module() { return workspace_.units[0].module; }

  ir::FunctionId function_id(std::string_view name) { return find(module().functions, name); }
  ir::VariableId variable_id(std::string_view name) { return find(module().variables, name); }
  ir::Function& function(std::string_view name) { return module()[function_id(name)]; }
  ir::Variable& variable(std::string_view name) { return module()[variable_id(name)]; }

  // The first node of this kind that the parser made.
  ir::Expr& node(ir::Op op) {
    for (const ir::ExprId id : module().exprs.ids()) {
      if (module()[id].op == op) return module()[id];
    }
    throw std::invalid_argument("there is no such node");
  }

 private:
  template <class Id, class Item>
  Id find(Pool<Id, Item>& pool, std::string_view name) {
    for (const Id id : pool.ids()) {
      if (module().text(pool[id].name) == name) return id;
    }
    throw std::invalid_argument("nothing is called " + std::string(name));
  }

  std::string text_;
  Source source_{"a.frag", text_};
  Options options_;
  Result result_;
  Workspace workspace_{nullptr};
};

}  // namespace esslc::test
