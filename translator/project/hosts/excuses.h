#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/project/hosts/engines.h"
#include "translator/project/hosts/spellings.h"
#include "translator/project/plan/job.h"

// The rule against false errors. A string is seldom all that WebGL is given, and a false error
// makes a team turn the check off. So a failing string that shows any sign of relying on its host
// is "open", and keeps only the errors that no host could cure.
namespace esslc::project {

enum class Cure : std::uint8_t {
  none,
  possible,  // the error is excused if the string is open
  likely,    // the error makes the string open
};

struct Excuse {
  Cure cure = Cure::none;
  std::string help;  // the setting that would let the string be checked in full
};

// A shader, and how it was tried.
struct Defendant {
  const Shader& shader;
  const Material* material;
  const Preset* preset;
  bool has_chunks;     // an `#include <name>` has somewhere to look
  bool host_is_known;  // it goes straight to a material of an engine that is installed
  std::span<const std::string> includes;
};

class Excuses {
 public:
  Excuses(const Files& files, Engines& engines, Spellings& spellings, const Defendant& defendant);

  // One for each diagnostic of the shader; a warning has no cure.
  std::vector<Excuse> for_diagnostics(std::span<const Diagnostic> diagnostics);
  // Whether it is open whatever its errors are.
  bool is_open() const;

 private:
  Excuse for_error(const Diagnostic& error);
  Excuse for_name(const Diagnostic& error);
  Excuse for_include(const Diagnostic& error);
  bool is_in_stand_in(const Diagnostic& error);
  bool project_has(std::string_view name, const Spellings::Test& test);
  bool is_declared_by_a_package(std::string_view name);
  const Vocabulary& included_words();

  const Files& files_;
  Engines& engines_;
  Spellings& spellings_;
  Defendant defendant_;
  const Embedding& embedding_;
  std::string code_;
  Vocabulary own_words_;
  std::optional<Vocabulary> included_words_;
  bool has_conditions_;
  bool hides_declarations_;
  bool lacks_include_ = false;
};

// Whether a host could make the two stages link.
bool may_link_after_all(const Diagnostic& error, const Shader& vertex, bool is_open,
                        bool host_is_known);

// The name that an error says is not declared, or empty.
std::string_view missing_name(const Diagnostic& diagnostic);
std::string advice_on_optional_name(const Preset& preset);
// Empty unless a built-in preset other than `applied` declares the name.
std::string advice_on_preset(std::string_view name, const Preset* applied);

}  // namespace esslc::project
