#pragma once

#include <cstddef>

namespace esslc::test {

// How often operator new has been called. Linking this replaces the operator.
std::size_t allocation_count();

}  // namespace esslc::test
