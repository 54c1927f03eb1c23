#pragma once

#include <vector>

#include "translator/bridge/glslang/module.h"

namespace esslc::foreign {

// Where the options start the bindings or the slots that a shader does not give.
inline std::uint32_t first_binding(const BindingOptions& choices, const Resource& resource) {
  return resource.kind == Resource::Kind::opaque ? choices.first_sampler_binding.value_or(0)
                                                 : choices.first_uniform_binding;
}

// Gives each resource an HLSL register or an MSL index. It is the binding that the shader gives,
// unless that is taken or the API has no such slot, which a finding then says. All but push
// constants must have bindings.
void assign_slots(std::vector<Member> members, const Options& options,
                  std::vector<Finding>& findings);

}  // namespace esslc::foreign
