#include "translator/front/check/whole_shader.h"

#include <utility>

#include "translator/front/check/hazards.h"
#include "translator/front/check/locations.h"
#include "translator/front/check/unsized_arrays.h"

namespace esslc::check {
namespace {

// Finds recursion, calls of undefined functions, and chains of calls that are too long.
class CallGraph {
 public:
  explicit CallGraph(Context& context)
      : context_(context),
        depths_(context.module.arena.allocate<std::uint32_t>(context.module.functions.id_limit())) {
    std::ranges::fill(depths_, unvisited);
  }

  void check() {
    if (context_.is_desktop()) visit_what_runs();
    for (const FunctionId id : context_.module.functions.ids()) {
      if (context_.module[id].body != StmtId::none && depths_[index_of(id)] == unvisited) {
        visit(id, 1);
      }
    }
  }

 private:
  static constexpr std::uint32_t unvisited = 0;
  static constexpr std::uint32_t in_progress = ~0U;

  void visit_what_runs() {
    is_run_ = true;
    if (context_.module.main != FunctionId::none) visit(context_.module.main, 1);
    for (const FunctionId id : context_.global_uses.callees) {
      if (depths_[index_of(id)] == unvisited) visit(id, 1);
    }
    is_run_ = false;
  }

  // Computes the function's call depth. `callers`, the levels above it, bounds the recursion.
  void visit(FunctionId id, std::uint32_t callers) {
    const ir::Function& function = context_.module[id];
    const std::string_view name = context_.text(function.name);
    // In desktop GLSL another shader of the stage may define it, so only calls that run count.
    if (function.body == StmtId::none && (!context_.is_desktop() || is_run_)) {
      context_.report(rules::undefined_function, function.location, name);
    }
    if (callers > max_call_depth) refuse_depth(function);

    depths_[index_of(id)] = in_progress;
    std::uint32_t deepest = 0;
    for (const FunctionId callee : function.callees) {
      if (depths_[index_of(callee)] == unvisited) visit(callee, callers + 1);
      if (depths_[index_of(callee)] != in_progress) {
        deepest = std::max(deepest, depths_[index_of(callee)]);
      } else {
        const std::string_view other = context_.text(context_.module[callee].name);
        context_.report(rules::recursion, function.location, name,
                        callee == id ? "" : fmt::format(" through `{}`", other));
      }
    }
    if (deepest == max_call_depth) refuse_depth(function);
    depths_[index_of(id)] = deepest + 1;
  }

  [[noreturn]] void refuse_depth(const ir::Function& function) {
    context_.referral = std::max(context_.referral, Referral::after_errors);  // glslang goes deeper
    context_.diagnostics.abandon(rules::nesting_limit, function.location, "calls", max_call_depth);
  }

