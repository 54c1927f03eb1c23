#include "tests/property/program_generator.h"

#include <algorithm>
#include <initializer_list>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

namespace esslc::test {
namespace {

constexpr std::string_view program_start = R"(
precision highp float;
precision highp int;
uniform int one;
struct Pair { int n; ivec2 v; };
const int five = 5;
int sum = 1, shared0, shared1 = 4;
ivec3 shared2;
float byte(int value) { value -= value / 251 * 251; return float(value < 0 ? -value : value) / 255.0; }
)";

// In a form, `$` and one of these letters is a value of that type, and `&` and one is an lvalue.
// `$f` is a float of few digits, `$x` an index from 0 to 1, and `$k` a literal.
enum class Kind : char {
  integer = 'i',
  boolean = 'b',
  pair = '2',
  triple = '3',
  record = 'p',
  list = 'l',
  none = 'v'
};

std::string_view type_of(Kind kind) {
  switch (kind) {
    case Kind::boolean: return "bool";
    case Kind::pair: return "ivec2";
    case Kind::triple: return "ivec3";
    case Kind::record: return "Pair";
    case Kind::none: return "void";
    default: return "int";
  }
}

class ProgramGenerator {
 public:
  ProgramGenerator(std::uint32_t seed, int version) : random_(seed), version_(version) {}

  std::string run() {
    text_ = version_ == 100 ? "#define RESULT gl_FragColor\n"
                            : "#version 300 es\nout highp vec4 RESULT;\n";
    text_ += program_start;
    scope_ = {{"shared0", Kind::integer}, {"shared1", Kind::integer}, {"shared2", Kind::triple}};
    for (int i = 0; i < 6; ++i) function();
    result_ = Kind::none;
    may_return_ = false;
    calls_left_ = 7;
    text_ += "void main() {\n";
    for (int i = 0; i < 14; ++i) statement(2);
    fill("RESULT = vec4(byte(sum), byte(sum / 251), byte($i), byte($i));\n}\n", 2);
    return std::move(text_);
  }

 private:
  struct Named {
    std::string name;
    Kind kind;
  };

  struct Signature {
    std::string call;  // a form
    Kind result;
    bool is_called = false;
  };

  // The distributions of <random> differ between libraries, and the engine does not.
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  template <class T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }
  Kind any_kind() {
    return one_of({Kind::integer, Kind::integer, Kind::integer, Kind::integer, Kind::boolean,
                   Kind::pair, Kind::triple, Kind::record});
  }
  static std::string value_form(Kind kind) { return {'$', static_cast<char>(kind)}; }
  static std::string place_form(Kind kind) { return {'&', static_cast<char>(kind)}; }

