#include "translator/passes/clamp_indices.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The values that an int may have.
struct Range {
  std::int64_t low = std::numeric_limits<std::int32_t>::min();
  std::int64_t high = std::numeric_limits<std::int32_t>::max();
};

// Arithmetic that may wrap around can give anything.
Range unless_it_wraps(std::int64_t low, std::int64_t high) {
  constexpr Range any;
  return low < any.low || high > any.high ? any : Range{low, high};
}

// Within the loop's body.
Range range_of_index(const CountedLoop& loop) {
  const std::int64_t start = loop.start.as_int();
  const std::int64_t limit = loop.limit.as_int();
  const std::int64_t step = std::int64_t{loop.step.as_int()} * (loop.steps_down ? -1 : 1);
  Range range;
  if (step > 0 && (loop.comparison == Op::less || loop.comparison == Op::less_equal)) {
    range = {start, std::max(start, loop.comparison == Op::less ? limit - 1 : limit)};
  } else if (step < 0 && (loop.comparison == Op::greater || loop.comparison == Op::greater_equal)) {
    range = {std::min(start, loop.comparison == Op::greater ? limit + 1 : limit), start};
  }
  const bool may_wrap = range.low + step < Range{}.low || range.high + step > Range{}.high;
  return may_wrap ? Range{} : range;
}

class Clamper {
 public:
  Clamper(Module& module, const TargetRow& target) : module_(module), target_(target) {}

  void visit(StmtId id) {
    const Stmt& stmt = module_[id];
    for_each_root(module_, stmt, [&](ExprId root) {
      for_each_expr(module_, root, [&](Expr& expr) {
        if (is_dynamic_index(module_, expr)) guard(expr);
      });
    });

    const std::size_t outer_count = loops_.size();
    if (stmt.kind == StmtKind::for_loop) {
      const std::optional<CountedLoop> loop = as_counted_loop(module_, stmt);
      if (loop && module_[loop->index].type == int_type) {
        loops_.push_back({loop->index, range_of_index(*loop)});
      }
    }
    for_each_child(stmt, [&](StmtId child) { visit(child); });
    loops_.resize(outer_count);
  }

 private:
  struct Loop {
    VariableId index;
    Range range;
  };

  Range range_of(ExprId id) const {
    const Expr& expr = module_[id];
    if (expr.type != int_type) return {};
    if (expr.is_constant) return {expr.values->as_int(), expr.values->as_int()};
    if (expr.op == Op::variable) {
      const auto loop = std::ranges::find(loops_, expr.variable(), &Loop::index);
      return loop == loops_.end() ? Range{} : loop->range;
    }
    if (expr.op == Op::builtin && expr.builtin() == Builtin::clamp) {
      const Range floor = range_of(expr.operand(1));
      const Range ceiling = range_of(expr.operand(2));
      return floor.high <= ceiling.low ? Range{floor.low, ceiling.high} : Range{};
    }
    if (expr.op < Op::add || expr.op > Op::multiply) return {};

    const Range a = range_of(expr.operand(0));
    const Range b = range_of(expr.operand(1));
    if (expr.op == Op::add) return unless_it_wraps(a.low + b.low, a.high + b.high);
    if (expr.op == Op::subtract) return unless_it_wraps(a.low - b.high, a.high - b.low);
    return a.low < 0 || b.low < 0 ? Range{} : unless_it_wraps(a.low * b.low, a.high * b.high);
  }

  void guard(Expr& access) {
    const std::uint32_t last = module_[access.operand(0)].type.index_limit() - 1;
    ExprId& index = access.operand(1);
    const Range range = range_of(index);
    if (range.low >= 0 && range.high <= last) return;

    if (target_.is_es() && module_[index].precision == Precision::low) index = widen(index);
    if (!target_.lacks(Gap::true_integers)) {
      index = make_clamp(index, Scalar::of(last));
      return;
    }
    const ExprId as_float = make_conversion(module_, float_type, index);
    const ExprId clamped = make_clamp(as_float, Scalar::of(static_cast<float>(last)));
    index = make_conversion(module_, int_type, clamped);
  }

  // A lowp float ends at 2, and a lowp int at 255. Adding a mediump zero lifts both.
  ExprId widen(ExprId index) {
    const Type type = module_[index].type;
    const ExprId zero = module_.add_scalar(type, {});
    module_[zero].precision = Precision::medium;
    return module_.add(Op::add, type, Precision::medium, {}, {index, zero});
  }

  ExprId make_clamp(ExprId value, Scalar last) {
    const Expr& expr = module_[value];
    const ExprId low = module_.add_scalar(expr.type, {});
    const ExprId high = module_.add_scalar(expr.type, last);
    return module_.add(Op::builtin, expr.type, expr.precision, expr.location, {value, low, high},
                       index_of(Builtin::clamp));
  }

  Module& module_;
  const TargetRow& target_;
  std::vector<Loop> loops_;
};

}  // namespace

void clamp_indices(Module& module, const TargetRow& target) {
  Clamper clamper(module, target);
  for_each_reachable(module, [&](const Function& function) {
    if (function.features.contains(Feature::dynamic_index)) clamper.visit(function.body);
  });
}

}  // namespace esslc::passes
