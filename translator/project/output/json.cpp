#include "translator/project/output/json.h"

#include "translator/base/format.h"

namespace esslc::project {
namespace {

Json position_json(const Position& at) {
  return {{"file", at.file}, {"line", at.line}, {"column", at.column}, {"length", at.length}};
}

}  // namespace

std::string dump(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return dump(text); }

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

std::vector<std::pair<const char*, Json>> stage_titles(const Job& job) {
  std::vector<std::pair<const char*, Json>> titles{{"vertex", nullptr}, {"fragment", nullptr}};
  for (const Shader& shader : job.shaders) {
    switch (*shader.stage) {
      case Stage::vertex: titles[0].second = shader.title(); break;
      case Stage::fragment: titles[1].second = shader.title(); break;
      case Stage::tess_control: titles.emplace_back("tessControl", shader.title()); break;
      case Stage::tess_evaluation: titles.emplace_back("tessEvaluation", shader.title()); break;
      default: titles.emplace_back("geometry", shader.title());
    }
  }
  return titles;
}

void Items::add(std::string_view item) {
  sink_(std::exchange(is_empty_, false) ? "\n  " : ",\n  ");
  sink_(item);
}

TwoLists::TwoLists(const Sink& sink, FileSystem& system, std::string_view first_key,
                   std::string_view second_key)
    : first(sink),
      second([this](std::string_view text) { spool_.append(text); }),
      sink_(sink),
      second_key_(second_key),
      spool_(system) {
  sink_(fmt::format("{{\"{}\": [", first_key));
}

void TwoLists::close() {
  sink_(fmt::format("],\n \"{}\": [", second_key_));
  spool_.pour(sink_);
  sink_("]}\n");
}

}  // namespace esslc::project
