#include "translator/passes/zero_initialise.h"

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Past these, an array is zeroed by a loop and a struct by a function, so that the output stays in
// proportion to the source.
constexpr std::uint32_t max_scalars_with_arrays = 16;
constexpr std::uint32_t max_scalars = 64;

// Collects the statements that zero things.
class Zeroer {
 public:
  Zeroer(Module& module, const TargetRow& target) : module_(module), target_(target) {}

  std::vector<StmtId> statements;

  // Call this once the statements so far are in `function`.
  void note_loops(Function& function) {
    if (std::exchange(has_made_loop_, false)) {
      note_feature(module_, function, Feature::dynamic_index);
    }
  }

  bool has_constant(Type type) const {
    const std::uint32_t count = module_.scalar_count(type);
    if (!module_.has_array(type)) return count <= max_scalars;
    return !target_.lacks(Gap::array_values) && count <= max_scalars_with_arrays;
  }

  ExprId make_constant(Type type) {
    static constexpr Scalar zeros[max_scalars];
    return module_.add_constant(type, Precision::none, {}, zeros);
  }

  // Gives the variable an initialiser, or adds statements if its zero is too large for one.
  void initialise(VariableId id) {
    Variable& variable = module_[id];
    if (variable.initialiser != ExprId::none) return;
    if (has_constant(variable.type)) {
      variable.initialiser = make_constant(variable.type);
    } else {
      assign(id);
    }
  }

  void assign(VariableId id) {
    Variable& variable = module_[id];
    variable.is_used = variable.is_written = variable.is_active = true;
    const bool takes_only_constant_indices =
        variable.builtin != BuiltinVariable::none ||
        (variable.storage == Storage::output && module_.stage == Stage::fragment);
    if (!variable.type.is_array() || !takes_only_constant_indices) {
      return assign(module_.add_reference(id), 0);
    }
    for (std::uint32_t i = 0; i < variable.type.length(); ++i) {
      assign(make_index(module_, module_.add_reference(id), make_int(module_, i)), 0);
    }
  }

  void declare_functions() {
    if (declarations_.empty()) return;
    // A call with an `out` argument counts as a side effect of every function that leads to it.
    for_each_reachable(module_, [](Function& function) { function.has_side_effects = true; });
    std::vector<Declaration>& all = module_.declarations;
    all.insert(all.begin(), declarations_.begin(), declarations_.end());
  }

 private:
  void assign(ExprId target, unsigned loop_depth) {
    const Type type = module_[target].type;
    if (has_constant(type)) {
      statements.push_back(
          make_statement(module_, make_assignment(module_, target, make_constant(type))));
    } else if (type.is_array()) {
      assign_by_loop(target, loop_depth);
    } else {
      const ExprId call = make_call(module_, function_for(type), {&target, 1});
      statements.push_back(make_statement(module_, call));
    }
  }

  FunctionId function_for(Type type) {
    FunctionId& function = functions_[type.structure()];
    if (function != FunctionId::none) return function;

    const VariableId target =
        make_variable(module_, parameter_name(0), type, Precision::none, Storage::parameter_out);
    const StmtId body = collect_block([&] {
      for (std::uint32_t i = 0; i < module_[type.structure()].fields.size(); ++i) {
        assign(make_field(module_, module_.add_reference(target), i), 0);
      }
    });
    function = module_.functions.add({.name = module_.names().intern("esslc_Zero"),
                                      .return_type = void_type,
                                      .is_reachable = true,
                                      .body = body,
                                      .parameters = module_.arena.copy(std::span(&target, 1))});
    note_uses(module_, module_[function]);
    declarations_.push_back(Declaration::of(function));
    return function;
  }

  // Takes the statements that `add` adds out of `statements`.
  template <class Add>
  StmtId collect_block(Add add) {
    const std::size_t start = statements.size();
    add();
    const StmtId block = module_.add_block(std::span(statements).subspan(start));
    statements.resize(start);
    return block;
  }

  void assign_by_loop(ExprId array, unsigned loop_depth) {
    has_made_loop_ = true;
    const std::uint32_t length = module_[array].type.length();
    // A fragment shader in ESSL 1.00 may have no highp.
    const Precision precision =
        module_.stage == Stage::fragment && length < 1024 ? Precision::medium : Precision::high;
    const VariableId index =
        make_variable(module_, "esslc_i" + std::to_string(loop_depth), int_type, precision);
    const StmtId body = collect_block(
        [&] { assign(make_index(module_, array, module_.add_reference(index)), loop_depth + 1); });
    statements.push_back(make_loop(module_, index, length, body));
  }

  Module& module_;
  const TargetRow& target_;
  bool has_made_loop_ = false;
  std::unordered_map<StructId, FunctionId> functions_;
  std::vector<Declaration> declarations_;  // of `functions_`, callees first
};

