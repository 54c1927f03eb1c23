#include "translator/project/output/embed.h"

#include <algorithm>
#include <unordered_set>

#include "translator/base/format.h"
#include "translator/project/base/digest.h"
#include "translator/project/base/paths.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/output/block_structs.h"
#include "translator/project/output/c_syntax.h"
#include "translator/project/output/embedded_constants.h"
#include "translator/project/output/header_text.h"
#include "translator/project/output/program_tables.h"
#include "translator/project/output/variant_keys.h"

namespace esslc::project {
namespace {

std::string default_prefix(std::string_view header) {
  const std::string_view name = file_name(header);
  const std::string prefix = as_identifier(name.substr(0, name.rfind('.')));
  return is_identifier(prefix) ? prefix : as_identifier("shaders_" + prefix);
}

// sky.vert gives "sky", and quad.vert+blur.frag gives "quad_vert_blur".
std::string_view without_stage(std::string_view name) {
  const auto named = stage_in_name(name);
  return named ? named->stem : name;
}

// The text of three public headers, which the build puts here so that a header needs no other file.
#include <carried_headers.inc>

// C99 promises only 4,095 bytes in a string, but compilers take more.
constexpr std::string_view opening = R"(
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif
)";
constexpr std::string_view closing = R"(
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
)";

// A stage of the program at hand, with the array that holds each of its distinct outputs.
struct StageArrays {
  const StageVerdict* verdict;
  std::vector<std::string> arrays;
};

class Header final : public Product {
 public:
  Header(const Order& order, Ledger& ledger)
      : order_(order),
        ledger_(ledger),
        prefix_(order.to.header_prefix.value_or(default_prefix(*order.to.header))),
        is_binary_(row_of(order.target()).is_binary()) {}

