#include "translator/cli/json.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <esslc/compiler.h>

#include "translator/cli/files.h"
#include "translator/cli/paths.h"
#include "translator/cli/settings.h"
#include "translator/cli/spool.h"
#include "translator/cli/text.h"

namespace esslc::cli {
namespace {

using Json = nlohmann::ordered_json;
using Sink = Spool::Sink;

// Bytes that are not UTF-8 become U+FFFD. In ASCII, the text cannot drive a terminal.
std::string dump(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

template <typename Items, typename Convert>
Json list_of(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Sink sink_for(std::FILE* stream) {
  return [stream](std::string_view text) { write_to(stream, text); };
}

// The items of an array, a line each, written as they come.
class Items {
 public:
  explicit Items(Sink sink) : sink_(std::move(sink)) {}

  void add(std::string_view item) {
    sink_(std::exchange(is_empty_, false) ? "\n  " : ",\n  ");
    sink_(item);
  }

 private:
  Sink sink_;
  bool is_empty_ = true;
};

// {"first": [...], "second": [...]}, with the items of both coming in any order.
class TwoLists {
 public:
  TwoLists(const Sink& sink, std::string_view first_key, std::string_view second_key)
      : first(sink),
        second([this](std::string_view text) { spool_.append(text); }),
        sink_(sink),
        second_key_(second_key) {
    sink_(fmt::format("{{\"{}\": [", first_key));
  }

  void close() {
    sink_(fmt::format("],\n \"{}\": [", second_key_));
    spool_.pour(sink_);
    sink_("]}\n");
  }

  Items first;
  Items second;

 private:
  Sink sink_;
  std::string_view second_key_;
  Spool spool_;
};

Json position_json(const Position& at) {
  return {{"file", at.file}, {"line", at.line}, {"column", at.column}, {"length", at.length}};
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  Json json = position_json(diagnostic.position);
  json["severity"] = name_of(diagnostic.severity);
  json["code"] = diagnostic.code;
  json["message"] = diagnostic.message;
  if (!diagnostic.help.empty()) json["help"] = diagnostic.help;
  for (const Note& note : diagnostic.notes) {
    Json& entry = json["notes"].emplace_back(position_json(note.position));
    entry["message"] = note.message;
  }
  return json;
}

class JsonReport final : public Report {
 public:
  explicit JsonReport(std::FILE* stream) : lists_(sink_for(stream), "files", "programs") {}

  // The shaders of a page come one after another, and make one entry.
  void file(std::string_view path, bool ok, Diagnostics diagnostics) override {
    if (path != path_) close_file();
    path_ = path;
    ok_ &= ok;
    diagnostics_.insert(diagnostics_.end(), diagnostics.begin(), diagnostics.end());
  }

  void program(std::string_view vertex, std::string_view fragment, bool ok,
               Diagnostics diagnostics) override {
    lists_.second.add(fmt::format(R"({{"vertex":{},"fragment":{},"ok":{},"diagnostics":{}}})",
                                  json_string(vertex), json_string(fragment), ok,
                                  dump_all(diagnostics)));
  }

  void finish() override {
    close_file();
    lists_.close();
  }

 private:
  static std::string dump_all(Diagnostics diagnostics) {
    return diagnostics.empty() ? "[]" : dump(list_of(diagnostics, diagnostic_json));
  }

  void close_file() {
    if (!path_) return;
    lists_.first.add(fmt::format(R"({{"path":{},"ok":{},"diagnostics":{}}})", json_string(*path_),
                                 std::exchange(ok_, true), dump_all(diagnostics_)));
    diagnostics_.clear();
  }

  TwoLists lists_;
  std::optional<std::string> path_;
  bool ok_ = true;
  std::vector<Diagnostic> diagnostics_;
};

class SarifReport final : public Report {
 public:
  explicit SarifReport(std::FILE* stream) : stream_(stream), results_(sink_for(stream)) {
    write_to(stream_, R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json",)"
                      "\n"
                      R"( "version": "2.1.0", "runs": [{"columnKind": "unicodeCodePoints",)"
                      R"( "results": [)");
  }

  void file(std::string_view, bool, Diagnostics diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics) {
      codes_.insert(diagnostic.code);
      results_.add(dump(result(diagnostic)));
    }
  }

  void program(std::string_view, std::string_view, bool ok, Diagnostics diagnostics) override {
    file({}, ok, diagnostics);
  }

  void finish() override {
    const Json rules = list_of(codes_, [](const std::string& code) { return Json{{"id", code}}; });
    const Json driver{{"name", "esslc"}, {"version", version()}, {"rules", rules}};
    write_to(stream_, fmt::format("],\n \"tool\": {{\"driver\": {}}}}}]}}\n", dump(driver)));
  }

 private:
  static std::string uri_of(const std::string& file) {
    const std::string path = repository_path(file);
    std::string uri = is_absolute(path) ? "file://" : "";
    for (const char c : path) {
      const bool is_plain = is_name_character(c) || contains("-./~", {&c, 1});
      uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
  }

  // In SARIF's plain text, square brackets make links and braces make placeholders.
  static Json message(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text.substr(i).starts_with("](")) escaped += '\\';
      if (text[i] == '{' || text[i] == '}') escaped += text[i];
      escaped += text[i];
    }
    return {{"text", escaped}};
  }

  static Json location(const Position& at) {
    Json place{{"artifactLocation", {{"uri", uri_of(at.file)}}}};
    if (at.line != 0) place["region"]["startLine"] = at.line;
    if (at.line != 0 && at.column != 0) {
      place["region"]["startColumn"] = at.column;
      place["region"]["endColumn"] = at.column + std::max(at.length, 1U);
    }
    return {{"physicalLocation", place}};
  }

  static Json result(const Diagnostic& diagnostic) {
    Json json{{"ruleId", diagnostic.code},
              {"level", name_of(diagnostic.severity)},
              {"message", message(whole_message(diagnostic))}};
    if (!diagnostic.position.file.empty())
      json["locations"].push_back(location(diagnostic.position));
    for (const Note& note : diagnostic.notes) {
      if (note.position.file.empty()) continue;
      Json related = location(note.position);
      related["id"] = json["relatedLocations"].size();
      related["message"] = message(note.message);
      json["relatedLocations"].push_back(std::move(related));
    }
    return json;
  }

  std::FILE* stream_;
  Items results_;
  std::set<std::string> codes_;
};

Json defines_json(const Variants& variants, std::size_t variant) {
  Json defines = Json::object();
  for (const MacroOption& macro : variants.macros(variant)) {
    if (macro.value) defines[macro.name] = *macro.value;
  }
  return defines;
}

template <typename T>
void set_if_known(Json& json, const char* key, const std::optional<T>& value) {
  if (value) json[key] = *value;
}

Json variable_json(const ReflectedVariable& variable) {
  Json json{{"name", variable.name},
            {"type", variable.type},
            {"size", variable.size},
            {"outputName", variable.output_name}};
  if (!variable.precision.empty()) json["precision"] = variable.precision;
  return json;
}

void add_use(Json& json, StageUse use, const std::optional<Binding>& binding) {
  Json& stages = json["stages"] = Json::array();
  if (use.vertex) stages.push_back("vertex");
  if (use.fragment) stages.push_back("fragment");
  if (!binding) return;
  json["set"] = binding->set;
  json["binding"] = binding->binding;
  set_if_known(json, "slot", binding->slot);
}

Json attribute_json(const Attribute& attribute) {
  Json json = variable_json(attribute);
  set_if_known(json, "location", attribute.location);
  return json;
}

Json uniform_json(const Uniform& uniform) {
  Json json = variable_json(uniform);
  if (const auto& member = uniform.member) {
    json["block"] = member->block;
    json["offset"] = member->offset;
    json["arrayStride"] = member->array_stride;
    json["matrixStride"] = member->matrix_stride;
    json["rowMajor"] = member->is_row_major;
  }
  add_use(json, uniform.stages, uniform.binding);
  if (!uniform.duty.empty()) json["duty"] = uniform.duty;
  return json;
}

Json block_json(const UniformBlock& block) {
  Json json{{"name", block.name}, {"size", block.size}, {"outputName", block.output_name}};
  json["paddedSize"] = block.padded_size;
  json["layout"] = block.layout;
  if (block.is_storage) json["storage"] = true;
  add_use(json, block.stages, block.binding);
  if (block.holds_loose_uniforms) json["holdsLooseUniforms"] = true;
  return json;
}

Json varying_json(const Varying& varying) {
  Json json = variable_json(varying);
  set_if_known(json, "location", varying.location);
  if (varying.location) json["component"] = varying.component;
  json["interpolation"] = varying.interpolation;
  json["invariant"] = varying.is_invariant;
  return json;
}

Json output_json(const FragmentOutput& output) {
  Json json = variable_json(output);
  json["location"] = output.location;
  json["index"] = output.index;
  return json;
}

Json draw_parameter_json(const DrawParameter& parameter) {
  Json json{{"builtin", parameter.builtin},
            {"source", name_of(parameter.source)},
            {"name", parameter.name}};
  set_if_known(json, "location", parameter.location);
  set_if_known(json, "offset", parameter.offset);
  set_if_known(json, "slot", parameter.slot);
  json["duty"] = parameter.duty;
  return json;
}

void add_reflection(Json& json, const Reflection& reflection) {
  json["attributes"] = list_of(reflection.attributes, attribute_json);
  json["uniforms"] = list_of(reflection.uniforms, uniform_json);
  json["blocks"] = list_of(reflection.blocks, block_json);
  json["varyings"] = list_of(reflection.varyings, varying_json);
  json["outputs"] = list_of(reflection.outputs, output_json);
  json["drawParameters"] = list_of(reflection.draw_parameters, draw_parameter_json);
  json["renamed"] = list_of(reflection.renamed, [](const RenamedName& renamed) {
    return Json{{"name", renamed.name}, {"outputName", renamed.output_name}};
  });
  if (reflection.view_count != 0) json["viewCount"] = reflection.view_count;
  if (const auto& pipeline = reflection.pipeline) {
    json["pipeline"] = {{"entryPoint", pipeline->entry_point},
                        {"frontFace", name_of(pipeline->front_face)},
                        {"needsLastProvokingVertex", pipeline->needs_last_provoking_vertex},
                        {"pushConstantSize", pipeline->push_constant_size},
                        {"deviceFeatures", pipeline->device_features}};
  }
}

// Programs go under "programs", and stages that are in none under "files".
class ReflectionJson final : public Product {
 public:
  ReflectionJson(const Request& request, Ledger& ledger)
      : path_(request.output_file),
        ledger_(ledger),
        lists_(path_ ? Sink([this](std::string_view text) { text_ += text; }) : sink_for(stdout),
               "programs", "files") {}