  Context& context_;
  std::span<std::uint32_t> depths_;
  bool is_run_ = false;
};

void require_one_kind_of_output(Context& context) {
  const ir::Module& module = context.module;
  const auto used = [&module](BuiltinVariable first,
                              BuiltinVariable second) -> const ir::Variable* {
    for (const VariableId id : {module.builtin(first), module.builtin(second)}) {
      if (id != VariableId::none && module[id].is_used) return &module[id];
    }
    return nullptr;
  };
  const ir::Variable* colour =
      used(BuiltinVariable::frag_color, BuiltinVariable::secondary_frag_color);
  const ir::Variable* data = used(BuiltinVariable::frag_data, BuiltinVariable::secondary_frag_data);
  if (colour != nullptr && data != nullptr) {
    context
        .report(rules::conflicting_outputs, data->location, context.text(colour->name),
                context.text(data->name))
        .note(colour->location, "the other is used here");
  }
  const ir::Variable* builtin = colour != nullptr ? colour : data;
  if (builtin == nullptr || !builtin->is_written) return;
  for (const VariableId id : context.variables_with_locations) {
    if (!module[id].is_written) continue;
    context
        .report(rules::conflicting_outputs, builtin->location, context.text(builtin->name),
                context.text(module[id].name))
        .note(module[id].location, "the other is declared here");
    return;
  }
}

// A distance array that was not redeclared is as long as its constant indices need.
void size_from_uses(Context& context, VariableId id) {
  ir::Module& module = context.module;
  std::uint32_t length = 0;
  const auto is_own = [&](const UnsizedUse& use) { return module[use.reference].variable() == id; };
  for (const UnsizedUse& use : context.unsized_uses) {
    if (is_own(use)) length = std::max(length, use.length_needed);
  }
  module[id].type = float_type.array_of(std::max(length, 1U));

  for (const UnsizedUse& use : context.unsized_uses) {
    if (!is_own(use)) continue;
    module[use.reference].type = module[id].type;
    if (use.length != ExprId::none && length != 0) {
      module[use.length].values = module[module.add_scalar(int_type, {length})].values;
    } else if (use.length_needed == 0) {
      context.report(rules::unsized_distances, module[use.reference].location,
                     context.text(module[id].name));
    }
  }
}

void size_distance_arrays(Context& context) {
  const ir::Module& module = context.module;
  std::uint32_t combined = 0;
  Location location = Location::none;
  for (const BuiltinVariable builtin :
       {BuiltinVariable::clip_distance, BuiltinVariable::cull_distance}) {
    const VariableId id = module.builtin(builtin);
    if (id == VariableId::none) continue;
    if (!context.redeclared.contains(builtin)) size_from_uses(context, id);
    combined += module[id].type.length();
    location = module[id].location;
  }
  const int limit = module.limits.max_combined_clip_and_cull_distances;
  if (std::cmp_greater(combined, limit)) {
    context.report(rules::count_limit, location, limit, "clip and cull distances");
  }
}

// Rewrites two things that the browser accepts and the IR's invariants forbid: a result type such
// as `void[2]`, and a `const` local that has no folded value.
void normalise(Context& context) {
  ir::Module& module = context.module;
  for (const FunctionId id : module.functions.ids()) {
    if (module[id].return_type.is_void()) module[id].return_type = void_type;
  }
  if (!context.has_run_time_constants) return;
  for (const VariableId id : module.variables.ids()) {
    ir::Variable& variable = module[id];
    if (variable.storage == Storage::local && variable.values == nullptr) variable.is_const = false;
  }
}

void mark_reachable(ir::Module& module, FunctionId id) {
  ir::Function& function = module[id];
  if (function.is_reachable) return;
  function.is_reachable = true;
  module.features.insert(function.features);
  for (const VariableId global : function.globals) module[global].is_active = true;
  for (const FunctionId callee : function.callees) mark_reachable(module, callee);
}

}  // namespace

void require_main(Context& context) {
  if (context.module.main != FunctionId::none) return;
  const Symbol* symbol = context.scopes.find(context.module.names().find("main"));
  const bool was_skipped = symbol != nullptr && symbol->kind == Symbol::Kind::reported;
  if (was_skipped) return;
  context.rules_out_glsl110 = true;
  context.report(rules::missing_main, Location::none);
}

void finish_shader(Context& context) {
  ir::Module& module = context.module;
  CallGraph(context).check();
  size_arrays_by_their_uses(context);
  require_one_kind_of_output(context);
  size_distance_arrays(context);
  require_valid_locations(context);
  for (const LoopOnVariable& loop : context.loops_on_variables) {
    if (!module[loop.condition].is_written) {
      context.report_webgl(rules::endless_loop, loop.location);
    }
  }
  if (context.diagnostics.has_errors() || module.main == FunctionId::none) return;

  normalise(context);
  mark_reachable(module, module.main);
  for (const FunctionId callee : context.global_uses.callees) mark_reachable(module, callee);
  module.features.insert(context.global_uses.features);
  for (const VariableId global : context.global_uses.globals) module[global].is_active = true;
  warn_of_hazards(context);
}

}  // namespace esslc::check
