#pragma once

// What the minifier knows of the whole shader. Rewrites only take uses away, or else update these
// facts, so a survey stays safe to rely on until the next one makes it exact again.

#include <vector>

#include "translator/ir/module.h"
#include "translator/passes/minify/table.h"

namespace esslc::passes::minifier {

// No rewrite makes a tree deeper than these. With a row of commas from the writer, they keep the
// output within the 256 levels that browsers allow.
inline constexpr unsigned max_expression_depth = 120;
inline constexpr unsigned max_block_depth = 32;

struct VariableFacts {
  std::uint32_t mentions = 0;
  ir::FunctionId user = ir::FunctionId::none;  // the first function that names it
  bool has_other_users = false;
  bool is_written = false;
  bool is_read = false;  // by anything but a statement that updates it

  // False for what the survey has not seen.
  bool is_only_written() const { return is_written && !is_read; }
};

// What a function still needs, so that the passes can skip those in which they would find little.
enum class Progress : std::uint8_t {
  rewritten,   // simplify_statements.h must see it next
  simplified,  // the passes that follow values have yet to see it
  settled,
};

struct FunctionFacts {
  std::vector<ir::Expr*> calls;  // of this function; valid until a caller is rewritten
  std::vector<ir::FunctionId> callees;
  // These four include the callees. Uniforms, inputs and constants do not count as globals.
  bool uses_globals = false;
  bool writes_globals = false;
  bool discards = false;
  bool needs_neighbours = false;

  bool has_out_parameters = false;
  Progress progress = Progress::rewritten;  // outlasts the survey

  bool has_side_effects() const { return writes_globals || discards || has_out_parameters; }
};

class Survey {
 public:
  explicit Survey(ir::Module& module) : module_(module), variables_(module.variables.id_limit()) {}

  // Also sets `is_reachable` on functions, and `is_active` on globals outside the interface.
  void take();

  VariableFacts& operator[](ir::VariableId id) { return variables_[id]; }
  FunctionFacts& operator[](ir::FunctionId id) { return functions_[index_of(id)]; }

  // The reachable functions, callees first. `main` is the last.
  const std::vector<ir::FunctionId>& functions() const { return order_; }
  // Whether the source itself came near the browser's limit, so that no tree may grow.
  bool is_deep() const { return is_deep_; }
  bool allows_expression_depth(unsigned depth) const {
    return !is_deep_ && depth <= max_expression_depth;
  }
  bool allows_block_depth(unsigned depth) const { return !is_deep_ && depth <= max_block_depth; }

  // Whether the node itself takes a derivative, so that it must stay in uniform control flow.
  bool needs_neighbours(const ir::Expr& expr);
  // Has the passes look again at the functions that name the variable.
  void unsettle_users(ir::VariableId id);

  // Rewrites each function that is not settled. `rewrite` says whether it changed it.
  template <class Rewrite>
  void rewrite_unsettled(const Rewrite& rewrite) {
    for (const ir::FunctionId id : order_) {
      Progress& progress = (*this)[id].progress;
      if (progress != Progress::settled && rewrite(id)) progress = Progress::rewritten;
    }
  }
  // Settles every function, and says whether any was not.
  bool settle();

 private:
  void visit(ir::StmtId id, unsigned block_depth);
  void visit(ir::ExprId id);
  void visit_target(ir::ExprId id);
  VariableFacts& mention(ir::VariableId id);
  void note_write(ir::VariableId id);
  void add_to_order(ir::FunctionId id);

  ir::Module& module_;
  Table<ir::VariableId, VariableFacts> variables_;
  std::vector<FunctionFacts> functions_;  // by FunctionId
  std::vector<ir::FunctionId> order_;
  ir::FunctionId current_ = ir::FunctionId::none;
  bool is_deep_ = false;
  bool are_all_unsettled_ = false;
};

// Whether code can change the variable while the shader runs.
inline bool is_mutable(const ir::Variable& variable) {
  return !variable.is_const && variable.storage != ir::Storage::input &&
         variable.storage != ir::Storage::uniform;
}

// Whether its value ends with the call of its function.
inline bool is_temporary(const ir::Variable& variable) {
  return variable.storage <= ir::Storage::parameter_in;
}

}  // namespace esslc::passes::minifier
