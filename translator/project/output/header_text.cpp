#include "translator/project/output/header_text.h"

#include "translator/base/format.h"
#include "translator/project/base/problem.h"

namespace esslc::project {

void HeaderText::start(const Shader& shader, std::string subject) {
  shader_ = &shader;
  subject_ = std::move(subject);
}

const std::string& HeaderText::claim(std::string name) {
  const auto [owner, is_new] = owners_.try_emplace(std::move(name), shader_->title());
  if (is_new) return owner->first;
  fail(Problem::usage, shader_->path,
       fmt::format("in the header, `{}` would be both its name and that of `{}`", owner->first,
                   owner->second),
       "rename one of them, or give them separate headers");
}

const std::string& HeaderText::claim_numbered(const std::string& stem, std::string_view suffix,
                                              std::string_view meaning) {
  const std::string wanted = stem + std::string(suffix);
  std::string name = wanted;
  for (int n = 2; owners_.contains(name); ++n) name = fmt::format("{}_{}{}", stem, n, suffix);
  if (name != wanted) warn_of_clash(meaning, wanted, name);
  return claim(std::move(name));
}

void HeaderText::warn_of_clash(std::string_view meaning, std::string_view wanted,
                               std::string_view given) {
  warnings_.push_back(describe(
      Problem::name_clash, shader_->path,
      fmt::format("in the header, `{}` is `{}`, since `{}` is taken", meaning, given, wanted),
      "rename one of the two"));
  warnings_.back().severity = Severity::warning;
}

const std::string& HeaderText::first_with(std::string content, const std::string& name) {
  return names_by_content_.try_emplace(std::move(content), name).first->second;
}

std::string HeaderText::table(std::string_view type, std::string_view rows) {
  const auto [known, is_new] = names_by_content_.try_emplace(std::string(type).append(rows));
  if (is_new) {
    known->second = claim(fmt::format("{}_table_{}_", subject_, table_count_++));
    body_ += fmt::format("static {} const {}[] = {{\n", type, known->second);
    body_.append(rows).append("};\n");
  }
  return known->second;
}

}  // namespace esslc::project
