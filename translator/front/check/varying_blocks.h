#pragma once

#include <span>

#include "translator/front/check/context.h"
#include "translator/front/check/qualifiers.h"
#include "translator/front/check/types.h"

// `out Data { vec2 uv; } result;`, from GLSL 1.50 on. Each member becomes a varying of its own:
// see Module::varying_blocks.
namespace esslc::check {

bool is_block_of_varyings(const Context& context, const Qualifiers& block);

// Checks the member, and gives `field` its interpolation.
ir::Field make_varying_member(Context& context, const Qualifiers& block,
                              const Qualifiers& qualifiers, const TypeSpecifier& specifier,
                              ir::Field field);
void check_varying_block(Context& context, const Qualifiers& qualifiers, Identifier name);
void declare_varying_block(Context& context, Identifier instance, const TypeSpecifier& specifier);

// This block declares nothing, so the result is `void`.
Type redeclare_per_vertex(Context& context, std::span<const ir::Field> fields);

}  // namespace esslc::check
