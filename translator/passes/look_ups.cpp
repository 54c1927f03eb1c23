#include "translator/passes/look_ups.h"

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "translator/base/format.h"
#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/link/bindings.h"
#include "translator/link/shadow_levels.h"
#include "translator/passes/build.h"
#include "translator/passes/integer_look_ups.h"
#include "translator/passes/shadow_look_ups.h"
#include "translator/rules/bridge.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

class LookUpEmulator {
 public:
  LookUpEmulator(Module& module, const link::StageLayout& layout, const TargetRow& target,
                 Diagnostics& diagnostics)
      : module_(module), target_(target), diagnostics_(diagnostics), states_(layout.states) {
    for (const link::StageLayout::Sampler& sampler : layout.samplers) {
      first_states_[sampler.variable] = sampler.first_state;
    }
  }

  void run() {
    for_each_reachable(module_, [&](Function& function) {
      add_state_parameters(function);
      for_each_expr(module_, function.body, [&](Expr& expr) {
        const Features features = features_of(module_, expr);
        if (features.contains(Feature::integer_look_up)) emulate_integer(expr);
        if (features.contains(Feature::shadow_look_up)) emulate_shadow(expr);
        if (expr.op == Op::call) add_state_arguments(expr);
      });
    });
  }

 private:
  bool has_state(Type type) const {
    return states_ != VariableId::none && type.is_sampler() && link::has_state(type, target_);
  }

  void add_state_parameters(Function& function) {
    std::vector<VariableId> parameters;
    for (const VariableId id : function.parameters) {
      parameters.push_back(id);
      if (!has_state(module_[id].type)) continue;
      const VariableId state =
          make_variable(module_, "esslc_State" + std::to_string(parameters.size() - 1),
                        link::SamplerStates::type, Precision::high, Storage::parameter_in);
      parameters.push_back(state_parameters_[id] = state);
    }
    function.parameters = module_.arena.copy(std::span(parameters));
  }

  void add_state_arguments(Expr& call) {
    std::vector<ExprId> arguments;
    for (const ExprId argument : call.operands()) {
      arguments.push_back(argument);
      if (has_state(module_[argument].type)) arguments.push_back(state_of(module_[argument]));
    }
    set_operands(module_, call, arguments);
  }

  ExprId state_of(const Expr& sampler, std::uint32_t element = 0) {
    if (sampler.op == Op::sequence) return state_of(module_[sampler.operand(1)], element);
    if (sampler.op == Op::index) {
      return state_of(module_[sampler.operand(0)], module_[sampler.operand(1)].values->as_uint());
    }
    const VariableId id = sampler.variable();
    if (!module_[id].is_global()) return module_.add_reference(state_parameters_.at(id));
    return make_index(module_, module_.add_reference(states_),
                      make_int(module_, first_states_.at(id) + element));
  }

  void emulate_integer(Expr& call) {
    if (!has_state(module_[call.operand(0)].type)) {
      diagnostics_.abandon(rules::not_in_target, call.location, "a look-up in a cube of integers",
                           target_.language);
    }
    if (!std::exchange(has_warned_of_integers_, true)) {
      diagnostics_.report(rules::integer_texture_clamped, call.location, target_.api);
    }
    replace(call, ExprId::none,
            [&](std::string_view name) { return make_integer_look_up(module_, call, name); });
  }

  void emulate_shadow(Expr& call) {
    const LookUp look_up = look_up_of(call);
    if (!link::chooses_level(module_, call)) {
      if (look_up.bias != ExprId::none) --call.operand_count;
      return;
    }
    const Type sampler = module_[look_up.sampler].type;
    FunctionId& fetch = shadow_fetches_[sampler.base()];
    if (!has_state(sampler)) {
      if (sampler.base() != Base::sampler_cube_shadow || module_.stage != Stage::fragment) {
        diagnostics_.abandon(rules::not_in_target, call.location,
                             fmt::format("a {} shader's look-up in a {} at a chosen level",
                                         name_of(module_.stage), module_.spell(sampler)),
                             target_.language);
      }
    } else if (fetch == FunctionId::none) {
      fetch = make_shadow_fetch(module_, call, "esslc_Fetch_" + module_.spell(sampler));
      diagnostics_.report(rules::shadow_state_needed, call.location, target_.api);
    }
    replace(call, look_up.offset,
            [&](std::string_view name) { return make_shadow_look_up(module_, call, fetch, name); });
  }

  // Calls of one form share a function, unless it has another offset built in.
  template <class Make>
  void replace(Expr& call, ExprId built_in_offset, const Make& make) {
    Form form{index_of(call.builtin()), index_of(module_[call.operand(0)].type.base()),
              module_[call.operand(1)].type.rows(), call.operand_count};
    if (built_in_offset != ExprId::none) {
      const std::span<const Scalar> offset = module_.values_of(module_[built_in_offset]);
      form[4] = offset.front().bits;
      form[5] = offset.back().bits;
    }
    FunctionId& function = functions_[form];
    if (function == FunctionId::none) {
      function = make("esslc_LookUp" + std::to_string(functions_.size()));
    }
    call.op = Op::call;
    call.detail = index_of(function);
  }

  // The function, the sampler, the numbers of coordinates and of arguments, and the offset.
  using Form = std::array<std::uint32_t, 6>;

  Module& module_;
  const TargetRow& target_;
  Diagnostics& diagnostics_;
  VariableId states_;
  bool has_warned_of_integers_ = false;
  std::unordered_map<VariableId, std::uint32_t> first_states_;   // by uniform
  std::unordered_map<VariableId, VariableId> state_parameters_;  // by parameter
  std::map<Base, FunctionId> shadow_fetches_;  // by sampler; `none` if it has no state
  std::map<Form, FunctionId> functions_;
};

}  // namespace

void emulate_look_ups(Module& module, const link::StageLayout& layout, const TargetRow& target,
                      Diagnostics& diagnostics) {
  if (module.features.contains(Feature::integer_look_up) ||
      module.features.contains(Feature::shadow_look_up)) {
    LookUpEmulator(module, layout, target, diagnostics).run();
  }
}

}  // namespace esslc::passes
