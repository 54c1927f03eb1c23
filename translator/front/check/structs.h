#pragma once

#include <optional>

#include "translator/front/check/qualifiers.h"
#include "translator/front/check/types.h"

namespace esslc::check {

// `block` has the qualifiers of the block that the field is in, and is null in a struct.
ir::Field make_field(Context& context, const Qualifiers* block, const Qualifiers& qualifiers,
                     const TypeSpecifier& specifier, Identifier name);
Type declare_struct(Context& context, Identifier name, std::span<const ir::Field> fields);
Type define_block(Context& context, const Qualifiers& qualifiers, Identifier name,
                  std::span<const ir::Field> fields);
// Without an instance name, the members enter the global scope.
void declare_block_instance(Context& context, const Qualifiers& qualifiers, Identifier instance,
                            const TypeSpecifier& specifier);

// The struct that stands for this array as an element of another.
Type inner_array(Context& context, Type array, Location location);

std::optional<std::uint32_t> find_field(const Context& context, StructId id, NameId name);

}  // namespace esslc::check
