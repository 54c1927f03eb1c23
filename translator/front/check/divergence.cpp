#include <algorithm>
#include <utility>

#include "translator/front/check/hazards.h"
#include "translator/ir/look_up.h"
#include "translator/ir/walk.h"
#include "translator/rules/hazards.h"

namespace esslc::check {
namespace {

// Follows which values differ between neighbouring fragments, in one walk of each function that has
// a look-up under some condition, and of its callers before it. What it does not see is taken to be
// the same in all fragments.
class Divergence {
 public:
  explicit Divergence(Context& context)
      : context_(context),
        module_(context.module),
        values_(cleared<Value>(module_.variables.id_limit())),
        functions_(cleared<Relevance>(module_.functions.id_limit())) {}

  void check() {
    for (const FunctionId id : context_.hazards.with_conditional_look_up) {
      functions_[index_of(id)] = Relevance::has_look_up;
    }
    add_if_relevant(module_.main);
    std::ranges::reverse(relevant_);
    for (const FunctionId id : relevant_) follow(module_[id].body);
  }

 private:
  // An operation on two kinds gives the later. Only coordinates that are scaled in the branch are
  // reported. For older ones a GPU has the neighbours' values at hand. Those that are only moved,
  // or that come from a texture, mostly lead into a render target or a table, which has one level.
  enum class Value : std::uint8_t { uniform, varying, scaled_in_branch, sampled };

  // The innermost one whose condition varies.
  struct Branch {
    Location condition = Location::none;
    bool is_reported = false;
  };

  enum class Relevance : std::uint8_t { unknown, has_look_up, irrelevant, listed };

  template <class T>
  std::span<T> cleared(std::size_t count) {
    const std::span<T> items = context_.module.arena.allocate<T>(count);
    std::ranges::fill(items, T{});
    return items;
  }

  bool add_if_relevant(FunctionId id) {
    Relevance& relevance = functions_[index_of(id)];
    if (relevance >= Relevance::irrelevant) return relevance == Relevance::listed;
    bool is_relevant = relevance == Relevance::has_look_up;
    for (const FunctionId callee : module_[id].callees) is_relevant |= add_if_relevant(callee);
    relevance = is_relevant ? Relevance::listed : Relevance::irrelevant;
    if (is_relevant) relevant_.push_back(id);
    return is_relevant;
  }

  void follow(StmtId id) {
    const ir::Stmt& stmt = module_[id];
    const Branch outer = branch_;
    switch (stmt.kind) {
      case ir::StmtKind::declaration:
        if (const ExprId value = module_[stmt.variable].initialiser; value != ExprId::none) {
          values_[index_of(stmt.variable)] = evaluate(value);
        }
        return;
      case ir::StmtKind::for_loop:
        if (stmt.init != StmtId::none) follow(stmt.init);
        [[fallthrough]];
      case ir::StmtKind::if_else:
      case ir::StmtKind::while_loop:
      case ir::StmtKind::switch_on:
        if (stmt.value != ExprId::none) enter_condition(stmt.value);
        follow(stmt.body);
        if (stmt.otherwise != StmtId::none) follow(stmt.otherwise);
        branch_ = outer;
        return;
      default:
        ir::for_each_child(stmt, [this](StmtId child) { follow(child); });
        if (stmt.value != ExprId::none) evaluate(stmt.value);
    }
  }

  Value enter_condition(ExprId condition) {
    const Value value = evaluate(condition);
    if (value != Value::uniform) branch_ = {module_[condition].location};
    return value;
  }

  // Also notes what the expression assigns, and reports its look-ups.
  Value evaluate(ExprId id) {
    const Expr& expr = module_[id];
    if (expr.is_constant) return Value::uniform;
    if (expr.op == Op::variable) return value_of(expr.variable());
    if (expr.op == Op::select) return evaluate_choice(expr);
    if (expr.op == Op::call) return evaluate_call(expr);
    if (ir::is_assignment(expr.op)) return evaluate_assignment(expr);

    Value value = Value::uniform;
    for (const ExprId operand : expr.operands()) value = std::max(value, evaluate(operand));
    if (expr.op == Op::builtin && is_texture_function(expr.builtin())) {
      if (value == Value::scaled_in_branch) check_look_up(expr);
      return value == Value::uniform ? value : Value::sampled;
    }
    const bool keeps_scale = ir::is_access(expr.op) || expr.op == Op::construct ||
                             expr.op == Op::add || expr.op == Op::subtract;
    return keeps_scale ? value : scaled(value);
  }

  Value scaled(Value value) const {
    return value == Value::varying && is_in_branch() ? Value::scaled_in_branch : value;
  }

  // The fragments that share derivatives are those of one primitive.
  Value value_of(VariableId id) const {
    const ir::Variable& variable = module_[id];
    if (variable.storage != Storage::input) return values_[index_of(id)];
    const bool is_interpolated =
        variable.interpolation != ir::Interpolation::flat && variable.type.base() == Base::floating;
    return is_interpolated ? Value::varying : Value::uniform;
  }

  // What is stored may outlast the branch, so only a variable of the branch's own remembers it.
  static Value stored(Value value) {
    return value == Value::scaled_in_branch ? Value::varying : value;
  }

  Value evaluate_choice(const Expr& choice) {
    const Branch outer = branch_;
    const Value condition = enter_condition(choice.operand(0));
    const Value first = evaluate(choice.operand(1));
    const Value value = std::max(first, evaluate(choice.operand(2)));
    branch_ = outer;
    return std::max(is_in_branch() ? value : stored(value), std::min(condition, Value::varying));
  }

  Value evaluate_call(const Expr& call) {
    const ir::Function& callee = module_[call.function()];
    Value result = Value::uniform;
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      const Value argument = evaluate(call.operand(i));
      raise(callee.parameters[i], stored(argument));
      result = std::max(result, argument);
    }
    return scaled(result);
  }

  Value evaluate_assignment(const Expr& assignment) {
    const Value value = evaluate(assignment.operand(1));
    raise(module_.root_variable(assignment.operand(0)), stored(value));
    return value;
  }

  void raise(VariableId variable, Value value) {
    values_[index_of(variable)] = std::max(values_[index_of(variable)], value);
  }

  bool is_in_branch() const { return branch_.condition != Location::none; }

  // Shadow maps have one level, and a bias is mostly there to say that the level does not matter.
  void check_look_up(const Expr& call) {
    const ir::LookUp look_up = ir::look_up_of(call);
    if (!HazardNotes::has_implicit_derivatives(call.builtin()) || look_up.bias != ExprId::none ||
        sampler_traits(module_[look_up.sampler].type.base()).is_shadow || !is_in_branch() ||
        std::exchange(branch_.is_reported, true)) {
      return;
    }
    context_.report(rules::divergent_look_up, call.location)
        .note(branch_.condition, "this condition differs between fragments")
        .help(context_.is_essl100()
                  ? "look up before the condition, and choose afterwards"
                  : "look up before the condition; or give the level, by `textureLod` or "
                    "`textureGrad`");
  }

  Context& context_;
  const ir::Module& module_;
  std::span<Value> values_;  // by variable
  std::span<Relevance> functions_;
  std::vector<FunctionId> relevant_;  // at first, each after its callees
  Branch branch_;
};

}  // namespace

void warn_of_divergent_look_ups(Context& context) {
  if (!context.hazards.with_conditional_look_up.empty()) Divergence(context).check();
}

}  // namespace esslc::check
