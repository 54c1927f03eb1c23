#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "builtins/language/types.h"

namespace esslc::link {

// Packs varyings, none of them a struct, into `rows` vectors of four components, by the algorithm
// in appendix A.7 of the ESSL 1.00 specification. Gives the index of the first that finds no room.
// The first `fields` of them come from structs, and are packed first and as they stand.
std::optional<std::size_t> first_unpacked(std::span<const Type> varyings, int rows,
                                          std::size_t fields = 0);

}  // namespace esslc::link
