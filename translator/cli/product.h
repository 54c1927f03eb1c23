#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "translator/cli/request.h"
#include "translator/cli/verdict.h"

namespace esslc::cli {

// Something that a run makes of its verdicts: files in a folder, a header, reflection.
class Product {
 public:
  virtual ~Product() = default;

  virtual void take(const Verdict& verdict) = 0;
  virtual void finish() {}
  // In place of `finish`, when the run cannot go on.
  virtual void abandon() {}
};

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

std::vector<std::unique_ptr<Product>> make_products(const Request& request, Ledger& ledger);

// Whether the job's shader at `index` is to be written.
bool gets_output(const Verdict& verdict, std::size_t index);

}  // namespace esslc::cli
