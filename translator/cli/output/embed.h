#pragma once

#include <memory>

#include "translator/cli/output/product.h"

namespace esslc::cli {

// --embed: one header for C99 and C++, with every output and its reflection as constants.
std::unique_ptr<Product> make_header(const Request& request, Ledger& ledger);

}  // namespace esslc::cli
