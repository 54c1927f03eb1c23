#pragma once

#include <cstdint>
#include <string>

#include <esslc/options.h>

#include "translator/ir/module.h"

namespace esslc::passes {

// What a name can clash with depends on what it names.
enum class NameKind : std::uint8_t {
  member,  // of a struct, or of a block that has an instance name
  local,
  global,    // a variable, a block, or a member of a block that has no instance name
  callable,  // a function or a struct
};

// What a user's name is called in the output. Of the module, only its version counts, so stages
// that are translated apart agree.
std::string target_name(const ir::Module& module, NameId name, NameKind kind,
                        const Options& options);

// Gives everything its target's name, and a name of its own to whatever the target would scope
// differently.
//
//   uniform sampler2D texture;   =>   uniform sampler2D esslc_texture;
//   { int x = x + 1; }           =>   { int esslc_1_x = x + 1; }
//
// Runs before any pass that makes names: it takes every `esslc_` name for a user's.
void rename(ir::Module& module, const Options& options);

}  // namespace esslc::passes
