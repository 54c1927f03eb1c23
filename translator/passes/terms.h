#pragma once

// Arithmetic that a pass can write as a shader would: `floor(place * extent) + 0.5F`.

#include <concepts>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::passes {

template <class T>
concept Literal = std::same_as<T, float> || std::same_as<T, int>;

// An expression of scalars and vectors, computed in highp. A term that is a variable or a constant
// may be used any number of times. Any other may be used once, since a node has one parent, unless
// it is made `repeatable`.
class Term {
 public:
  Term(ir::Module& module, ir::ExprId id) : module_(&module), id_(id) {}
  Term(ir::Module& module, ir::VariableId id) : Term(module, module.add_reference(id)) {}

  // The node, for a parent to take.
  ir::ExprId take() const;
  Type type() const { return (*module_)[id_].type; }

  // The same, but each use is a copy of the whole expression.
  Term repeatable() const {
    Term term = *this;
    term.is_repeatable_ = true;
    return term;
  }

  Term component(unsigned index) const;
  // A column of a matrix, or an element of an array.
  Term operator[](unsigned index) const;
  Term first(unsigned rows) const;
  // A constructor with this one argument.
  Term as(Type type) const;
  Term as(Base base) const { return as(type().with_base(base)); }

  // A constructor with these arguments.
  static Term construct(Type type, std::span<const Term> parts);

  // A new node, with this term and then `others` as its operands.
  Term apply(ir::Op op, Type result, std::initializer_list<Term> others = {},
             std::uint32_t detail = 0) const;
  // The result has this term's type unless another is given.
  template <class... Others>
  Term call(Builtin builtin, const Others&... others) const {
    return call(type(), builtin, others...);
  }
  template <class... Others>
  Term call(Type result, Builtin builtin, const Others&... others) const {
    return apply(ir::Op::builtin, result, {term_of(others)...}, index_of(builtin));
  }

  // Component by component. Either operand may be a scalar.
  Term operator-() const { return apply(ir::Op::negate, type()); }
  Term operator+(const auto& right) const { return combine(ir::Op::add, term_of(right)); }
  Term operator-(const auto& right) const { return combine(ir::Op::subtract, term_of(right)); }
  Term operator*(const auto& right) const { return combine(ir::Op::multiply, term_of(right)); }
  Term operator/(const auto& right) const { return combine(ir::Op::divide, term_of(right)); }

  // A constant of this term's shape, with `value` in every component.
  template <Literal T>
  Term filled_with(T value) const {
    return constant(type().with_base(base_of(value)), ir::Scalar::of(value));
  }
  Term term_of(const Term& term) const { return term; }
  template <Literal T>
  Term term_of(T value) const {
    return constant(Type::scalar(base_of(value)), ir::Scalar::of(value));
  }

  // The statement `*this = value;`.
  ir::StmtId assign(const Term& value) const;

 private:
  static constexpr Base base_of(float) { return Base::floating; }
  static constexpr Base base_of(int) { return Base::integer; }
  Term constant(Type type, ir::Scalar value) const;
  Term combine(ir::Op op, const Term& right) const {
    return apply(op, type().is_scalar() ? right.type() : type(), {right});
  }

  ir::Module* module_;
  ir::ExprId id_;
  bool is_repeatable_ = false;
};

// Builds a function that computes a value from its parameters, and changes no global.
class HelperFunction {
 public:
  explicit HelperFunction(ir::Module& module) : module_(module) {}

  Term parameter(std::string_view name, Type type);
  Term out_parameter(std::string_view name, Type type);
  // Declares a local that keeps its first value.
  Term let(std::string_view name, const Term& value);
  // Declares a local that has no value yet.
  Term variable(std::string_view name, Type type);
  void add(ir::StmtId statement) { statements_.push_back(statement); }
  // Adds a loop from 0 to just below `count`. `body` is given its index, and gives its statement.
  void repeat(std::uint32_t count, const std::function<ir::StmtId(const Term&)>& body);
  // Declares the function before all others.
  ir::FunctionId finish(std::string_view name, const Term& result);

 private:
  ir::VariableId make_unchanging(std::string_view name, Type type, ir::Storage storage);

  ir::Module& module_;
  std::vector<ir::VariableId> parameters_;
  std::vector<ir::StmtId> statements_;
};

}  // namespace esslc::passes
