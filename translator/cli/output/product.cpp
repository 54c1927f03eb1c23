#include "translator/cli/output/product.h"

#include <unistd.h>

#include <unordered_map>

#include <fmt/format.h>

#include "translator/cli/base/files.h"
#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"
#include "translator/cli/options/settings.h"
#include "translator/cli/output/embed.h"
#include "translator/cli/output/json.h"
#include "translator/cli/output/reflection_json.h"

namespace esslc::cli {
namespace {

std::string_view suffix_for(Target target) {
  switch (target) {
    case Target::spirv: return "spv";
    case Target::hlsl: return "hlsl";
    case Target::msl: return "metal";
    default: return "glsl";
  }
}

// --out-dir
class OutFolder final : public Product {
 public:
  OutFolder(const Request& request, Ledger& ledger)
      : request_(request), ledger_(ledger), suffix_(suffix_for(request.output_options.target)) {}

  void take(const Verdict& verdict) override {
    for (std::size_t i = 0; i < verdict.job->shaders.size(); ++i) {
      if (!gets_output(verdict, i)) continue;
      const Shader& shader = verdict.job->shaders[i];
      claim_name(shader);
      const std::string stem = *request_.out_folder + shader.output_name;
      const Variants& variants = verdict.job->settings->variants;
      const Outputs& outputs = verdict.stages[i].outputs;
      if (variants.has_axes()) {
        write_variants(stem, variants, outputs);
      } else {
        ledger_.write_output(fmt::format("{}.{}", stem, suffix_), outputs.distinct()[0]);
      }
    }
  }

 private:
  // The files of one folder differ in name, so only the others need to be remembered.
  void claim_name(const Shader& shader) {
    if (request_.paths.size() == 1 && shader.label.empty() && !contains(shader.output_name, "+")) {
      return;
    }
    const auto [owner, is_new] = owners_.try_emplace(shader.output_name, shader.title());
    if (is_new) return;
    fail(Problem::usage, shader.path,
         fmt::format("its output would replace that of `{}`", owner->second),
         "name a folder that holds both, or give that folder as --base-dir");
  }

  void write_variants(const std::string& stem, const Variants& variants, const Outputs& outputs) {
    const auto path_of = [&](std::size_t n) { return fmt::format("{}.{}.{}", stem, n, suffix_); };
    std::size_t number = 0;
    for (const std::string& output : outputs.distinct()) {
      ledger_.write_output(path_of(number++), output);
    }
    std::vector<std::string> names;
    names.reserve(variants.count());
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      names.emplace_back(file_name(path_of(outputs.index_of(variant))));
    }
    ledger_.write_output(fmt::format("{}.{}.variants.json", stem, suffix_),
                         variant_index(variants, names));
    // An earlier run may have had more.
    while (unlink(path_of(number).c_str()) == 0) ++number;
  }

  const Request& request_;
  Ledger& ledger_;
  std::string_view suffix_;
  std::unordered_map<std::string, std::string> owners_;
};

// -o, or standard output. Only standard output takes several outputs, and only as text.
class OneStream final : public Product {
 public:
  OneStream(const Request& request, Ledger& ledger) : request_(request), ledger_(ledger) {
    if (is_binary() && !request.output_file && is_terminal(stdout)) {
      fail_usage("SPIR-V is not for a terminal", "give -o FILE or --out-dir FOLDER");
    }
  }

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
        held_ = outputs.distinct().empty() ? "" : outputs.distinct()[outputs.index_of(variant)];
        title_ = trim_end(shader.title() + ' ' + variants.describe(variant));
      }
    }
  }

  void finish() override {
    if (held_ && request_.output_file) return ledger_.write_output(*request_.output_file, *held_);
    print_held();
  }

 private:
  bool is_binary() const { return request_.output_options.target == Target::spirv; }

  void count(const Shader& shader, std::size_t variants) {
    count_ += variants;
    if (count_ == 1 || (!request_.output_file && !is_binary())) return;
    fail(Problem::usage, shader.path, "there is more than one output, and one file for them",
         "give --out-dir FOLDER");
  }

  void print_held() {
    if (!held_) return;
    if (count_ > 1) write_to(stdout, fmt::format("// {}\n", json_string(title_)));
    write_to(stdout, *held_);
    if (count_ > 1 && !held_->ends_with('\n')) write_to(stdout, "\n");
  }

  const Request& request_;
  Ledger& ledger_;
  std::size_t count_ = 0;
  std::optional<std::string> held_;  // until it is known whether others follow
  std::string title_;
};

// -o must not name an input, and that is known before anything is read.
void refuse_to_replace_input(const Request& request) {
  for (const auto& output : {request.output_file, request.header, request.depfile}) {
    const auto written = output ? status_of_file(*output) : std::nullopt;
    if (!written || written->kind != FileKind::regular) continue;
    for (const std::string& path : request.paths) {
      const auto input = status_of_file(path);
      if (!input || input->id != written->id) continue;
      fail(Problem::usage, path, "the output would replace this input", "give it another name");
    }
  }
}

}  // namespace

std::vector<std::unique_ptr<Product>> make_products(const Request& request, Ledger& ledger) {
  refuse_to_replace_input(request);
  std::vector<std::unique_ptr<Product>> products;
  if (request.command == Command::reflect) {
    products.push_back(make_reflection_json(request, ledger));
  } else if (request.output_file || request.prints_product()) {
    products.push_back(std::make_unique<OneStream>(request, ledger));
  }
  if (request.out_folder) products.push_back(std::make_unique<OutFolder>(request, ledger));
  if (request.header) products.push_back(make_header(request, ledger));
  return products;
}

bool gets_output(const Verdict& verdict, std::size_t index) {
  return verdict.job->shaders[index].origin != Origin::partner && verdict.stages[index].has_output;
}

}  // namespace esslc::cli
