#pragma once

// Hands rewritten stages to glslang, and finds the way back from its lines to their tokens.

#include <cstddef>
#include <optional>
#include <vector>

#include <esslc/result.h>

#include "translator/bridge/foreign/rewrite.h"
#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

struct Run : GlslangResult {
  std::vector<std::vector<std::size_t>> tokens;  // by stage, then by line

  std::optional<std::size_t> token_of(const GlslangMessage& message) const;
  // Gives each OpLine in a stage's output its token's location, for emit/spirv/debug_info.h.
  void locate_lines(std::size_t stage, const Shader& shader, Result& result) const;
};

// glslang's linker and the validator give no line, but mostly name a global: in quotes, after `%`,
// or at the end. Failing that, `main` stands for the shader.
std::size_t token_named_in(const GlslangMessage& message, const Declarations& declarations);

// Each token is on a line of its own.
Run run_listed(std::vector<Rewrite> stages, GlslangJob job);

// Most programs draw no message, so they are tried as tight text, and listed only after one.
class Runner {
 public:
  explicit Runner(bool needs_lines) : needs_lines_(needs_lines) {}

  Run run(const std::vector<Rewrite>& stages, const GlslangJob& job);
  // The result is good only if it has no messages.
  Run run_hopefully(std::vector<Rewrite> stages, GlslangJob job);

 private:
  bool needs_lines_;
};

}  // namespace esslc::foreign
