#include "translator/passes/order_operands.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The variables that a subexpression reads and writes. Bit 0 stands for all globals, and each other
// bit for a local that the whole expression writes.
struct Effects {
  std::uint64_t reads = 0;
  std::uint64_t writes = 0;

  void operator|=(Effects other) {
    reads |= other.reads;
    writes |= other.writes;
  }
  bool conflicts_with(Effects other) const {
    return ((writes & (other.reads | other.writes)) | (reads & other.writes)) != 0;
  }
};

constexpr std::uint64_t globals_bit = 1;
constexpr std::size_t max_tracked_locals = 62;  // further ones share the last bit

// The writer splits a comma expression that is a whole statement, so its operands may have any
// type. An expression in a loop's header is not a whole statement.
enum class Position : std::uint8_t { statement, inside };

class Orderer {
 public:
  Orderer(Module& module, const TargetRow& target) : module_(module), target_(target) {}

  void order(Function& function) {
    temporaries_.clear();
    order(function.body, Position::statement);
    if (temporaries_.empty()) return;
    prepend(module_, function.body, temporaries_);
    note_feature(module_, function, Feature::uninitialised_local);
  }

 private:
  // A value that a node computes before it does its own work.
  struct Operand {
    ExprId* id;
    Effects effects;
    bool must_be_saved = false;
  };

  void order(StmtId id, Position position) {
    const Stmt& stmt = module_[id];
    for_each_root(module_, stmt, [&](ExprId root) {
      if (!has_inner_side_effects(module_[root])) return;
      written_.clear();
      for_each_written(module_, root, [&](VariableId variable) { track(variable); });
      visit(root, stmt.kind == StmtKind::expression ? position : Position::inside);
    });
    for_each_child(stmt, [&](StmtId child) {
      order(child, child == stmt.init ? Position::inside : Position::statement);
    });
  }

  bool has_inner_side_effects(const Expr& expr) const {
    return std::ranges::any_of(expr.operands(),
                               [&](ExprId id) { return module_[id].has_side_effects; });
  }

  void track(VariableId id) {
    if (module_[id].is_global() || written_.size() == max_tracked_locals) return;
    if (std::ranges::find(written_, id) == written_.end()) written_.push_back(id);
  }

  std::uint64_t bit_of(VariableId id) const {
    const Variable& variable = module_[id];
    if (!variable.is_written) return 0;
    if (variable.is_global()) return globals_bit;
    const auto found = std::ranges::find(written_, id);
    if (found == written_.end() && written_.size() < max_tracked_locals) return 0;
    return std::uint64_t{2} << (found - written_.begin());
  }

  // WebGL 2 bans arrays and void as operands of a comma.
  bool can_stand_by_comma(Type type) const {
    return !module_.has_sampler(type) &&
           !(target_.is_es() && (type.is_void() || module_.has_array(type)));
  }

  Effects visit(ExprId id, Position position = Position::inside) {
    Expr& expr = module_[id];
    if (expr.op == Op::variable) return {.reads = bit_of(expr.variable())};

    Effects effects;
    if (expr.op == Op::logical_and || expr.op == Op::logical_or || expr.op == Op::select ||
        expr.op == Op::sequence) {
      for (const ExprId operand : expr.operands()) {
        effects |= visit(operand, expr.op == Op::sequence ? position : Position::inside);
      }
      return effects;
    }

    const std::size_t first = operands_.size();
    effects = add_operands(expr);
    bool allows_comma = position == Position::statement || can_stand_by_comma(expr.type);
    Effects later;
    for (std::size_t i = operands_.size(); i-- > first;) {
      Operand& operand = operands_[i];
      operand.must_be_saved = operand.effects.conflicts_with(later);
      allows_comma &= !operand.must_be_saved || can_stand_by_comma(module_[*operand.id].type);
      later |= operand.effects;
    }
    if (allows_comma) {
      save_beforehand(expr, first);
    } else {
      save_in_place(first);
    }
    operands_.resize(first);
    effects |= later;
    return effects;
  }

  // Gives the effects of the node's own work.
  Effects add_operands(Expr& expr) {
    if (is_access(expr.op)) return {.reads = add_indices(expr)};

    Effects effects;
    if (expr.op == Op::call) {
      effects.reads = globals_bit;
      if (module_[expr.function()].has_side_effects) effects.writes = globals_bit;
    }
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (writes_operand(module_, expr, i)) {
        effects.writes |= add_lvalue(expr.operand(i));
      } else {
        add_value(expr.operand(i));
      }
    }
    return effects;
  }

  void add_value(ExprId& id) {
    const Effects effects = visit(id);
    operands_.push_back({&id, effects});
  }

  // For an lvalue, only its index expressions can move into temporaries. This function and the next
  // return the bit of the lvalue's variable.
  std::uint64_t add_lvalue(ExprId& id) {
    Expr& expr = module_[id];
    if (expr.op == Op::variable) return bit_of(expr.variable());
    if (is_access(expr.op)) return add_indices(expr);
    add_value(id);
    return 0;
  }

  std::uint64_t add_indices(Expr& access) {
    const std::uint64_t bit = add_lvalue(access.operand(0));
    if (access.op == Op::index) add_value(access.operand(1));
    return bit;
  }

  ExprId assign_to_temporary(ExprId value) {
    const std::string name = "esslc_t" + std::to_string(temporaries_.size() + 1);
    const VariableId temporary =
        make_variable(module_, name, module_[value].type, module_[value].precision);
    temporaries_.push_back(make_declaration(module_, temporary));
    return make_assignment(module_, module_.add_reference(temporary), value);
  }

  // ESSL orders arguments itself, but Mesa reads a variable only when it makes the call.
  void save_in_place(std::size_t first) {
    for (const Operand& operand : std::span(operands_).subspan(first)) {
      const Type type = module_[*operand.id].type;
      const bool can_be_assigned = !module_.has_sampler(type) &&
                                   (!target_.lacks(Gap::array_values) || !module_.has_array(type));
      if (operand.must_be_saved && can_be_assigned) *operand.id = assign_to_temporary(*operand.id);
    }
  }

  void save_beforehand(Expr& expr, std::size_t first) {
    std::vector<ExprId> steps;
    for (const Operand& operand : std::span(operands_).subspan(first)) {
      if (!operand.must_be_saved) continue;
      steps.push_back(assign_to_temporary(*operand.id));
      *operand.id = clone(module_, module_[steps.back()].operand(0));
    }
    if (steps.empty()) return;
    steps.push_back(module_.exprs.add(expr));
    expr = module_[make_sequence(module_, steps)];
  }

  Module& module_;
  const TargetRow& target_;
  std::vector<VariableId> written_;
  std::vector<Operand> operands_;
  std::vector<StmtId> temporaries_;
};

}  // namespace

void order_operands(Module& module, const TargetRow& target) {
  Orderer orderer(module, target);
  for_each_reachable(module, [&](Function& function) {
    if (function.features.contains(Feature::nested_side_effect)) orderer.order(function);
  });
}

}  // namespace esslc::passes
