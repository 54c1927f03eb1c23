#pragma once

#include <string_view>

#include "translator/ir/module.h"

namespace esslc::passes {

// Makes a function that fetches, compares and filters the texels of one level, as the state of the
// look-up's sampler says. It serves every look-up with that type of sampler.
ir::FunctionId make_shadow_fetch(ir::Module& module, const ir::Expr& call, std::string_view name);

// Makes the function that stands in for a shadow look-up with a level, a bias or gradients
// (look_ups.h), for a target that compares only at level 0, or at the level that it picks itself.
//
// Where only level 0 counts, as in a texture without mipmaps, the sampler compares. At any other
// level `fetch` does. A cube cannot be fetched, so for one `fetch` is `none`, and the function
// steers the sampler's own choice of level, which only a fragment shader can do.
//
// The call's offset is built in, as a sampler takes only a constant one.
ir::FunctionId make_shadow_look_up(ir::Module& module, const ir::Expr& call, ir::FunctionId fetch,
                                   std::string_view name);

}  // namespace esslc::passes
