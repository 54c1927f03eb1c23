#include "translator/project/output/product.h"

#include "translator/base/format.h"
#include "translator/project/base/paths.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/output/embed.h"
#include "translator/project/output/json.h"
#include "translator/project/output/reflection_json.h"

namespace esslc::project {
namespace {

// --out-dir
class OutFolder final : public Product {
 public:
  OutFolder(const Order& order, Ledger& ledger)
      : order_(order), ledger_(ledger), suffix_(suffix_for(order.target())) {}

  void take(const Verdict& verdict) override {
    for (std::size_t i = 0; i < verdict.job->shaders.size(); ++i) {
      if (!gets_output(verdict, i)) continue;
      const Shader& shader = verdict.job->shaders[i];
      const std::string stem = *order_.to.folder + shader.output_name();
      const Variants& variants = verdict.job->settings->variants;
      const Outputs& outputs = verdict.stages[i].outputs;
      if (variants.has_axes()) {
        write_variants(shader, stem, variants, outputs);
      } else {
        ledger_.write_in_folder(fmt::format("{}.{}", stem, suffix_), outputs.distinct()[0], shader);
      }
      // A stage whose partner has errors is in no program. The record deletes its last reflection.
      if (order_.to.has_reflection && verdict.ok) write_reflection(shader, stem, verdict, outputs);
    }
  }

 private:
  std::string path_of(const std::string& stem, std::size_t number) const {
    return fmt::format("{}.{}.{}", stem, number, suffix_);
  }

  void write_reflection(const Shader& shader, const std::string& stem, const Verdict& verdict,
                        const Outputs& outputs) {
    const Variants& variants = verdict.job->settings->variants;
    std::string text;
    if (variants.has_axes()) {
      text = R"({"version": 1, "variants": [)";
      Items items([&](std::string_view part) { text += part; });
      for (std::size_t variant = 0; variant < variants.count(); ++variant) {
        Json json{{"defines", defines_json(variants, variant)},
                  {"output", file_name(path_of(stem, outputs.index_of(variant)))}};
        add_reflection(json, verdict.reflections[variant]);
        items.add(dump(json));
      }
      text += "]}";
    } else {
      Json json{{"version", 1}};
      add_reflection(json, verdict.reflections[0]);
      text = dump(json);
    }
    ledger_.write_in_folder(fmt::format("{}.{}.reflect.json", stem, suffix_), text + '\n', shader);
  }

  void write_variants(const Shader& shader, const std::string& stem, const Variants& variants,
                      const Outputs& outputs) {
    std::size_t number = 0;
    for (const std::string& output : outputs.distinct()) {
      ledger_.write_in_folder(path_of(stem, number++), output, shader);
    }
    std::vector<std::string> names;
    names.reserve(variants.count());
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      names.emplace_back(file_name(path_of(stem, outputs.index_of(variant))));
    }
    ledger_.write_in_folder(fmt::format("{}.{}.variants.json", stem, suffix_),
                            variant_index(variants, names), shader);
  }

  const Order& order_;
  Ledger& ledger_;
  std::string_view suffix_;
};

// -o, or standard output. Only standard output takes several outputs, and only as text.
class OneStream final : public Product {
 public:
  OneStream(const Order& order, Ledger& ledger, const Sink& print)
      : order_(order), ledger_(ledger), print_(print) {}

  void take(const Verdict& verdict) override {
    const Variants& variants = verdict.job->settings->variants;
    for (std::size_t i = 0; i < verdict.job->shaders.size(); ++i) {
      const Shader& shader = verdict.job->shaders[i];
      if (shader.origin == Origin::partner) continue;
      count(shader, variants.count());
      if (!gets_output(verdict, i)) continue;
      const Outputs& outputs = verdict.stages[i].outputs;
      for (std::size_t variant = 0; variant < variants.count(); ++variant) {
        print_held();
        held_ = outputs.distinct()[outputs.index_of(variant)];
        title_ = trim_end(shader.title() + ' ' + variants.describe(variant));
      }
    }
  }

  void finish() override {
    if (held_ && order_.to.file) return ledger_.write(*order_.to.file, *held_);
    print_held();
  }

 private:
  bool is_binary() const { return row_of(order_.target()).is_binary(); }

  void count(const Shader& shader, std::size_t variants) {
    count_ += variants;
    if (count_ == 1 || (!order_.to.file && !is_binary())) return;
    fail(Problem::usage, shader.path, "there is more than one output, and one file for them",
         "give --out-dir FOLDER");
  }

  void print_held() {
    if (!held_) return;
    if (count_ > 1) print_(fmt::format("// {}\n", json_string(title_)));
    print_(*held_);
    if (count_ > 1 && !held_->ends_with('\n')) print_("\n");
  }

  const Order& order_;
  Ledger& ledger_;
  const Sink& print_;
  std::size_t count_ = 0;
  std::optional<std::string> held_;  // until it is known whether others follow
  std::string title_;
};

}  // namespace

std::vector<std::unique_ptr<Product>> make_products(const Order& order, Ledger& ledger,
                                                    FileSystem& system, const Sink& print) {
  std::vector<std::unique_ptr<Product>> products;
  if (order.command == Command::reflect) {
    products.push_back(make_reflection_json(order, ledger, system, print));
  } else if (order.to.file || order.prints) {
    products.push_back(std::make_unique<OneStream>(order, ledger, print));
  }
  if (order.to.folder) products.push_back(std::make_unique<OutFolder>(order, ledger));
  if (order.to.header) products.push_back(make_header(order, ledger));
  return products;
}

bool gets_output(const Verdict& verdict, std::size_t index) {
  return verdict.job->shaders[index].origin != Origin::partner && verdict.stages[index].has_output;
}

}  // namespace esslc::project
