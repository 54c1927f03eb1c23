#pragma once

// The half of nested_effects.h that works on one expression. The other half works on statements.

#include <span>
#include <utility>
#include <vector>

#include "translator/ir/fresh_names.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Adds the statements that an expression needs to the end of a list, which is used as a stack.
class ExpressionUnnester {
 public:
  // What becomes of a value.
  struct Use {
    enum class Kind : std::uint8_t { dropped, returned, assigned };
    Kind kind = Kind::dropped;
    ir::VariableId variable = ir::VariableId::none;  // that is assigned
  };

  explicit ExpressionUnnester(ir::Module& module)
      : module_(module), names_(module), written_in_(module.variables.id_limit()) {}

  // Each of these three takes a whole expression. This one leaves what gives its value.
  void compute(ir::ExprId root);
  // This one adds the statements that use the value too.
  void use(ir::ExprId root, Use use);
  void declare(ir::StmtId declaration);

  void add(ir::StmtId statement) { statements_.push_back(statement); }
  std::size_t size() const { return statements_.size(); }
  // Takes the statements from `start` on off the list. They last until something is added.
  std::span<const ir::StmtId> take(std::size_t start);
  ir::StmtId take_block(std::size_t start) { return module_.add_block(take(start)); }

  // Whether a variable has been made since this was last asked.
  bool has_made_variables() { return std::exchange(has_made_variables_, false); }

 private:
  // An `out` argument for which a temporary stands in.
  struct CopyBack {
    std::uint32_t position;
    ir::ExprId target;
  };

  void start(ir::ExprId root);
  void note_writes(const ir::Expr& expr);
  bool is_stable(ir::ExprId id) const;
  bool writes(ir::ExprId id, ir::VariableId variable) const;
  bool needs_branches(const ir::Expr& select) const;

  void deliver(ir::ExprId id, Use use);
  ir::StmtId block_that_delivers(ir::ExprId id, Use use);
  void drop(ir::ExprId id);
  void lower(ir::ExprId id, unsigned depth = 0);
  void lower_operands(ir::Expr& expr, unsigned depth, std::span<const CopyBack> copies = {});
  void lower_short_circuit(ir::Expr& expr, unsigned depth);
  void lower_call(ir::ExprId id, unsigned depth, bool needs_value);
  bool can_be_pointed_at(const ir::Expr& call, std::uint32_t position) const;
  void stand_in_for(ir::Expr& call, const CopyBack& copy);
  void lower_write(ir::ExprId id);
  void pin_indices(ir::ExprId access);

  ir::VariableId make_temporary(Type type, ir::ExprId initialiser);
  ir::StmtId saved(ir::ExprId id);
  void assign(ir::ExprId target, ir::ExprId value);

  ir::Module& module_;
  ir::FreshNames names_;
  std::vector<ir::StmtId> statements_;  // `none` where there was room to save an operand
  std::vector<ir::StmtId> taken_;
  bool has_made_variables_ = false;

  // What the current whole expression writes.
  std::uint32_t root_number_ = 0;
  std::vector<std::uint32_t> written_in_;  // by VariableId: the last root that writes the local
  bool writes_globals_ = false;
};

}  // namespace esslc::passes