void zero_locals(Module& module, Zeroer& zeroer, Stmt& stmt) {
  std::vector<StmtId>& statements = zeroer.statements;
  statements.clear();
  if (stmt.init != StmtId::none && module[stmt.init].kind == StmtKind::declaration) {
    zeroer.initialise(module[stmt.init].variable);
    if (statements.empty()) return;
    statements.insert(statements.begin(), stmt.init);
    stmt.init = StmtId::none;
    statements.push_back(module.stmts.add(stmt));
    stmt = module[module.add_block(statements, stmt.location)];
  } else if (!stmt.statements.empty()) {
    for (const StmtId id : stmt.statements) {
      statements.push_back(id);
      if (module[id].kind == StmtKind::declaration) zeroer.initialise(module[id].variable);
    }
    if (statements.size() == stmt.statements.size()) return;
    stmt.statements = module.arena.copy(std::span(statements));
  }
}

void zero_out_parameters(Module& module, Zeroer& zeroer, const Function& function) {
  zeroer.statements.clear();
  for (const VariableId parameter : function.parameters) {
    if (module[parameter].storage == Storage::parameter_out) zeroer.assign(parameter);
  }
  prepend(module, function.body, zeroer.statements);
}

void zero_globals(Module& module, Zeroer& zeroer, bool zeroes_outputs) {
  zeroer.statements.clear();
  for (const VariableId id : module.builtins) {
    if (id != VariableId::none && module[id].storage == Storage::output && module[id].is_active &&
        zeroes_outputs) {
      zeroer.assign(id);
    }
  }
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    const Variable& global = module[line.variable()];
    // The next stage may read an output that this one never names.
    if (global.storage == Storage::output && zeroes_outputs) zeroer.assign(line.variable());
    if (global.storage == Storage::global && global.is_active) zeroer.initialise(line.variable());
  }
  run_before_main(module, zeroer.statements);
}

// Conservative: a wrong `false` only adds a `return` that never runs.
bool ends_with_return(const Module& module, StmtId id) {
  if (id == StmtId::none) return false;
  const Stmt& stmt = module[id];
  if (stmt.kind == StmtKind::if_else) {
    return ends_with_return(module, stmt.body) && ends_with_return(module, stmt.otherwise);
  }
  if (!stmt.statements.empty()) return ends_with_return(module, stmt.statements.back());
  return stmt.kind == StmtKind::return_from;
}

void add_missing_return(Module& module, Zeroer& zeroer, Function& function) {
  const Type type = function.return_type;
  if (type.is_void() || ends_with_return(module, function.body)) return;

  List<StmtId>& body = module[function.body].statements;
  zeroer.statements.assign(body.begin(), body.end());
  if (zeroer.has_constant(type)) {
    zeroer.statements.push_back(make_return(module, zeroer.make_constant(type)));
  } else {
    const VariableId result =
        make_variable(module, "esslc_Result", type, function.return_precision);
    zeroer.statements.push_back(make_declaration(module, result));
    note_feature(module, function, Feature::uninitialised_local);
    zeroer.assign(result);
    zeroer.statements.push_back(make_return(module, module.add_reference(result)));
  }
  body = module.arena.copy(std::span(zeroer.statements));
}

void add_missing_position(Module& module, Zeroer& zeroer) {
  const VariableId named = module.active_builtin(BuiltinVariable::position);
  if (named != VariableId::none && module[named].is_written) return;
  zeroer.statements.clear();
  zeroer.assign(use_builtin_output(module, BuiltinVariable::position, "gl_Position",
                                   Type::vector(Base::floating, 4)));
  run_before_main(module, zeroer.statements);
}

}  // namespace

void zero_initialise(Module& module, const TargetRow& target, bool guarded) {
  Zeroer zeroer(module, target);
  for_each_reachable(module, [&](Function& function) {
    if (guarded && function.features.contains(Feature::uninitialised_local)) {
      for_each_stmt(module, function.body, [&](Stmt& stmt) { zero_locals(module, zeroer, stmt); });
    }
    if (guarded) zero_out_parameters(module, zeroer, function);
    add_missing_return(module, zeroer, function);
    zeroer.note_loops(function);
  });
  // Many desktop shaders write no alpha, and live with the one that their driver gives.
  const bool zeroes_outputs =
      !module.is_desktop() || module.stage == Stage::vertex || !target.is_glsl();
  if (guarded) zero_globals(module, zeroer, zeroes_outputs);
  zeroer.note_loops(module[module.main]);
  if (module.stage == Stage::vertex) add_missing_position(module, zeroer);
  zeroer.declare_functions();
}

}  // namespace esslc::passes
