#pragma once

#include <memory>
#include <vector>

#include "translator/project/order.h"
#include "translator/project/output/ledger.h"
#include "translator/project/work/verdict.h"

namespace esslc::project {

// Something that a run makes of its verdicts: files in a folder, a header, reflection.
class Product {
 public:
  virtual ~Product() = default;

  virtual void take(const Verdict& verdict) = 0;
  // What the last `take` has to say about its verdict's shaders.
  virtual std::vector<Diagnostic> take_warnings() { return {}; }
  virtual void finish() {}
  // In place of `finish`, when the run cannot go on.
  virtual void abandon() {}
};

std::vector<std::unique_ptr<Product>> make_products(const Order& order, Ledger& ledger,
                                                    FileSystem& system, const Sink& print);

// Whether the job's shader at `index` is to be written.
bool gets_output(const Verdict& verdict, std::size_t index);

}  // namespace esslc::project
