#include "translator/passes/split_interface.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/rules/bridge.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;
using Located = link::StageLayout::Located;

namespace {

class Splitter {
 public:
  Splitter(Module& module, const TargetRow& target)
      : module_(module), splits_all_(target.lacks(Gap::composite_interface)) {}

  void run(link::StageLayout& layout) {
    find_shared_locations(layout.varyings);
    split_all(layout.varyings);
    if (splits_all_) {
      shared_.clear();
      split_all(layout.attributes);
      list_colours(layout.colours);
      are_colours_ = true;
      split_all(layout.colours);
      if (const VariableId size = module_.active_builtin(BuiltinVariable::point_size);
          size != VariableId::none) {
        replace_builtin(module_, size, "gl_PointSize", Storage::global);
      }
      unwrap_mask(BuiltinVariable::sample_mask_in, "esslc_SampleMaskIn");
      unwrap_mask(BuiltinVariable::sample_mask, "esslc_SampleMask");
    }
    std::vector<Declaration>& all = module_.declarations;
    all.insert(all.begin(), declarations_.begin(), declarations_.end());
    run_before_main(module_, copies_in_);
    run_as_main_returns(module_, copies_out_);
  }

 private:
  void find_shared_locations(const std::vector<Located>& varyings) {
    for (const Located& varying : varyings) {
      if (varying.component == 0) continue;
      for (std::uint32_t i = 0; i < module_[varying.variable].type.element_count(); ++i) {
        shared_[varying.location + i] = VariableId::none;
      }
    }
  }

  void list_colours(std::vector<Located>& colours) const {
    colours.clear();
    if (module_.stage != Stage::fragment) return;
    for (const Declaration line : module_.declarations) {
      if (line.kind != Declaration::Kind::variable) continue;
      const Variable& output = module_[line.variable()];
      if (output.storage != Storage::output) continue;
      colours.push_back(
          {line.variable(), static_cast<std::uint32_t>(std::max<int>(output.layout_location, 0))});
    }
  }

  bool must_split(const Located& located) const {
    const Type type = module_[located.variable].type;
    return type.holds_struct() || type.columns() > 1 || (splits_all_ && type.is_array()) ||
           (are_colours_ && type.rows() != 4) || shared_.contains(located.location);
  }

  void split_all(std::vector<Located>& all) {
    if (std::ranges::none_of(all, [&](const Located& each) { return must_split(each); })) return;
    for (const Located& located : all) {
      if (must_split(located)) {
        split(located);
      } else {
        parts_.push_back(located);
      }
    }
    all = std::exchange(parts_, {});
  }

  void split(const Located& located) {
    Variable& whole = module_[located.variable];
    whole.is_used = whole.is_written = whole.is_active = true;
    next_ = located;
    add_parts(whole, module_.add_reference(located.variable),
              std::string(module_.text(whole.name)));
    whole.storage = Storage::global;
  }

  // `access` picks a part of the whole, and is only ever cloned.
  void add_parts(const Variable& whole, ExprId access, const std::string& name) {
    const Type type = module_[access].type;
    if (type.is_scalar() || type.is_vector()) return add_part(whole, clone(module_, access), name);
    const bool is_struct = type.is_struct();
    const std::size_t count =
        is_struct ? module_[type.structure()].fields.size() : type.index_limit();
    for (std::uint32_t i = 0; i < count; ++i) {
      const ExprId inner = is_struct ? make_field(module_, access, i)
                                     : make_index(module_, access, make_int(module_, i));
      add_parts(whole, inner, name + '_' + std::to_string(i));
    }
  }

  void add_part(const Variable& whole, ExprId inside, const std::string& name) {
    const Type type = module_[inside].type;
    const Type four = Type::vector(type.base(), 4);
    ExprId outside = ExprId::none;
    if (const auto shared = shared_.find(next_.location); shared != shared_.end()) {
      if (shared->second == VariableId::none) {
        shared->second = declare_part(whole, "esslc_Packed" + std::to_string(next_.location), four,
                                      Precision::high);
      }
      outside =
          make_slice(module_, module_.add_reference(shared->second), next_.component, type.rows());
    } else if (are_colours_ && type != four) {
      outside = module_.add_reference(declare_part(whole, name + "_rgba", four, whole.precision));
      inside = opaque_colour(inside);
    } else {
      outside = module_.add_reference(declare_part(whole, name, type, module_[inside].precision));
    }
    copy(whole, inside, outside);
    ++next_.location;
  }

