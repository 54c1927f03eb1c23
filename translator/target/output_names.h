#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <esslc/options.h>

#include "translator/base/name_table.h"
#include "translator/target/glsl_words.h"
#include "translator/target/target.h"

namespace esslc {

// After this prefix, a generated name goes on with a capital, a digit, or a letter and a digit. A
// user's name that is moved behind it never does.
inline constexpr std::string_view generated_prefix = "esslc_";

// Joins two names by an underscore, but never makes two in a row, which are reserved.
std::string join_names(std::string start, std::string_view name);

// What a name can clash with depends on what it names.
enum class NameKind : std::uint8_t {
  member,  // of a struct, or of a block that has an instance name
  local,
  global,    // a variable, a block, or a member of a block that has no instance name
  callable,  // a function or a struct
};

// Whether WGSL output cannot give something this name. Nor can it with underscores at the end, as
// one more of those is what a name that clashes gets.
bool clashes_in_wgsl(const NameTable& names, NameId id, NameKind kind);

// Which of the user's names the writers cannot keep, and what those become. Nothing of the shader
// counts but its version, so stages that are translated apart agree. In HLSL and MSL the words of
// native_words.h are avoided afterwards.
class OutputNames {
 public:
  OutputNames(const NameTable& names, int source_version, const Options& options)
      : names_(names),
        source_(dialect_of(source_version)),
        target_(row_of(options.target, source_version)),
        draw_id_name_(names.find(options.draw_id_name)) {}

  bool clashes(NameId id, NameKind kind) const;
  // For a name that clashes.
  std::string replacement(NameId id) const;

 private:
  bool clashes_from_desktop(const Name& name) const;
  bool clashes_with_word(Reserved where, NameKind kind) const;
  bool clashes_with_function(std::string_view name, NameKind kind) const;

  const NameTable& names_;
  Dialect source_;
  const TargetRow& target_;
  NameId draw_id_name_;
};

}  // namespace esslc
