#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

// The warnings in one of glslang's logs, up to its first error, and that error. Those that follow
// are mostly its echoes, and are read only on request.
std::vector<GlslangMessage> read_log(std::string_view log, std::optional<std::size_t> stage,
                                     bool reads_past_errors);

}  // namespace esslc::foreign
