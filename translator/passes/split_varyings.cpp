#include "translator/passes/split_varyings.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/rules/bridge.h"

namespace esslc::passes {

using namespace ir;
using Located = link::StageLayout::Located;

namespace {

bool is_composite(Type type) { return type.holds_struct() || type.columns() > 1; }

class Splitter {
 public:
  explicit Splitter(Module& module) : module_(module) {}

  void run(std::vector<Located>& varyings) {
    for (const Located& varying : varyings) {
      if (is_composite(module_[varying.variable].type)) {
        split(varying);
      } else {
        varyings_.push_back(varying);
      }
    }
    varyings = std::move(varyings_);
    std::vector<Declaration>& all = module_.declarations;
    all.insert(all.begin(), declarations_.begin(), declarations_.end());
    if (module_.stage == Stage::vertex) {
      run_as_main_returns(module_, copies_);
    } else {
      run_before_main(module_, copies_);
    }
  }

 private:
  void split(const Located& varying) {
    Variable& whole = module_[varying.variable];
    whole.is_used = whole.is_written = whole.is_active = true;
    next_location_ = varying.location;
    add_parts(whole, module_.add_reference(varying.variable),
              std::string(module_.text(whole.name)));
    whole.storage = Storage::global;
  }

  // `access` picks a part of the whole, and is only ever cloned.
  void add_parts(const Variable& whole, ExprId access, const std::string& name) {
    const Type type = module_[access].type;
    if (type.is_scalar() || type.is_vector()) return add_part(whole, access, name);
    const bool is_struct = type.is_struct();
    const std::size_t count =
        is_struct ? module_[type.structure()].fields.size() : type.index_limit();
    for (std::uint32_t i = 0; i < count; ++i) {
      const ExprId inner = is_struct ? make_field(module_, access, i)
                                     : make_index(module_, access, make_int(module_, i));
      add_parts(whole, inner, name + '_' + std::to_string(i));
    }
  }

  // The part has the qualifiers of the whole.
  void add_part(const Variable& whole, ExprId access, const std::string& name) {
    const VariableId id = module_.variables.add(whole);
    Variable& part = module_[id];
    part.name = module_.names().intern(name);
    part.type = module_[access].type;
    part.precision = module_[access].precision;
    declarations_.push_back(Declaration::of(id));
    varyings_.push_back({id, next_location_++});

    const ExprId inside = clone(module_, access);
    const ExprId outside = module_.add_reference(id);
    copies_.push_back(make_statement(module_, module_.stage == Stage::vertex
                                                  ? make_assignment(module_, outside, inside)
                                                  : make_assignment(module_, inside, outside)));
  }

  Module& module_;
  std::uint32_t next_location_ = 0;
  std::vector<Located> varyings_;
  std::vector<Declaration> declarations_;
  std::vector<StmtId> copies_;
};

}  // namespace

void split_varyings(Module& module, link::StageLayout& layout, const TargetRow& target,
                    Diagnostics& diagnostics) {
  if (std::ranges::none_of(layout.varyings, [&](const Located& varying) {
        return is_composite(module[varying.variable].type);
      })) {
    return;
  }
  Splitter(module).run(layout.varyings);

  for_each_call_with(module, Feature::interpolation_function, [&](const Expr& expr) {
    if (module[module.root_variable(expr.operand(0))].storage != Storage::input) {
      diagnostics.abandon(rules::interpolated_part, expr.location, target.language);
    }
  });
}

}  // namespace esslc::passes
