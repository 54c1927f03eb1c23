#pragma once

// Finds the variables that may be read before they are assigned, scalar by scalar.
//
//   vec2 p, q;
//   if (c) p = a; else p = b;   // p is assigned on every path
//   q.x = p.x;
//   return p + q;               // only q.y is read while unassigned
//
// The caller reads an `out` parameter when its function returns, and the pipeline reads the outputs
// when `main` does. Where the analysis cannot tell, it says that a scalar is read.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::passes {

// One bit for each scalar of a variable. One with more scalars than bits counts only as a whole.
using ScalarSet = std::uint64_t;
inline constexpr ScalarSet all_scalars = ~ScalarSet{0};

// The scalars of a field or an element, which starts at `offset` in a variable of type `whole`.
ScalarSet scalars_of_part(const ir::Module& module, Type whole, std::uint32_t offset, Type part);
// Where a field's or an element's scalars start among those of the whole.
std::uint32_t offset_of_part(const ir::Module& module, Type whole, std::uint32_t part);
// The field or the element that an access picks. An index must be constant.
std::uint32_t part_picked_by(const ir::Module& module, const ir::Expr& access);

class DefiniteAssignment {
 public:
  // What an access chain picks of its variable.
  struct Part {
    ir::VariableId variable = ir::VariableId::none;
    ScalarSet scalars = all_scalars;
    bool is_exact = true;  // else it is somewhere among them
  };
  // Whether to go on as if a statement, or a declaration's initialiser, were not there.
  using Omission = std::function<bool(ir::StmtId)>;
  // What `discard` does outside `main`. If it only returns, the callers go on to read things.
  enum class Discard : std::uint8_t { ends_shader, returns };

  // It follows locals, `out` parameters, and as many of `globals` as it can afford to.
  DefiniteAssignment(const ir::Module& module, std::span<const ir::VariableId> globals,
                     Discard discard, Omission is_omitted = {});

  // Callees must come first. A function that is left out, or whose `uses_globals` is false, must
  // not reach any of the globals that are followed.
  void analyse(ir::FunctionId id, bool uses_globals);

  // Variables from this id on were made later.
  std::uint32_t variable_limit() const { return static_cast<std::uint32_t>(states_.size()); }
  bool follows(ir::VariableId global) const { return state_of(global).is_followed; }
  // All of them for a variable that was not followed. A global's are known once `main` is analysed.
  ScalarSet read_unassigned(ir::VariableId id) const;
  // Whether some path leaves the last function that was analysed other than by `discard`.
  bool has_returned() const { return exit_.is_reached; }

  // For an Omission: what a chain of constant accesses picks, if that is outside any loop and no
  // part of it is sure to be assigned. Otherwise its variable is `none`.
  Part unassigned_part(const ir::Expr& path);

 private:
  struct State {
    ScalarSet unassigned = 0;  // on some path to here
    ScalarSet read = 0;        // while unassigned
    bool is_followed = false;

    bool is_undecided() const { return (unassigned & ~read) != 0; }
  };

  struct Change {
    ir::VariableId variable;
    ScalarSet scalars;
  };

  // A place where paths meet. They all start at one point in `changes_`.
  struct Join {
    std::size_t start = 0;
    bool is_reached = false;
    std::vector<Change> assigned;  // by every path so far
  };

  // What a call does to one global.
  struct Effect {
    ir::VariableId global;
    ScalarSet read;
    ScalarSet assigned;
  };

  const State& state_of(ir::VariableId id) const { return states_[index_of(id)]; }
  State& state_of(ir::VariableId id) { return states_[index_of(id)]; }
  void update(State& state, ScalarSet unassigned, ScalarSet read);
  void declare(ir::VariableId id);
  void note_read(const Part& part);
  void note_write(const Part& part);
  void undo_to(std::size_t start);
  void arrive(Join& join);
  void continue_from(const Join& join);

  Part follow(const ir::Expr& expr);
  void evaluate(const ir::Expr& expr);
  void evaluate_choice(const ir::Expr& expr);
  void evaluate_with_writes(const ir::Expr& expr);
  void evaluate_call(const ir::Expr& call);
  void evaluate_root(ir::ExprId root);

  void visit(ir::StmtId id);
  void visit_declaration(ir::StmtId id);
  void visit_branches(const ir::Stmt& branch);
  void visit_switch(const ir::Stmt& stmt);
  void visit_loop(const ir::Stmt& loop);
  void note_filled_arrays(const ir::Stmt& loop);

  const ir::Module& module_;
  std::vector<ir::VariableId> globals_;
  Discard discard_;
  Omission is_omitted_;
  std::vector<State> states_;                 // by VariableId
  std::vector<std::vector<Effect>> effects_;  // by FunctionId
  // The bits of `unassigned` that flipped, so that they can flip back.
  std::vector<Change> changes_;
  std::vector<Part> targets_;
  // How many variables have an unassigned scalar not yet read. At 0 no expression is worth a walk.
  std::uint32_t undecided_ = 0;
  bool is_in_main_ = false;
  bool is_reachable_ = true;
  Join exit_;
  Join* after_break_ = nullptr;
  Join* after_loop_ = nullptr;
};

}  // namespace esslc::passes