  void take(const Verdict& verdict) override {
    const Variants& variants = verdict.job->settings->variants;
    Items& list = verdict.job->is_program() ? lists_.first : lists_.second;
    if (!verdict.ok) return list.add(dump(heading(verdict)));
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      Json json = heading(verdict);
      if (variants.has_axes()) json["defines"] = defines_json(variants, variant);
      add_reflection(json, verdict.reflections[variant]);
      list.add(dump(json));
    }
  }

  void finish() override {
    lists_.close();
    if (path_) ledger_.write_output(*path_, text_);
  }

  void abandon() override { lists_.close(); }

 private:
  static Json heading(const Verdict& verdict) {
    const std::vector<Shader>& shaders = verdict.job->shaders;
    Json json;
    if (verdict.job->is_program()) {
      json = {{"vertex", shaders[0].title()}, {"fragment", shaders[1].title()}};
    } else {
      json["path"] = shaders[0].title();
      if (const auto stage = verdict.stages[0].stage) json["stage"] = name_of(*stage);
    }
    json["ok"] = verdict.ok;
    return json;
  }

  std::optional<std::string> path_;
  Ledger& ledger_;
  std::string text_;
  TwoLists lists_;
};

}  // namespace

std::unique_ptr<Report> make_json_report(std::FILE* stream) {
  return std::make_unique<JsonReport>(stream);
}

std::unique_ptr<Report> make_sarif_report(std::FILE* stream) {
  return std::make_unique<SarifReport>(stream);
}

std::unique_ptr<Product> make_reflection_json(const Request& request, Ledger& ledger) {
  return std::make_unique<ReflectionJson>(request, ledger);
}

std::string variant_index(const Variants& variants, std::span<const std::string> file_names) {
  std::string text = R"({"version": 1, "variants": [)";
  Items items([&](std::string_view part) { text += part; });
  for (std::size_t variant = 0; variant < variants.count(); ++variant) {
    items.add(
        dump({{"defines", defines_json(variants, variant)}, {"output", file_names[variant]}}));
  }
  return text + "]}\n";
}

std::string json_string(std::string_view text) { return dump(text); }

}  // namespace esslc::cli
