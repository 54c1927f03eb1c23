#include "translator/passes/zero_initialise.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// An array with more scalars than this is zeroed by a loop.
constexpr std::uint32_t max_listed_scalars = 16;

// Collects the statements that zero things.
class Zeroer {
 public:
  Zeroer(Module& module, Dialect dialect) : module_(module), dialect_(dialect) {}

  std::vector<StmtId> statements;

  bool has_constant(Type type) const {
    return !module_.has_array(type) ||
           (dialect_.has_array_values() && module_.scalar_count(type) <= max_listed_scalars);
  }

  ExprId make_constant(Type type) {
    const std::uint32_t count = module_.scalar_count(type);
    if (count > zeros_.size()) {
      zeros_ = module_.arena.allocate<Scalar>(2 * std::max(count, max_listed_scalars));
      std::ranges::fill(zeros_, Scalar{});
    }
    return module_.add_constant(type, Precision::none, {}, zeros_.data());
  }

  // By an initialiser if it can.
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

 private:
  void assign(ExprId target, unsigned loop_depth) {
    const Type type = module_[target].type;
    if (has_constant(type)) {
      statements.push_back(
          make_statement(module_, make_assignment(module_, target, make_constant(type))));
    } else if (type.is_array()) {
      assign_by_loop(target, loop_depth);
    } else {
      for (std::uint32_t i = 0; i < module_[type.structure()].fields.size(); ++i) {
        assign(make_field(module_, clone(module_, target), i), loop_depth);
      }
    }
  }

  void assign_by_loop(ExprId array, unsigned loop_depth) {
    const std::uint32_t length = module_[array].type.length();
    // A fragment shader in ESSL 1.00 may have no highp.
    const Precision precision =
        module_.stage == Stage::fragment && length < 1024 ? Precision::medium : Precision::high;
    const VariableId index =
        make_variable(module_, "esslc_i" + std::to_string(loop_depth), int_type, precision);
    module_[index].initialiser = make_int(module_, 0);
    const auto use_index = [&] { return module_.add_reference(index); };

    const std::size_t body_start = statements.size();
    assign(make_index(module_, array, use_index()), loop_depth + 1);
    const StmtId body = module_.add_block(std::span(statements).subspan(body_start));
    statements.resize(body_start);

    statements.push_back(module_.stmts.add(
        {.kind = StmtKind::for_loop,
         .value = make_comparison(module_, Op::less, use_index(), make_int(module_, length)),
         .step = module_.add(Op::pre_increment, int_type, precision, {}, {use_index()}),
         .init = make_declaration(module_, index),
         .body = body}));
  }

  Module& module_;
  Dialect dialect_;
  std::span<Scalar> zeros_;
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
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    Variable& parameter = module[function.parameters[i]];
    if (parameter.storage != Storage::parameter_out) continue;
    if (parameter.name == NameId::none) {
      parameter.name = module.names.intern("esslc_a" + std::to_string(i));
    }
    zeroer.assign(function.parameters[i]);
  }
  prepend(module, function.body, zeroer.statements);
}

void zero_globals(Module& module, Zeroer& zeroer) {
  zeroer.statements.clear();
  for (const VariableId id : module.builtins) {
    if (id != VariableId::none && module[id].storage == Storage::output && module[id].is_active) {
      zeroer.assign(id);
    }
  }
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    const Variable& global = module[line.variable()];
    // The next stage may read an output that this one never names.
    if (global.storage == Storage::output) zeroer.assign(line.variable());
    if (global.storage == Storage::global && global.is_active) zeroer.initialise(line.variable());
  }
  run_before_main(module, zeroer.statements);
}

// A "no" may be wrong, and then costs a statement that never runs.
bool ends_with_return(const Module& module, StmtId id) {
  if (id == StmtId::none) return false;
  const Stmt& stmt = module[id];
  if (stmt.kind == StmtKind::if_else) {
    return ends_with_return(module, stmt.body) && ends_with_return(module, stmt.otherwise);
  }
  if (!stmt.statements.empty()) return ends_with_return(module, stmt.statements.back());
  return stmt.kind == StmtKind::return_from;
}

}  // namespace

void zero_initialise(Module& module, Dialect dialect) {
  Zeroer zeroer(module, dialect);
  for_each_reachable(module, [&](const Function& function) {
    if (function.features.contains(Feature::uninitialised_local)) {
      for_each_stmt(module, function.body, [&](Stmt& stmt) { zero_locals(module, zeroer, stmt); });
    }
    zero_out_parameters(module, zeroer, function);
  });
  zero_globals(module, zeroer);
}

void add_missing_returns(Module& module, Dialect dialect) {
  for_each_reachable(module, [&](const Function& function) {
    const Type type = function.return_type;
    if (type.is_void() || ends_with_return(module, function.body)) return;

    Zeroer zeroer(module, dialect);
    std::span<StmtId>& body = module[function.body].statements;
    zeroer.statements.assign(body.begin(), body.end());
    Stmt leave{.kind = StmtKind::return_from};
    if (zeroer.has_constant(type)) {
      leave.value = zeroer.make_constant(type);
    } else {
      const VariableId result =
          make_variable(module, "esslc_Result", type, function.return_precision);
      zeroer.statements.push_back(make_declaration(module, result));
      zeroer.assign(result);
      leave.value = module.add_reference(result);
    }
    zeroer.statements.push_back(module.stmts.add(leave));
    body = module.arena.copy(std::span(zeroer.statements));
  });
}

void add_missing_position(Module& module, Dialect dialect) {
  if (module.stage != Stage::vertex) return;
  const VariableId named = active_builtin(module, BuiltinVariable::position);
  if (named != VariableId::none && module[named].is_written) return;
  Zeroer zeroer(module, dialect);
  zeroer.assign(use_builtin_output(module, BuiltinVariable::position, "gl_Position",
                                   Type::vector(Base::floating, 4)));
  run_before_main(module, zeroer.statements);
}

}  // namespace esslc::passes
