#include "tests/property/generator.h"

#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace esslc::test {
namespace {

// Each `@` marks a zero that a browser supplies.
constexpr std::string_view definitions = R"(
precision highp float;
precision highp int;
uniform int one;
struct Box { int n; };
int first = 3, second@;
int bump(int by) { return first = first * 3 + by; }
int give(int value, out int result) { result@; if (value > 0) result = value; return 1 - value; }
int join(int a, int b, int c) { return (a * 7 + b) * 7 + c; }
void note(int a, int b) { second = join(second, a, b); }
float byte(int value) { value -= value / 251 * 251; return float(value < 0 ? -value : value) / 255.0; }
void main() {
  int a = one, b = 2 * one, c@, list[4];
  ivec2 pair = ivec2(one, -one);
  Box box = Box(5);
)";

constexpr std::string_view ending = R"(
  RESULT = vec4(byte(join(a, b, c)), byte(join(first, second, box.n)),
                byte(join(list[0], list[1], pair.x)), byte(join(list[2], list[3], pair.y)));
}
)";

std::string start_of_shader(int version, bool spells_zeros) {
  std::string text = version == 100 ? "#define RESULT gl_FragColor\n"
                                    : "#version 300 es\nout highp vec4 RESULT;\n";
  for (const char character : definitions) {
    if (character != '@') text += character;
    if (character == '@' && spells_zeros) text += " = 0";
  }
  return spells_zeros ? text + "  list[0] = list[1] = list[2] = list[3] = 0;\n" : text;
}

class Generator {
 public:
  explicit Generator(const Recipe& recipe) : recipe_(recipe), random_(recipe.seed) {}

  Generated run() {
    source_ = start_of_shader(recipe_.version, !recipe_.needs_guarantees);
    steps_ = start_of_shader(300, true);
    for (int i = 0; i < 8; ++i) statement(2);
    return {source_.append(ending), steps_.append(ending)};
  }

 private:
  // An expression in both forms. The statements that the second needs are in `steps_` already.
  struct Piece {
    std::string source;
    std::string step;
  };

