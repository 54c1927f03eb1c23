#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "translator/cli/product.h"
#include "translator/cli/report.h"

// All that the command writes as JSON.
namespace esslc::cli {

std::unique_ptr<Report> make_json_report(std::FILE* stream);
std::unique_ptr<Report> make_sarif_report(std::FILE* stream);
std::unique_ptr<Product> make_reflection_json(const Request& request, Ledger& ledger);

// Tells which file holds each variant.
std::string variant_index(const Variants& variants, std::span<const std::string> file_names);

// In quotes, on one line, in ASCII.
std::string json_string(std::string_view text);

}  // namespace esslc::cli
