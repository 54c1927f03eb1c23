#pragma once

#include <memory>

#include "translator/project/output/product.h"

namespace esslc::project {

// --embed: one header for C99 and C++, with every output, and for each program its descriptor, the
// structs of its blocks, and its reflection as constants.
std::unique_ptr<Product> make_header(const Order& order, Ledger& ledger);

}  // namespace esslc::project
