#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "translator/base/ids.h"

namespace esslc {

enum class MacroId : std::uint32_t { none };
enum class SymbolId : std::uint32_t { none };

// Everything that a spelling can mean, so that one probe answers the preprocessor and the parser.
// Whoever sets `macro` or `symbol` takes it back before the table is used for another shader.
struct Name {
  static constexpr char no_characters[16] = {};

  // At least 16 bytes can be read here, so that a writer may copy a short name as one block.
  const char* characters = no_characters;
  std::uint32_t length = 0;
  MacroId macro = MacroId::none;
  SymbolId symbol = SymbolId::none;  // the innermost declaration
  // Rows of the language's tables, counted from 1.
  std::uint8_t keyword = 0;
  std::uint8_t builtin_function = 0;
  std::uint8_t builtin_variable = 0;
  std::uint8_t directive = 0;
  bool has_underscore = false;  // as every reserved name has
  std::uint32_t slot = 0;       // in the hash table

  std::string_view text() const { return {characters, length}; }
};
static_assert(sizeof(Name) <= 32);

class NameTable {
 public:
  NameTable();
  // Starts with the kept names of `language`, which must have no others and must outlive this.
  explicit NameTable(const NameTable* language);
  ~NameTable();

  // Copies the text if it is new. Invalidates references to names, but not their text.
  NameId intern(std::string_view text);
  // `none` if the text was never interned.
  NameId find(std::string_view text) const;

  Name& operator[](NameId id) { return names_[index_of(id)]; }
  const Name& operator[](NameId id) const { return names_[index_of(id)]; }
  std::string_view text(NameId id) const { return (*this)[id].text(); }
  // One more than the highest id.
  std::uint32_t id_limit() const { return static_cast<std::uint32_t>(names_.size()); }

  // The names interned so far, the language's own, outlive `clear`. Call it once.
  void keep_current_names();
  // The lowest id that `clear` forgets.
  std::uint32_t kept_limit() const;
  // Takes time in proportion to the names that it forgets.
  void clear();

  // The hash table, which the lexer probes inline: see name_index.h.
  class Index;
  Index& index() { return *index_; }

 private:
  std::vector<Name> names_;
  std::unique_ptr<Index> index_;
};

}  // namespace esslc
