#include "translator/passes/minify/drop_parameters.h"

#include <algorithm>
#include <vector>

#include "translator/passes/build.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

template <class T>
std::span<T> without(std::span<T> items, std::size_t index) {
  std::ranges::move(items.subspan(index + 1), items.begin() + static_cast<std::ptrdiff_t>(index));
  return items.first(items.size() - 1);
}

bool is_same_everywhere(const Module& module, const Expr& value) {
  if (value.is_constant) return is_plain_value(module, value.type);
  const Expr* root = &value;
  while (is_access(root->op)) root = &module[root->operand(0)];
  return is_path(module, value) && module[root->variable()].is_global() &&
         !is_mutable(module[root->variable()]);
}

class ParameterDropper {
 public:
  ParameterDropper(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  void run(FunctionId id) {
    Function& function = module_[id];
    FunctionFacts& facts = survey_[id];
    declarations_.clear();
    replaces_any_ = false;
    for (auto i = static_cast<std::uint32_t>(function.parameters.size()); i-- > 0;) {
      if (!do_without(function.parameters[i], facts.calls, i)) continue;
      function.parameters = without(std::span(function.parameters), i);
      for (Expr* call : facts.calls) {
        call->operand_count = static_cast<std::uint32_t>(without(call->operands(), i).size());
      }
      facts.progress = Progress::rewritten;
      has_dropped_[id] = true;
    }
    prepend(module_, function.body, declarations_);
    if (replaces_any_) replace_variables(module_, function.body, replacements_);
    // What gave the arguments may have no other use.
    if (std::ranges::any_of(facts.callees, [&](FunctionId each) { return has_dropped_[each]; })) {
      facts.progress = Progress::rewritten;
    }
  }

 private:
  bool do_without(VariableId id, std::span<Expr* const> calls, std::uint32_t position) {
    const Variable& parameter = module_[id];
    if (parameter.storage != Storage::parameter_in) return false;
    const auto all_arguments = [&](const auto& predicate) {
      return std::ranges::all_of(
          calls, [&](const Expr* call) { return predicate(module_[call->operand(position)]); });
    };
    if (survey_[id].mentions == 0) {
      return all_arguments([](const Expr& each) { return !each.has_side_effects; });
    }
    const ExprId first = calls[0]->operand(position);
    if (!is_same_everywhere(module_, module_[first]) || !all_arguments([&](const Expr& each) {
          return same_value(module_, each, module_[first]);
        })) {
      return false;
    }
    // The value moves, so a local constant's name must not go with it.
    if (module_[first].is_constant) make_constant(module_[first], module_[first].values);
    if (is_plain_value(module_, parameter.type)) {
      declarations_.push_back(declare_as_local(module_, id, first));
      return true;
    }
    if (survey_[id].is_written || module_[first].precision != parameter.precision) return false;
    replacements_[id] = first;
    return replaces_any_ = true;
  }

  Module& module_;
  Survey& survey_;
  std::vector<StmtId> declarations_;
  Replacements replacements_;
  bool replaces_any_ = false;
  Table<FunctionId, bool> has_dropped_;
};

}  // namespace

void drop_parameters(Module& module, Survey& survey) {
  ParameterDropper dropper(module, survey);
  for (const FunctionId id : survey.functions()) dropper.run(id);
}

}  // namespace esslc::passes::minifier
