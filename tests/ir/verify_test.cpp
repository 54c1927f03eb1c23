#include "translator/ir/verify.h"

#include <type_traits>
#include <utility>

#include "tests/ir/parsed.h"

namespace esslc::test {
namespace {

using ir::Op;

// Nothing can be changed through a const module.
template <class Reference>
constexpr bool is_read_only = std::is_const_v<std::remove_reference_t<Reference>>;
using Constant = const ir::Module&;
static_assert(is_read_only<decltype(std::declval<Constant>()[ir::VariableId{}])>);
static_assert(is_read_only<decltype(std::declval<Constant>().exprs[ir::ExprId{}])>);
static_assert(is_read_only<decltype(std::declval<Constant>()[ir::ExprId{}].operands()[0])>);
static_assert(is_read_only<decltype(std::declval<Constant>()[ir::StmtId{}].statements[0])>);
static_assert(is_read_only<decltype(std::declval<Constant>()[ir::FunctionId{}].parameters[0])>);
static_assert(is_read_only<decltype(std::declval<Constant>()[StructId{}].fields[0])>);

struct Broken : Parsed {
  Broken()
      : Parsed(R"(
          struct Light { vec4 colour; int kind; };
          uniform Light lights[2];
          uniform int chosen;
          vec4 colour;
          float total;
          float add(float x) { return total += x; }
          void main() {
            float sum = add(1.0) - 2.0;
            colour = lights[1].colour * sum;
            total = colour[chosen];
          })") {}

  std::string fault() {
    try {
      ir::verify_parsed(module());
      return "";
    } catch (const std::logic_error& error) {
      return std::string(error.what()).substr(std::string_view("the parser left ").size());
    }
  }
};

TEST_CASE("the tests run with the verifier on") { CHECK(ir::is_verifying()); }

TEST_CASE_FIXTURE(Broken, "a sound module passes") { CHECK(fault() == ""); }

TEST_CASE_FIXTURE(Broken, "a fault names the pass") {
  node(Op::subtract).type = error_type;
  variable("sum").type = error_type;
  CHECK_THROWS_WITH_AS(ir::verify(module(), "a pass"), "a pass left a node without a type",
                       std::logic_error);
}

TEST_CASE_FIXTURE(Broken, "the invariants of nodes") {
  SUBCASE("one parent") {
    node(Op::multiply).operand(1) = node(Op::subtract).operand(1);
    CHECK(fault() == "a node with two parents");
  }
  SUBCASE("side effects") {
    node(Op::subtract).has_side_effects = false;
    CHECK(fault() == "a node that hides its operand's side effects");
  }
  SUBCASE("indices") {
    node(Op::index).operand(1) = module().add_scalar(int_type, {2});
    CHECK(fault() == "a constant index out of range");
  }
  SUBCASE("fields") {
    node(Op::field).detail = 1;
    CHECK(fault() == "a field of the wrong type");
  }
  SUBCASE("arguments") {
    node(Op::call).operand(0) = module().add_scalar(int_type, {});
    CHECK(fault() == "an argument of the wrong type");
  }
  SUBCASE("scopes") {
    node(Op::subtract).operand(1) = module().add_reference(variable_id("x"));
    CHECK(fault() == "a use of a variable that is not in scope");
  }
}

TEST_CASE_FIXTURE(Broken, "a note must not understate") {
  SUBCASE("activity") {
    variable("chosen").is_active = false;
    CHECK(fault() == "a use of an inactive global");
  }
  SUBCASE("reachability") {
    function("add").is_reachable = false;
    CHECK(fault() == "a call of an unreachable function");
  }
  SUBCASE("writes") {
    variable("total").is_written = false;
    CHECK(fault() == "a write to a variable that is not noted as written");
  }
  SUBCASE("side effects") {
    function("add").has_side_effects = false;
    CHECK(fault() == "a function whose side effects are not noted");
  }
  SUBCASE("features") {
    function("main").features = {};
    CHECK(fault() == "a feature that is not noted");
  }
  SUBCASE("callees") {
    function("main").callees = {};
    CHECK(fault() == "a callee that is not noted");
  }
  SUBCASE("globals") {
    function("add").globals = {};
    CHECK(fault() == "a global that is not noted");
  }
}

TEST_CASE_FIXTURE(Broken, "a note may overstate") {
  variable("sum").is_written = true;
  function("add").features.insert(ir::Feature::switch_statement);
  CHECK(fault() == "");
}

}  // namespace
}  // namespace esslc::test
