#include "translator/emit/spirv/builder.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace esslc::spirv {
namespace {

constexpr Word version_1_3 = 0x00010300;  // Vulkan 1.1's
constexpr Word unregistered_generator = 0;
constexpr std::size_t first_table_size = 512;

}  // namespace

void Section::append(std::span<const Word> words) {
  std::ranges::copy(words, extend(words.size()));
}

void Section::fill(Word* next, std::string_view text, std::span<const Id> tail) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t last = text.size() / sizeof(Word);
  next[last] = 0;
  std::memcpy(next, text.data(), text.size());
  std::ranges::transform(tail, next + last + 1, [](Id id) { return static_cast<Word>(id); });
}

void Section::grow(std::size_t count) {
  // A few tokens can stand for much code, as when two huge structs are compared.
  constexpr Word most_words = 1U << 24U;
  const std::size_t used = size();
  if (used + count > most_words) throw OverLimit{"words in a section", most_words};
  const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(used + count, 512));
  auto larger = std::make_unique_for_overwrite<Word[]>(capacity);
  std::ranges::copy(words(), larger.get());
  words_ = std::move(larger);
  next_ = words_.get() + used;
  end_ = words_.get() + capacity;
}

void Builder::clear() {
  for (Section* section : {&preamble, &names, &decorations, &globals, &functions}) {
    section->truncate(0);
  }
  id_bound_ = 1;
  capabilities_.assign(1, Capability::Shader);
  table_.assign(first_table_size, {});
  entry_count_ = 0;
}

void Builder::name(Id target, std::string_view text) {
  if (!text.empty()) names.add_text(Opcode::Name, text, {}, target);
}

void Builder::name_member(Id structure, Word member, std::string_view text) {
  names.add_text(Opcode::MemberName, text, {}, structure, member);
}

void Builder::require(Capability capability) {
  if (std::ranges::find(capabilities_, capability) == capabilities_.end()) {
    capabilities_.push_back(capability);
  }
}

Id Builder::intern(std::size_t start, std::size_t id_position) {
  const std::span<Word> words = globals.words().subspan(start);
  std::uint64_t mixed = 0;
  for (const Word word : words) mixed = (std::rotl(mixed, 23) ^ word) * 0x9E3779B97F4A7C15;
  const auto hash = static_cast<Word>(mixed >> 32U);

  const std::size_t mask = table_.size() - 1;
  std::size_t index = hash & mask;
  for (; table_[index].end != 0; index = (index + 1) & mask) {
    if (table_[index].hash != hash) continue;
    const Word* earlier = &globals.words()[table_[index].end - 1];
    words[id_position] = earlier[id_position];
    // The first words hold the lengths, so this stops within the shorter instruction.
    if (std::ranges::mismatch(words, std::span(earlier, words.size())).in1 == words.end()) {
      globals.truncate(start);
      return Id{earlier[id_position]};
    }
  }

  table_[index] = {hash, static_cast<Word>(start + 1)};
  if (++entry_count_ * 2 > table_.size()) grow_table();
  const Id id = new_id();
  words[id_position] = static_cast<Word>(id);
  return id;
}

void Builder::grow_table() {
  // The module's buffer is idle until `finish`, so the old entries wait there.
  module_.clear();
  for (const Entry& entry : table_) {
    if (entry.end != 0) module_.insert(module_.end(), {entry.hash, entry.end});
  }
  table_.assign(table_.size() * 4, {});
  const std::size_t mask = table_.size() - 1;
  for (std::size_t i = 0; i < module_.size(); i += 2) {
    std::size_t index = module_[i] & mask;
    while (table_[index].end != 0) index = (index + 1) & mask;
    table_[index] = {module_[i], module_[i + 1]};
  }
}

std::span<const Word> Builder::finish() {
  if (id_bound_ > most_ids) throw OverLimit{"values", most_ids};
  module_ = {magic_number, version_1_3, unregistered_generator, id_bound_, 0};
  for (const Capability capability : capabilities_) {
    module_.push_back(2U << 16U | static_cast<Word>(Opcode::Capability));
    module_.push_back(static_cast<Word>(capability));
  }
  for (const Section* section : {&preamble, &names, &decorations, &globals, &functions}) {
    module_.insert(module_.end(), section->words().begin(), section->words().end());
  }
  return module_;
}

}  // namespace esslc::spirv
