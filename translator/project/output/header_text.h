#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/project/plan/job.h"

namespace esslc::project {

// The text of a C header as it grows. It gives each name out once, and stores equal things once.
class HeaderText {
 public:
  // What follows is this shader's, or its program's. `subject` starts their names: "art_sky".
  void start(const Shader& shader, std::string subject);
  const std::string& subject() const { return subject_; }

  // Fails if the name is taken.
  const std::string& claim(std::string name);
  // `stem` + `suffix`. If that is taken it gets a number, and a warning names `meaning`.
  const std::string& claim_numbered(const std::string& stem, std::string_view suffix,
                                    std::string_view meaning);
  void warn_of_clash(std::string_view meaning, std::string_view wanted, std::string_view given);

  // The name under which `content` was first stored. That is `name` itself if it is new.
  const std::string& first_with(std::string content, const std::string& name);
  // The name of an array of `type` with these rows, which is written unless it already has been.
  std::string table(std::string_view type, std::string_view rows);

  void append(std::string_view text) { body_ += text; }
  std::string& body() { return body_; }
  bool has_warnings() const { return !warnings_.empty(); }
  std::vector<Diagnostic> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  const Shader* shader_ = nullptr;
  std::string subject_;
  std::size_t table_count_ = 0;
  std::string body_;
  std::unordered_map<std::string, std::string> owners_;  // a shader's title for each name
  std::unordered_map<std::string, std::string> names_by_content_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace esslc::project
