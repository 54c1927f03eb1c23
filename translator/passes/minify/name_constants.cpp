#include "translator/passes/minify/name_constants.h"

#include <algorithm>
#include <compare>
#include <tuple>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/precision.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// For `const float ;`, which constants of a type share, and for gzip, which repeats text cheaply.
constexpr int least_saving_of_constant = 12;

class ConstantNamer {
 public:
  ConstantNamer(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  void run() {
    for (const FunctionId id : survey_.functions()) {
      const Function& function = module_[id];
      for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
        for_each_root(module_, stmt, [&](ExprId root) {
          visit_received(root, consumer_in(module_, stmt, function));
        });
      });
    }
    // Ties keep their order, so that the output does not depend on the library's sort.
    std::ranges::stable_sort(uses_, [&](const Use& a, const Use& b) { return compare(a, b) < 0; });
    for (std::span<const Use> rest = uses_; !rest.empty();) {
      std::size_t count = 1;
      while (count < rest.size() && compare(rest[0], rest[count]) == 0) ++count;
      name_if_needed(rest.first(count));
      rest = rest.subspan(count);
    }
  }

 private:
  struct Use {
    Expr* constant;
    Precision precision;  // that a name must have here
    bool needs_name;
  };

  std::strong_ordering compare(const Use& a, const Use& b) const {
    const auto key = [](const Use& use) {
      return std::tuple(use.constant->values->bits, use.constant->type.bits(), use.precision);
    };
    if (const auto order = key(a) <=> key(b); order != 0) return order;
    const std::span<const Scalar> values = module_.values_of(*a.constant);
    const auto [left, right] = std::ranges::mismatch(values, module_.values_of(*b.constant), {},
                                                     &Scalar::bits, &Scalar::bits);
    return left == values.end() ? std::strong_ordering::equal : left->bits <=> right->bits;
  }

  // For a value that is only stored or passed on.
  void visit_received(ExprId id, const Consumer& consumer) {
    const std::size_t start = waiting_.size();
    visit(id);
    if (waiting_.size() == start) return;
    const Precision given = precision_given_by(module_, consumer);
    // Without an operation, a literal reaches the receiver as it is.
    settle(start, given, given != Precision::none && has_operation(module_[id]));
  }

  bool has_operation(const Expr& expr) const {
    if (expr.op == Op::constant) return false;
    if (expr.op != Op::select && expr.op != Op::construct) return true;
    return std::ranges::any_of(expr.operands().subspan(expr.op == Op::select ? 1 : 0),
                               [&](ExprId id) { return has_operation(module_[id]); });
  }

  // Returns the precision that the node has apart from constants. Those of a node that has none
  // are left waiting for the operation that gives it one.
  Precision visit(ExprId id) {
    Expr& expr = module_[id];
    if (expr.op == Op::variable) return expr.precision;
    if (expr.op == Op::constant) {
      if (is_plain_value(module_, expr.type)) waiting_.push_back(&expr);
      return Precision::none;
    }
    const std::size_t start = waiting_.size();
    Precision highest = Precision::none;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (const Consumer consumer{&expr, i}; only_receives(consumer)) {
        visit_received(expr.operand(i), consumer);
      } else if (expr.op == Op::sequence && i == 0) {
        visit_received(expr.operand(i), {});
      } else {
        highest = std::max(highest, visit(expr.operand(i)));
      }
    }
    const bool has_own = expr.op == Op::call || expr.op == Op::assign || expr.op == Op::field;
    if (highest == Precision::none && expr.type.takes_precision() && !has_own) return highest;
    // Where nothing gives a precision the default holds, which the writer makes the highest in use.
    settle(start, highest, highest != Precision::none);
    return expr.precision;
  }

  void settle(std::size_t start, Precision of_operation, bool may_lift) {
    for (Expr* constant : std::span(waiting_).subspan(start)) {
      const Precision own = constant->precision;
      constant->precision = Precision::none;
      const bool lifts = may_lift && own > of_operation;
      const Precision precision = lifts || of_operation == Precision::none ? own : of_operation;
      if (!constant->type.takes_precision()) {
        if (constant->type != bool_type) uses_.push_back({constant, Precision::none, false});
      } else if (lifts ||
                 (precision >= own && precision != Precision::none && !is_short(*constant))) {
        uses_.push_back({constant, precision, lifts});
      }
    }
    waiting_.resize(start);
  }

  // Spares the sort the commonest numbers.
  static bool is_short(const Expr& constant) {
    if (!constant.type.is_scalar()) return false;
    if (constant.type != float_type) return constant.values->as_uint() < 100;
    const float twice = 2 * constant.values->as_float();
    return twice >= 0 && twice < 20 && twice == static_cast<float>(static_cast<int>(twice));
  }

  void name_if_needed(std::span<const Use> uses) {
    const Expr& constant = *uses[0].constant;
    if (std::ranges::none_of(uses, &Use::needs_name)) {
      if (uses.size() == 1) return;
      const std::int64_t size = printed_size(module_, constant);
      if (std::ssize(uses) * (size - 1) - (size + 3) < least_saving_of_constant) return;
    }
    const VariableId id =
        make_variable(module_, "esslc_Constant", constant.type, uses[0].precision, Storage::global);
    module_[id].is_const = true;
    module_[id].values = constant.values;
    module_.declarations.push_back(Declaration::of(id));
    for (const Use& use : uses) *use.constant = module_[module_.add_reference(id)];
  }

  Module& module_;
  Survey& survey_;
  std::vector<Expr*> waiting_;
  std::vector<Use> uses_;
};

}  // namespace

void name_constants(Module& module, Survey& survey) { ConstantNamer(module, survey).run(); }

}  // namespace esslc::passes::minifier
