#pragma once

#include <memory>
#include <span>
#include <string>

#include "translator/project/output/json.h"
#include "translator/project/output/product.h"

namespace esslc::project {

// What `esslc reflect` prints.
std::unique_ptr<Product> make_reflection_json(const Order& order, Ledger& ledger,
                                              FileSystem& system, const Sink& print);

// The macros that a variant defines, by name.
Json defines_json(const Variants& variants, std::size_t variant);

// The keys that describe one program, or one stage on its own.
void add_reflection(Json& json, const Reflection& reflection);

// Tells which file holds each variant.
std::string variant_index(const Variants& variants, std::span<const std::string> file_names);

}  // namespace esslc::project
