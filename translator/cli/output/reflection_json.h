#pragma once

#include <memory>
#include <span>
#include <string>

#include "translator/cli/output/product.h"

namespace esslc::cli {

// What `esslc reflect` prints.
std::unique_ptr<Product> make_reflection_json(const Request& request, Ledger& ledger);

// Tells which file holds each variant.
std::string variant_index(const Variants& variants, std::span<const std::string> file_names);

}  // namespace esslc::cli
