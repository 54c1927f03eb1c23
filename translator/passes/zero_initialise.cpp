#include "translator/passes/zero_initialise.h"

#include <algorithm>
#include <optional>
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

// Past these, an array is zeroed element by element and a struct by a function, so that the output
// stays in proportion to the source.
constexpr std::uint32_t max_scalars_with_arrays = 16;
constexpr std::uint32_t max_scalars = 64;
// Some OpenGL drivers miscompile a loop that only fills an array, so GLSL has one only past this.
constexpr std::uint32_t max_elements_without_loop = 64;
constexpr std::size_t max_chain_length = 8;

std::vector<VariableId> globals_without_value(const Module& module) {
  std::vector<VariableId> globals;
  globals.reserve(16);
  for (const VariableId id : module.builtins) {
    if (id != VariableId::none && module[id].storage == Storage::output && module[id].is_active) {
      globals.push_back(id);
    }
  }
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    const Variable& global = module[line.variable()];
    // The next stage may read an output that this one never names.
    if (global.storage == Storage::output ||
        (global.storage == Storage::global && global.is_active &&
         global.initialiser == ExprId::none)) {
      globals.push_back(line.variable());
    }
  }
  return globals;
}

// See discards.h. A target that zeroes its variables has nothing unassigned for a caller to read.
DefiniteAssignment::Discard discard_in(const TargetRow& target) {
  return target.has(Convention::discard_continues) && !target.has(Convention::zeroed_variables)
             ? DefiniteAssignment::Discard::returns
             : DefiniteAssignment::Discard::ends_shader;
}

// Analyses the functions that have something to zero, or that reach a global that has.
class ZeroFinder {
 public:
  ZeroFinder(const Module& module, const TargetRow& target)
      : module_(module),
        zeroes_variables_(!target.has(Convention::zeroed_variables)),
        analysis_(module,
                  zeroes_variables_ ? globals_without_value(module) : std::vector<VariableId>(),
                  discard_in(target)),
        reach_(module.functions.id_limit()) {}

  DefiniteAssignment run() && {
    for (const FunctionId id : module_.functions.ids()) {
      if (module_[id].is_reachable && id != module_.main) visit(id);
    }
    if (zeroes_variables_) analysis_.analyse(module_.main, true);
    return std::move(analysis_);
  }

 private:
  enum class Reach : std::uint8_t { unknown, no_global, some_global };

  // Returns whether the function or a callee names a global that the analysis follows.
  bool visit(FunctionId id) {
    Reach& reach = reach_[index_of(id)];
    if (reach != Reach::unknown) return reach == Reach::some_global;
    const Function& function = module_[id];
    bool uses_globals = false;
    for (const VariableId global : function.globals) uses_globals |= analysis_.follows(global);
    for (const FunctionId callee : function.callees) uses_globals |= visit(callee);
    reach = uses_globals ? Reach::some_global : Reach::no_global;

    const auto is_out = [&](VariableId each) {
      return module_[each].storage == Storage::parameter_out;
    };
    if (uses_globals || std::ranges::any_of(function.parameters, is_out) ||
        (zeroes_variables_ && function.features.contains(Feature::uninitialised_local))) {
      analysis_.analyse(id, uses_globals);
    }
    return uses_globals;
  }

  const Module& module_;
  bool zeroes_variables_;
  DefiniteAssignment analysis_;
  std::vector<Reach> reach_;  // by FunctionId
};

// Collects the statements that zero things.
class Zeroer {
 public:
  Zeroer(Module& module, const TargetRow& target, const DefiniteAssignment* needed)
      : module_(module), target_(target), needed_(needed), zeros_(module) {}

  std::vector<StmtId> statements;

  // Call this once the statements so far are in `function`.
  void note_features(Function& function) {
    function.features.insert(features_);
    module_.features.insert(std::exchange(features_, {}));
  }

  bool has_constant(Type type) const {
    // Such a target spells a zero of any size in one word.
    if (target_.has(Convention::zeroed_variables)) return true;
    const std::uint32_t count = module_.scalar_count(type);
    if (!module_.has_array(type)) return count <= max_scalars;
    if (target_.lacks(Gap::array_values)) return false;
    return count <= max_scalars_with_arrays || (type.holds_basic() && avoids_loop(type));
  }

  ExprId make_constant(Type type) { return zeros_.of(type); }

  // Gives the variable an initialiser, or adds statements if its zero is too large for one.
  void initialise(VariableId id) {
    Variable& variable = module_[id];
    if (variable.initialiser != ExprId::none || !is_needed(id, 0, variable.type)) return;
    if (has_constant(variable.type)) {
      variable.initialiser = make_constant(variable.type);
    } else {
      assign(id);
    }
  }

  void assign(VariableId id) {
    Variable& variable = module_[id];
    const Type type = variable.type;
    // A driver wants to see some write to an output, even if the shader always discards.
    const bool is_only_write = variable.storage == Storage::output && !variable.is_written;
    if (!is_only_write && !is_needed(id, 0, type)) return;
    variable.is_used = variable.is_written = variable.is_active = true;
    const bool takes_only_constant_indices =
        variable.builtin != BuiltinVariable::none ||
        (variable.storage == Storage::output && module_.stage == Stage::fragment);
    const bool goes_by_elements = type.is_array() && (takes_only_constant_indices ||
                                                      (avoids_loop(type) && !has_constant(type)));
    if (!goes_by_elements) return assign(module_.add_reference(id), 0);
    std::vector<ExprId> elements;
    for (std::uint32_t i = 0; i < type.length(); ++i) {
      if (is_only_write || is_needed(id, offset_of_part(module_, type, i), type.element())) {
        elements.push_back(make_index(module_, module_.add_reference(id), make_int(module_, i)));
      }
    }
    assign_each(elements, 0);
  }