  void fill(std::string_view form, int depth) {
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (form[i] == '$') {
        value(form[++i], depth);
      } else if (form[i] == '&' && form[i + 1] != '&' && form[i + 1] != ' ') {
        place(static_cast<Kind>(form[++i]));
      } else {
        text_ += form[i];
      }
    }
  }

  // The latest variables are the likeliest, so that many have one use.
  const Named* find(Kind kind) {
    const Named* found = nullptr;
    for (const Named& each : scope_) {
      if (each.kind == kind && (found == nullptr || below(2) == 0)) found = &each;
    }
    return found;
  }

  bool has(Kind kind) const { return std::ranges::count(scope_, kind, &Named::kind) != 0; }

  void place(Kind kind) {
    const unsigned choice = below(12);
    if (kind == Kind::integer && choice == 0) return fill(one_of({"&3.x", "&3[2]", "&3.zy.y"}), 0);
    if (kind == Kind::integer && choice < 3 && has(Kind::record)) return fill("&p.n", 0);
    if (kind == Kind::integer && choice < 5 && has(Kind::list)) return fill("&l[$x]", 0);
    if (kind == Kind::pair && choice < 3 && has(Kind::record)) return fill("&p.v", 0);
    if (kind == Kind::pair && !has(kind)) return fill(one_of({"&3.xy", "&3.zx"}), 0);
    text_ += find(kind)->name;
  }

  bool has_place(Kind kind) const { return kind == Kind::pair || has(kind); }

  bool call(Kind result, int depth) {
    Signature* chosen = nullptr;
    for (Signature& each : functions_) {
      if (each.result == result && (!each.is_called || below(4) == 0)) chosen = &each;
    }
    if (chosen == nullptr || calls_left_ == 0) return false;
    --calls_left_;
    chosen->is_called = true;
    fill(chosen->call, depth);
    return true;
  }

  void value(char letter, int depth) {
    if (letter == 'k') return fill(one_of({"0", "1", "2", "(-1)", "3", "five", "1234567"}), 0);
    if (letter == 'x') {
      text_ += loops_.empty() || below(2) == 0 ? std::to_string(below(2)) : loops_.back();
      return;
    }
    const auto kind = static_cast<Kind>(letter);
    if (letter != 'f' && depth > 0 && below(4) == 0 && call(kind, depth - 1)) return;
    const bool is_leaf = depth == 0 || below(4) == 0;
    if (is_leaf && has_place(kind) && below(4) != 0) return place(kind);
    text_ += '(';
    fill(is_leaf ? leaf_form(letter) : operation_form(letter), std::max(depth - 1, 0));
    text_ += ')';
  }

  std::string_view leaf_form(char letter) {
    switch (letter) {
      case 'f': return one_of({"clamp(float(&i), -4.0, 4.0)", "float(one)", "0.5", "-2.0", "1.0"});
      case 'b': return one_of({"true", "false", "one > 0", "&i < &i", "&i > 2"});
      case '2': return one_of({"ivec2($k)", "ivec2(one, $k)", "ivec2($k, $k)"});
      case '3': return one_of({"ivec3($k)", "ivec3($k, one, $k)"});
      case 'p': return one_of({"Pair($k, ivec2($k))", "Pair(&i, &2)"});
      default: return one_of({"one", "$k"});
    }
  }

  std::string_view operation_form(char letter) {
    switch (letter) {
      case 'f':
        return one_of({"$f + $f", "$f - $f", "-$f", "$f * $f", "$f / 2.0", "$f * -1.0", "0.0 - $f",
                       "max(vec2($f, $f), vec2($f)).y", "(vec2(2.0) * vec2($f, 1.0)).x",
                       "(mat2($f, 1, 2, 3) * vec2($f)).x"});
      case 'b':
        return one_of({"$i < $i", "$i == $i", "$i >= $i", "!$b", "$b && $b", "$b || $b",
                       "$b == false", "$b ? $b : $b", "$2 != $2", "$f < $f"});
      case '2':
        return one_of({"ivec2($i, $i)", "ivec2($3)", "$3.zx", "$2 + $2", "$2 * ivec2($i)", "$p.v",
                       "$2.xy", "ivec2(&3.x, &3.y)", "ivec3($2, $i).xy"});
      case '3': return one_of({"ivec3($2, $i)", "ivec3($i)", "$3 - $3", "$2.yxy", "$b ? $3 : $3"});
      case 'p': return "Pair($i, $2)";
      default:
        if (below(12) == 0) return one_of({"&i++", "--&i", "&i = $i", "&i = $i, $i"});
        return one_of({"$i + $i", "$i + $i", "$i - $i", "$i * $i", "-$i", "$b ? $i : $i", "$2.y",
                       "$3[1]", "$3[$x]", "$p.n", "int($b)", "int($f * 4.0)", "$i / 3"});
    }
  }

  void declaration() {
    const std::string name = "v" + std::to_string(++name_count_);
    const Kind kind = below(10) == 0 ? Kind::list : any_kind();
    text_.append(type_of(kind)).append(" " + name);
    if (kind == Kind::list) {
      text_ += "[2]";
    } else if (below(5) != 0) {
      fill(" = " + value_form(kind), static_cast<int>(below(3)));
    }
    text_ += ";\n";
    scope_.push_back({name, kind});
  }

  void block(int depth, unsigned count) {
    const std::size_t outer_count = scope_.size();
    text_ += "{\n";
    for (; count > 0; --count) statement(depth);
    if (below(3) == 0) jump();
    text_ += "}\n";
    scope_.resize(outer_count);
  }

  void jump() {
    if (!loops_.empty() && below(3) != 0) return fill(one_of({"break;\n", "continue;\n"}), 0);
    if (may_return_) {
      fill(result_ == Kind::none ? "return;\n" : "return " + value_form(result_) + ";\n", 1);
    }
  }

  void loop(int depth) {
    const std::string index = "i" + std::to_string(++name_count_);
    text_ += "for (int " + index + " = 0; " + index + " < 2; " + index + " += 1) ";
    loops_.push_back(index);
    block(depth, 1 + below(4));
    loops_.pop_back();
  }

  void switch_on(int depth) {
    fill("switch ($i & 3) {\n", 1);
    for (const char* label : {"case 0:\n", "case 2:\n", "default:\n"}) {
      text_ += label;
      assignment();
      if (below(2) == 0) block(depth, 2);
      if (below(2) == 0) text_ += "break;\n";
    }
    text_ += "}\n";
  }

  void assignment() {
    const Kind kind = any_kind();
    if (!has_place(kind) || below(3) == 0) {
      return fill(one_of({"&i += $i;\n", "&i *= $i;\n", "&i++;\n", "&2 -= $2;\n"}), 0);
    }
    fill(place_form(kind) + " = " + value_form(kind) + ";\n", 2);
  }

  // One variable, assigned in one branch or in both.
  void conditional_assignment() {
    const std::string name = find(Kind::integer)->name;
    const std::string assign = name + one_of({" = $i;\n", " = $i;\n", " += &i;\n"});
    fill(below(2) == 0 ? "if ($b) " + assign + "else " + assign : assign + "if ($b) " + assign, 1);
  }

  void statement(int depth) {
    switch (below(depth == 0 ? 10 : 15)) {
      case 0:
      case 1:
      case 2: return declaration();
      case 3:
      case 4: return assignment();
      case 5: return conditional_assignment();
      case 6:
        if (call(Kind::none, 1)) return fill(";\n", 0);
        [[fallthrough]];
      case 7:
      case 8:
      case 9: return fill("sum = sum * 31 + $i;\n", 2);
      case 10:
        if (version_ == 300) return switch_on(depth - 1);
        [[fallthrough]];
      case 11: return loop(depth - 1);
      default:
        fill("if ($b) ", 1);
        block(depth - 1, below(3));
        if (below(2) == 0) return;
        text_ += "else ";
        return block(depth - 1, below(3));
    }
  }

  void function() {
    const std::string name = "f" + std::to_string(functions_.size());
    const std::size_t global_count = scope_.size();
    result_ = below(4) == 0 ? Kind::none : any_kind();
    may_return_ = true;
    calls_left_ = 2;
    Signature signature{name + "(", result_};
    text_.append(type_of(result_)).append(" " + name + "(");
    const bool is_short = result_ != Kind::none && below(3) == 0;
    for (unsigned i = 0, count = below(4); i < count; ++i) {
      // Only one is written back, as two might be the same variable.
      const bool is_out = i == 1 && !is_short && below(2) == 0;
      const Kind kind = is_out ? one_of({Kind::integer, Kind::pair}) : any_kind();
      scope_.push_back({"p" + std::to_string(++name_count_), kind});
      const std::string_view comma = i == 0 ? "" : ", ";
      text_.append(comma).append(is_out ? one_of({"out ", "inout "}) : "");
      text_.append(type_of(kind)).append(" " + scope_.back().name);
      const bool is_fixed = kind == Kind::integer && below(4) == 0;
      signature.call.append(comma).append(is_out     ? place_form(kind)
                                          : is_fixed ? one_of({"2", "one"})
                                                     : value_form(kind));
    }
    signature.call += ")";
    text_ += ") {\n";
    for (unsigned count = is_short ? 0 : 1 + below(5); count > 0; --count) statement(2);
    if (result_ != Kind::none) fill("return " + value_form(result_) + ";\n", 2);
    text_ += "}\n";
    scope_.resize(global_count);
    functions_.push_back(signature);
  }

  std::mt19937 random_;
  int version_;
  std::string text_;
  std::vector<Named> scope_;
  std::vector<Signature> functions_;
  std::vector<std::string> loops_;  // their indices
  Kind result_ = Kind::none;
  bool may_return_ = false;
  unsigned calls_left_ = 0;  // in this function, as a driver inlines them all
  unsigned name_count_ = 0;
};

}  // namespace

std::string generate_program(std::uint32_t seed, int version) {
  return ProgramGenerator(seed, version).run();
}

}  // namespace esslc::test
