#include "translator/passes/minify/share_variables.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// A search for a variable looks only at the latest ones.
constexpr std::size_t max_searched = 64;

// Numbers a function's statements in the order of the text.
using Position = std::uint32_t;

// Finds where each local's value is last needed.
class Lifetimes {
 public:
  explicit Lifetimes(Module& module) : module_(module), lives_(module.variables.id_limit()) {}

  void measure(const Function& function) {
    position_ = 0;
    mentions_.clear();
    visit(function.body);
  }

  // The function's nodes that name a variable.
  std::span<Expr* const> mentions() const { return mentions_; }

  Position end_of(VariableId id) {
    const Life life = lives_[id];
    return std::max(life.last_use, loop_ends_[life.loop]);
  }

 private:
  struct Life {
    Position last_use = 0;
    std::uint32_t loop_depth = 0;  // of the declaration
    std::uint32_t loop = 0;        // the last that uses it and does not declare it
  };

  void visit(StmtId id) {
    const Stmt& stmt = module_[id];
    ++position_;
    if (stmt.kind == StmtKind::declaration) {
      lives_[stmt.variable] = {position_, static_cast<std::uint32_t>(loops_.size())};
    }
    if (is_loop(stmt.kind)) {
      loops_.push_back(static_cast<std::uint32_t>(loop_ends_.size()));
      loop_ends_.push_back(0);
    }
    for_each_root(module_, stmt, [&](ExprId root) {
      for_each_expr(module_, root, [&](Expr& expr) {
        if (expr.op == Op::variable) use(expr);
      });
    });
    for_each_child(stmt, [&](StmtId child) { visit(child); });
    if (!is_loop(stmt.kind)) return;
    loop_ends_[loops_.back()] = position_ + 1;
    loops_.pop_back();
  }

  void use(Expr& mention) {
    mentions_.push_back(&mention);
    Life& life = lives_[mention.variable()];
    life.last_use = position_;
    if (loops_.size() > life.loop_depth) life.loop = loops_[life.loop_depth];
  }

  Module& module_;
  std::vector<Expr*> mentions_;
  Table<VariableId, Life> lives_;
  std::vector<Position> loop_ends_{0};
  std::vector<std::uint32_t> loops_;  // around the current statement
  Position position_ = 0;
};

bool have_same_type(const Variable& a, const Variable& b) {
  return a.type == b.type && a.precision == b.precision && a.is_const == b.is_const;
}

class Sharer {
 public:
  explicit Sharer(Module& module) : module_(module), lifetimes_(module) {}

  void run(const Function& function) {
    lifetimes_.measure(function);
    position_ = 0;
    slots_.clear();
    for (const VariableId id : function.parameters) {
      if (can_share(module_[id])) slots_.push_back({id, lifetimes_.end_of(id)});
    }
    visit(function.body);
    for (Expr* mention : lifetimes_.mentions()) {
      mention->detail = index_of(home_of(mention->variable()));
    }
  }

 private:
  // A variable that is in scope.
  struct Slot {
    VariableId variable;
    Position busy_until;
    VariableId host = VariableId::none;  // whose declaration it stands in; none for a parameter
    unsigned depth = 0;                  // of that declaration's block
  };

  struct Sharing {
    VariableId replacement = VariableId::none;
    VariableId next_guest = VariableId::none;  // lists what is declared with a host
  };

  VariableId home_of(VariableId id) {
    const VariableId replacement = sharing_[id].replacement;
    return replacement == VariableId::none ? id : replacement;
  }

  // The slot that an expression names, if it is a variable.
  VariableId home_of(const Expr& expr) {
    return expr.op == Op::variable ? home_of(expr.variable()) : VariableId::none;
  }

  bool can_share(const Variable& variable) const {
    return is_temporary(variable) && !variable.is_const && is_plain_value(module_, variable.type);
  }

  void visit(StmtId id, bool is_switch = false) {
    Stmt& stmt = module_[id];
    ++position_;
    if (stmt.kind == StmtKind::block && !is_switch) return visit_block(stmt);
    for_each_child(stmt, [&](StmtId child) { visit(child, stmt.kind == StmtKind::switch_on); });
  }

  void visit_block(Stmt& block) {
    const std::size_t outer_count = slots_.size();
    ++depth_;
    const Variable* open = nullptr;  // the declaration that the next one could continue
    for (std::span<const StmtId> rest = block.statements; !rest.empty(); rest = rest.subspan(1)) {
      visit(rest[0]);
      Stmt& stmt = module_[rest[0]];
      if (stmt.kind == StmtKind::declaration) place(stmt, open, rest);
      if (stmt.kind == StmtKind::declaration) {
        open = &module_[stmt.variable];
      } else if (!is_gone(stmt)) {
        open = nullptr;
      }
    }
    declare_guests(block);
    const auto own =
        std::ranges::remove(std::span(slots_).subspan(outer_count), depth_, &Slot::depth);
    slots_.resize(slots_.size() - own.size());
    --depth_;
  }

