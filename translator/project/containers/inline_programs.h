#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "translator/project/containers/embedding.h"

namespace esslc::project {

// The shaders that one object, call, array or JSX tag is given.
struct ShaderGroup {
  std::vector<std::size_t> shaders;
  std::shared_ptr<const Material> material;
  bool has_key_for_each_stage = false;
};

// Puts each shader in its programs, or on its own, in order. Two are a program if they are all the
// shaders of a group. Of the others, two are if they share a scope and their labels differ only in
// the stage, or if they are the only two that a page or a module declares.
std::vector<InlineProgram> pair_up(std::span<const InlineShader> shaders,
                                   std::span<const std::uint32_t> scopes,
                                   std::span<const ShaderGroup> groups);

}  // namespace esslc::project