  // The distributions of <random> differ between libraries, and the engine does not. Compilers
  // differ in the order of a call's arguments, so at most one of those may draw a number.
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  std::string one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }

  void both(const std::string& text) {
    source_ += text;
    steps_ += text;
  }

  std::string save(const std::string& type, const std::string& value) {
    std::string name = "t" + std::to_string(++name_count_);
    steps_ += type + " " + name + " = " + value + ";\n";
    return name;
  }

  // Fills each `#` of `form` with the next operand.
  static Piece fill(std::string_view form, const std::vector<Piece>& operands) {
    Piece piece;
    auto next = operands.begin();
    for (const char character : form) {
      const Piece part = character == '#' ? *next++ : Piece{{character}, {character}};
      piece.source += part.source;
      piece.step += part.step;
    }
    return piece;
  }

  Piece compute(const std::string& type, const std::string& form, const std::vector<Piece>& parts) {
    const Piece piece = fill(form, parts);
    return {"(" + piece.source + ")", save(type, piece.step)};
  }

  Piece index(int depth) {
    std::string text = std::to_string(below(4));
    if (!loops_.empty() && below(2) == 0) {
      text = loops_[below(loops_.size())];
      if (recipe_.needs_guarantees) text += one_of({"", " + 2", " - 1", " * 3"});
    } else if (recipe_.version == 300 && recipe_.needs_guarantees) {
      const Piece offset = integer(depth);
      return {"one + " + offset.source, "clamp(one + " + offset.step + ", 0, 3)"};
    }
    return {text, "clamp(" + text + ", 0, 3)"};
  }

  Piece place(int depth) {
    if (depth > 0 && below(4) == 0) return fill("list[#]", {index(depth - 1)});
    const std::string name = one_of({"a", "b", "c", "first", "second", "pair.y", "box.n"});
    return {name, name};
  }

  Piece leaf(int depth) {
    if (below(4) != 0) return compute("int", "#", {place(depth)});
    const std::string number = "(" + std::to_string(static_cast<int>(below(13)) - 3) + ")";
    return {number, number};
  }

  Piece effect(int depth) {
    switch (below(5)) {
      case 0: {
        const std::string form = one_of({"#++", "#--", "++#", "--#"});
        return compute("int", form, {place(depth)});
      }
      case 1: return compute("int", "bump(#)", {integer(depth)});
      case 2: return compute("int", "give(#, #)", {integer(depth), place(depth)});
      case 3: {
        // Whether a compound assignment reads its target first is left open.
        const bool could = std::exchange(may_have_effects_, false);
        const std::string form = one_of({"# += #", "# -= #", "# *= #"});
        Piece piece = compute("int", form, {place(depth), integer(depth)});
        may_have_effects_ = could;
        return piece;
      }
      default: return compute("int", "# = #", {place(depth), integer(depth)});
    }
  }

  // Only one of the two is evaluated.
  template <class Then, class Otherwise>
  Piece branch(const std::string& type, const std::string& form, int depth, Then then,
               Otherwise otherwise) {
    const Piece test = boolean(depth);
    const std::string result = save(type, type + "(0)");
    steps_ += "if (" + test.step + ") {\n";
    const Piece yes = then();
    steps_ += result + " = " + yes.step + ";\n} else {\n";
    const Piece no = otherwise();
    steps_ += result + " = " + no.step + ";\n}\n";
    return {fill(form, {test, yes, no}).source, result};
  }

  Piece integer(int depth) {
    if (depth-- == 0) return leaf(0);
    const auto operand = [&] { return integer(depth); };
    switch (below(may_have_effects_ ? 12 : 9)) {
      case 0: return leaf(depth);
      case 1: {
        const std::string form = one_of({"-#", "# / 3"});
        return compute("int", form, {operand()});
      }
      case 2: return branch("int", "(# ? # : #)", depth, operand, operand);
      case 3: {
        const std::string form = one_of({"join(#, #, #)", "ivec3(#, #, #).zxy.y", "(#, #) + #"});
        return compute("int", form, {operand(), operand(), operand()});
      }
      case 4:
        if (recipe_.version == 300) {
          const std::string form = one_of({"# & #", "# | #", "# ^ #", "# << (# & 7)", "min(#, #)"});
          return compute("int", form, {operand(), operand()});
        }
        [[fallthrough]];
      case 5:
      case 6:
      case 7:
      case 8: {
        const std::string form = one_of({"# + #", "# - #", "# * #"});
        return compute("int", form, {operand(), operand()});
      }
      default: return effect(depth);
    }
  }

  Piece boolean(int depth) {
    const auto operand = [&] { return boolean(depth - 1); };
    const auto skipped = [](const char* value) { return [value] { return Piece{"", value}; }; };
    switch (depth == 0 ? 4 : below(8)) {
      case 0: return branch("bool", "(# && ##)", depth - 1, operand, skipped("false"));
      case 1: return branch("bool", "(# || ##)", depth - 1, skipped("true"), operand);
      case 2: return compute("bool", "!#", {operand()});
      case 3: return compute("bool", "# ^^ #", {operand(), operand()});
      default: {
        const std::string form = one_of({"# < #", "# >= #", "# == #", "# != #"});
        return compute("bool", form, {integer(depth), integer(depth)});
      }
    }
  }

  void block(int depth) {
    both("{\n");
    for (unsigned count = 1 + below(2); count > 0; --count) statement(depth);
    both("}\n");
  }

  void line(const Piece& piece) {
    source_ += piece.source;
    steps_ += piece.step;
  }

  void counted_loop(int depth) {
    const std::string i = "i" + std::to_string(++name_count_);
    const Piece name{i, i};
    line(fill(one_of({"for (int # = 0; # < 4; #++) ", "for (int # = 3; # >= 1; # -= 2) "}),
              {name, name, name}));
    loops_.push_back(i);
    block(depth);
    loops_.pop_back();
  }

  void open_loop(int depth) {
    const std::string fuel = "fuel" + std::to_string(++name_count_);
    both("int " + fuel + " = 3;\n");
    steps_ += "while (" + fuel + "-- > 0) {\n";
    const Piece test = boolean(1);
    line(
        {"while (" + fuel + "-- > 0 && " + test.source + ") ", "if (!" + test.step + ") break;\n"});
    block(depth);
    steps_ += "}\n";
  }

  void statement(int depth) {
    may_have_effects_ = recipe_.needs_guarantees;
    switch (below(depth == 0 ? 4 : 7)) {
      case 0: return line(fill("note(#, #);\n", {integer(2), integer(2)}));
      case 4:
        line(fill("if (#) ", {boolean(1)}));
        block(depth - 1);
        if (below(2) == 0) return;
        both("else ");
        return block(depth - 1);
      case 5:
        if (recipe_.version == 300) return open_loop(depth - 1);
        [[fallthrough]];
      case 6: return counted_loop(depth - 1);
      default: source_ += effect(3).source + ";\n";
    }
  }

  Recipe recipe_;
  std::mt19937 random_;
  std::string source_;
  std::string steps_;
  std::vector<std::string> loops_;  // their indices are from 0 to 3
  unsigned name_count_ = 0;
  bool may_have_effects_ = false;
};

}  // namespace

Generated generate(const Recipe& recipe) { return Generator(recipe).run(); }

}  // namespace esslc::test
