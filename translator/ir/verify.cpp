#include "translator/ir/verify.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"

namespace esslc::ir {
namespace {

// Only the parser notes a function's callees and globals.
enum class Author : std::uint8_t { parser, pass };

template <class Id>
bool includes(const List<Id>& noted, const std::vector<Id>& sorted) {
  std::vector<Id> all(noted.begin(), noted.end());
  std::ranges::sort(all);
  return std::ranges::includes(all, sorted);
}

class Verifier {
 public:
  Verifier(const Module& module, std::string_view culprit, Author author)
      : module_(module),
        culprit_(culprit),
        author_(author),
        has_parent_(module.exprs.id_limit()),
        is_in_scope_(module.variables.id_limit()) {}

  void run() {
    for (const Declaration declaration : module_.declarations) {
      if (declaration.kind == Declaration::Kind::variable) {
        verify_global(module_[declaration.variable()]);
        set_in_scope(declaration.variable(), true);
      } else if (declaration.kind == Declaration::Kind::function) {
        verify_function(module_[declaration.function()]);
      }
    }
  }

 private:
  void require(bool holds, std::string_view fault) const {
    if (!holds) throw std::logic_error(std::string(culprit_) + " left " + std::string(fault));
  }

  void set_in_scope(VariableId id, bool is_in_scope) { is_in_scope_[index_of(id)] = is_in_scope; }

  void verify_global(const Variable& global) {
    if (!global.is_active || global.initialiser == ExprId::none) return;
    require(type_of(global.initialiser) == global.type, "an initialiser of the wrong type");
    verify_expr(global.initialiser);
  }

  void verify_function(const Function& function) {
    if (!function.is_reachable) return;
    return_type_ = function.return_type;
    for (const VariableId parameter : function.parameters) set_in_scope(parameter, true);
    verify_stmt(function.body);
    for (const VariableId parameter : function.parameters) set_in_scope(parameter, false);
    verify_notes(function);
  }

  // A note may overstate, which costs only time. One that understates makes a pass skip its work.
  void verify_notes(const Function& function) const {
    const Uses uses = uses_of(module_, function);
    require(function.has_side_effects || !uses.has_side_effects,
            "a function whose side effects are not noted");
    require(function.features.includes(uses.features) && module_.features.includes(uses.features),
            "a feature that is not noted");
    for (const VariableId id : uses.written) {
      require(module_[id].is_written, "a write to a variable that is not noted as written");
    }
    if (author_ == Author::pass) return;
    require(includes(function.callees, uses.callees), "a callee that is not noted");
    require(includes(function.globals, uses.globals), "a global that is not noted");
  }

  void verify_stmt(StmtId id) {
    const Stmt& stmt = module_[id];
    verify_shape(stmt);
    if (stmt.init != StmtId::none) verify_stmt(stmt.init);
    for_each_root(module_, stmt, [&](ExprId root) { verify_expr(root); });
    if (stmt.kind == StmtKind::declaration) set_in_scope(stmt.variable, true);

    for_each_child(stmt, [&](StmtId child) {
      if (child != stmt.init) verify_stmt(child);
    });
    for_each_child(stmt, [&](StmtId child) {
      if (module_[child].kind == StmtKind::declaration) {
        set_in_scope(module_[child].variable, false);
      }
    });
  }

  void verify_shape(const Stmt& stmt) const {
    for (const StmtId part : {stmt.body, stmt.otherwise}) {
      require(part == StmtId::none || module_[part].kind == StmtKind::block,
              "a body that is no block");
    }
    if (stmt.kind == StmtKind::return_from) {
      require(type_of(stmt.value) == return_type_, "a return of the wrong type");
    } else if (stmt.kind == StmtKind::declaration) {
      const Variable& variable = module_[stmt.variable];
      require(variable.storage == Storage::local, "a global in a function");
      require(
          variable.initialiser == ExprId::none || type_of(variable.initialiser) == variable.type,
          "an initialiser of the wrong type");
    }
  }

  Type type_of(ExprId id) const { return id == ExprId::none ? void_type : module_[id].type; }

  void verify_expr(ExprId id) {
    const Expr& expr = module_[id];
    require(!has_parent_[index_of(id)], "a node with two parents");
    has_parent_[index_of(id)] = true;
    require(!expr.type.is_error(), "a node without a type");
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      verify_expr(expr.operand(i));
      require(expr.has_side_effects || !module_[expr.operand(i)].has_side_effects,
              "a node that hides its operand's side effects");
      if (!writes_operand(module_, expr, i)) continue;
      require(expr.has_side_effects, "a write that is not marked as a side effect");
      require(module_.root_variable(expr.operand(i)) != VariableId::none, "a write to a value");
    }

    switch (expr.op) {
      case Op::variable: return verify_reference(expr);
      case Op::field: return verify_field(expr);
      case Op::index: return verify_index(expr);
      case Op::call: return verify_call(expr);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide: return verify_arithmetic(expr);
      case Op::assign:
        require(type_of(expr.operand(0)) == expr.type, "an assignment to another type");
        [[fallthrough]];
      case Op::sequence:
        return require(type_of(expr.operand(1)) == expr.type, "a value of the wrong type");
      default: return;
    }
  }

  void verify_arithmetic(const Expr& expr) const {
    const Type left = type_of(expr.operand(0));
    const Type right = type_of(expr.operand(1));
    if (left.is_matrix() || right.is_matrix()) return;
    require(expr.type.rows() == std::max(left.rows(), right.rows()), "a result of the wrong size");
  }

  void verify_reference(const Expr& expr) const {
    const Variable& variable = module_[expr.variable()];
    require(variable.type == expr.type, "a reference of the wrong type");
    require(variable.builtin != BuiltinVariable::none || is_in_scope_[index_of(expr.variable())],
            "a use of a variable that is not in scope");
    require(!variable.is_global() || variable.is_active, "a use of an inactive global");
  }

  void verify_field(const Expr& expr) const {
    const Type whole = type_of(expr.operand(0));
    require(whole.is_struct(), "a field of something that is no struct");
    const std::span<const Field> fields = module_[whole.structure()].fields;
    require(expr.field_index() < fields.size() && fields[expr.field_index()].type == expr.type,
            "a field of the wrong type");
  }

  void verify_index(const Expr& expr) const {
    const Type whole = type_of(expr.operand(0));
    const Expr& index = module_[expr.operand(1)];
    require(index.type.is_scalar() && index.type.holds_integer(), "an index that is no integer");
    require(expr.type == whole.indexed(), "an element of the wrong type");
    require(!index.is_constant || index.values->as_uint() < whole.index_limit(),
            "a constant index out of range");
  }

  void verify_call(const Expr& expr) const {
    const Function& callee = module_[expr.function()];
    require(callee.is_reachable, "a call of an unreachable function");
    require(callee.parameters.size() == expr.operand_count, "a call of the wrong length");
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      require(module_[callee.parameters[i]].type == type_of(expr.operand(i)),
              "an argument of the wrong type");
    }
  }

  const Module& module_;
  std::string_view culprit_;
  Author author_;
  std::vector<bool> has_parent_;
  std::vector<bool> is_in_scope_;
  Type return_type_;
};

}  // namespace

bool is_verifying() {
#ifdef NDEBUG
  static const bool is_asked_for = std::getenv("ESSLC_VERIFY_IR") != nullptr;
  return is_asked_for;
#else
  return true;
#endif
}

void verify(const Module& module, std::string_view pass) {
  Verifier(module, pass, Author::pass).run();
}

void verify_parsed(const Module& module) { Verifier(module, "the parser", Author::parser).run(); }

}  // namespace esslc::ir
