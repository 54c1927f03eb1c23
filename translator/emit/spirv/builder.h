#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/emit/spirv/enums.h"

namespace esslc::spirv {

using Word = std::uint32_t;

inline constexpr Word magic_number = 0x07230203;
inline constexpr Word most_ids = 0x3FFFFF;

enum class Id : Word { none };

constexpr Id operator+(Id id, Word distance) { return Id{static_cast<Word>(id) + distance}; }

// Shortens a stack. `resize` would be a call, as it must also be able to lengthen.
inline void pop_to(std::vector<Id>& stack, std::size_t size) {
  stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(size), stack.end());
}

// Thrown when a shader passes one of the limits that SPIR-V sets on every module.
struct OverLimit {
  std::string_view what;
  Word limit;
};

// A run of instructions. Operands are ids, enumerators or numbers.
class Section {
 public:
  template <class... Operands>
  void add(Opcode opcode, Operands... operands) {
    start(opcode, 0, operands...);
  }

  // The operands are `head`, then `tail`.
  template <class... Operands>
  void add_list(Opcode opcode, std::span<const Id> tail, Operands... head) {
    check_length(tail.size() + sizeof...(head));
    Word* next = start(opcode, tail.size(), head...);
    for (const Id id : tail) *next++ = static_cast<Word>(id);
  }

  // The operands are `head`, `text`, then `tail`.
  template <class... Operands>
  void add_text(Opcode opcode, std::string_view text, std::span<const Id> tail, Operands... head) {
    const std::size_t count = text.size() / sizeof(Word) + 1 + tail.size();
    check_length(count + sizeof...(head));
    fill(start(opcode, count, head...), text, tail);
  }

  void append(std::span<const Word> words);

  std::span<Word> words() const { return {words_.get(), size()}; }
  std::size_t size() const { return static_cast<std::size_t>(next_ - words_.get()); }
  void truncate(std::size_t size) { next_ = words_.get() + size; }

 private:
  // Leaves `rest` words for the caller to fill, and gives the first of them.
  template <class... Operands>
  Word* start(Opcode opcode, std::size_t rest, Operands... operands) {
    const std::size_t length = 1 + sizeof...(operands) + rest;
    Word* next = extend(length);
    *next++ = static_cast<Word>(length) << 16U | static_cast<Word>(opcode);
    ((*next++ = static_cast<Word>(operands)), ...);
    return next;
  }

  Word* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
      grow(count);
    }
    next_ += count;
    return next_ - count;
  }

  static void check_length(std::size_t operand_count) {
    constexpr Word most_operands = 0xFFFE;
    if (operand_count > most_operands) throw OverLimit{"operands in an instruction", most_operands};
  }

  static void fill(Word* next, std::string_view text, std::span<const Id> tail);
  void grow(std::size_t count);

  std::unique_ptr<Word[]> words_;
  Word* next_ = nullptr;
  Word* end_ = nullptr;
};

// One module's words, section by section. It knows nothing of GLSL.
class Builder {
 public:
  void clear();

  Id new_id() { return Id{id_bound_++}; }

  // Gives the id of a type, which is declared the first time that it is asked for.
  template <class... Operands>
  Id type(Opcode opcode, Operands... operands) {
    return type_list(opcode, {}, operands...);
  }
  template <class... Operands>
  Id type_list(Opcode opcode, std::span<const Id> tail, Operands... head) {
    const std::size_t start = globals.size();
    globals.add_list(opcode, tail, Id::none, head...);
    return intern(start, 1);
  }

  // Gives the id of a constant, which is declared the first time that it is asked for.
  template <class... Operands>
  Id constant(Opcode opcode, Id type, std::span<const Id> tail, Operands... head) {
    const std::size_t start = globals.size();
    globals.add_list(opcode, tail, type, Id::none, head...);
    return intern(start, 2);
  }

  template <class... Operands>
  void decorate(Id target, Decoration decoration, Operands... operands) {
    decorations.add(Opcode::Decorate, target, decoration, operands...);
  }
  template <class... Operands>
  void decorate_member(Id structure, Word member, Decoration decoration, Operands... operands) {
    decorations.add(Opcode::MemberDecorate, structure, member, decoration, operands...);
  }

  void name(Id target, std::string_view text);
  void name_member(Id structure, Word member, std::string_view text);

  void require(Capability capability);

  // The whole module, valid until the next `clear`.
  std::span<const Word> finish();

  Section preamble;  // from the imports to the source language
  Section names;
  Section decorations;
  Section globals;  // types, constants and variables
  Section functions;

 private:
  struct Entry {
    Word hash = 0;
    Word end = 0;  // 0 if the entry is free, else one more than the instruction's start
  };

  // Takes back the instruction at `start` if it repeats an earlier one, else gives it an id.
  Id intern(std::size_t start, std::size_t id_position);
  void grow_table();

  Word id_bound_ = 1;
  std::vector<Capability> capabilities_;
  std::vector<Entry> table_;
  std::size_t entry_count_ = 0;
  std::vector<Word> module_;
};

}  // namespace esslc::spirv
