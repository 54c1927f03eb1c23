#include "translator/passes/native/distances.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/passes/build.h"
#include "translator/passes/missing_builtins.h"
#include "translator/passes/terms.h"
#include "translator/rules/bridge.h"

namespace esslc::passes {

using namespace ir;

namespace {

class DistanceSender {
 public:
  DistanceSender(Module& module, const link::Bindings& bindings, link::StageLayout& layout)
      : module_(module), layout_(layout), is_vertex_(module.stage == Stage::vertex) {
    for (const link::PlacedVarying& varying : bindings.varyings) {
      next_location_ = std::max(next_location_, varying.location + varying.location_count);
    }
  }

  // `distances` is `none` if the vertex shader never writes them.
  void send(VariableId distances, std::uint32_t length, const std::string& name) {
    std::vector<StmtId> copies;
    for (std::uint32_t first = 0; first < length; first += 4) {
      const unsigned rows = std::min(length - first, 4U);
      const VariableId varying = declare_varying(name + std::to_string(first / 4), rows);
      for (unsigned i = 0; i < rows && distances != VariableId::none; ++i) {
        const Term inside = Term(module_, distances)[first + i];
        const Term outside(module_, make_slice(module_, module_.add_reference(varying), i, 1));
        copies.push_back(is_vertex_ ? outside.assign(inside) : inside.assign(outside));
      }
    }
    if (is_vertex_) return run_as_main_returns(module_, copies);
    replace_builtin(module_, distances, name, Storage::global);
    module_[distances].is_written = true;
    run_before_main(module_, copies);
  }

 private:
  VariableId declare_varying(const std::string& name, unsigned rows) {
    const VariableId id =
        make_variable(module_, name, Type::vector(Base::floating, rows), Precision::high,
                      is_vertex_ ? Storage::output : Storage::input);
    declare_first(module_, id);
    layout_.varyings.push_back({id, next_location_++});
    return id;
  }

  Module& module_;
  link::StageLayout& layout_;
  bool is_vertex_;
  std::uint32_t next_location_ = 0;
};

}  // namespace

void pass_distances_as_varyings(Module& module, const link::Bindings& bindings,
                                const TargetRow& target, link::StageLayout& layout,
                                Diagnostics& diagnostics) {
  DistanceSender sender(module, bindings, layout);
  const auto send = [&](BuiltinVariable which, std::uint32_t length, const char* name) {
    const VariableId id = module.active_builtin(which);
    if (length != 0) return sender.send(id, length, name);
    if (module.stage == Stage::vertex || id == VariableId::none) return;
    diagnostics
        .report(rules::distances_need_program, first_use(module, id), target.language,
                module.text(module[id].name))
        .help("translate the two stages together");
  };
  send(BuiltinVariable::clip_distance, bindings.distances_read[0], "esslc_ClipDistance");
  send(BuiltinVariable::cull_distance, bindings.distances_read[1], "esslc_CullDistance");
}

}  // namespace esslc::passes
