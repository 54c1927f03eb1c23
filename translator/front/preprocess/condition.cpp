#include "translator/front/preprocess/condition.h"

#include "translator/front/preprocess/numbers.h"
#include "translator/front/preprocess/precedence.h"

namespace esslc::pp {
namespace {

using enum TokenKind;

// Values are 32-bit integers that wrap. They are held wider, so that no step can overflow.
using Value = std::int64_t;

Value wrapped(Value value) { return static_cast<std::int32_t>(value); }

class Evaluator {
 public:
  Evaluator(const Context& context, MacroTable& macros, const Token*& next)
      : context_(context), macros_(macros), next_(next) {}

  std::optional<std::int32_t> run() {
    const Value value = binary(1);
    return has_failed_ ? std::nullopt : std::optional(static_cast<std::int32_t>(value));
  }

 private:
  // binary: unary (operator unary)*, with the language's operators but `^^`
  Value binary(int least_precedence) {
    Value left = unary();
    while (!has_failed_ && next_->kind != caret_caret &&
           precedence_of(*next_) >= least_precedence) {
      const Token& op = *next_++;
      const bool was_evaluated = is_evaluated_;
      if (op.kind == (left != 0 ? bar_bar : and_and)) is_evaluated_ = false;
      descend();
      const Value right = binary(precedence_of(op) + 1);
      --depth_;
      is_evaluated_ = was_evaluated;
      left = has_failed_ ? 0 : wrapped(apply(op, left, right));
    }
    return left;
  }

  // unary: (+ | - | ~ | !) unary | ( binary ) | integer
  Value unary() {
    const TokenKind kind = next_->kind;
    if (kind != plus && kind != minus && kind != tilde && kind != bang && kind != left_paren) {
      return operand();
    }
    descend();
    ++next_;
    const Value value = kind == left_paren ? binary(1) : unary();
    --depth_;
    if (kind == minus) return wrapped(-value);
    if (kind == tilde) return ~value;
    if (kind == bang) return value == 0 ? 1 : 0;
    if (kind == plus || has_failed_) return value;
    if (next_->kind != right_paren) return fail_expecting("`)`");
    ++next_;
    return value;
  }

  Value operand() {
    const Token& token = *next_;
    if (token.kind == name) return undefined_name();
    if (token.kind == number) {
      const Number read = read_number(context_.spelling(token));
      if (read.kind != int_literal && read.kind != uint_literal) {
        return fail_expecting("an integer");
      }
      if (read.overflows) return fail(rules::integer_too_large, token, context_.spelling(token));
    } else if (token.kind != int_literal && token.kind != uint_literal) {
      return fail_expecting("an integer");
    }
    ++next_;
    return wrapped(token.value);
  }

  Value undefined_name() {
    const Token& token = *next_++;
    if (!is_evaluated_) return 0;
    if (const std::optional<int> value = macros_.foreign_value(token.name())) return *value;
    const std::string_view text = context_.spelling(token);
    // `#if GL_FRAGMENT_PRECISION_HIGH` means a test, though a strict driver without it would balk.
    if (!context_.shader.is_es || context_.device.assumes(text).has_value()) return 0;
    has_failed_ = true;
    const auto report = context_.report(rules::undefined_in_condition, token, text);
    if (text == "true" || text == "false") {
      report.help("the preprocessor knows only integers; write 1 or 0");
    } else if (text == "defined") {
      report.help("browsers do not take `defined` from a macro; write it in the #if itself");
    } else if (context_.names[token.name()].macro > MacroId::none && !text.starts_with("GL_")) {
      report.help("the macro was not expanded here: it takes arguments, or it names itself");
    } else if (const auto closest = closest_spelling(text, macros_.defined_names())) {
      report.help(fmt::format("did you mean `{}`?", *closest));
    } else {
      report.help(fmt::format("ESSL does not take it for 0; test `defined({})` first", text));
    }
    return 0;
  }

  Value apply(const Token& op, Value left, Value right) {
    switch (op.kind) {
      case bar_bar: return left != 0 || right != 0;
      case and_and: return left != 0 && right != 0;
      case bar: return left | right;
      case caret: return left ^ right;
      case ampersand: return left & right;
      case equal_equal: return left == right;
      case bang_equal: return left != right;
      case less: return left < right;
      case greater: return left > right;
      case less_equal: return left <= right;
      case greater_equal: return left >= right;
      case plus: return left + right;
      case minus: return left - right;
      case star: return left * right;
      case slash:
      case percent: return divide(op, left, right);
      default: return shift(op, left, right);
    }
  }

  Value divide(const Token& op, Value left, Value right) {
    if (right == 0) return is_evaluated_ ? fail(rules::condition_divides_by_zero, op) : 0;
    return op.kind == slash ? std::min<Value>(left / right, INT32_MAX) : left % right;
  }

  Value shift(const Token& op, Value left, Value right) {
    if (right < 0 || right > 31) {
      return is_evaluated_ ? fail(rules::condition_shift_range, op, right) : 0;
    }
    const auto bits = static_cast<std::uint32_t>(left);
    if (op.kind == shift_left) return bits << right;
    // Browsers shift zeros in, even for a negative number.
    return context_.shader.is_for_browsers() ? bits >> right : left >> right;
  }

  void descend() {
    if (++depth_ > max_condition_depth) {
      context_.diagnostics->abandon(rules::condition_too_deep, next_->location,
                                    max_condition_depth);
    }
  }

  template <class... Args>
  Value fail(const Rule& rule, const Token& token, const Args&... args) {
    context_.report(rule, token, args...);
    has_failed_ = true;
    return 0;
  }

  Value fail_expecting(std::string_view wanted) {
    if (next_->kind != invalid) context_.report_expected(wanted, *next_);
    has_failed_ = true;
    return 0;
  }

  const Context& context_;
  MacroTable& macros_;
  const Token*& next_;
  std::size_t depth_ = 0;
  bool is_evaluated_ = true;  // false after a || or && whose left side decides
  bool has_failed_ = false;
};

}  // namespace

std::optional<std::int32_t> evaluate(const Context& context, MacroTable& macros,
                                     const Token*& next) {
  return Evaluator(context, macros, next).run();
}

}  // namespace esslc::pp
