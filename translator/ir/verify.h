#pragma once

#include <string_view>

#include "translator/ir/module.h"

namespace esslc::ir {

// Whether to verify the IR before the first pass and after each one. That is so in a debug build,
// and in any other if the environment variable ESSLC_VERIFY_IR is set, as it is for the tests.
bool is_verifying();

// Holds what `main` reaches against the invariants in nodes.h, and the notes on functions and
// variables against the code. Throws std::logic_error, naming `pass`, at the first fault.
void verify(const Module& module, std::string_view pass);

// Verifies a module that no pass has changed, and its functions' `callees` and `globals` as well.
void verify_parsed(const Module& module);

}  // namespace esslc::ir
