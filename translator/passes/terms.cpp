#include "translator/passes/terms.h"

#include <algorithm>
#include <array>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

Precision highest_for(Type type) {
  return type.takes_precision() ? Precision::high : Precision::none;
}

}  // namespace

ExprId Term::take() const {
  return is_repeatable_ || (*module_)[id_].operand_count == 0 ? clone(*module_, id_) : id_;
}

Term Term::component(unsigned index) const {
  return apply(Op::swizzle, type().indexed(), {}, index);
}

Term Term::operator[](unsigned index) const {
  return apply(Op::index, type().indexed(), {term_of(static_cast<int>(index))});
}

Term Term::construct(Type type, std::span<const Term> parts) {
  Module& module = *parts.front().module_;
  std::vector<ExprId> operands(parts.size());
  std::ranges::transform(parts, operands.begin(), &Term::take);
  return {module, module.add(Op::construct, type, highest_for(type), {}, operands)};
}

Term Term::first(unsigned rows) const {
  if (rows == type().rows()) return *this;
  constexpr std::uint32_t xyzw = 0b11'10'01'00;
  return apply(Op::swizzle, Type::vector(type().base(), rows), {}, xyzw & ((1U << 2 * rows) - 1));
}

Term Term::as(Type type) const { return apply(Op::construct, type); }

Term Term::apply(Op op, Type result, std::initializer_list<Term> others,
                 std::uint32_t detail) const {
  std::array<ExprId, 4> operands{take()};
  std::ranges::transform(others, operands.begin() + 1, &Term::take);
  return {*module_, module_->add(op, result, highest_for(result), {},
                                 std::span(operands).first(1 + others.size()), detail)};
}

StmtId Term::assign(const Term& value) const {
  return make_statement(*module_, make_assignment(*module_, take(), value.take()));
}

Term Term::constant(Type type, Scalar value) const {
  const std::span<Scalar> values = module_->arena.allocate<Scalar>(type.rows());
  std::ranges::fill(values, value);
  return {*module_, module_->add_constant(type, Precision::none, {}, values.data())};
}

Term HelperFunction::parameter(std::string_view name, Type type) {
  parameters_.push_back(make_unchanging(name, type, Storage::parameter_in));
  return {module_, parameters_.back()};
}

Term HelperFunction::out_parameter(std::string_view name, Type type) {
  parameters_.push_back(
      make_variable(module_, name, type, highest_for(type), Storage::parameter_out));
  return {module_, parameters_.back()};
}

Term HelperFunction::let(std::string_view name, const Term& value) {
  const VariableId id = make_unchanging(name, value.type(), Storage::local);
  module_[id].initialiser = value.take();
  statements_.push_back(make_declaration(module_, id));
  return {module_, id};
}

Term HelperFunction::variable(std::string_view name, Type type) {
  const VariableId id = make_variable(module_, name, type, highest_for(type));
  statements_.push_back(make_declaration(module_, id));
  return {module_, id};
}

void HelperFunction::repeat(std::uint32_t count, const std::function<StmtId(const Term&)>& body) {
  const VariableId index = make_variable(module_, "i", int_type, Precision::high);
  const StmtId statement = body({module_, index});
  statements_.push_back(make_loop(module_, index, count, module_.add_block({&statement, 1})));
}

FunctionId HelperFunction::finish(std::string_view name, const Term& result) {
  statements_.push_back(make_return(module_, result.take()));
  const FunctionId id =
      module_.functions.add({.name = module_.names().intern(name),
                             .return_type = result.type(),
                             .return_precision = highest_for(result.type()),
                             .is_reachable = true,
                             .body = module_.add_block(statements_),
                             .parameters = module_.arena.copy(std::span(parameters_))});
  note_uses(module_, module_[id]);
  module_.declarations.insert(module_.declarations.begin(), Declaration::of(id));
  return id;
}

VariableId HelperFunction::make_unchanging(std::string_view name, Type type, Storage storage) {
  const VariableId id = make_variable(module_, name, type, highest_for(type), storage);
  module_[id].is_written = false;
  return id;
}

}  // namespace esslc::passes
