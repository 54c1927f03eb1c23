#pragma once

#include <vector>

#include <esslc/reflection.h>

#include "translator/link/description.h"

namespace esslc::link {

// Gathers the bindings of the reflection's blocks, samplers and draw parameters into one list.
std::vector<Descriptor> descriptors_of(const Reflection& reflection, const Description& description,
                                       const TargetRow& target);

}  // namespace esslc::link