  // The part has the qualifiers of the whole.
  VariableId declare_part(const Variable& whole, const std::string& name, Type type,
                          Precision precision) {
    const VariableId id = module_.variables.add(whole);
    Variable& part = module_[id];
    part.name = module_.names().intern(name);
    part.location = Location::none;
    part.type = type;
    part.precision = precision;
    declarations_.push_back(Declaration::of(id));
    parts_.push_back({id, next_.location});
    return id;
  }

  // What is missing comes from (0, 0, 0, 1).
  ExprId opaque_colour(ExprId value) {
    const Type type = module_[value].type;
    std::vector<ExprId> parts{value};
    for (unsigned i = type.rows(); i < 4; ++i) parts.push_back(make_int(module_, i == 3 ? 1 : 0));
    return module_.add(Op::construct, Type::vector(type.base(), 4), Precision::high, {}, parts);
  }

  void copy(const Variable& whole, ExprId inside, ExprId outside) {
    if (whole.storage == Storage::output) {
      copies_out_.push_back(make_statement(module_, make_assignment(module_, outside, inside)));
    } else {
      copies_in_.push_back(make_statement(module_, make_assignment(module_, inside, outside)));
    }
  }

  // ESSL has an array of one int.
  void unwrap_mask(BuiltinVariable which, std::string_view name) {
    const VariableId array = module_.active_builtin(which);
    if (array == VariableId::none) return;
    const VariableId mask = module_.variables.add(module_[array]);
    module_[mask].type = uint_type;
    module_[mask].is_written = module_[array].is_written = true;
    replace_builtin(module_, array, name, Storage::global);
    module_.builtins[index_of(which)] = mask;

    const ExprId inside = make_index(module_, module_.add_reference(array), make_int(module_, 0));
    const ExprId outside = module_.add_reference(mask);
    if (module_[mask].storage == Storage::output) {
      copy(module_[mask], make_conversion(module_, uint_type, inside), outside);
    } else {
      copy(module_[mask], inside, make_conversion(module_, int_type, outside));
    }
  }

  Module& module_;
  bool splits_all_;
  bool are_colours_ = false;
  std::map<std::uint32_t, VariableId> shared_;  // the vector at each location that varyings share
  Located next_;                                // where the next part goes
  std::vector<Located> parts_;
  std::vector<Declaration> declarations_;
  std::vector<StmtId> copies_in_;
  std::vector<StmtId> copies_out_;
};

// Dual-source blending takes exactly two colours.
void require_both_sources(const Module& module, std::span<const Located> colours,
                          const TargetRow& target, Diagnostics& diagnostics) {
  const auto second = std::ranges::find(
      colours, 1, [&](const Located& each) { return module[each.variable].layout_index; });
  if (second == colours.end()) return;
  if (colours.size() == 2 && colours[0].location == 0 && colours[1].location == 0 &&
      module[colours[0].variable].type == module[colours[1].variable].type) {
    return;
  }
  diagnostics.abandon(rules::not_in_target, module[second->variable].location,
                      "dual-source blending with other than one pair of like colours",
                      target.language);
}

}  // namespace

void split_interface(Module& module, link::StageLayout& layout, const TargetRow& target,
                     Diagnostics& diagnostics) {
  Splitter(module, target).run(layout);
  if (target.lacks(Gap::composite_interface)) {
    require_both_sources(module, layout.colours, target, diagnostics);
  }

  for_each_call_with(module, Feature::interpolation_function, [&](const Expr& expr) {
    if (module[module.root_variable(expr.operand(0))].storage != Storage::input) {
      diagnostics.abandon(rules::interpolated_part, expr.location, target.language);
    }
  });
}

}  // namespace esslc::passes
