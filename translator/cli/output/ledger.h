#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "translator/cli/options/request.h"

namespace esslc::cli {

// Writes the products' files, and the depfile that ties them to what was read.
class Ledger {
 public:
  explicit Ledger(const Request& request) : request_(request) {}

  void note_input(const std::string& path);
  void write_output(const std::string& path, std::string_view bytes);
  void write_depfile() const;

 private:
  const Request& request_;
  std::set<std::string> inputs_;
  std::vector<std::string> outputs_;
};

}  // namespace esslc::cli