  static bool is_gone(const Stmt& stmt) {
    return stmt.kind == StmtKind::block && stmt.statements.empty();
  }

  // `rest` starts with the declaration.
  void place(Stmt& declaration, const Variable* open, std::span<const StmtId> rest) {
    const VariableId id = declaration.variable;
    const Variable& variable = module_[id];
    if (!can_share(variable)) return;
    const Position end = lifetimes_.end_of(id);
    const auto [free, latest] = search(variable);
    const bool continues = open != nullptr && have_same_type(*open, variable);
    const bool has_value = variable.initialiser != ExprId::none;

    if (free != nullptr &&
        (!continues || !has_value || home_of(module_[variable.initialiser]) == free->variable)) {
      free->busy_until = end;
      sharing_[id].replacement = free->variable;
      module_[free->variable].is_written = true;
      return become_assignment(declaration, free->variable);
    }
    if (continues || latest == nullptr || !pays_to_join(variable, rest)) {
      return slots_.push_back({id, end, id, depth_});
    }
    const Slot guest{id, end, latest->host, latest->depth};
    const VariableId next = std::exchange(sharing_[guest.host].next_guest, id);
    sharing_[id].next_guest = next;
    slots_.push_back(guest);
    module_[id].is_written = true;
    become_assignment(declaration, id);
  }

  // Of the slots of its type, the one that has just come free, and the latest local.
  std::pair<Slot*, const Slot*> search(const Variable& variable) {
    const Expr* value =
        variable.initialiser == ExprId::none ? nullptr : &module_[variable.initialiser];
    // `a = a + 1` is fine, and `a = a++` is not.
    const Position now = value != nullptr && value->has_side_effects ? position_ - 1 : position_;
    // The variable with which the value starts allows `a += b`.
    VariableId favourite = VariableId::none;
    if (value != nullptr) {
      favourite = home_of(value->op >= Op::add ? module_[value->operand(0)] : *value);
    }
    Slot* free = nullptr;
    const Slot* latest = nullptr;
    for (Slot& slot : std::span(slots_).last(std::min(slots_.size(), max_searched))) {
      if (!have_same_type(module_[slot.variable], variable)) continue;
      if (slot.host != VariableId::none) latest = &slot;
      if (slot.busy_until > now) continue;
      if (slot.variable == favourite) return {&slot, latest};
      if (free == nullptr || slot.busy_until > free->busy_until) free = &slot;
    }
    return {free, latest};
  }

  // Each variable that joins another declaration costs `,a`, and a row of them needs its type once.
  bool pays_to_join(const Variable& variable, std::span<const StmtId> rest) const {
    const auto too_many = static_cast<std::size_t>(printed_size(variable.type) + 2) / 2;
    return rest.size() < too_many ||
           !std::ranges::all_of(
               rest.first(too_many),
               [&](StmtId id) {
                 return module_[id].kind == StmtKind::declaration &&
                        have_same_type(module_[module_[id].variable], variable);
               });
  }

  void become_assignment(Stmt& declaration, VariableId target) {
    const ExprId value = std::exchange(module_[declaration.variable].initialiser, ExprId::none);
    declaration = {.location = declaration.location};
    if (value == ExprId::none || home_of(module_[value]) == target) return;
    declaration.kind = StmtKind::expression;
    declaration.value = make_assignment(module_, module_.add_reference(target), value);
  }

  void declare_guests(Stmt& block) {
    statements_.clear();
    for (const StmtId id : block.statements) {
      const Stmt& stmt = module_[id];
      if (!is_gone(stmt)) statements_.push_back(id);
      if (stmt.kind != StmtKind::declaration) continue;
      const auto start = std::ssize(statements_);
      for (VariableId guest = sharing_[stmt.variable].next_guest; guest != VariableId::none;
           guest = sharing_[guest].next_guest) {
        statements_.push_back(make_declaration(module_, guest));
      }
      std::reverse(statements_.begin() + start, statements_.end());
    }
    if (!std::ranges::equal(statements_, block.statements)) {
      block.statements = module_.arena.copy(std::span(statements_));
    }
  }

  Module& module_;
  Lifetimes lifetimes_;
  Table<VariableId, Sharing> sharing_;
  std::vector<Slot> slots_;
  std::vector<StmtId> statements_;
  Position position_ = 0;
  unsigned depth_ = 0;
};

}  // namespace

void share_variables(Module& module, Survey& survey) {
  Sharer sharer(module);
  for (const FunctionId id : survey.functions()) sharer.run(module[id]);
}

}  // namespace esslc::passes::minifier