  void take(const Verdict& verdict) override {
    is_whole_ &= verdict.ok;
    if (!is_whole_) return;
    const std::vector<Shader>& shaders = verdict.job->shaders;
    const Variants& variants = verdict.job->settings->variants;
    const Shader* namesake = nullptr;
    std::vector<StageArrays> stages;
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      if (!gets_output(verdict, i)) continue;
      stages.push_back(
          {&verdict.stages[i], add_code(shaders[i], verdict.stages[i].outputs, variants)});
      if (!namesake || contains(namesake->output_name(), "+")) namesake = &shaders[i];
    }
    if (!namesake) return;
    const std::string name = program_name(*namesake, *verdict.job);
    text_.start(*namesake, name_for(name));
    add_constants(text_, verdict);
    const VariantKeys keys(variants);
    add_descriptors(name, stages, verdict, keys);
    add_block_structs(text_, verdict.reflections, keys);
    const Options& options = verdict.job->settings->options;
    if (text_.has_warnings() && options.warnings_as_errors) {
      is_whole_ = std::ranges::count(options.silenced_warnings, code_of(Problem::name_clash)) != 0;
    }
  }

  std::vector<Diagnostic> take_warnings() override { return text_.take_warnings(); }

  // A header that lacked a shader would only move the error to the C compiler.
  void finish() override {
    std::string& body = text_.body();
    if (!is_whole_ || body.empty()) return;
    // Two headers that differ must not hide each other, even if their names are the same.
    const std::string guard = fmt::format("ESSLC_EMBEDDED_{}_{:016x}", prefix_, digest_of(body));
    body.insert(
        0,
        fmt::format("/* Written by esslc for the target {0}. Do not edit. */\n/* NOLINTBEGIN */\n"
                    "#ifndef {1}\n#define {1}\n\n{2}\n{3}{4}",
                    name_of(order_.target()), guard, esslc_reflection_h, program_h, opening));
    body.append(closing).append("#endif\n");
    // It stands outside the guard, for a file that has met the header before Vulkan's.
    if (is_binary_) body.append("\n").append(program_vulkan_h);
    ledger_.write(*order_.to.header, body += "/* NOLINTEND */\n");
  }

 private:
  std::string_view element_type() const { return is_binary_ ? "uint32_t" : "char"; }

  std::string name_for(std::string_view name) const {
    const std::string rest = as_identifier(name);
    return rest.empty() ? prefix_ : prefix_ + '_' + rest;
  }

  // Gives the name of the array. An output that the header already has only gets another name.
  std::string add_array(const std::string& name, const std::string& output) {
    const std::string& first = text_.first_with(output, name);
    if (first != name) {
      text_.append(fmt::format("\n#define {} {}\n", name, first));
      return first;
    }
    text_.append(fmt::format("\nstatic const {} {}[] =", element_type(), name));
    (is_binary_ ? append_words_initialiser : append_text_initialiser)(text_.body(), output);
    text_.append(";\n");
    return name;
  }

  std::vector<std::string> add_code(const Shader& shader, const Outputs& outputs,
                                    const Variants& variants) {
    text_.start(shader, name_for(shader.output_name()));
    const std::string& name = text_.claim(text_.subject());
    const std::vector<std::string>& distinct = outputs.distinct();
    std::vector<std::string> arrays;
    if (!variants.has_axes()) {
      arrays.push_back(add_array(name, distinct[0]));
      add_count(name + "_size", distinct[0].size());
      return arrays;
    }
    for (const std::string& output : distinct) {
      arrays.push_back(add_array(text_.claim(fmt::format("{}_{}", name, arrays.size())), output));
    }
    text_.append(fmt::format(
        "\nstatic const struct {0}_variant {{\n  const char* defines;\n  const {1}* code;\n"
        "  size_t size;\n}} {2}[] = {{\n",
        name, element_type(), text_.claim(name + "_variants")));
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      const std::size_t index = outputs.index_of(variant);
      text_.append(fmt::format("  {{{}, {}, {}}},\n", string_literal(variants.describe(variant)),
                               arrays[index], distinct[index].size()));
    }
    text_.append("};\n");
    add_count(name + "_variant_count", variants.count());
    return arrays;
  }

  void add_count(std::string name, std::size_t count) {
    text_.append(fmt::format("enum {{ {} = {} }};\n", text_.claim(std::move(name)), count));
  }

  void add_descriptors(std::string_view name, std::span<const StageArrays> stages,
                       const Verdict& verdict, const VariantKeys& keys) {
    const Variants& variants = verdict.job->settings->variants;
    text_.append("\n");
    const auto initialiser = [&](std::size_t variant) {
      std::vector<EmbeddedCode> codes;
      for (const auto& [stage, arrays] : stages) {
        const std::size_t index = stage->outputs.index_of(variant);
        codes.push_back({*stage->stage, arrays[index], stage->outputs.distinct()[index].size()});
      }
      return add_program_tables(text_, {name, variants.describe(variant), order_.target(), codes,
                                        verdict.reflections[variant]});
    };
    if (!variants.has_axes()) {
      const std::string row = initialiser(0);
      return text_.append(fmt::format("static const esslc_program {} =\n  {};\n",
                                      text_.claim(text_.subject() + "_program"), row));
    }
    std::string rows;
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      rows += fmt::format("  {},\n", initialiser(variant));
    }
    const std::string& programs = text_.claim(text_.subject() + "_programs");
    text_.append(fmt::format("static const esslc_program {}[] = {{\n{}}};\n", programs, rows));
    add_count(text_.subject() + "_program_count", variants.count());
    keys.add_finder(text_, programs);
  }

  // The stem, if both stages are here and it is free. Else the stage's whole name, so that two
  // headers with a stage each can be included together.
  std::string program_name(const Shader& namesake, const Job& job) {
    const bool has_both =
        job.is_program() && std::ranges::none_of(job.shaders, [](const Shader& s) {
          return s.origin == Origin::partner;
        });
    const std::string whole = namesake.output_name();
    const std::string stem(without_stage(whole));
    return has_both && programs_.insert(name_for(stem)).second ? stem : whole;
  }

  const Order& order_;
  Ledger& ledger_;
  std::string prefix_;
  bool is_binary_;
  bool is_whole_ = true;
  HeaderText text_;
  std::unordered_set<std::string> programs_;
};

}  // namespace

std::unique_ptr<Product> make_header(const Order& order, Ledger& ledger) {
  return std::make_unique<Header>(order, ledger);
}

}  // namespace esslc::project