  void declare_functions() {
    if (declarations_.empty()) return;
    // A call with an `out` argument counts as a side effect of every function that leads to it.
    for_each_reachable(module_, [](Function& function) { function.has_side_effects = true; });
    std::vector<Declaration>& all = module_.declarations;
    all.insert(all.begin(), declarations_.begin(), declarations_.end());
  }

 private:
  bool avoids_loop(Type array) const {
    return target_.is_glsl() && array.length() <= max_elements_without_loop;
  }

  bool is_needed(VariableId id, std::uint32_t offset, Type part) const {
    return needed_ == nullptr || (needed_->read_unassigned(id) &
                                  scalars_of_part(module_, module_[id].type, offset, part)) != 0;
  }

  void assign(ExprId target, unsigned loop_depth) {
    const Type type = module_[target].type;
    if (has_constant(type)) {
      statements.push_back(
          make_statement(module_, make_assignment(module_, target, make_constant(type))));
    } else if (type.is_array() && avoids_loop(type)) {
      std::vector<ExprId> elements(type.length());
      for (std::uint32_t i = 0; i < type.length(); ++i) {
        elements[i] = make_index(module_, clone(module_, target), make_int(module_, i));
      }
      assign_each(elements, loop_depth);
    } else if (type.is_array()) {
      assign_by_loop(target, loop_depth);
    } else {
      const ExprId call = make_call(module_, function_for(type), {&target, 1});
      statements.push_back(make_statement(module_, call));
    }
  }

  // In GLSL several share a statement: `a[0] = a[1] = a[2] = 0.0;`. An output is not read so.
  void assign_each(std::span<const ExprId> elements, unsigned loop_depth) {
    while (!elements.empty()) {
      const Type type = module_[elements[0]].type;
      const bool chains = target_.is_glsl() && type.is_basic() &&
                          module_[module_.root_variable(elements[0])].storage != Storage::output;
      const std::size_t count = chains ? std::min(elements.size(), max_chain_length) : 1;
      assign(elements[count - 1], loop_depth);
      for (std::size_t i = count - 1; i-- > 0;) {
        ExprId& chain = module_[statements.back()].value;
        chain = make_assignment(module_, elements[i], chain);
        features_.insert(Feature::nested_side_effect);
      }
      elements = elements.subspan(count);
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
    features_.insert(Feature::dynamic_index);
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
  const DefiniteAssignment* needed_;  // null if all are
  Zeros zeros_;
  Features features_;  // of the statements so far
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
  for (const VariableId id : globals_without_value(module)) {
    if (module[id].storage == Storage::global) {
      zeroer.initialise(id);
    } else if (zeroes_outputs) {
      zeroer.assign(id);
    }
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
  const VariableId position = use_builtin_output(module, BuiltinVariable::position, "gl_Position",
                                                 Type::vector(Base::floating, 4));
  module[position].is_written = false;
  zeroer.statements.clear();
  zeroer.assign(position);
  run_before_main(module, zeroer.statements);
}

// Whether a pass has made an output, into which it copies what the shader computes.
bool has_new_output(const Module& module, const DefiniteAssignment& needed) {
  for (std::uint32_t i = needed.variable_limit(); i < module.variables.id_limit(); ++i) {
    if (module[VariableId{i}].storage == Storage::output) return true;
  }
  return false;
}

}  // namespace

DefiniteAssignment find_needed_zeros(const Module& module, const TargetRow& target) {
  return ZeroFinder(module, target).run();
}

void zero_initialise(Module& module, const TargetRow& target, const DefiniteAssignment* needed) {
  const bool zeroes_variables = needed != nullptr && !target.has(Convention::zeroed_variables);
  std::optional<DefiniteAssignment> renewed;
  if (zeroes_variables && has_new_output(module, *needed)) {
    for_each_reachable(module, [&](Function& function) { note_uses(module, function); });
    needed = &renewed.emplace(find_needed_zeros(module, target));
  }

  Zeroer zeroer(module, target, needed);
  for_each_reachable(module, [&](Function& function) {
    if (zeroes_variables && function.features.contains(Feature::uninitialised_local)) {
      for_each_stmt(module, function.body, [&](Stmt& stmt) { zero_locals(module, zeroer, stmt); });
    }
    if (needed != nullptr) zero_out_parameters(module, zeroer, function);
    add_missing_return(module, zeroer, function);
    zeroer.note_features(function);
  });
  // Many desktop shaders write no alpha, and live with the one that their driver gives.
  const bool zeroes_outputs =
      !module.is_desktop() || module.stage == Stage::vertex || !target.is_glsl();
  if (zeroes_variables) zero_globals(module, zeroer, zeroes_outputs);
  zeroer.note_features(module[module.main]);
  if (module.stage == Stage::vertex) add_missing_position(module, zeroer);
  zeroer.declare_functions();
}

}  // namespace esslc::passes
